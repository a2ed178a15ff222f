GAMES = {"goose": "Goose", "goose_reverse": "ReverseGoose", "goose_winning": "WinningGoose"}
