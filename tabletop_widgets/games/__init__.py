"""The games, a folder each, of four kinds, and the families that they share."""
