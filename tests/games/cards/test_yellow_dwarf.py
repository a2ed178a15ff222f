import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_52
from tabletop_widgets.scene.drawing import scene_of
from tests.games.cards.shedding import against_random, win_rate
from tests.helpers import played, random_states

TRADITIONAL = tw.game("yellow_dwarf", players=3, **tw.GAMES["yellow_dwarf"].presets["traditional"])


def dealt(deal, *steps, **options):
    """Three play for chips, and have each staked 15 of 120. The boxes hold 3, 6, 9, 12 and 15."""
    size = len(deal.split("|")[0].split())
    return played(TRADITIONAL, deal, *steps, cards=size, **options)


def moves(match):
    return match.turn, sorted(map(str, match.moves()))


@pytest.mark.parametrize(("players", "each"), [(3, 15), (4, 12), (5, 9), (6, 8)])
def test_the_deal_and_the_stakes(players, each):
    state = tw.Match(tw.game("yellow_dwarf", players=players), seed=1).state
    assert [len(hand) for hand in state.hands] == [each] * players
    assert state.chips == (105,) * players + tuple(players * n for n in (1, 2, 3, 4, 5))


def test_the_leader_starts_anywhere_and_must_go_on_upward_in_any_suit():
    deal = "Ac 2d 2h 9c | 2c 5d 6d 8d | 3s 5s 6s 8s"
    assert moves(dealt(deal)) == (0, ["2d", "2h", "9c", "Ac"])
    assert moves(dealt(deal, "Ac")) == (0, ["2d", "2h"])
    with pytest.raises(tw.TabletopError, match="play your 2"):
        dealt(deal, "Ac", "9c")


def test_the_next_who_holds_the_rank_goes_on():
    assert moves(dealt("2c 9c | 3d 5d | 3s 5s", "2c")) == (1, ["3d"])
    match = dealt("2c 9c | 4d 5d | 3s 5s", "2c")
    assert moves(match) == (2, ["3s"])
    assert match.log()[-1] == "No 3 from Player 1 and Player 2, so Player 3 goes on."


def test_a_king_or_a_card_that_nobody_can_follow_starts_afresh():
    assert moves(dealt("Kc 5c 9c | Ad 2d 3d | As 2s 3s", "Kc")) == (0, ["5c", "9c"])
    assert moves(dealt("2c 5c 9c | 3d 6d 8d | As 2s 3s", "2c", "3d")) == (1, ["6d", "8d"])


@pytest.mark.parametrize(("box", "card"), list(enumerate(["Td", "Jc", "Qs", "Kh", "7d"])))
def test_a_board_card_takes_its_box(box, card):
    chips = dealt(f"{card} 2c | 2d 3d | 2s 3s", card).state.chips
    assert (chips[0], chips[3 + box]) == (105 + 3 * (box + 1), 0)


BROKEN = "2c 4c | 3d Qs | 7d Th", "2c", "3d", "4c"


def test_the_winner_is_paid_and_held_board_cards_pay_into_their_boxes():
    # The queen costs 10 and 9; the dwarf and the ten cost 1 each, and 15.
    assert dealt(*BROKEN).state.chips == (117, 86, 88, 3, 6, 18, 12, 30)
    assert dealt(*BROKEN).state.gains == ((-3, -34, -32),)
    assert dealt(*BROKEN, court_cost=2, penalty=1).state.chips == (109, 100, 98, 3, 6, 12, 12, 20)


def test_boxes_stay_for_the_next_deal_which_the_next_player_leads():
    match = dealt(*BROKEN, BROKEN[0])
    assert (match.turn, match.state.chips[3:]) == (1, (6, 12, 27, 24, 45))


def test_the_winner_is_paid_first_and_the_game_ends_when_someone_cannot_stake():
    match = dealt(*BROKEN, chips=27)
    assert match.state.chips == (24, 0, 0, 3, 6, 11, 12, 25)
    assert match.result == tw.Result((0,), (24, 0, 0))


def test_grand_opera_takes_every_box_and_may_start_afresh():
    match = dealt("Kc 2c | 5d 6d | 5s 7d", "Kc", "2c")
    assert match.state.chips == (105 + 45 + 4, 103, 88, 0, 0, 0, 0, 15)


def test_a_later_player_can_make_grand_opera_in_their_first_turn():
    assert dealt("2c 9c | 3d 4d | 8s 9s", "2c", "3d", "4d").state.chips[3:] == (0,) * 5


def test_a_game_for_chips_is_one_deal_each_unless_rounds_says_otherwise():
    for rounds, deals in ((None, 3), (1, 1), (5, 5)):
        *_, last = random_states(TRADITIONAL.with_options(rounds=rounds, chips=999), 1)
        assert len(last.gains) == deals


def test_the_stakes_are_an_option():
    assert dealt(BROKEN[0], stakes=[2, 2, 2, 2, 9]).state.chips == (103,) * 3 + (6, 6, 6, 6, 27)


@pytest.mark.parametrize(
    ("options", "hint"),
    [({"stakes": (1, 2)}, "five"), ({"chips": 14}, "from 15"), ({"cards": 14}, "1 to 13")],
)
def test_senseless_options_are_refused(options, hint):
    with pytest.raises(tw.TabletopError, match=hint):
        tw.game("yellow_dwarf", **options)


def test_a_jack_costs_as_a_court_card_and_a_ten_does_not():
    assert dealt("2c | Jh | Th", "2c").state.chips[1:3] == (95, 104)


def test_the_fine_for_a_board_card_follows_its_stake():
    state = dealt("2c | 7d | 9h", "2c", stakes=(1, 1, 1, 1, 10), chips=50).state
    assert (state.chips[1], state.chips[-1]) == (50 - 14 - 1 - 30, 30)
    assert state.gains == ((-14 + 42 + 2, -45, -15),)


def test_the_last_chips_may_be_staked():
    assert dealt("2c | 8h | 9h", "2c", chips=31).turn == tw.CHANCE
    assert dealt("2c | 8h | 9h", "2c", chips=30).turn == tw.OVER


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(3, 6), st.integers(15, 150), st.booleans())
def test_no_card_or_chip_is_made_or_lost(seed, players, chips, is_traditional):
    game = tw.game(TRADITIONAL if is_traditional else "yellow_dwarf", players, chips=chips)
    for state in random_states(game, seed):
        assert tuple(sorted(sum(state.hands, state.aside + state.played))) == PACK_52
        assert (sum(state.chips), min(state.chips) >= 0) == (players * chips, True)


def test_the_casual_bot_beats_random_play():
    assert win_rate(TRADITIONAL, 90) > 0.45
    assert win_rate("yellow_dwarf", 600, players=3) > 0.39  # three standard errors above a third


def test_plays_by_clicks(lab):
    against_random(lab, "yellow_dwarf", 4, rounds=2).to_the_end()


def test_the_table_keeps_score_in_what_wins():
    usual = scene_of(played("yellow_dwarf", *BROKEN[:2], players=3, cards=2), 0)
    assert (list(usual.notes.values()), usual.table) == (["1 card", "2 cards", "2 cards"], None)
    for_chips = scene_of(dealt(*BROKEN[:2]), 0)
    assert (for_chips.notes[0], for_chips.table["head"][1]) == ("105 chips", "Chips")
