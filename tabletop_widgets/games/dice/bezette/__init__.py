GAMES = {"bezette": "Bezette"}
