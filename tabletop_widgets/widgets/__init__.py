"""The Jupyter widgets. No other part of the package knows Jupyter."""
