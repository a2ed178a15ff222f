"""The Circus pack: seven families of six."""

from itertools import product
from typing import Any

from tabletop_widgets.engine.cards import NamedCard, card
from tabletop_widgets.i18n import tr

FAMILY_NAMES = {
    str(name): name
    for name in map(
        tr, ("clown", "juggler", "acrobat", "magician", "tamer", "strongman", "musician")
    )
}
ROLE_NAMES = {
    str(name): name
    for name in map(tr, ("grandfather", "grandmother", "father", "mother", "daughter", "son"))
}
FAMILIES, ROLES = tuple(FAMILY_NAMES), tuple(ROLE_NAMES)


class CircusCard(NamedCard):
    """A member of a circus family. It reads `clown-mother`."""

    family: str
    role: str

    def __reduce__(self) -> tuple[Any, ...]:
        return _member, (self.family, self.role)  # so that another process loads this pack first


def _member(family: str, role: str) -> Any:
    return card(f"{family}-{role}")


def _card(number: int, family: str, role: str) -> CircusCard:
    name = tr("the {family} {role}", family=FAMILY_NAMES[family], role=ROLE_NAMES[role])
    return CircusCard(100 + number, f"{family}-{role}", name, family=family, role=role)


CIRCUS_PACK = tuple(_card(n, *member) for n, member in enumerate(product(FAMILIES, ROLES)))
