"""The strategy games."""
