"""The games, a folder each, in four families."""
