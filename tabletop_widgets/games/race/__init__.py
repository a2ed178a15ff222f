"""The race games."""
