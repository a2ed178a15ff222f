"""President: go out first, and the beggar must give you their best cards."""

from itertools import combinations
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    Chance,
    Deal,
    Game,
    Private,
    Result,
    Subset,
    option,
    without,
)
from tabletop_widgets.engine.cards import JOKER, PACK_54, RANK_NAMES, Card, find_card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.deals import Scores, hand_sizes, totals
from tabletop_widgets.parts.hands import Hand, Hands, give, joined, take
from tabletop_widgets.parts.seats import put

PLAY, PASS = "play", "pass"
TITLES = (tr("president"), tr("vice-president"), tr("secretary"), tr("beggar"))
RANKS = (*range(3, JOKER), 2, JOKER)  # from low to high
POWER = {card: RANKS.index(card.rank) for card in PACK_54}
NO_HANDS: Hands = ((),) * len(TITLES)


class State(NamedTuple):
    hands: Hands
    cuts: Hands  # the cards that each seat has drawn for the first titles
    order: tuple[int, ...]  # the seats by title, the president first
    seat: int
    top: Hand  # the cards to beat
    holder: int  # who played them
    played: Hand  # all that are out of play, the top ones too
    out: tuple[int, ...]  # the seats that have gone out, in order
    scores: Scores


def by_power(card: Card) -> tuple[int, Card]:
    return POWER[card], card


def in_play(state: State) -> bool:
    return any(state.hands) and len(state.out) < len(TITLES)


def tied(cuts: Hands) -> list[int]:
    """The seats that must draw a card, since their draws so far equal another's."""
    powers = [[POWER[card] for card in cut] for cut in cuts]
    return [seat for seat, mine in enumerate(powers) if powers.count(mine) > 1]


class President(Game[State, Any]):
    id = "president"
    title = "President"
    other_names = tr("Scum, Daifugo")
    booklet_title = "Президент"
    summary = "Beat the cards on the table, go out first, and rise from beggar to president."
    minutes = 15
    presets = {"short": {"rounds": 1}}
    players = 4
    player_counts = (4,)
    pack = PACK_54
    hidden = {"hands": Private(unless=lambda state, seat, index: not in_play(state))}

    rounds = option(3, "Rounds in a game", range(1, 21))
    exchange = option(2, "Cards that the president and the beggar swap", range(7))
    vice_exchange = option(1, "Cards that the vice-president and the secretary swap", range(7))

    def start(self) -> State:
        return State(NO_HANDS, NO_HANDS, (), 0, (), 0, (), (), ())

    def turn(self, state: State) -> int:
        if in_play(state):
            return state.seat
        return OVER if len(state.scores) == self.rounds else CHANCE

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.order or any(state.cuts) else None

    def chance(self, state: State) -> Chance:
        if state.order:
            return Deal(PACK_54, hand_sizes(len(PACK_54), state.order))
        on_show = [cut[-1] for cut in state.cuts if cut]
        return Deal(without(PACK_54, on_show), [1] * len(tied(state.cuts)))

    def resolve(self, state: State, outcome: Hands) -> State:
        return self.dealt(state, outcome) if state.order else self.cut(state, outcome)

    def cut(self, state: State, drawn: Hands) -> State:
        cuts = state.cuts
        for seat, (card,) in zip(tied(cuts), drawn):
            self.say("{who} draws {card}.", who=seat, card=card)
            cuts = put(cuts, seat, (*cuts[seat], card))
        if again := tied(cuts):
            self.say("{who} have tied, and draw again.", who=tuple(again))
            return state._replace(cuts=cuts)
        order = sorted(range(self.players), key=lambda s: [-POWER[card] for card in cuts[s]])
        for seat, title in zip(order, TITLES):
            self.say("{who} is the {title}.", who=seat, title=title)
        return state._replace(cuts=cuts, order=tuple(order))

    def dealt(self, state: State, hands: Hands) -> State:
        president, vice, secretary, beggar = state.order
        self.say("The cards are dealt for round {round}.", round=len(state.scores) + 1)
        hands = self.swapped(hands, president, beggar, self.exchange)
        hands = self.swapped(hands, vice, secretary, self.vice_exchange)
        return State(hands, NO_HANDS, state.order, president, (), 0, (), (), state.scores)

    def swapped(self, hands: Hands, rich: int, poor: int, count: int) -> Hands:
        """Both choose before either receives."""
        if not count:
            return hands
        worst = tuple(sorted(hands[rich], key=by_power)[:count])
        best = tuple(sorted(hands[poor], key=by_power)[-count:])
        self.say(
            "{who} gives {worst} to {whom}, and gets {best}.",
            only=(rich, poor),
            otherwise="{who} and {whom} swap {count:card}.",
            reveals=True,
            who=rich,
            whom=poor,
            worst=worst,
            best=best,
            count=count,
        )
        return give(give(take(take(hands, rich, worst), poor, best), rich, best), poor, worst)

    def moves(self, state: State) -> list[Any]:
        top, floor = state.top, POWER[state.top[0]] if state.top else -1
        alike: dict[int, list[Card]] = {}
        for card in state.hands[state.seat]:
            if POWER[card] > floor:
                alike.setdefault(POWER[card], []).append(card)
        plays = [
            Subset(PLAY, *cards)
            for _, group in sorted(alike.items())
            for count in ((len(top),) if top else range(1, len(group) + 1))
            for cards in combinations(group, count)
        ]
        return [*plays, PASS] if top else plays

    def apply(self, state: State, move: Any) -> State:
        hands, cuts, order, seat, top, holder, played, out, scores = state
        if move == PASS:
            self.say("{who} passes.", who=seat, passed=True)
        else:
            top, holder = move[1:], seat
            self.say("{who} plays {played}.", who=seat, played=top)
            hands, played = take(hands, seat, top), joined(played, top)
            if not hands[seat]:
                out = self.gone_out(out, seat)
            if len(out) == self.players - 1:
                out = self.gone_out(out, next(s for s in order if hands[s]))
                points = tuple(self.points(out.index(s)) for s in range(self.players))
                return State(hands, cuts, out, 0, top, holder, played, out, (*scores, points))
        seat = next(s for s in self.after(order, seat) if hands[s] or s == holder)
        if seat == holder:
            self.say("Nobody beats {who}, who wins the trick.", who=holder, won=top)
            top, holder = (), 0
            if not hands[seat]:
                seat = next(s for s in self.after(order, seat) if hands[s])
        return State(hands, cuts, order, seat, top, holder, played, out, scores)

    def after(self, order: tuple[int, ...], seat: int) -> tuple[int, ...]:
        place = order.index(seat) + 1
        return order[place:] + order[:place]

    def points(self, place: int) -> int:
        return self.players - 1 - place

    def gone_out(self, out: tuple[int, ...], seat: int) -> tuple[int, ...]:
        title, points = TITLES[len(out)], self.points(len(out))
        self.say("{who} finishes as {title}: {n:point}.", who=seat, title=title, n=points)
        return (*out, seat)

    def result(self, state: State) -> Result:
        return Result.highest(totals(state.scores, self.players))

    def why_not(self, view: State, text: str) -> str | None:
        if text == PASS:
            return tr("The leader must play.")
        cards = [find_card(word) for word in text.removeprefix(PLAY).split()]
        if not cards or None in cards:
            return None
        if not set(cards) <= set(view.hands[view.seat]):
            return tr("You can only play cards that you hold.")
        if len({card.rank for card in cards}) > 1:
            return tr("Cards played together must be of one rank. Jokers are not wild.")
        if not view.top:
            return None
        if POWER[cards[0]] <= POWER[view.top[0]]:
            rank = RANK_NAMES[view.top[0].rank]
            return tr("You must play higher than the {rank}, or pass.", rank=rank)
        if len(cards) != len(view.top):
            return tr("You must play exactly {n:card} of one rank, or pass.", n=len(view.top))
        return None
