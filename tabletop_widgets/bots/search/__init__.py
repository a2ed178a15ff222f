"""The general search algorithms."""
