"""The games in the Python files that a host names."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tabletop_widgets.engine import Game, registry
from tabletop_widgets.engine.scripts import ScriptError, blaming, run_script
from tabletop_widgets.games.catalogue import index
from tabletop_widgets.scene.drawing import picture_of
from tabletop_widgets.session.table.table import BesideTheBox
from tabletop_widgets.teaching.running import running_a_lesson

NO_GAME = "It has no game: a subclass of tw.Game with the methods start, turn and result."


def short_names(paths: Iterable[Path]) -> dict[Path, str]:
    """Each different file, with its path from the folder that holds them all."""
    files = [path.resolve() for path in paths]
    shared = len(os.path.commonprefix([file.parent.parts for file in files]))
    return {file: Path(*file.parts[max(shared, 1) :]).as_posix() for file in files}


def games_in(paths: Iterable[Path]) -> BesideTheBox:
    """Run the files, and make their games. Raises `ScriptError` if one cannot be played.

    Games that share an id or a title are told apart by their files' names.
    """
    names = short_names(paths)
    found = [(path, cls) for path in names for cls in _classes(path)]
    ids, titles = Counter(cls.id for _, cls in found), Counter(cls.title for _, cls in found)
    games: list[Game] = []
    for path, cls in found:
        id, title, label = cls.id, cls.title, names[path].removesuffix(".py")
        if titles[title] > 1 or _is_in_the_box(title):
            cls.title = f"{title} ({label})"
        if ids[id] > 1:
            cls.id = f"{id} ({label})"
        if any(game.id == cls.id for game in games):
            raise ScriptError(
                path, None, f"Two of its games have the id {id!r}. Give each its own."
            )
        with blaming(path):
            games.append(game := cls())
            picture_of(game)  # or one game that cannot start would empty the whole lobby
    return BesideTheBox(games)


def _is_in_the_box(title: str) -> bool:
    """By the ids and the classes' names, since a browser would be slow to import every game."""
    names = (name for id, (_, class_name) in index().items() for name in (id, class_name))
    return registry.normalised(title) in map(registry.normalised, names)


def _classes(path: Path) -> Iterator[type[Game]]:
    """A file's games, without the bases that it only builds on."""
    with running_a_lesson():  # so that `tw.play` makes no widget
        names = run_script(path)
    own = [
        cls
        for cls in names.values()
        if isinstance(cls, type) and issubclass(cls, Game) and cls.__module__ == names["__name__"]
        if all(getattr(cls, name) != getattr(Game, name) for name in ("start", "turn", "result"))
    ]
    if not own:
        raise ScriptError(path, None, NO_GAME)
    for cls in dict.fromkeys(own):
        if not any(cls in other.__mro__[1:] and other.title == cls.title for other in own):
            yield cls
