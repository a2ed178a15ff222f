"""The gallery in which a game is chosen."""
