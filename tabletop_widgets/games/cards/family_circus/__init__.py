GAMES = {"family_circus": "FamilyCircus"}
