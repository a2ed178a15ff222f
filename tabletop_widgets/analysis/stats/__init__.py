"""Distributions, estimates with their intervals, and how they are shown."""
