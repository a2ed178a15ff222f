from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.cards.black_or_red.strategy import rollout_policy
from tests.helpers import played, random_states


def best_mean_score(game):
    """By plain recursion over the game's own methods."""

    @cache
    def value(state):
        if (turn := game.turn(state)) == tw.OVER:
            return 0
        if turn != tw.CHANCE:
            return max(value(game.apply(state, move)) for move in game.moves(state))
        chances = Counter()
        for card, chance in game.chance(state).outcomes():
            chances[game.simplest(game.resolve(state, card))] += float(chance)
        return sum(p * (s.won[0] + value(s._replace(won=(0, 0)))) for s, p in chances.items())

    return value(game.start())


def test_the_best_mean_score():
    assert best_mean_score(tw.game("black_or_red")) == pytest.approx(30.0406647747, abs=1e-9)


@pytest.mark.parametrize("n", [1, 2, 5])
def test_a_smaller_pack_gives_the_closed_form(n):
    known = n - Fraction(1, 2) + Fraction(4**n, 2 * comb(2 * n, n))
    assert best_mean_score(tw.game("black_or_red", cards=2 * n)) == pytest.approx(known)


def test_an_odd_pack_is_refused():
    with pytest.raises(tw.TabletopError, match="2 to 52, in steps of 2"):
        tw.game("black_or_red", cards=5)


@pytest.mark.parametrize(
    ("guess", "card", "won"),
    [
        ("red", "2h", (1, 0)),
        ("red", "2s", (0, 1)),
        ("black", "Kc", (1, 0)),
        ("black", "Kd", (0, 1)),
    ],
)
def test_the_guesser_keeps_it_if_right_and_guesses_on(guess, card, won):
    match = played("black_or_red", guess, card)
    assert (match.state.won, match.turn) == (won, 0)


def test_most_cards_wins():
    assert played("black_or_red", "red", "Ad", "black", "Ac", cards=2).result == tw.Result(
        (0,), (2, 0)
    )
    assert played("black_or_red", "red", "Ad", "red", "Ac", cards=2).result == tw.Result(
        (0, 1), (1, 1)
    )


def test_swap_adds_a_pack_with_the_roles_exchanged():
    match = played("black_or_red", "red", "Ad", "red", "Ac", cards=2, swap=True)
    assert match.turn == 1
    for step in ("black", "Ac", "red", "Ad"):
        match.play(step)
    assert match.result == tw.Result((1,), (1, 3))


def test_stocks_with_the_same_colours_are_one_state():
    one, other = (played("black_or_red", "red", card) for card in ("2h", "Kd"))
    assert one.game.simplest(one.state) == one.game.simplest(other.state)


def test_the_whole_pack_is_guessed():
    *_, end = random_states(tw.game("black_or_red"), 1)
    assert sum(end.won) == 52


@given(st.integers(0, 10**6))
def test_no_card_is_made_or_lost(seed):
    for state in random_states(tw.game("black_or_red"), seed):
        assert len(set(state.stock)) + sum(state.won) == 52


def test_the_rollout_policy_beats_random_play():
    players = [tw.bot(rollout_policy), tw.bot("random")]
    scores = [tw.Match("black_or_red", n, players=players).result.scores[0] for n in range(40)]
    assert sum(scores) / 40 > 28.5  # guessing at random gives 26


def test_plays_by_clicks(lab):
    lab.play("black_or_red", ["Ann", "Bo"], cards=12, swap=True).to_the_end()
