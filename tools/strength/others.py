"""The race games, the dice games, and the card games of betting and bluff."""

from collections import defaultdict
from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

import tabletop_widgets as tw
from tabletop_widgets.engine.scripts import run_script
from tabletop_widgets.engine.seats import choose
from tools.benchmarks.timing import ROOT

from .bouts import Bout, mean, played, shown, versus

BOUTS = [
    Bout("goose_winning", 15_000, 15_000),
    Bout("ludo", 150, 500),
    Bout("ludo_express", 160, 100),
    Bout("basset", 500, 300),
    Bout("black_or_red", 500, 500),
    Bout("blackjack", 2000, 500),
    Bout("kemps", 50, 50),
    Bout("kilograms", 1200, 30),
    Bout("liar", 60, 60),
    Bout("liars_poker", 60, 60),
    Bout("texas_holdem", 70, 150),
    Bout("four_two_one", 500, 300),
    Bout("marathon", 500, 100),
    Bout("seven", 5000, 500),
    Bout("xi_yatzy", 60, 60),
    Bout("yams", 80, 60),
    Bout("zanzibar", 2000, 500),
]
LUCK = [
    "goose", "pouilleux", "war", "corsican_war", "ace_in_the_pot", "bezette", "bucks", "dead_die",
    "dice_belote", "piglet",
]  # fmt: skip

HOUSE_RULES = [
    {},
    {"decks": 6, "blackjack_pays": 1.5, "insurance": "casino"},
    {"dealer_stands": 15, "blackjack_pays": 1.2},
    {"decks": 2, "dealer_stands": 19, "blackjack_pays": 1},
]
CARDS = range(1, 11)


def exact_bouts(id):
    """As a `Bout`, but calculated."""
    game = tw.game(id)
    seats, fair = range(game.players), 1 / game.players
    for one, rest in ("casual", "random"), ("strong", "casual"):
        odds = [tw.odds(game, [one if s == seat else rest for s in seats]) for seat in seats]
        share = np.mean([float(odds[seat].win[seat]) for seat in seats])
        met = share > fair + 1e-6 and all(each.method != "sampled" for each in odds)
        yield f"{id}: {one} against {rest}", f"{share:.2%}, calculated", f"over {fair:.2%}", met


def exact_score(id, **options):
    game = tw.game(id, **options)
    best, odds = float(tw.solve(game, "score").value), tw.odds(game, "strong")
    score = float(odds.score(0).mean)
    met = odds.method != "sampled" and abs(score - best) < 1e-6
    yield f"{id}: strong's mean score", f"{score:.6f}, calculated", f"{best:.6f}, solved", met


def sampled_score(id, games):
    game = tw.game(id, players=1)
    best = float(tw.solve(game).value)
    score = mean([played(game, ["strong"], f"solo/{n}").scores[0] for n in range(games)])
    measured = f"{score:.2f} ({score.low:.2f} to {score.high:.2f}), {games:,} games"
    yield (
        f"{id}: strong's mean score",
        measured,
        f"{best:.2f}, solved",
        score.low < best < score.high,
    )


def durak():
    game = run_script(ROOT / "notebooks/guide/durak.py")["Durak"]()
    share = versus(game, "strong", game.rollout_policy, 100)
    work = "the guide's Durak: strong against its rule of thumb"
    yield work, shown(game, share), "60%", share.low > 0.6


def blackjack_losses(rounds=2000):
    for rules in HOUSE_RULES:
        exact = ExactBlackjack(tw.game("blackjack", rounds=1, **rules))
        lost = mean([exact.given_up("strong", f"blackjack/{n}") for n in range(rounds)])
        name = ", ".join(f"{option}={value!r}" for option, value in rules.items()) or "default"
        best = max(exact.game.bets, key=lambda bet: exact.bet(bet[1]))[1]
        work = f"blackjack, {name}: what strong gives up, where best play gains"
        yield (
            f"{work} {exact.bet(best) / best:+.2%}",
            f"{lost:.4%} of a bet (at most {lost.high:.4%}), {rounds:,} rounds",
            "under 0.5%",
            lost.high < 0.005,
        )


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


class ExactBlackjack:
    """Best play for a lone player, with every card taken out of the shoe as it is drawn.

    It shares no code with the bot. Its one simplification is that each hand of a split is played
    for its own sake. Cards are their values, with the ace as 1, and worths are in bets.
    """

    def __init__(self, game):
        self.game, self.pack = game, np.array([4] * 9 + [16]) * game.decks
        self.table, self.bet = cache(self.table), cache(self.bet)

    def given_up(self, strategy, seed):
        """The sum of what each of a round's decisions loses on average, as a share of its bet."""
        losses, bets = [], []

        def watched(seat):
            move, worths = choose(strategy, seat), self.chips(seat)
            bets.append(move)
            losses.append(max(worths[legal] for legal in seat.moves) - worths[move])
            return move

        played(self.game, [watched], seed)
        return sum(losses) / bets[0][1]

    def chips(self, seat):
        view = seat.view
        if view.phase == "betting":
            return {move: self.bet(move[1]) for move in seat.moves}
        hands = [tuple(sorted(min(card.low, 10) for card in hand.cards)) for hand in view.hands]
        cards, up, bet = hands.pop(view.at), min(view.dealer[0].low, 10), view.hands[view.at].bet
        if view.phase == "insuring":
            return {move: bet * worth for move, worth in self.insurance(cards).items()}
        if hands:
            first = min(view.hands[view.at].cards[0].low, 10)
            worths = self.table(up, (first,), hands[0])[cards]
        else:
            worths = self.whole(up, cards)
        return {move: bet * worth for move, worth in worths.items()}

    def left(self, *gone):
        return self.pack - np.bincount(gone, minlength=11)[1:]

    def risk(self, up, cards):
        """The chance that the dealer has blackjack."""
        shoe = self.left(up, *cards)
        return shoe[{1: 9, 10: 0}[up]] / shoe.sum() if up in (1, 10) else 0

    def insurance(self, cards):
        """What insuring adds."""
        risk, loss = self.risk(1, cards), cards != (1, 10)
        saved = 1 if self.game.insurance == "casino" else loss - 0.5
        return {"insure": risk * saved - (1 - risk) / 2, "decline": 0}

    def bet(self, chips):
        worth, prize = 0, int(chips * self.game.blackjack_pays + 1e-9) / chips
        for up in CARDS:
            for a, b in combinations_with_replacement(CARDS, 2):
                shoes = self.pack, self.left(up), self.left(up, a)
                chance = np.prod([s[card - 1] / s.sum() for s, card in zip(shoes, (up, a, b))])
                risk, is_blackjack = self.risk(up, (a, b)), (a, b) == (1, 10)
                best = prize if is_blackjack else max(self.whole(up, (a, b)).values())
                insured = max(self.insurance((a, b)).values()) if up == 1 else 0
                deal = (1 - risk) * best - risk * (not is_blackjack) + insured
                worth += chance * len({a, b}) * deal
        return chips * worth

    def whole(self, up, cards):
        """The moves of a hand that has not been split."""
        worths = dict(self.table(up, (), ())[cards])
        if len(cards) == 2:
            worths["surrender"] = -0.5
            if cards[0] == cards[1]:
                worths["split"] = 2 * self.table(up, cards[:1], cards[:1])[cards[:1]]["hit"]
        return worths

    def table(self, up, first, seen):
        """Each move's worth, for each hand that grows from the `first` cards, after the peek."""
        shoe, hands = self.left(up, *seen), [first]
        for hand in hands:  # the list grows, so the smaller hands come first
            for card in range(max(hand[len(first) :], default=1), min(10, 21 - sum(hand)) + 1):
                if hand.count(card) < shoe[card - 1]:
                    hands.append((*hand, card))
        hands = [tuple(sorted(hand)) for hand in hands]
        shoes = shoe[:, None] - np.array([[hand.count(c) for hand in hands] for c in CARDS])
        holes = shoes * np.array([[{up, card} != {1, 10}] for card in CARDS])
        holes = holes / holes.sum(0)
        draws = (shoes - holes) / (shoes.sum(0) - 1)
        totals = np.array([total(hand) for hand in hands])
        ends = self.dealer(up, shoes, holes).items()
        stands = sum(p * (1 if end > 21 else np.sign(totals - end)) for end, p in ends)
        table = {}
        for hand, stand, draw in reversed(list(zip(hands, stands.tolist(), draws.T.tolist()))):
            after = [table.get(tuple(sorted((*hand, card))), {"stand": -1}) for card in CARDS]
            table[hand] = worths = {"stand": stand}
            if total(hand) < 21:
                worths["hit"] = sum(p * max(then.values()) for p, then in zip(draw, after))
                if len(hand) == 2:
                    worths["double"] = 2 * sum(p * then["stand"] for p, then in zip(draw, after))
        return table

    def dealer(self, up, shoes, holes):
        """The chance of each final total, for many shoes at once."""
        hands, ends = {(card,): holes[card - 1] for card in CARDS}, defaultdict(float)
        size = shoes.sum(0)
        while hands:
            drawn = defaultdict(float)
            for hand, chance in hands.items():
                if (points := total((up, *hand))) >= self.game.dealer_stands:
                    ends[min(points, 22)] += chance
                    continue
                each = chance / (size - len(hand))
                for card in CARDS:
                    drawn[tuple(sorted((*hand, card)))] += each * (
                        shoes[card - 1] - hand.count(card)
                    )
            hands = drawn
        return ends


TARGETS = {
    "goose_reverse": partial(exact_bouts, "goose_reverse"),
    "quinquenove": partial(exact_bouts, "quinquenove"),
    "ship_captain_crew": partial(exact_bouts, "ship_captain_crew"),
    "black_or_red": partial(exact_score, "black_or_red"),
    "seven": partial(exact_score, "seven", players=1),
    "xi_yatzy": partial(sampled_score, "xi_yatzy", 300),
    "yams": partial(sampled_score, "yams", 400),
    "blackjack": blackjack_losses,
    "durak": durak,
}
