GAMES = {"four_two_one": "FourTwoOne"}
