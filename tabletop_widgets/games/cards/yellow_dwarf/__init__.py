GAMES = {"yellow_dwarf": "YellowDwarf"}
