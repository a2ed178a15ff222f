GAMES = {"ship_captain_crew": "ShipCaptainCrew"}
