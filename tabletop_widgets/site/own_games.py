"""A host's files of games, packed for the worker to run."""

import ast
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tabletop_widgets.engine.scripts import ScriptError
from tabletop_widgets.session.lobby.game_files import short_names

from . import packs
from .libraries import NAMES
from .worker import GAME_FILES

AT_HAND = {*sys.stdlib_module_names, *NAMES, packs.PACKAGE.name}


def packed(paths: Sequence[Path]) -> packs.Files:
    """The files, and `tw.play` for them to call. Raises `ScriptError` at a missing library."""
    folder, files = GAME_FILES.relative_to(packs.PACKAGE.parent).as_posix(), {}
    for path, name in short_names(paths).items():
        files[f"{folder}/{name}"] = source = path.read_bytes()
        for line, module in _imports(ast.parse(source)):
            if module.partition(".")[0] not in AT_HAND:
                raise ScriptError(path, line, f"A site cannot import {module}.")
    return files and files | {k: v for k, v in packs.ours().items() if "/widgets/" in k}


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """Each module that it imports, with the line, except under `if __name__ == "__main__"`."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, each.name) for each in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.lineno, node.module or "."
    elif not (isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
