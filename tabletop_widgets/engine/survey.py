"""What random games show of how a user's rules keep their cards, so that authors need not say."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from .rollout import rollout
from .visibility import HIDDEN, Secret, changed, compound_cards, fields_of, leaves, unseen

STEPS = 2000


class Survey(NamedTuple):
    hidden: Mapping[str, Secret]  # as declared, but `ordered` wherever the cards are not sorted
    mentions: tuple[str, ...] = ()  # open fields that may name a card after it has been hidden

    def unseen(self, pack: Any, view: Any) -> list[Any]:
        """The cards that a view does not show, and any that it names but that must be hidden."""
        cards = unseen(self.hidden, pack, view)
        if not self.mentions:
            return cards
        piles = [getattr(view, name) for name, zone in self.hidden.items() if zone.among is None]
        if (places := list(leaves(piles)).count(HIDDEN)) > len(cards):
            named = unseen(self.hidden, pack, changed(view, dict.fromkeys(self.mentions)))
            for card in cards:
                named.remove(card)
            cards += named[: places - len(cards)]
        return cards


def survey(game: Any) -> Survey:
    """Play a game with hidden fields at random, and look at its states."""
    hidden, mentions, whole = dict(game.hidden), dict[str, None](), compound_cards(game.pack)
    single = {card for card in game.pack if type(card) is not int and game.pack.count(card) == 1}
    for state in islice(_random_states(game), STEPS):
        fields = fields_of(state)
        secrets = {name: fields.pop(name) for name in hidden if name in fields}
        for name, value in secrets.items():
            if not (hidden[name].ordered or _is_sorted(value, whole)):
                hidden[name] = replace(hidden[name], ordered=True)
        cards = single.intersection(leaves(tuple(secrets.values()), whole))
        for name, value in fields.items():
            if any(leaf in cards for leaf in leaves(value, whole) if type(leaf) is not int):
                mentions[name] = None
    return Survey(hidden, tuple(mentions))


def _random_states(game: Any) -> Iterator[Any]:
    rng = Random(0)
    for _ in range(50):
        yield from (state for _, state in rollout(game, game.start(), rng, STEPS))


def _is_sorted(value: Any, whole: frozenset[Any]) -> bool:
    """Is every pile of cards inside the value sorted?"""
    if type(value) is not tuple or value in whole:
        return True
    if any(type(item) is tuple and item not in whole for item in value):
        return all(_is_sorted(item, whole) for item in value)
    with suppress(TypeError):  # cards that cannot be compared
        return list(value) == sorted(value)
    return False
