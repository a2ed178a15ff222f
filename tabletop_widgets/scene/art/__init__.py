"""Things that lie on many tables."""
