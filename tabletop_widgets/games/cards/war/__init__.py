GAMES = {"war": "War", "corsican_war": "CorsicanWar"}
