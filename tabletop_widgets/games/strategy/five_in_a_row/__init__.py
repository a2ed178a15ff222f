GAMES = {"five_in_a_row": "FiveInARow"}
