import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_52, SUITS, cards
from tabletop_widgets.games.cards.freecell import strategy
from tabletop_widgets.games.cards.freecell.rules import State, lifted, pile_at
from tests.helpers import after, legal, played

GAME, BY_HAND = tw.game("freecell"), tw.game("freecell", auto_home=False)
# The layouts as they are widely published, row by row.
DEALS = {
    1: """JD 2D 9H JC 5D 7H 7C 5H  KD KC 9S 5S AD QC KH 3H  2S KS 9D QD JS AS AH 3C
          4C 5C TS QH 4H AC 4D 7S  3S TD 4S TH 8H 2C JH 7D  6D 8S 8D QS 6C 3D 8C TC  6S 9C 2H 6H""",
    617: """7D AD 5C 3S 5S 8C 2D AH  TD 7S QD AC 6D 8H AS KH  TH QC 3H 9D 6S 8D 3D TC
          KD 5H 9S 3C 8S 7H 4D JS  4C QS 9C 9H 7C 6H 2C 2S  4S TS 2H 5D JC 6C JH QH  JD KS KC 4H""",
    11982: """AH AS 4H AC 2D 6S TS JS  3D 3H QS QC 8S 7H AD KS  KD 6H 5S 4D 9H JH 9S 3C
          JC 5D 5C 8C 9D TD KH 7C  6C 2C TH QH 6D TC 4S 7S  JD 7D 8H 9C 2H QD 4C 5H  KC 8D 2S 3S""",
}


def position(*columns, cells="", free=0, homes=(0, 0, 0, 0)):
    """Homes are clubs, diamonds, spades and hearts."""
    return State(tuple(map(cards, columns)), cards(cells) + (None,) * free, homes)


@pytest.mark.parametrize("deal", DEALS)
def test_numbered_deals_are_the_well_known_ones(deal):
    rows = cards(DEALS[deal])
    assert tw.Match(tw.game("freecell", deal=deal)).state.columns == tuple(
        rows[n::8] for n in range(8)
    )


def test_with_no_number_chance_deals_row_by_row():
    state = played("freecell", DEALS[617]).state
    assert state == tw.game("freecell", deal=617).start()
    assert list(map(len, state.columns)) == [7, 7, 7, 7, 6, 6, 6, 6]
    assert state.cells == (None,) * 4


def test_options():
    state = tw.game("freecell", deal=1_000_000, cells=2, columns=4).start()
    assert (list(map(len, state.columns)), state.cells) == ([13] * 4, (None, None))
    for wrong, words in (("deal", "1 to 1000000"), ("cells", "0 to 4"), ("columns", "4 to 8")):
        with pytest.raises(tw.TabletopError, match=words):
            tw.game("freecell", **{wrong: -1})


def test_a_card_goes_on_the_next_higher_of_the_other_colour():
    assert legal(GAME, position("Kc 6h", "7s", "7d", "9c")) == ["12", "give up"]
    assert "12" in legal(GAME, position("Ah", "2s"))
    assert "21" not in legal(GAME, position("Ah", "Ks"))


def test_cells_and_empty_columns_take_any_card():
    state = position("Kc 6h", "", cells="5s", free=1)
    assert legal(GAME, state) == ["12", "1b", "a1", "a2", "ab", "give up"]
    assert after(GAME, state, "1b", "a2") == State(
        (cards("Kc"), cards("5s")), (None, *cards("6h")), (0, 0, 0, 0)
    )


def test_foundations_go_up_by_suit():
    state = position("6c", "6d", cells="7c", homes=(5, 0, 0, 0))
    assert [move for move in legal(GAME, state) if move.endswith("h")] == ["1h"]
    assert after(GAME, state, "1h", "ah").homes == (7, 0, 0, 0)


RUN = cards("Qh Js Th 9s 8h 7s 6h 5s 4h 3s")


@pytest.mark.parametrize(
    ("free", "gaps", "most"), [(0, 0, 1), (3, 0, 4), (4, 0, 5), (0, 1, 2), (2, 1, 6), (1, 2, 8)]
)
def test_a_run_moves_as_far_as_cells_and_columns_allow(free, gaps, most):
    for count in (most, most + 1):
        target = next(
            c
            for c in PACK_52
            if c.low == RUN[-count].low + 1
            and c.suit == ("clubs" if RUN[-count].red else "diamonds")
        )
        state = position(RUN, [target], *[""] * gaps, free=free)
        assert ("12" in legal(GAME, state)) == (count == most)
        if count == most:
            assert after(GAME, state, "12").columns[1] == (target, *RUN[-count:])


def test_a_run_to_an_empty_column_cannot_use_that_column_and_may_be_cut_short():
    state = position(RUN, "", free=2)
    assert [move for move in legal(GAME, state) if move[1] == "2"] == ["12", "12v1", "12v2"]
    assert after(GAME, state, "12").columns[1] == RUN[-3:]
    assert after(GAME, state, "12v3") == after(GAME, state, "12")
    assert after(GAME, state, "12v1").columns[1] == RUN[-1:]


def test_safe_cards_go_home_and_useful_ones_stay():
    state = position("3h 2h Ah Kc", "9d", free=1)
    assert after(GAME, state, "1a").homes == (0, 0, 0, 2)
    assert after(GAME, state._replace(homes=(2, 0, 1, 0)), "1a").homes == (2, 0, 1, 2)
    assert after(GAME, state._replace(homes=(2, 0, 2, 0)), "1a").homes == (2, 0, 2, 3)
    assert after(BY_HAND, state, "1a").homes == (0, 0, 0, 0)
    assert after(GAME, position("As Kc", cells="2s", free=1), "1b").homes == (0, 0, 2, 0)


def test_all_home_wins_and_giving_up_loses():
    state = position("Qh Kh", free=1, homes=(13, 13, 13, 11))
    for move, result in (("1a", tw.Result((0,), (52,))), ("give up", tw.Result((), (50,)))):
        end = after(GAME, state, move)
        assert (GAME.turn(end), GAME.result(end)) == (tw.OVER, result)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1h", "from the ace up"),
        ("1a", "only one card"),
        ("13", "other colour"),
        ("12", "empty cells"),
        ("b1", "no card there"),
        ("9z", "two places"),
    ],
)
def test_a_refusal_teaches_the_rule(move, words):
    with pytest.raises(tw.TabletopError, match=words):
        after(GAME, position("8h 7s 6h", "9c", "Kd", cells="Qd", free=1), move)


def test_a_two_waits_for_its_ace():
    state = after(GAME, position("2c 9h", "Ac Kd", free=1), "1a")
    assert (state.homes, state.columns[0]) == ((0, 0, 0, 0), cards("2c"))


@given(st.integers(1, 10**6))
def test_cards_are_never_made_or_lost(deal):
    game, rng = tw.game("freecell", deal=deal), random.Random(deal)
    state = game.start()
    for _ in range(40):
        state = game.apply(state, rng.choice(list(game.plays(state)) or ["give up"]))
        home = [c for c in PACK_52 if c.low <= state.homes[SUITS.index(c.suit)]]
        out = [card for pile in (*state.columns, state.cells) for card in pile if card]
        assert sorted(home + out) == sorted(PACK_52)


def test_the_rollout_policy_wins_real_deals_and_gives_up_on_the_one_that_cannot_be_won(monkeypatch):
    monkeypatch.setattr(strategy, "TRIES", 5000)
    for deal, winners in ((1, (0,)), (3, (0,)), (5, (0,)), (11982, ())):
        match = tw.Match(tw.game("freecell", deal=deal), players=[tw.bot("casual")])
        assert match.result.winners == winners


def test_plays_by_clicks(lab):
    game = tw.game("freecell", deal=1)
    steps = strategy.plan(game, game.start())[:-1]
    moves = [move for _, move in steps]
    for first, last in (0, 12), (len(steps) - 3, len(steps)):
        match = "match = tw.Match(tw.game('freecell', deal=1))"
        before = f"for move in {moves[:first]}: match.play(move)"
        player = lab.run(f"{match}\n{before}\ntable = tw.play(match, speed='instant')\ntable")
        assert "tw-primary" not in player.button("Give up").get_attribute("class")
        for number, (state, move) in enumerate(steps[first:last]):
            below = pile_at(state, move[1]) if move[1].isdigit() else ()
            keys = str(lifted(state, move)[0]), str(below[-1]) if below else move[1]
            (player.click if number % 5 else player.drag)(*keys)
        assert player.steps == moves[:last]
    assert player.text("status") == "Well done! Score: 52."


def test_a_card_may_be_dropped_below_a_column_and_a_bad_drop_says_why(lab):
    player = lab.play("freecell", deal=1).drag("6s", "6h")
    assert player.text("notice") == "Only a black 5 can go on the 6 of hearts."
    assert lab.play("freecell", deal=617).drag("Qh", "lane2").steps == ["82"]
