"""Pools: result codes and uploads, gathered into a class's results."""
