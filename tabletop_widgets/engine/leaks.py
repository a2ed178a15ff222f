"""Looking for ways in which a seat could learn what is hidden from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from .errors import quoted
from .moves import ManyMoves
from .rules import Game, survey_of
from .steps import Step
from .visibility import HIDDEN, compound_cards, fill_hidden, leaves, view_of


def hidden_cards(game: Game, state: Any, seat: int | None) -> list[Any]:
    """The cards that `hidden` keeps from a seat."""
    view = view_of(game.hidden, game.pack, state, seat)
    return [
        card
        for name, zone in game.hidden.items()
        if zone.among is None
        for card in _hidden_in(getattr(state, name), getattr(view, name))
    ]


def _hidden_in(real: Any, shown: Any) -> Iterator[Any]:
    if shown is HIDDEN:
        yield real
    elif type(shown) is tuple:
        for pair in zip(real, shown):
            yield from _hidden_in(*pair)


def twin(game: Game, state: Any, seat: int | None, rng: Random) -> Any:
    """Another state that the seat should not be able to tell from this one."""
    view = view_of(game.hidden, game.pack, state, seat)
    return fill_hidden(survey_of(game).hidden, view, hidden_cards(game, state, seat), rng)


def leak_in_view(game: Game, state: Any, rng: Random, past: Sequence[Step] = ()) -> str | None:
    """Describe a way in which a view or the legal moves give a secret away, if there is one.

    A view may go on naming a card that lay face up after one of the `past` steps.
    """
    turn = game.turn(state)
    for seat in (turn if turn >= 0 else None, rng.randrange(game.players)):
        view = game.view(state, seat)
        if not game.hidden:
            continue
        who = "an onlooker" if seat is None else f"seat {seat}"
        other = twin(game, state, seat, rng)
        if game.view(other, seat) != view:
            return f"The view leaks: what {who} sees changes with what is hidden from it."
        copied = _secrets(game, state, seat) & set(_cards_in(game, view))
        for step in past if copied else ():
            shown = set(_cards_in(game, game.view(step.state, seat)))
            copied -= shown - _secrets(game, step.state, seat)
        if copied and len(piles := _piles_with(game, state, card := min(copied, key=str))) > 1:
            return (
                f"{quoted(card)} is in both `{piles[0]}` and `{piles[1]}`. "
                "Take a card out of its pile when it is drawn or played."
            )
        if copied:
            return (
                f"The view leaks: {who} sees {quoted(min(copied, key=str))}, which lies hidden. "
                "Keep a card that is face up in a field of its own, or show it with `unless`."
            )
        if seat == turn and _texts(game, other) != _texts(game, state):
            return f"The moves leak: what {who} may play depends on what is hidden from it."
    return None


def _piles_with(game: Game, state: Any, card: Any) -> list[str]:
    return [name for name in game.hidden if card in _cards_in(game, getattr(state, name))]


def _texts(game: Game, state: Any) -> list[str]:
    moves = game.moves(state)
    return list(map(str, moves.examples if isinstance(moves, ManyMoves) else moves))


def leak_in_events(game: Game, before: Any, step: Step) -> str | None:
    """Describe a way in which a step's events give a hidden card away, if there is one."""
    for seat in range(game.players) if game.hidden and step.events else ():
        secrets = _secrets(game, before, seat) & _secrets(game, step.state, seat)
        for event in filter(None, (event.seen_by(seat) for event in step.events)):
            told = secrets.intersection(_cards_in(game, tuple(event.fields.values())))
            if told and not event.reveals:
                return (
                    f"The log leaks: {event.template!r} tells seat {seat} of "
                    f"{quoted(min(told, key=str))}, which is hidden. "
                    "Pass only=seat to say(), or reveals=True if it is meant."
                )
    return None


def _secrets(game: Game, state: Any, seat: int | None) -> set[Any]:
    """The cards of which the seat may see no copy. Plain numbers are too common to trace."""
    copies = Counter(game.pack)
    hidden = Counter(card for card in hidden_cards(game, state, seat) if type(card) is not int)
    return {card for card, count in hidden.items() if count >= copies[card]}


def _cards_in(game: Game, value: Any) -> Iterator[Any]:
    kinds = {type(card) for card in game.pack[:1]} or {str}
    return (leaf for leaf in leaves(value, compound_cards(game.pack)) if type(leaf) in kinds)
