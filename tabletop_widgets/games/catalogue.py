"""Finds the games. Each folder's `__init__.py` lists its own: `GAMES = {"goose": "Goose"}`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.gametype import game_type

KINDS = ("race", "strategy", "cards", "dice")
_HERE = Path(__file__).parent


def _listed_in(kind: str, folder: str) -> dict[str, tuple[str, str]]:
    package = f"{__package__}.{kind}.{folder}"
    return {id: (package, name) for id, name in import_module(package).GAMES.items()}


@cache
def index() -> dict[str, tuple[str, str]]:
    """Each game's package and class name, by id."""
    found: dict[str, tuple[str, str]] = {}
    for kind in KINDS:
        for path in sorted((_HERE / kind).glob("*/__init__.py")):
            found |= _listed_in(kind, path.parent.name)
    return found


@cache
def game_class(id: str) -> type[Game]:
    # Most games have a folder of their own name, which spares reading every list.
    is_name = isinstance(id, str) and id.isidentifier() and id.islower() and len(id) < 50
    kinds = [kind for kind in KINDS if is_name and (_HERE / kind / id / "rules.py").exists()]
    package, name = (_listed_in(kinds[0], id) if kinds else index())[id]
    found: type[Game] = getattr(import_module(f"{package}.rules"), name)
    return found


def kind_of(game: Game) -> str:
    """One of KINDS, or nothing for a user's game that extends none of ours."""
    folders = (package.split(".") for package in game_type(game).packages)
    return next((path[2] for path in folders if path[1] == "games" and path[2] in KINDS), "")


def rules_page(game: Game) -> str:
    """What the player reads, in Markdown: the folder's `rules.md`, after a variant's own page."""
    for package, id in game_type(game).bases[:1]:
        folder = _HERE.parents[1].joinpath(*package.split("."))
        pages = (folder / f"{id}.md", folder / "rules.md")
        return "\n".join(page.read_text(encoding="utf-8") for page in pages if page.is_file())
    return ""
