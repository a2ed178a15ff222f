"""The `printed` preset of each game that has one, and their hints."""

import json
from fractions import Fraction

import pytest

import tabletop_widgets as tw
from tabletop_widgets.games.cards.basset.rules import State as BassetState
from tabletop_widgets.games.cards.rummy import strategy
from tabletop_widgets.scene.drawing import move_names, scene_of
from tests.games.test_every_game import check_scene, moments
from tests.helpers import after, played, random_states, seat_at

PRINTED = (
    *("goose", "goose_reverse", "goose_winning", "quinquenove", "seven", "dice_belote"),
    *("crazy_eights", "rummy", "yellow_dwarf", "basset", "liars_poker", "corsican_war"),
)
every_game = pytest.mark.parametrize("id", PRINTED)


def printed(id, **options):
    return tw.game(id, **tw.GAMES[id].presets["printed"] | options)


def test_the_lobby_offers_it_for_these_games():
    entries = json.loads(tw.lobby()._catalogue)
    offered = {e["id"] for e in entries for preset in e["presets"] if preset["id"] == "printed"}
    assert offered == set(PRINTED)


@every_game
def test_the_table_offers_exactly_the_legal_moves(id):
    for match in moments(printed(id)):
        seat = max(match.turn, 0)
        check_scene(scene_of(match, seat, seat))
    assert match.result.ending == "played"


@every_game
@pytest.mark.parametrize("level", ["casual", "strong"])
def test_bots_play_it(id, level):
    game = printed(id)
    match = tw.Match(game, players=[tw.bot(level)] * game.players, seed=1, step_limit=40)
    assert match.result.ending in ("played", "unfinished")


def test_crazy_eights_matches_only_the_suit():
    match = played(printed("crazy_eights", players=2, cards=2), "5c 9h | 3d 4d", "5h")
    assert list(map(str, match.moves())) == ["9h"]


@pytest.mark.parametrize("double", ["1 1", "2 2", "3 3", "4 4", "5 5", "6 6"])
def test_quinquenove_throws_a_double_again(double):
    match = played(printed("quinquenove"), "stake 2", double)
    assert (match.turn, match.state.chips) == (tw.CHANCE, (40, 40, 40))


def test_a_seven_takes_the_banked_points_too():
    assert played(printed("seven", players=1), "6 6", "stop", "3 4").state.totals == (0,)


def test_dice_belote_gives_three_more_tries_after_a_score():
    steps = ["1 1 2", "1 1 6", "1 1 2", "1 1 2", "1 1 2"]
    assert played(printed("dice_belote"), *steps).state.seat == 0
    assert played(printed("dice_belote"), *steps, "1 1 2").state[:2] == ((20, 0), 1)


def test_the_odds_of_printed_dice_belote():
    """Any score wins. Of 216 throws, 91 have a six, 5 more are triples and 18 more are runs."""
    miss = Fraction(216 - 91 - 5 - 18, 216) ** 4
    first = tw.odds(printed("dice_belote", target=20)).win[0]
    assert float(first) == pytest.approx(1 / (1 + miss))


def test_a_false_slap_costs_nothing():
    state = played(printed("corsican_war"), "As 2c", "seat 1").state
    assert (state.dealt, state.racing, len(state.won[0][0])) == ((26, 26), False, 2)


RUMMY = "Kc Kd Ks 4h 5h X1 9c | 2c 3c 5d 7d 9s Js Ah", "draw", "2d", "discard X1"


def test_rummy_draws_only_from_the_stock():
    match = played(printed("rummy", players=2), *RUMMY)
    assert match.moves() == ["draw"]
    assert "discard" not in scene_of(match, 1).prompt
    with pytest.raises(tw.TabletopError, match="only from the stock"):
        match.play("take")


@pytest.mark.parametrize("policy", ["rollout_policy", "casual", "strong"])
def test_no_rummy_bot_reaches_for_a_discarded_joker(policy):
    match = played(printed("rummy", players=2), *RUMMY)
    assert getattr(strategy, policy)(seat_at(match.game, match.state)) == "draw"


def test_rummy_goes_on_to_1000():
    game = printed("rummy", players=2)
    state = game.start()._replace(scores=((1, 0),) * 999)
    assert game.turn(game.start()) == game.turn(state) == tw.CHANCE
    assert game.turn(state._replace(scores=((1, 0),) * 1000)) == tw.OVER


# The first player goes out in a second turn; the boxes hold 3 + 6 + 9 + 12 + 15 = 45.
DWARF = "2c 4c | 3d 9d | 5s 8s", "2c", "3d", "4c"


def test_any_way_of_going_out_takes_every_box_of_yellow_dwarf():
    match = played("yellow_dwarf", *DWARF, players=3, cards=2, rounds=3)
    assert match.state.chips == (105 + 45 + 1 + 2, 104, 103, 0, 0, 0, 0, 0)
    assert match.turn == tw.CHANCE


def test_the_first_out_wins_yellow_dwarf_even_with_fewer_chips():
    steps = "6c 8c | 7d 2d | 3s 4s", "6c", "7d", "8c"
    match = played("yellow_dwarf", *steps, players=3, cards=2, opera="unbroken")
    assert (match.state.chips[:2], match.result.winners) == ((108, 119), (0,))
    match = played(printed("yellow_dwarf", players=3, cards=2), *DWARF)
    assert (match.state.chips[0], match.result.winners) == (153, (0,))


def test_a_yellow_dwarf_that_the_first_out_wins_has_one_deal():
    with pytest.raises(tw.TabletopError, match="one deal"):
        printed("yellow_dwarf", rounds=2)


def next_banker(game, chips, bank):
    closed = BassetState(chips, bank, False, tw.CHANCE, ((),) * 3, (), (), ())
    return after(game, closed, "2c | 3c").hands.index(())


@pytest.mark.parametrize("bank", [-1, 0, 3000])
def test_basset_keeps_its_banker(bank):
    assert next_banker(printed("basset", cards=1), (20, 20, 20), bank) == 2


def test_a_broken_basset_bank_passes_left():
    assert next_banker(printed("basset", cards=1), (30, 30, 0), 0) == 0


def test_one_banker_deals_as_often_as_banks_says():
    game = tw.game("basset", one_banker=True, banks=3, chips=1000)
    assert len({state.bank for state in random_states(game, 1) if state.open}) == 3


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("id", "every_chip"), [("basset", 3 * 20), ("liars_poker", 4 * 5)])
def test_play_goes_on_until_someone_has_every_chip(id, every_chip, seed):
    *_, last = random_states(printed(id), seed)
    assert max(last.chips) == every_chip


def squares(*throws, id="goose", **options):
    return played(printed(id, **options), *throws).state.squares


def test_a_goose_that_is_landed_on_goes_back_to_where_it_came_from():
    # 3, then 10; the other goes to 5, then 10.
    assert squares("1 2", "2 3", "3 4", "2 3") == (3, 10)
    assert squares("claim 9", "claim 18", "1 2", "2 3", "3 4", "2 3", id="goose_winning") == (3, 10)
    assert squares("1 2", "1 2") == (0, 3)


def test_a_turn_that_leaves_a_goose_where_it_was_is_not_its_last_move():
    # From 3 to 10, chased back from 18, and then landed on.
    assert squares("1 2", "1 1", "3 4", "1 2", "4 4", "2 3") == (3, 10)


def test_a_goose_that_goes_back_is_freed():
    # From 10 to the hotel, where the other follows from 8.
    state = played(printed("goose"), "5 5", "4 4", "4 5", "5 6").state
    assert (state.squares, state.delays) == ((10, 19), (0, 2))


def test_a_goose_goes_back_only_once_for_each_move():
    throws = ["2 2", "1 2", "1 1", "3 3", "3 4"]
    assert squares(*throws, players=3) == (4, 10, 2)
    assert squares(*throws, "1 1", players=3) == (4, 10, 4)


@pytest.mark.parametrize("id", ["goose", "goose_reverse"])
def test_only_a_players_first_throw_flies(id):
    assert squares("3 6", "4 5", id=id) == (26, 53)
    # By the skull to the start, from where 9 is a red goose.
    assert squares("4 5", "1 1", "2 3", "1 1", "4 5", id=id) == (0, 4)
    # From 61, too far for 63, and so from the start.
    assert squares("4 5", "1 1", "4 4", "1 1", "3 6", id=id) == (61, 4)


def test_a_push_does_not_give_the_flights_back():
    assert squares("1 2", "1 2", "push 3", "4 5", id="goose_reverse") == (0, 3)


def test_the_odds_of_a_lone_printed_goose_agree_with_a_sample():
    game = printed("goose", players=1)
    lengths = [sum(1 for _ in random_states(game, seed)) - 1 for seed in range(1500)]
    assert float(tw.odds(game).length.mean) == pytest.approx(sum(lengths) / 1500, rel=0.1)


def named(id, *steps, **options):
    match = played(id, *steps, **options)
    return {str(move): move_names(match)(move) for move in match.moves()}


HELD = "Kd Ks X2 4h 5h 6h 9c | 2c 3c 5d 7d 9s Js Ah", "draw", "7h"
TWO = {"players": 2}


@pytest.mark.parametrize(
    ("id", "options", "steps", "move", "name"),
    [
        ("goose_reverse", {}, ["1 2", "1 2"], "push 1", "Push Player 1 back 1 square"),
        ("goose_winning", {}, [], "claim 9", "Claim the red goose on 9"),
        ("quinquenove", {}, [], "stake 2", "Stake 2 chips"),
        ("seven", {}, ["6 6"], "stop", "Stop and bank 12"),
        ("peg_solitaire", {}, [], "d2-d4", "Jump from d2 to d4"),
        (
            "crazy_eights",
            TWO | {"cards": 1},
            ["8h | 3d", "5c"],
            "8h spades",
            "Play the 8 of hearts, and call spades",
        ),
        ("basset", TWO | {"cards": 2}, ["7h 2c"], "stake 7h 1", "Stake 1 chip on the 7 of hearts"),
        ("basset", TWO | {"cards": 2}, ["7h 2c", "stake 7h 1"], "done", "Stake no more"),
        ("liars_poker", {}, ["2c 3c 4c 5c 9d"], "claim pair 6", "Claim a pair of sixes"),
        ("liars_poker", {}, ["2c 3c 4c 5c 9d", "claim pair K"], "accept", "Accept the cards"),
        (
            "rummy",
            TWO,
            HELD,
            "meld Kd Ks X2=K",
            "Lay down the king of diamonds, the king of spades and the black joker as a king",
        ),
        (
            "rummy",
            TWO,
            [*HELD, "meld Kd Ks X2=K", "meld 4h 5h 6h"],
            "add 7h to 2",
            "Add the 7 of hearts to meld 2",
        ),
    ],
)
def test_a_hint_names_a_move_in_words(id, options, steps, move, name):
    assert named(id, *steps, **options)[move] == name
