"""The card games."""
