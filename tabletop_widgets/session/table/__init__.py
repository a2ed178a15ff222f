"""A match, the screens of the clients at it, and its autosave."""
