"""What an onlooker saw happen to the cards, for the log of rules that say nothing.

It compares the onlooker's views before and after a step, so it can give nothing away.
"""

from collections import Counter
from typing import Any

from tabletop_widgets.i18n import listed, tr

from .events import Event
from .rules import Game
from .turns import CHANCE
from .visibility import HIDDEN, Private, compound_cards, leaves

PLAYS, PICKS_UP = tr("{who} plays {played}."), tr("{who} picks up {card}.")
DRAWS = tr("{who} draws {count:card}.")


def seen_step(game: Game, turn: int, move: Any, before: Any, after: Any) -> Event | None:
    """Cards that were plainly played, picked up or drawn; None if it was anything else."""
    if not game.pack:
        return None
    was, now = game.view(before, None), game.view(after, None)
    growth = _face_down(game, now)
    growth.subtract(_face_down(game, was))
    piles = {pile: count for pile, count in growth.items() if count}
    hands = [(seat, count) for (_, seat), count in piles.items() if seat is not None]
    who, count = hands[0] if len(hands) == 1 else (None, 0)
    if turn == CHANCE:
        is_drawn = count > 0 and count + sum(n for n in piles.values() if n < 0) in (0, count)
        return Event(DRAWS.template, {"who": who, "count": count}) if is_drawn else None
    old, new = _face_up(game, was), _face_up(game, now)
    shown, covered, is_alone = [*(new - old).elements()], [*(old - new).elements()], len(piles) == 1
    if shown == [move] or (is_alone and who == turn and len(shown) == -count > 0):
        return Event(PLAYS.template, {"who": turn, "played": _named(shown)})
    if is_alone and len(covered) == count > 0:
        return Event(PICKS_UP.template, {"who": who, "card": _named(covered)})
    return None


def _face_down(game: Game, view: Any) -> Counter[tuple[str, int | None]]:
    """How many cards are hidden in each field, or in each seat's part of a private one."""
    counts = Counter[tuple[str, int | None]]()
    for name, zone in game.hidden.items():
        value = getattr(view, name)
        is_held = isinstance(zone, Private) and type(value) is tuple
        for seat, part in enumerate(value[: game.players]) if is_held else [(None, value)]:
            counts[name, seat] = 0 if zone.among else sum(c is HIDDEN for c in leaves(part))
    return counts


def _face_up(game: Game, view: Any) -> Counter[Any]:
    """A plain number could be a score, so it is never taken for a card."""
    kinds, pack = set(map(type, game.pack)) - {int}, set(game.pack)
    found = leaves(view, compound_cards(game.pack))
    return Counter(card for card in found if type(card) in kinds and card in pack)


def _named(cards: list[Any]) -> Any:
    if isinstance(cards[0], int | str):
        return cards[0] if len(cards) == 1 else tuple(cards)
    return listed(" ".join(map(str, leaves(card))) for card in cards)
