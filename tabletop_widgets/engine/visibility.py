"""What each seat may see, declared once on the fields of a state.

A view is the state with HIDDEN in place of each card that the seat may not see.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from functools import reduce
from random import Random
from typing import Any, TypeVar

from .errors import RulesError
from .stocks import drawn

S = TypeVar("S")


class _Hidden(Enum):
    HIDDEN = "?"

    def __repr__(self) -> str:
        return "?"

    __str__ = __repr__


HIDDEN: Any = _Hidden.HIDDEN
"""What a view has in place of each card that its seat may not see. It prints as `?`."""
_NO_CARDS: frozenset[Any] = frozenset()


@dataclass(frozen=True)
class Secret:
    """A field of the state that nobody sees: a card, or tuples of cards, at any depth.

    `unless(state, seat, index)` shows item `index` of the field to a seat (None is an onlooker).
    `ordered` says that places matter, as in a layout; other tuples are kept sorted. A secret that
    is no card names its possible values with `among`.

    >>> from collections import namedtuple
    >>> class Guess(tw.Game):
    ...     hidden = {"number": tw.Secret(among=range(1, 11))}
    >>> Guess().view(namedtuple("State", "number tries")(7, 0), 0)
    State(number=?, tries=0)
    """

    unless: Callable[[Any, int | None, int], bool] | None = None
    ordered: bool = False
    among: Sequence[Any] | None = None

    def shows(self, state: Any, seat: int | None, index: int) -> bool:
        return self.unless is not None and self.unless(state, seat, index)

    def masked(self, value: Any, state: Any, seat: int | None, whole: frozenset[Any]) -> Any:
        if type(value) is not tuple or (whole and value in whole):
            return value if self.shows(state, seat, 0) else blank(value, whole)
        if type(self) is Secret and self.unless is None:
            return blank(value, whole)
        return tuple(
            v if self.shows(state, seat, i) else blank(v, whole) for i, v in enumerate(value)
        )


class Private(Secret):
    """A field with one item for each seat, such as its hand, which only that seat sees.

    >>> from collections import namedtuple
    >>> class Duel(tw.Game):
    ...     hidden = {"hands": tw.Private()}
    >>> Duel().view(namedtuple("State", "hands")((("As", "2d"), ("Kh",))), 0)
    State(hands=(('As', '2d'), (?,)))
    """

    def shows(self, state: Any, seat: int | None, index: int) -> bool:
        return index == seat or super().shows(state, seat, index)


def compound_cards(pack: Sequence[Any]) -> frozenset[Any]:
    """The pack, if its cards have parts, as (6, "♠") does. They must not be taken for piles."""
    is_compound = pack and not isinstance(pack[0], int | str)
    return frozenset(pack) if is_compound else _NO_CARDS


def blank(value: Any, whole: frozenset[Any]) -> Any:
    """The value with HIDDEN for each card. Those in `whole` are not taken apart."""
    if type(value) is tuple and not (whole and value in whole):
        return tuple([blank(v, whole) if v is None or type(v) is tuple else HIDDEN for v in value])
    return None if value is None else HIDDEN  # an empty place is plain to see


def fields_of(state: Any) -> dict[str, Any]:
    """A state's fields by name; nothing if it has no names."""
    if hasattr(state, "_asdict"):
        return dict(state._asdict())
    if is_dataclass(state):
        return {field.name: getattr(state, field.name) for field in fields(state)}
    return {}


def changed(state: S, changes: Mapping[str, Any]) -> S:
    """A copy of a named tuple or a dataclass, with these fields changed."""
    old: Any = state
    new: S = old._replace(**changes) if hasattr(old, "_replace") else replace(old, **changes)
    return new


def view_of(hidden: Mapping[str, Secret], pack: Sequence[Any], state: S, seat: int | None) -> S:
    """A state, with HIDDEN in place of all that this seat may not see."""
    if not hidden:
        return state
    if missing := [name for name in hidden if not hasattr(state, name)]:
        raise RulesError(f"`hidden` names {missing[0]!r}, but the state has no such field.")
    whole = compound_cards(pack)
    masks = {k: zone.masked(getattr(state, k), state, seat, whole) for k, zone in hidden.items()}
    return changed(state, masks)


def pooled(views: Iterable[S]) -> S:
    """One view that shows whatever any of these does."""
    return reduce(_either, views)


def _either(ours: Any, theirs: Any) -> Any:
    if ours is HIDDEN:
        return theirs
    if type(ours) is not type(theirs) or ours == theirs:
        return ours
    if named := fields_of(ours):
        return changed(ours, {k: _either(v, getattr(theirs, k)) for k, v in named.items()})
    is_alike = type(ours) is tuple and len(ours) == len(theirs)
    return tuple(map(_either, ours, theirs)) if is_alike else ours


def leaves(value: Any, whole: frozenset[Any] = _NO_CARDS) -> Iterator[Any]:
    """Every card or number inside a value. Those in `whole` are not taken apart."""
    if whole and _is_among(value, whole):
        yield value
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            if isinstance(item, tuple | list | frozenset):
                yield from leaves(item, whole)
            else:
                yield item
    elif is_dataclass(value):
        yield from leaves(tuple(fields_of(value).values()), whole)
    else:
        yield value


def _is_among(value: Any, cards: frozenset[Any]) -> bool:
    try:
        return value in cards
    except TypeError:  # an event's field may be a list
        return False


def unseen(hidden: Mapping[str, Secret], pack: Sequence[Any], view: Any) -> list[Any]:
    """The cards of the pack that the view does not show."""
    kinds = set(map(type, pack))
    named = kinds - {int}
    seen = Counter(card for card in leaves(view, compound_cards(pack)) if type(card) in named)
    if int in kinds:  # plain numbers cannot be told from scores, except by where they lie
        seen.update(c for c in leaves([getattr(view, name) for name in hidden]) if type(c) is int)
    return list((Counter(pack) - seen).elements())


def fill_hidden(hidden: Mapping[str, Secret], view: S, cards: Sequence[Any], rng: Random) -> S:
    """A state that looks like the view, with the cards dealt at random to its hidden places."""
    pool = drawn(cards, len(cards), rng)

    def fill(value: Any, zone: Secret, is_inner: bool = False) -> Any:
        if value is HIDDEN:
            if zone.among is not None:
                return zone.among[int(rng.random() * len(zone.among))]
            if not pool:
                raise RulesError("To imagine hidden cards, a game must list them all in `pack`.")
            return pool.pop()
        if type(value) is not tuple:
            return value
        items = [fill(item, zone, True) for item in value]
        is_hand = is_inner and type(zone) is Private and HIDDEN in value  # some may be remembered
        is_pile = is_hand or all(v is HIDDEN for v in value)
        is_set = is_pile and not zone.ordered and zone.among is None
        return tuple(sorted(items) if is_set else items)

    return changed(view, {name: fill(getattr(view, name), zone) for name, zone in hidden.items()})
