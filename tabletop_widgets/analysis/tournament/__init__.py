"""Tournaments of strategies: `play.py` has the call."""
