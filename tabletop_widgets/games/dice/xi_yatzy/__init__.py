GAMES = {"xi_yatzy": "XiYatzy"}
