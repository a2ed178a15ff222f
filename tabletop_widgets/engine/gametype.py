"""`GameType`: what kind of game a class is. It is inferred once, when the class is made.

The record is kept under a reserved name, since any plain name may be an option of a user's game.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Literal, NamedTuple

from .options import Fixed, Option

_PACKAGE = __name__.partition(".")[0]


class Structure(NamedTuple):
    """A family's promise to a solver. It lapses in a subclass that overrides any of `methods`."""

    name: Literal["score_sheet", "rounds"]
    methods: tuple[str, ...] = ()


class GameType(NamedTuple):
    """What other code needs to know of a game's class."""

    in_box: bool  # it is one of ours, and not a user's
    bases: tuple[tuple[str, str], ...]  # the package and id of each of our classes that it extends
    packages: tuple[str, ...]  # where its scene, strategy and rules page may lie, nearest first
    rules_text: str  # the docstring of a user's class, or else of the nearest that it extends
    options: Mapping[str, Option]
    structure: Structure | None
    has_choices: bool  # it has `moves`; otherwise all is luck
    has_own_view: bool
    has_own_imagine: bool
    has_own_thrower: bool
    has_own_constructor: bool
    has_own_policy: bool  # it has `rollout_policy`, which no game in the box has as a method
    merges_states: bool  # it has `simplest`
    declares_low_score_wins: bool


def game_type(game: object) -> GameType:
    """The `GameType` of a game, or of its class."""
    found: GameType = game.__game_type__  # type: ignore[attr-defined]
    return found


def infer(cls: type, root: type, structure: Structure | None) -> GameType:
    """Work out a class's `GameType`. `root` is `Game`, whose own methods count for nothing."""
    lineage = [base for base in cls.__mro__ if base is not root and base is not object]
    ours = [base for base in lineage if base.__module__.startswith(f"{_PACKAGE}.")]
    bases = tuple((base.__module__.rpartition(".")[0], vars(base)["id"]) for base in ours)
    theirs = [base for base in lineage if issubclass(base, root) and base not in ours]

    def defines(name: str) -> bool:
        return any(name in vars(base) for base in lineage)

    return GameType(
        in_box=cls in ours,
        bases=bases,
        packages=tuple(dict.fromkeys(package for package, _ in bases)),
        rules_text=next((doc for base in theirs if (doc := base.__doc__)), ""),
        options=_options(cls, root, has_plain_options=cls not in ours),
        structure=structure or _inherited_structure(lineage),
        has_choices=defines("moves"),
        has_own_view=defines("view"),
        has_own_imagine=defines("imagine"),
        has_own_thrower=defines("thrower"),
        has_own_constructor=defines("__init__"),
        has_own_policy=callable(getattr(cls, "rollout_policy", None)),
        merges_states=defines("simplest"),
        declares_low_score_wins=defines("low_score_wins"),
    )


def _inherited_structure(lineage: list[type]) -> Structure | None:
    for depth, base in enumerate(lineage):
        if "__game_type__" in vars(base):
            structure = game_type(base).structure
            overridden = {name for below in lineage[:depth] for name in vars(below)}
            return structure if structure and overridden.isdisjoint(structure.methods) else None
    return None


def _options(cls: type, root: type, has_plain_options: bool) -> dict[str, Option]:
    """Collect a class's options, and leave each one's default in its place."""
    declared: dict[str, Option] = {}
    for base in reversed(cls.__bases__):
        declared |= game_type(base).options if issubclass(base, root) else {}
    # In a user's game a plain `target = 100` is an option too.
    plain = (int, float, str) if has_plain_options else ()
    for name, value in list(vars(cls).items()):
        if isinstance(value, Option):
            declared[name] = value
            setattr(cls, name, value.default)
        elif isinstance(value, Fixed):
            declared.pop(name, None)
            setattr(cls, name, value.value)
        elif name in declared:
            declared[name] = replace(declared[name], default=value, unless=None)
        elif isinstance(value, plain) and name[0].islower() and not hasattr(root, name):
            declared[name] = Option(value, name.replace("_", " ").capitalize())
    return declared


@cache
def siblings(packages: tuple[str, ...], name: str) -> tuple[ModuleType, ...]:
    """The modules of this name, such as `scene`, beside a game's rules and its family's."""
    paths = (f"{package}.{name}" for package in packages)
    return tuple(import_module(path) for path in paths if find_spec(path))
