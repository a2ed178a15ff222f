tr("{library} could not be loaded, so this is not available.")
tr("{library} could not be loaded, so the bots play more simply.")
