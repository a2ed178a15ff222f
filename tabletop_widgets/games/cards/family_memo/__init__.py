GAMES = {"family_memo": "FamilyMemo"}
