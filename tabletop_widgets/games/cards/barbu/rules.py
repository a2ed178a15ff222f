"""Barbu: each deal has its own cards to avoid."""

from typing import NamedTuple

from tabletop_widgets.engine import SetupError, option
from tabletop_widgets.engine.cards import ACE, KING, PACK_52, QUEEN, Card
from tabletop_widgets.engine.options import OptionName, setting
from tabletop_widgets.games.families.tricks.rules import (
    CHOOSE,
    State,
    TrickGame,
    cards_won,
    tricks_of,
)
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.seats import put

CONTRACTS = TRICKS, HEARTS, QUEENS, BARBU, SALAD = "tricks", "hearts", "queens", "barbu", "salad"
NAMES = dict(zip(CONTRACTS, (tr("Tricks"), tr("Hearts"), tr("Queens"), tr("Barbu"), tr("Salad"))))
PLURALS = {TRICKS: tr("tricks"), HEARTS: tr("hearts"), QUEENS: tr("queens")}
# The cards that each contract is about. A deal stops once they have all been taken.
FEARED = {
    TRICKS: frozenset(PACK_52),
    HEARTS: frozenset(card for card in PACK_52 if card.suit == "hearts"),
    QUEENS: frozenset(card for card in PACK_52 if card.rank == QUEEN),
    BARBU: frozenset(card for card in PACK_52 if card.suit == "hearts" and card.rank == KING),
    SALAD: frozenset(PACK_52),
}


class Terms(NamedTuple):
    contract: str = ""  # this deal's
    chosen: tuple[tuple[str, ...], ...] = ((),) * 4  # by each seat, so far


def parts_of(contract: str) -> tuple[str, ...]:
    return (TRICKS, HEARTS, QUEENS, BARBU) if contract == SALAD else (contract,)


class Barbu(TrickGame):
    id = "barbu"
    title = "Barbu"
    other_names = tr("King, Hearts")
    booklet_title = "Барбу"
    summary = "Dodge tricks, hearts, queens, and above all the bearded king."
    minutes = 25
    presets = {"short": {"deals": 2}}
    players = 4
    player_counts = (4,)
    low_score_wins = True

    pack = PACK_52
    cards = 13
    first_terms = Terms()
    note_names = NAMES

    full = option(False, "Each player chooses each contract once: twenty deals")
    deals = option(5, "Deals in a game", range(1, 6))
    trick_penalty = option(2, "Penalty for a trick", range(101))
    heart_penalty = option(3, "Penalty for a heart", range(101))
    ace_penalty = option(6, "Penalty for the ace of hearts", range(101))
    queen_penalty = option(6, "Penalty for a queen", range(101))
    barbu_penalty = option(70, "Penalty for the king of hearts", range(501))
    sweep_penalty = option(40, "Penalty when a rival takes every trick or heart", range(501))

    def prepare(self) -> None:
        super().prepare()
        if self.full and self.deals != len(CONTRACTS):
            raise SetupError(
                tr(
                    "{deals} is not allowed with {full}, where each player chooses all five "
                    "contracts: leave {option} at 5.",
                    deals=setting("deals", self.deals),
                    full=setting("full", True),
                    option=OptionName("deals"),
                )
            )

    def dealt(self, state: State) -> State:
        return state._replace(phase=CHOOSE, terms=Terms("", state.terms.chosen))

    def choices(self, state: State) -> list[str]:
        chosen = state.terms.chosen
        used = chosen[state.seat] if self.full else sum(chosen, ())
        return [contract for contract in CONTRACTS if contract not in used]

    def choose(self, state: State, move: str) -> State:
        self.say("{who} chooses {contract}.", who=state.seat, contract=NAMES[move])
        chosen = state.terms.chosen
        chosen = put(chosen, state.seat, tuple(sorted((*chosen[state.seat], move))))
        return self.lead(state._replace(terms=Terms(move, chosen)))

    def why_not_choose(self, view: State, text: str) -> str:
        if text not in CONTRACTS:
            return tr("First choose a contract.")
        if self.full:
            return tr("You have chosen {name} before.", name=NAMES[text])
        return tr("{name} has been played.", name=NAMES[text])

    def cost(self, card: Card, part: str) -> int:
        """What taking a card costs in a contract other than Salad."""
        if part == TRICKS or card not in FEARED[part]:
            return 0
        if part == HEARTS:
            return self.ace_penalty if card.rank == ACE else self.heart_penalty
        return self.queen_penalty if part == QUEENS else self.barbu_penalty

    def sweeper(self, state: State, part: str) -> int | None:
        """Who has taken every trick or every heart, in the contract that is about those."""
        seats = range(self.players) if part in (TRICKS, HEARTS) else ()
        return next((s for s in seats if FEARED[part].issubset(cards_won(state, s))), None)

    def penalty(self, state: State, seat: int, part: str) -> int:
        if part == TRICKS:
            return self.trick_penalty * tricks_of(state, seat)
        won = cards_won(state, seat)
        return sum([self.cost(card, part) for card in won if card in FEARED[part]])

    def penalties(self, state: State) -> list[int]:
        """Each seat's, in this deal so far."""
        totals = [0] * self.players
        for part in parts_of(state.terms.contract):
            sweeper = self.sweeper(state, part)
            for seat in range(self.players):
                if sweeper is None:
                    totals[seat] += self.penalty(state, seat, part)
                elif seat != sweeper:
                    totals[seat] += self.sweep_penalty
        return totals

    def deal_is_over(self, state: State) -> bool:
        return all(map(FEARED[state.terms.contract].isdisjoint, state.hands))

    def scored(self, state: State) -> State:
        if self.telling:
            self.tell_ending(state)
        return self.added(state, self.penalties(state))

    def tell_ending(self, state: State) -> None:
        contract = state.terms.contract
        if contract == BARBU:
            self.say("{who} is caught with the Barbu!", who=state.seat, verdict=True)
        elif any(state.hands):
            cards = PLURALS[contract]
            self.say("All the {cards} are taken, so the deal stops.", cards=cards, verdict=True)
        for part in parts_of(contract):
            if (seat := self.sweeper(state, part)) is not None:
                told = {"cards": PLURALS[part], "points": self.sweep_penalty, "verdict": True}
                self.say(
                    "{who} took all the {cards}: {points} for each of the others!", who=seat, **told
                )

    def note(self, state: State) -> str:
        return str(state.terms.contract)

    def is_over(self, state: State) -> bool:
        return len(state.sheet) == self.deals * (self.players if self.full else 1)
