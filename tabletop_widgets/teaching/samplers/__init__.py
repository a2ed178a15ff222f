"""Samples from a population, and the distribution of a statistic of them."""
