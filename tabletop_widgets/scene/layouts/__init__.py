"""Where things stand on a kind of table."""
