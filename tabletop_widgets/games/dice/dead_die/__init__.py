GAMES = {"dead_die": "DeadDie"}
