import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import cards
from tests.helpers import after, legal, played, random_states
from tests.trick_helpers import casual_share, click_through, play_out, position, refusal

GAME = tw.game("manille", players=2)
DEAL = "7c 8c 9c Tc Jc Qc Kc Ac | 7h 8h 9h Th Jh Qh Kh Ah"


def test_the_dealers_last_card_sets_trumps():
    match = played("manille", DEAL, players=2)
    with pytest.raises(tw.TabletopError):
        match.play("7c")
    match.play("9h")
    assert (match.state.trumps, match.view(0).shown[1], match.turn) == ("hearts", cards("9h"), 0)
    assert play_out(match).state.scores == (0, 30)


def test_ranks_and_points():
    ranked = ["Ts", "As", "Ks", "Qs", "Js", "9s", "8s", "7s"]
    for high, low, points in zip(ranked, ranked[1:], (9, 7, 5, 3, 1, 0, 0)):
        state = after(GAME, position(GAME, f"{low} | {high}", "hearts"), low, high)
        assert (state.taken[0].winner, state.scores) == (1, (0, points))


def test_follow_suit_or_else_play_anything():
    state = after(GAME, position(GAME, "Ks | 7s Ts 7h", "hearts"), "Ks")
    assert legal(GAME, state) == ["7s", "Ts"]
    assert refusal(GAME, state, "7h").startswith("You must follow spades.")
    assert legal(GAME, after(GAME, position(GAME, "Ks | Tc 7h", "hearts"), "Ks")) == ["7h", "Tc"]


def test_partners_score_together():
    game = tw.game("manille", target=10)
    state = after(game, position(game, "As | Ks | 7h | Ts", "hearts"), "As", "Ks", "7h", "Ts")
    assert game.result(state) == tw.Result((0, 2), (12, 0, 12, 0))
    assert game.turn(state) == tw.OVER


@pytest.mark.parametrize(
    ("before", "turn"),
    [((26, 0), tw.CHANCE), ((27, 0), tw.OVER), ((27, 32), tw.CHANCE), ((27, 33), tw.OVER)],
)
def test_it_ends_at_32_unless_level(before, turn):
    state = after(GAME, position(GAME, "Ts | 7s", "hearts", scores=before), "Ts", "7s")
    assert GAME.turn(state) == turn


def test_the_deal_passes_left():
    match = play_out(played("manille", "7c | 7h", "7h", players=2, cards=1))
    match.play("8c | 8h")
    match.play("8c")
    assert (match.state.trumps, match.turn) == ("clubs", 1)


def test_four_play_in_teams_and_two_play_alone():
    assert (tw.game("manille").teams, GAME.teams) == (((0, 2), (1, 3)), ((0,), (1,)))


@given(st.integers(0, 10**6))
def test_a_deal_for_four_is_worth_60(seed):
    *_, end = random_states(tw.game("manille"), seed)
    assert sum(end.scores[:2]) == 60 * len(end.sheet)


def test_sensible_play_beats_random():
    assert casual_share(tw.game("manille", target=100), 30) >= 0.7


def test_plays_by_clicks(lab):
    click_through(lab, "manille", 4)
