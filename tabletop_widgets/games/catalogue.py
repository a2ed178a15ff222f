"""Finds the games. Each folder's `__init__.py` lists its own: `GAMES = {"goose": "Goose"}`."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..engine import Game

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
def load(id: str) -> type[Game]:
    # Most games have a folder of their own name, which spares reading every list.
    is_name = isinstance(id, str) and id.isidentifier() and id.islower() and len(id) < 50
    kinds = [kind for kind in KINDS if is_name and (_HERE / kind / id / "rules.py").exists()]
    package, name = (_listed_in(kinds[0], id) if kinds else index())[id]
    return getattr(import_module(f"{package}.rules"), name)


def home(game: Game) -> type[Game] | None:
    """The game in the box that this one is, or is a variant of."""
    return next((c for c in type(game).__mro__ if c.__module__.startswith(f"{__package__}.")), None)


def kind_of(game: Game) -> str:
    return cls.__module__.split(".")[2] if (cls := home(game)) else ""


def sibling(game: Game, name: str) -> ModuleType | None:
    """The module of this name beside a game's rules, such as its scene."""
    cls = home(game)
    return _sibling(cls.__module__.rpartition(".")[0], name) if cls else None


@cache
def _sibling(package: str, name: str) -> ModuleType | None:
    there = _HERE.joinpath(*package.split(".")[2:], f"{name}.py").exists()
    return import_module(f"{package}.{name}") if there else None


def rules_page(game: Game) -> str:
    """What the player reads, in Markdown: the folder's `rules.md`, after a variant's own page."""
    if (cls := home(game)) is None:
        return ""
    folder = _HERE.joinpath(*cls.__module__.split(".")[2:4])
    pages = (folder / f"{cls.id}.md", folder / "rules.md")
    return "\n".join(page.read_text(encoding="utf-8") for page in pages if page.exists())
