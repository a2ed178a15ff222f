"""Finding a game by its name."""

from collections.abc import Callable, Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from tabletop_widgets.i18n import joined, listed, tr, translated
from tabletop_widgets.i18n.catalogues import languages

from .errors import SetupError, quoted
from .gametype import game_type
from .rules import Game


class GamePlugins:
    """How the games of the box are found. `wiring.py` sets these."""

    game_ids: Callable[[], Collection[str]]
    game_class: Callable[[str], type[Game]]


plugins = GamePlugins()


class Games(Mapping[str, type[Game]]):
    """Every game in the box, by id.

    >>> len(tw.GAMES), tw.GAMES["goose"].title
    (51, 'Goose')
    """

    def __getitem__(self, id: str) -> type[Game]:
        return plugins.game_class(id)

    def __iter__(self) -> Iterator[str]:
        return iter(plugins.game_ids())

    def __len__(self) -> int:
        return len(plugins.game_ids())

    def __repr__(self) -> str:
        return f"GAMES({', '.join(self)})"


GAMES = Games()


def game(name: str | Game | type[Game], /, players: int | None = None, **options: Any) -> Game:
    """A game by id, title or booklet title, in any case, with its house rules.

    >>> tw.game("Гусак", players=3, overshoot="bounce")
    Goose(players=3, overshoot='bounce')
    """
    if isinstance(name, str):
        return _named(name)(players, **options)
    if isinstance(name, type) and issubclass(name, Game):
        name = name()
    if not isinstance(name, Game):
        raise SetupError(f"{quoted(name)} is not a game. Give a name, or a subclass of tw.Game.")
    return name.with_options(players, **options)


def other_names(cls: type[Game]) -> str:
    """What else people call a game in the box, or one very like it. The lobby searches these."""
    names: str = vars(cls).get("other_names", "") if game_type(cls).in_box else ""
    return names


def normalised(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold())).replace("ʼ", "")


def _translations(title: str) -> set[str]:
    return {normalised(translated(title, language)) for language in languages().values()}


def _named(name: str) -> type[Game]:
    if (found := GAMES.get(name)) is not None:
        return found
    spellings = [
        (text, id) for id, cls in GAMES.items() for text in (id, cls.title, cls.booklet_title)
    ]
    fits = list({id: 0 for text, id in spellings if text and normalised(text) == normalised(name)})
    if not fits and not name.isascii():
        fits = [id for id, cls in GAMES.items() if normalised(name) in _translations(cls.title)]
    if len(fits) == 1:
        return GAMES[fits[0]]
    if fits:
        raise SetupError(f"{name!r} names several games: say {listed(map(repr, fits), 'or')}.")
    like = listed(map(repr, ids), "or") if (ids := _like(name, spellings)) else ""
    near = like and tr("Did you mean {word}?", word=like)
    raise SetupError(
        joined([f"There is no game {quoted(name)}.", near, "tw.GAMES lists them all."])
    )


def _like(name: str, spellings: list[tuple[str, str]]) -> list[str]:
    """The ids of the games with a name that contains this one, or else with the nearest name."""
    names = {(normalised(text), id) for text, id in spellings}
    for id, cls in GAMES.items():
        for language in languages().values():
            others = translated(other_names(cls), language).split(",")
            names |= {(normalised(text), id) for text in others}
    if len(wanted := normalised(name[:100])) < 3:
        return sorted(id for text, id in names if text and text == wanted)
    nearest = get_close_matches(wanted, [text for text, _ in names], n=1, cutoff=0.7)
    found = {id for text, id in names if wanted in text}
    return sorted(found or {id for text, id in names if text in nearest})
