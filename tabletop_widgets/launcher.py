"""The launcher's first module name, which installed scripts and programs still import."""

from .cli import copy_notebooks, main, notebooks, split

__all__ = ["copy_notebooks", "main", "notebooks", "split"]
