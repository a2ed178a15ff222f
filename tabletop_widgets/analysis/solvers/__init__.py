"""The algorithms that give exact odds and best play."""
