GAMES = {"blackjack": "Blackjack"}
