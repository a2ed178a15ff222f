GAMES = {"texas_holdem": "TexasHoldem"}
