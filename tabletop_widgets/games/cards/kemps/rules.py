"""Kemps: collect four of a kind, and let only your partner know."""

from itertools import combinations
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    Chance,
    Deal,
    Draw,
    Game,
    Move,
    Private,
    Result,
    Secret,
    Subset,
    option,
    without,
)
from tabletop_widgets.engine.cards import PACK_52, Card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, Hands, joined, less, undealt
from tabletop_widgets.parts.seats import add, put

HAND = 4  # cards in a hand, and on the table
TEAMS = ((0, 2), (1, 3))  # so a seat's team is seat % 2
GESTURES = {  # each one's name, and how it is told
    "wink": (tr("wink"), tr("{who} winks.")),
    "nose": (tr("nose"), tr("{who} touches their nose.")),
    "ear": (tr("ear"), tr("{who} tugs an ear.")),
    "yawn": (tr("yawn"), tr("{who} yawns.")),
    "scratch": (tr("scratch"), tr("{who} scratches their head.")),
    "wave": (tr("wave"), tr("{who} waves.")),
}
STILL = "none"  # in place of a gesture
NO_CALL, KEMPS, DOUBLE, PASS = Move("no call"), Move("kemps"), Move("double", "kemps"), Move("pass")
COUNTERS = {Move("counter", "left"): 1, Move("counter", "right"): 3}  # and how many seats on
CALLS, COUNTER_KEMPS = {KEMPS: tr("Kemps"), DOUBLE: tr("Double Kemps")}, tr("Counter-Kemps")
AGREEMENTS = [Move("agree", gesture) for gesture in GESTURES]
SIGNS = [Move("gesture", gesture) for gesture in (*GESTURES, STILL)]

# A turn is CALL, SWAP and GESTURE. A wrong Counter-Kemps puts SHOW before a second CALL.
AGREE, CALL, SHOW, SWAP, GESTURE, DONE = "agree", "call", "show", "swap", "gesture", "done"
DEAL, REPLACE, REFILL = "deal", "replace", "refill"  # left to chance


class State(NamedTuple):
    phase: str = AGREE
    seat: int = 0
    hands: Hands = ()
    table: Hand = ()  # each card keeps its place
    stock: Hand = PACK_52
    swept: Hand = ()  # table cards that nobody wanted
    returned: Hand = ()  # hands that were dealt too good
    signals: tuple[str | None, ...] = (None, None)  # each team's agreed gesture
    gestures: tuple[str, ...] = (STILL,) * 4  # the last that each seat made
    passes: int = 0  # in a row
    accuser: int | None = None  # who is to be shown two cards
    barred: tuple[int, ...] = ()  # the seats that may not call Counter-Kemps again
    points: tuple[tuple[int, ...], ...] = ()  # for each deal so far, what each team scored


def has_four(hand: tuple[Card, ...]) -> bool:
    return hand[0].rank == hand[1].rank == hand[2].rank == hand[3].rank


def most_alike(hand: Hand) -> int:
    ranks = [card.rank for card in hand]
    return max(map(ranks.count, ranks))


def totals(state: State) -> list[int]:
    return [sum(deal[team] for deal in state.points) for team in (0, 1)]


def _between_deals(state: State, seat: int | None, index: int) -> bool:
    return state.phase in (AGREE, DEAL, DONE)


def _is_ours(state: State, seat: int | None, team: int) -> bool:
    return state.phase == DONE or seat in TEAMS[team]


class Kemps(Game[State, Move]):
    id = "kemps"
    title = "Kemps"
    other_names = tr("Kent, Signal")
    booklet_title = "Кемпс"
    summary = "Collect four of a kind, and tip off your partner with a secret gesture."
    minutes = 25
    players = 4
    player_counts = (4,)
    presets = {"short": {"target": 3}}
    pack = PACK_52
    hidden = {
        "hands": Private(unless=_between_deals),
        "stock": Secret(),
        "returned": Secret(),
        "signals": Secret(among=tuple(GESTURES), unless=_is_ours),
    }

    target = option(10, "Points that win", range(1, 31))

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return TEAMS

    def start(self) -> State:
        return State()

    def turn(self, state: State) -> int:
        if state.phase in (DEAL, REPLACE, REFILL):
            return CHANCE
        return OVER if state.phase == DONE else state.seat

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.phase == DEAL and state.hands else None

    def chance(self, state: State) -> Chance:
        return Deal(PACK_52, [HAND] * 5) if state.phase == DEAL else Draw(state.stock, HAND)

    def resolve(self, state: State, cards: Any) -> State:
        if state.phase == DEAL:
            return self.dealt(state, cards)
        state = state._replace(stock=without(state.stock, cards))
        if state.phase == REFILL:
            self.say("The table now shows {fresh}.", fresh=cards)
            return state._replace(phase=CALL, table=cards, swept=joined(state.swept, state.table))
        self.say("{who} was dealt three of a kind, and takes four new cards.", who=state.seat)
        returned = joined(state.returned, state.hands[state.seat])
        hands = put(state.hands, state.seat, cards)
        return self.vetted(state._replace(hands=hands, returned=returned))

    def dealt(self, state: State, piles: Hands) -> State:
        points = (*state.points, (0, 0))
        self.say("Deal {number}. The table shows {fresh}.", number=len(points), fresh=piles[4])
        fresh = State(CALL, 0, piles[:4], piles[4], undealt(PACK_52, piles))
        state = fresh._replace(signals=state.signals, barred=state.barred, points=points)
        return self.vetted(state)

    def vetted(self, state: State) -> State:
        """Play begins once nobody holds three of a kind."""
        for seat, hand in enumerate(state.hands):
            if most_alike(hand) >= 3:
                return self.drawing(state._replace(phase=REPLACE, seat=seat))
        return state._replace(phase=CALL, seat=(len(state.points) - 1) % 4)

    def drawing(self, state: State) -> State:
        if state.stock:
            return state
        self.say("The stock is empty, so there will be a new deal.")
        return state._replace(phase=DEAL, seat=0)

    def moves(self, state: State) -> list[Move]:
        if state.phase == CALL:
            return [NO_CALL, KEMPS, DOUBLE, *(() if state.seat in state.barred else COUNTERS)]
        if state.phase in (AGREE, GESTURE):
            return list(AGREEMENTS if state.phase == AGREE else SIGNS)
        hand = state.hands[state.seat]
        if state.phase == SHOW:
            return [Subset("show", a, b) for a, b in combinations(hand, 2) if a.rank != b.rank]
        return [*(Move("swap", mine, other) for mine in hand for other in state.table), PASS]

    def apply(self, state: State, move: Move) -> State:
        if state.phase == CALL:
            return self.call(state, move)
        if state.phase == SWAP:
            return self.swap(state, move)
        if state.phase == GESTURE:
            return self.gesture(state, move[1])
        return self.agree(state, move[1]) if state.phase == AGREE else self.show(state, move.args)

    def agree(self, state: State, gesture: str) -> State:
        team = state.seat  # seats 0 and 1 choose for their teams
        self.say(
            "{who} agree on a secret signal: {signal}.",
            only=TEAMS[team],
            otherwise="{who} agree on a secret signal.",
            who=TEAMS[team],
            signal=GESTURES[gesture][0],
        )
        signals = put(state.signals, team, gesture)
        return state._replace(phase=DEAL if team else AGREE, seat=1 - team, signals=signals)

    def call(self, state: State, move: Move) -> State:
        if move == NO_CALL:
            return state._replace(phase=SWAP)
        if move in COUNTERS:
            return self.counter(state, (state.seat + COUNTERS[move]) % 4)
        seat, partner = state.seat, (state.seat + 2) % 4
        holders = (seat, partner) if move == DOUBLE else (partner,)
        self.say("{who} calls {call}!", who=seat, call=CALLS[move])
        if lacking := [s for s in holders if not has_four(state.hands[s])]:
            self.say("Wrong: {who} has no four of a kind.", who=lacking[-1])
            return self.scored(state, 1 - seat % 2, 1)
        self.say("Right: four of a kind for {who}.", who=holders)
        return self.scored(state, seat % 2, len(holders))

    def counter(self, state: State, suspect: int) -> State:
        seat = state.seat
        self.say("{who} calls {call} on {whom}!", who=seat, call=COUNTER_KEMPS, whom=suspect)
        if has_four(state.hands[suspect]):
            self.say("Right: four of a kind for {who}.", who=suspect)
            return self.scored(state, seat % 2, 1)
        self.say("Wrong: {who} may not call it again in this game.", who=seat)
        state = state._replace(barred=joined(state.barred, [seat]))
        after = self.scored(state, suspect % 2, 1)
        if after.phase == DONE:
            return after
        return after._replace(phase=SHOW, seat=suspect, accuser=seat)  # the deal goes on

    def scored(self, state: State, team: int, points: int) -> State:
        """Score, and end the deal or the game."""
        self.say("{who} score {points:point}.", who=TEAMS[team], points=points)
        state = state._replace(points=(*state.points[:-1], add(state.points[-1], team, points)))
        return state._replace(phase=DONE if totals(state)[team] >= self.target else AGREE, seat=0)

    def show(self, state: State, cards: Hand) -> State:
        seat, accuser = state.seat, state.accuser or 0
        self.say(
            "{who} shows {whom} {shown}.",
            only=(seat, accuser),
            otherwise="{who} shows {whom} two different cards.",
            reveals=True,
            who=seat,
            whom=accuser,
            shown=cards,
        )
        return state._replace(phase=CALL, seat=accuser, accuser=None)

    def swap(self, state: State, move: Move) -> State:
        seat = state.seat
        if move == PASS:
            self.say("{who} passes.", who=seat, kind="pass")
            return state._replace(phase=GESTURE, passes=state.passes + 1)
        _, given, taken = move
        self.say("{who} takes {taken}, and leaves {given}.", who=seat, taken=taken, given=given)
        hands = put(state.hands, seat, joined(less(state.hands[seat], given), [taken]))
        table = put(state.table, state.table.index(taken), given)
        return state._replace(phase=GESTURE, hands=hands, table=table, passes=0)

    def gesture(self, state: State, gesture: str) -> State:
        seat = state.seat
        if gesture != STILL:
            self.say(GESTURES[gesture][1], who=seat, gesture=gesture)
        gestures = put(state.gestures, seat, gesture)
        state = state._replace(phase=CALL, seat=(seat + 1) % 4, gestures=gestures)
        if state.passes < 4:
            return state
        self.say("All four have passed.")
        return self.drawing(state._replace(phase=REFILL, passes=0))

    def result(self, state: State) -> Result:
        return Result.highest(totals(state) * 2)

    def why_not(self, view: State, text: str) -> str:
        if view.phase == CALL and text.startswith("counter") and view.seat in view.barred:
            return tr(
                "Your Counter-Kemps was wrong once, so you may not call it again in this game."
            )
        return {
            AGREE: tr("Choose one of the six gestures as your team's signal."),
            CALL: tr("First say whether you call."),
            SHOW: tr("Show two of your cards, of different ranks."),
            SWAP: tr("Swap one card of yours for one on the table, or pass."),
        }.get(view.phase, tr("End your turn with a gesture, or with none."))
