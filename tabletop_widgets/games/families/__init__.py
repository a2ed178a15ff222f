"""What a family of games shares: its rules, its scene and its strategy."""
