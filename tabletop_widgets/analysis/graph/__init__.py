"""A game's state graph: listing it, and holding it as arrays."""
