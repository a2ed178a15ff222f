"""Experiments: the trials that a student runs."""
