GAMES = {"liars_poker": "LiarsPoker"}
