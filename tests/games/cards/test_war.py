import random
from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_54, cards
from tabletop_widgets.games.cards.war.rules import State, pile_size
from tests.helpers import after, played, random_states


def sizes(state):
    return [pile_size(state, seat) for seat in range(len(state.dealt))]


def from_piles(id, piles, *steps, **options):
    """The game and its state, after these steps from piles given top card first."""
    game, seats = tw.game(id, players=len(piles), **options), range(len(piles))
    won = tuple(tuple((card,) for card in cards(pile)) for pile in piles)
    start = State((), (0,) * len(piles), won, ((),) * len(piles), tuple(seats), 0)
    return game, after(game, start, *steps)


@pytest.mark.parametrize(("players", "each"), [(2, 27), (3, 18), (4, 13), (5, 10), (6, 9)])
def test_the_deal_is_even(players, each):
    assert sizes(played("war", players=players).state) == [each] * players


@pytest.mark.parametrize("battle", ["X1 As", "Ac Kh", "Kd Qd", "Js Ts", "3c 2h"])
def test_the_highest_card_takes_them(battle):
    assert sizes(played("war", battle).state) == [28, 26]


def test_only_those_tied_for_highest_turn_one_more():
    assert played("war", "9s 2c 9h", players=3).state.fighters == (0, 2)
    assert sizes(played("war", "9s 2c 9h", "X1 X2", "3c 4c", players=3).state) == [15, 17, 22]
    assert sizes(played("war", "2s 2c 9h", players=3).state) == [17, 17, 20]


def test_cards_won_go_under_the_pile_in_random_order():
    game, state = from_piles("war", ["As 3c", "Kd 2c 4c"], "As Kd")
    assert dict(game.chance(state).outcomes()) == {cards("3c 2c"): 1}
    half, next_up = Fraction(1, 2), game.chance(after(game, state, "3c 2c"))
    assert dict(next_up.outcomes()) == {cards("As 4c"): half, cards("Kd 4c"): half}


def test_the_first_battle_ties_as_often_as_two_cards_of_one_pack():
    game = tw.game("war")
    chance, rng = game.chance(game.start()), random.Random(1)
    assert sum(p for (a, b), p in chance.outcomes() if a.rank == b.rank) == Fraction(
        52 * 3 + 2 * 1, 54 * 53
    )
    assert all(len(set(chance.sample(rng))) == 2 for _ in range(500))


@pytest.mark.parametrize("steps", [["As As"], ["As"], ["As Kd", "2c Kd"], ["As Zz"]])
def test_cards_that_cannot_be_on_top_are_refused(steps):
    with pytest.raises(tw.TabletopError):
        played("war", *steps)


def test_a_tied_player_with_no_card_drops_out():
    _, state = from_piles("war", ["9s", "9h 2c", "9d 3c"], "9s 9h 9d")
    assert state.fighters == (1, 2)
    game, state = from_piles("war", ["9s", "9h 2c"], "9s 9h")
    assert (game.turn(state), game.result(state)) == (tw.OVER, tw.Result((1,), (0, 3)))


def test_if_all_drop_out_the_cards_wait_for_the_next_battle():
    _, state = from_piles("war", ["9s", "9h", "2c 3c", "2d 4d 5d"], "9s 9h 2c 2d", "3c 4d")
    assert sizes(state) == [0, 0, 0, 7]


def test_the_last_with_cards_wins_and_a_tie_of_the_last_cards_is_shared():
    game, state = from_piles("war", ["9s", "9h", "2c 3c"], "9s 9h 2c")
    assert (game.turn(state), game.result(state).winners) == (tw.OVER, (2,))
    game, state = from_piles("war", ["9s", "9h", "2c"], "9s 9h 2c")
    assert (game.turn(state), game.result(state).winners) == (tw.OVER, (0, 1))


def test_a_limit_of_battles_counts_a_war_with_its_battle():
    assert played("war", "9s 9h", "2c 3c", battles=2).result is None
    assert played("war", "9s 9h", "2c 3c", "As Ks", battles=2).result == tw.Result((1,), (26, 28))
    assert played("corsican_war", "9s 9h", "seat 0", battles=1).result == tw.Result((0,), (28, 26))


def test_in_corsica_those_tied_race_with_even_chances():
    match = played("corsican_war", "9s 2c 9h", players=3)
    half = Fraction(1, 2)
    assert dict(match.game.chance(match.state).outcomes()) == {0: half, 2: half}
    with pytest.raises(tw.IllegalMove):
        match.play("seat 1")
    match.play("seat 2")
    assert sizes(match.state) == [17, 17, 20]


def test_a_last_card_may_still_be_slapped_for():
    assert sizes(from_piles("corsican_war", ["9s", "9h 2c"], "9s 9h", "seat 0")[1]) == [2, 1]


def test_with_no_tie_the_highest_takes_them_and_luck_never_slaps():
    assert played("corsican_war", "As 2c").moves() == ["nobody"]
    assert sizes(played("corsican_war", "As 2c", "nobody").state) == [28, 26]


def test_a_false_slap_forfeits_a_card_to_the_winner():
    assert sizes(played("corsican_war", "2c 3c Kc", "seat 0", "X1", players=3).state) == [
        16,
        17,
        21,
    ]


def test_a_false_slap_is_free_to_the_winner_and_to_an_empty_pile():
    state = played("corsican_war", "As 2c", "seat 0").state
    assert (sizes(state), state.racing) == ([28, 26], False)
    assert sizes(from_piles("corsican_war", ["2s", "9h 2c"], "2s 9h", "seat 0")[1]) == [0, 3]


def test_every_card_that_was_won_comes_up_again():
    _, state = from_piles("war", ["As", "2s 3s 4s"], "As 2s", "2s 3s")
    assert (state.won[0], sizes(state)) == ((cards("As"),), [1, 3])


def test_a_card_that_was_won_may_meet_one_that_was_dealt():
    game = tw.game("war")
    state = State(cards("3s 4s"), (0, 2), ((cards("2s As"),), ()), ((), ()), (0, 1), 0)
    state = after(game, state, "As 3s")
    assert (state.unseen, sizes(state)) == (cards("4s"), [3, 1])


def test_a_player_who_is_out_turns_no_more_cards():
    _, state = from_piles("war", ["As 5s", "2s", "3s 6s"], "As 2s 3s", "5s 6s")
    assert sizes(state) == [3, 0, 2]


@given(st.sampled_from(["war", "corsican_war"]), st.integers(0, 10**6), st.integers(2, 6))
def test_no_card_is_made_or_lost(id, seed, players):
    pack = Counter(PACK_54)
    for state in islice(random_states(tw.game(id, players=players), seed), 150):
        won = [card for pile in state.won for cards in pile for card in cards]
        assert Counter([*state.unseen, *won, *sum(state.table, ())]) == pack
        assert len(state.unseen) == sum(state.dealt) + 54 % players


def test_plays_by_clicks(lab):
    lab.play("war", battles=12).click("pile0").to_the_end()


def test_plays_by_itself(lab):
    player = lab.play("war", battles=12)
    player.menu().root.get_by_label("Play by itself").check()
    player.find(".tw-game[data-over]").wait_for()


def test_corsican_war_plays_by_clicks(lab):
    lab.play("corsican_war", 3, battles=12).to_the_end()
