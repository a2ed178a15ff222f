import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_54, cards
from tabletop_widgets.games.cards.crazy_eights.rules import State
from tabletop_widgets.scene.art.cards import veiled
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, legal, played, random_match, random_states

GAME = tw.game("crazy_eights", players=3)
TRADITIONAL = GAME.with_options(match_rank=True)


def position(hand, pile="5h", stock="3c 4c 6c 9c Jc", others=("Ad Kd", "Qd Jd"), **fields):
    hands = tuple(tuple(sorted(cards(text))) for text in (hand, *others))
    state = State(hands, cards(stock), cards(pile), cards(pile)[-1].suit, 0, 1, 0, 0, False, 0)
    return state._replace(**fields)


def test_eight_each_and_one_turned_up():
    state = tw.Match(GAME, seed=1).state
    assert ([len(hand) for hand in state.hands], len(state.pile), len(state.stock)) == (
        [8] * 3,
        1,
        29,
    )
    assert len(tw.Match(tw.game("crazy_eights", cards=5), seed=1).state.hands[0]) == 5


def test_the_first_card_is_no_joker_and_has_no_effect():
    match = played("crazy_eights", "2c | 3c", players=2, cards=1)
    with pytest.raises(tw.IllegalMove):
        match.play("X1")
    match.play("Ac")
    assert (match.turn, legal(match.game, match.state)) == (0, ["2c"])


def test_the_suit_eights_and_jokers_fit_and_traditionally_the_rank():
    state = position("9h 5s Ks 8c X1")
    eights = ["8c clubs", "8c diamonds", "8c hearts", "8c spades"]
    assert legal(GAME, state) == [*eights, "9h", "X1"]
    assert legal(TRADITIONAL, state) == ["5s", *eights, "9h", "X1"]


def test_refusals_teach_the_rule():
    state = position("9h Ks 8c")
    for text, words in ("Ks", "must play hearts"), ("draw", "must play a card"), ("2h", "not hold"):
        with pytest.raises(tw.IllegalMove, match=words):
            GAME.parse(state, text)
    with pytest.raises(tw.AmbiguousMove, match="8c hearts"):
        GAME.parse(state, "8♣")


def test_draw_until_a_card_fits_and_then_play_it():
    state = after(GAME, position("Ks", stock="3c 4h"), "draw", "3c")
    assert legal(GAME, state) == ["draw"]
    assert legal(GAME, after(GAME, state, "draw", "4h")) == ["4h"]


@pytest.mark.parametrize(("card", "seat"), [("9h", 1), ("2h", 0), ("7h", 2), ("Th", 2)])
def test_who_plays_next(card, seat):
    assert after(GAME, position(f"{card} Ks"), card).seat == seat


def test_a_ten_reverses_for_good():
    assert after(GAME, position("Th Ks", others=("Ad Kd", "Qh Jd")), "Th", "Qh").seat == 1


def test_an_eight_names_the_suit():
    assert legal(GAME, after(GAME, position("8c Ks"), "8c diamonds")) == ["Ad", "Kd"]


def test_aces_add_up_and_the_penalty_ends_the_turn():
    state = after(GAME, position("Ah Ks", others=("Ad 8d 3h", "Qd Jd")), "Ah")
    assert legal(GAME, state) == ["Ad", "draw"]
    state = after(GAME, state, "Ad", "draw", "3c 4c 6c 9c")
    assert (len(state.hands[2]), state.seat, state.owed) == (6, 0, 0)


def test_a_joker_costs_four_and_leaves_the_suit():
    state = after(GAME, position("X1 Ks"), "X1", "3c 4c 6c 9c")
    assert (len(state.hands[1]), state.seat, state.suit) == (6, 2, "hearts")


def test_the_discards_are_reshuffled_even_in_the_middle_of_a_penalty():
    state = after(GAME, position("Ks", "9s 4d Ah", "3c", owed=2), "draw", "3c")
    assert (state.stock, state.pile) == (cards("4d 9s"), cards("Ah"))
    assert after(GAME, state, "9s").hands[0] == cards("3c 9s Ks")


def test_with_nothing_to_draw_pass():
    state = position("Ks", stock="")
    assert legal(GAME, state) == ["pass"]
    assert after(GAME, state, "pass").seat == 1


def test_after_five_reshuffles_fewest_cards_wins():
    assert GAME.turn(after(GAME, position("Ks", "9s 5h", "", reshuffles=4), "draw")) == tw.CHANCE
    end = after(GAME, position("Ks", "9s 5h", "", reshuffles=5), "draw")
    assert (GAME.turn(end), GAME.result(end).winners) == (tw.OVER, (0,))
    strict = tw.game("crazy_eights", reshuffles=0)
    assert strict.turn(after(strict, position("Ks", "9s 5h", ""), "draw")) == tw.OVER


def test_the_last_card_wins_at_once():
    end = after(GAME, position("X1"), "X1")
    assert (GAME.turn(end), GAME.result(end)) == (tw.OVER, tw.Result((0,), (0, 2, 2)))


def test_a_card_of_the_same_rank_changes_the_suit():
    assert legal(TRADITIONAL, after(TRADITIONAL, position("5d Ks"), "5d")) == ["Ad", "Kd"]


def test_a_joker_on_an_empty_stock_brings_a_reshuffle():
    state = after(GAME, position("X1 Ks", "9s 5h", ""), "X1")
    assert (state.stock, state.pile) == (cards("9s 5h"), cards("X1"))


def test_a_penalty_stops_when_there_is_nothing_left_to_draw():
    state = after(GAME, position("Ks", "Ah", "3c", owed=2), "draw", "3c")
    assert (state.hands[0], GAME.turn(state), state.reshuffles) == (cards("3c Ks"), 1, 0)


def test_an_empty_stock_waits_until_someone_must_draw():
    state = after(GAME, position("9h Ks", stock=""), "9h")
    assert (state.stock, state.reshuffles, state.seat) == ((), 0, 1)


@given(st.integers(0, 10**6), st.integers(2, 6))
def test_no_card_is_made_or_lost(seed, players):
    for state in random_states(tw.game("crazy_eights", players=players), seed):
        assert sorted(sum(state.hands, state.stock + state.pile)) == sorted(PACK_54)


@pytest.mark.parametrize(
    ("game", "wanted", "shaded"),
    [(GAME, "Hearts", ["5c", "Kd"]), (TRADITIONAL, "Hearts or 5", ["Kd"])],
)
def test_the_table_says_what_may_follow_and_shades_the_other_cards(game, wanted, shaded):
    match = played(game, "5c 9h Kd | 3c 4c 6c", "5h", players=2, cards=3)
    items = {item["key"]: item for item in scene_of(match, 0).items}
    assert items["wanted"]["label"] == wanted
    assert [str(c) for c in cards("5c 9h Kd") if items[str(c)]["art"] == veiled(c)] == shaded


def test_the_table_counts_down_the_reshuffles():
    shown = {}
    for match in random_match(GAME.with_options(reshuffles=3, players=6), seed=1):
        labels = {item["key"]: item.get("label") for item in scene_of(match, 0).items}
        shown[match.state.reshuffles] = labels.get("reshuffles")
    last = "Last stock"
    assert shown == {0: None, 1: "2 reshuffles left", 2: "1 reshuffle left", 3: last, 4: last}


def test_plays_by_clicks(lab):
    player = lab.play("crazy_eights", ["Ann", "Bo"], seed=5, cards=3, match_rank=True, reshuffles=0)
    assert "draw" in player.to_the_end().steps
