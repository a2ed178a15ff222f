"""The dice games."""
