"""Our card games against their peers: python -m tests.benchmarks.poker"""

import random
import time

import numpy as np

import tabletop_widgets as tw
from tabletop_widgets import poker
from tabletop_widgets.engine.cards import PACK_52
from tabletop_widgets.parts.poker import strength

TURNS = 4  # the two sides take turns, so that a slow spell of the machine falls on both
SECONDS = 0.25


def rates(*sides):
    """Each side does a batch of work and returns its size. Gives each one's best rate."""
    best = [0.0] * len(sides)
    for work in sides:
        work()  # tables and caches fill
    for _ in range(TURNS):
        for index, work in enumerate(sides):
            done, start = 0, time.process_time()
            while (spent := time.process_time() - start) < SECONDS:
                done += work()
            best[index] = max(best[index], done / spent)
    return best


def one_by_one(rank, hands):
    def work():
        for hand in hands:
            rank(hand)
        return len(hands)

    return work


def random_games(game, choose, count):
    rng = random.Random(1)

    def work():
        for _ in range(count):
            state = game.start()
            while (turn := game.turn(state)) != tw.OVER:
                if turn == tw.CHANCE:
                    state = game.resolve(state, game.chance(state).sample(rng))
                else:
                    state = game.apply(state, choose(rng, game.moves(state)))
            game.result(state)
        return count

    return work


def any_verb(rng, moves):
    """Fold, call or raise alike. A choice among all the moves would nearly always raise."""
    choice = rng.randrange(len(moves.words) + bool(moves.totals))
    return moves[choice if choice < len(moves.words) else rng.randrange(choice, len(moves))]


def pokerkit_hands(count=10):
    from pokerkit import Automation, NoLimitTexasHoldem

    rng, game = random.Random(1), NoLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2)

    def work():
        for _ in range(count):
            state = game(200, 6)
            while state.status:
                least = state.min_completion_betting_or_raising_to_amount
                verbs = ["call"] + ["fold"] * state.can_fold() + ["raise"] * (least is not None)
                if (verb := rng.choice(verbs)) == "raise":
                    most = state.max_completion_betting_or_raising_to_amount
                    state.complete_bet_or_raise_to(rng.randint(least, most))
                else:
                    state.fold() if verb == "fold" else state.check_or_call()
        return count

    return work


def rlcard_rounds(count=100):
    import rlcard

    rng, env = random.Random(1), rlcard.make("blackjack", {"seed": 1})

    def work():
        for _ in range(count):
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(rng.choice(list(state["legal_actions"])))
            env.get_payoffs()
        return count

    return work


def rows():
    """(work, ours a second, peer, the peer's a second, the ratio that we aim for)"""
    import treys
    from phevaluator.evaluator import evaluate_cards

    game = tw.game("blackjack", rounds=1)
    ours, theirs = rates(random_games(game, random.Random.choice, 100), rlcard_rounds())
    yield "random blackjack rounds", ours, "RLCard", theirs, 1

    game = tw.game("texas_holdem", players=6, hands=1)
    ours, theirs = rates(random_games(game, any_verb, 50), pokerkit_hands())
    yield "random six-player hold'em hands", ours, "PokerKit", theirs, 5

    batch = np.random.default_rng(1).random((100_000, 52)).argsort()[:, :7].copy()
    some = batch[:10_000].tolist()
    evaluate = treys.Evaluator().evaluate
    codes = [[treys.Card.new(poker.PACK[n]) for n in hand] for hand in some]
    ours, theirs = rates(
        one_by_one(strength, [[PACK_52[n] for n in hand] for hand in some]),
        one_by_one(lambda pair: evaluate(*pair), [(hand[:2], hand[2:]) for hand in codes]),
    )
    yield "seven-card rankings, one at a time", ours, "treys", theirs, 10

    ours, theirs = rates(
        lambda: len(poker.rank_many(batch)), one_by_one(lambda hand: evaluate_cards(*hand), some)
    )
    yield "seven-card rankings, in batches", ours, "phevaluator", theirs, 20
