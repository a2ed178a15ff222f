GAMES = {"wolf_and_sheep": "WolfAndSheep"}
