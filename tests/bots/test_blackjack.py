from itertools import combinations_with_replacement

import numpy as np
import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import choose
from tabletop_widgets.games.cards.blackjack import strategy
from tests.helpers import played
from tools.strength.others import ExactBlackjack


def seat_after(*steps, **options):
    match = played("blackjack", *steps, **options)
    return match.seat(match.turn)


@pytest.mark.parametrize(("up", "busts"), [(2, 0.352973), (6, 0.420823), (9, 0.233442)])
def test_the_yardstick_has_the_published_chance_that_the_dealer_busts(up, busts):
    exact = ExactBlackjack(tw.game("blackjack"))
    shoes = exact.left(up)[:, None]
    assert exact.dealer(up, shoes, shoes / np.sum(shoes))[22] == pytest.approx([busts], abs=1e-6)


@pytest.mark.parametrize("rules", [{}, {"decks": 4, "dealer_stands": 14}], ids=str)
@pytest.mark.parametrize("up", ["5s", "Ks"])
def test_each_figure_is_within_a_hundredth_of_a_bet_of_the_exact_one(rules, up):
    exact = ExactBlackjack(tw.game("blackjack", **rules))
    for a, b in combinations_with_replacement("A268", 2):
        seat = seat_after("bet 10", f"{a}c {b}d | {up} | 3h", **rules)
        assert strategy.figures(seat) == ("chip", pytest.approx(exact.chips(seat), abs=0.1))


def test_play_follows_the_house_rules():
    deal = "bet 10", "Tc 5d | 9s | 3h"
    assert choose("strong", seat_after(*deal)) == "hit"
    assert choose("strong", seat_after(*deal, dealer_stands=21)) == "stand"


@pytest.mark.parametrize(("pays", "bet"), [(2, "bet 20"), (1, "bet 2")])
def test_it_bets_high_only_where_the_rules_favour_it(pays, bet):
    assert str(choose("strong", seat_after(blackjack_pays=pays))) == bet


@pytest.mark.parametrize(
    ("other", "insurance", "move"),
    [
        ("4c 5d", "casino", "insure"),
        ("Kc 5d", "casino", "decline"),
        ("4c 5d", "booklet", "decline"),
    ],
)
def test_it_counts_the_other_players_cards_before_insuring(other, insurance, move):
    # With no ten in sight 16 cards of 47 make blackjack, and the casino's price is one in three.
    steps = "bet 10", "bet 10", f"2c 3d | {other} | As | 9h"
    assert choose("strong", seat_after(*steps, players=2, insurance=insurance)) == move
