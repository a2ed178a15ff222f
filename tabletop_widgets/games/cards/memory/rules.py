"""Memory: turn two cards, and keep them if they show the same role."""

from tabletop_widgets.engine import option
from tabletop_widgets.games.families.memory.rules import Memo
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.circus import CIRCUS_PACK, FAMILIES

PAIRS = {
    "grandfather": tr("two grandfathers"),
    "grandmother": tr("two grandmothers"),
    "father": tr("two fathers"),
    "mother": tr("two mothers"),
    "daughter": tr("two daughters"),
    "son": tr("two sons"),
}


class Memory(Memo):
    id = "memory"
    title = "Memory"
    other_names = tr("Concentration, Pairs, Pelmanism")
    booklet_title = "Пам'ять"
    summary = "Turn two circus cards at a time, and remember where the pairs are."
    minutes = 8
    players = 2
    player_counts = range(1, 7)
    presets = {"short": {"families": 2}}

    alike, size, again = "role", 2, True
    set_names = PAIRS

    # An even number, so that every card has a partner.
    families = option(6, "Circus families in the layout", (2, 4, 6))

    def prepare(self) -> None:
        super().prepare()
        self.pack = tuple(card for card in CIRCUS_PACK if card.family in FAMILIES[: self.families])
