"""Finding a game by its name."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from tabletop_widgets.i18n import joined, listed, translated
from tabletop_widgets.i18n.catalogues import languages

from .errors import SetupError, quoted, suggestion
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


def _normalised(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold())).replace("ʼ", "")


def _translations(title: str) -> set[str]:
    return {_normalised(translated(title, language)) for language in languages().values()}


def _named(name: str) -> type[Game]:
    if (found := GAMES.get(name)) is not None:
        return found
    spellings = [
        (text, id) for id, cls in GAMES.items() for text in (id, cls.title, cls.booklet_title)
    ]
    fits = list(
        {id: 0 for text, id in spellings if text and _normalised(text) == _normalised(name)}
    )
    if not fits and not name.isascii():
        fits = [id for id, cls in GAMES.items() if _normalised(name) in _translations(cls.title)]
    if len(fits) == 1:
        return GAMES[fits[0]]
    if fits:
        raise SetupError(f"{name!r} names several games: say {listed(map(repr, fits), 'or')}.")
    near = suggestion(name, GAMES) or suggestion(name, (text.casefold() for text, _ in spellings))
    raise SetupError(
        joined([f"There is no game {quoted(name)}.", near, "tw.GAMES lists them all."])
    )
