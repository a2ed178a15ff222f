"""Words that a room sends to people who have asked nothing."""

from collections.abc import Iterable

from tabletop_widgets.i18n import translated
from tabletop_widgets.session.protocol import Delivery
from tabletop_widgets.session.roster import Person
from tabletop_widgets.session.schema import Reply


def tell(people: Iterable[Person], words: str) -> None:
    """Show a notice on all of their pages."""
    for person in people:
        notice = Reply(to="all", notice=translated(words, person.language), lasting=True)
        person.deliver(Delivery(person, "reply", dict(notice)))
