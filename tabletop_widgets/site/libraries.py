"""Libraries that a browser downloads only when they are first imported."""

from typing import Any

from tabletop_widgets.engine.errors import MissingLibrary
from tabletop_widgets.i18n import tr

# Pyodide has these. The rest are pure Python, and the builder packs each with what it needs.
COMPILED = {"numpy": "NumPy", "scipy": "SciPy", "pandas": "pandas", "matplotlib": "Matplotlib"}
PURE = {
    "markdown_it": "markdown-it-py",
    "mdit_py_plugins": "mdit-py-plugins",
    "openpyxl": "openpyxl",
    "chardet": "chardet",
    "latex2mathml": "latex2mathml",
    "tqdm": "tqdm",
    "cloudpickle": "cloudpickle",
}
NAMES = COMPILED | PURE


class Wanted(BaseException):
    """An import cannot wait for a download. So this unwinds the work, which is then done again."""


class Finder:
    """It comes last in `sys.meta_path`, so it is asked only for what is not installed."""

    def __init__(self) -> None:
        self.tried: set[str] = set()
        self.wanted = self.missing = ""  # by the work in hand

    def find_spec(self, module: str, *_: Any) -> None:
        if module in NAMES.keys() - self.tried:
            self.tried.add(module)
            self.wanted = module
            raise Wanted
        if module in NAMES:
            self.missing = NAMES[module]
            words = tr(
                "{library} could not be loaded, so this is not available.", library=self.missing
            )
            raise MissingLibrary(words)
