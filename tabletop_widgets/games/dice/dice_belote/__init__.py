GAMES = {"dice_belote": "DiceBelote"}
