GAMES = {"yams": "Yams"}
