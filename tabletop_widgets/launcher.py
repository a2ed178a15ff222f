"""A `tabletop-widgets` script that an earlier release installed imports its `main` from here."""

from .cli import main

__all__ = ["main"]
