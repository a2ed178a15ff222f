GAMES = {"kilograms": "Kilograms"}
