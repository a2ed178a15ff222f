"""Exact odds, best play and simulation, from a game's rules alone."""
