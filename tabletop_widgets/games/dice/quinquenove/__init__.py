GAMES = {"quinquenove": "Quinquenove"}
