"""Family Memo: study the cards, then find all four of a family in one turn."""

from collections.abc import Sequence
from typing import Any

from tabletop_widgets.engine import option
from tabletop_widgets.games.families.memory.rules import Memo
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.circus import CIRCUS_PACK, FAMILIES, FAMILY_NAMES


class FamilyMemo(Memo):
    id = "family_memo"
    title = "Family Memo"
    booklet_title = "Сім'я. Гра-мемо"
    summary = "Study the circus cards, then find a whole family with the cards face down."
    minutes = 10
    players = 2
    player_counts = range(1, 7)
    presets = {"short": {"families": 3, "turns": 30}}

    alike, size, study = "family", 4, True
    set_names = {id: tr("the {family} family", family=name) for id, name in FAMILY_NAMES.items()}

    families = option(7, "Circus families in the layout", range(2, 8))
    turns = option(100, "Turns in all, at the most", range(1, 1001))

    def prepare(self) -> None:
        super().prepare()
        self.pack = tuple(
            card
            for card in CIRCUS_PACK
            if card.family in FAMILIES[: self.families] and not card.role.startswith("grand")
        )

    def score(self, cards: Sequence[Any]) -> int:
        return len(cards) // self.size
