"""Our card games against their peers: python -m tools.benchmarks poker"""

import random

import numpy as np

import tabletop_widgets as tw
from tabletop_widgets import poker

from .timing import rates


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
    plain = sum(isinstance(moves[n], str) for n in range(min(3, len(moves))))
    choice = rng.randrange(plain + (len(moves) > plain))
    return moves[choice if choice < plain else rng.randrange(choice, len(moves))]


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
    hands = [[poker.PACK[n] for n in hand] for hand in batch[:10_000].tolist()]
    evaluate, code = treys.Evaluator().evaluate, treys.Card.new

    def in_treys(hand):
        codes = list(map(code, hand))
        return evaluate(codes[:2], codes[2:])

    # Each side starts from the same seven texts, such as "As".
    ours, in_python, in_c = rates(
        one_by_one(poker.rank, hands),
        one_by_one(in_treys, hands),
        one_by_one(lambda hand: evaluate_cards(*hand), hands),
    )
    yield "ranking seven cards, one hand at a time", ours, "treys", in_python, 5
    yield "ranking seven cards, one hand at a time", ours, "phevaluator", in_c, 1
    many, single = rates(lambda: len(poker.rank_many(batch)), one_by_one(poker.rank, hands))
    yield "ranking seven cards, with rank_many", many, "our rank", single, 10
