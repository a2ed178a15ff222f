GAMES = {"peg_solitaire": "PegSolitaire"}
