import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_32, cards
from tabletop_widgets.games.families.tricks.rules import PLAY
from tests.helpers import after, legal, random_states
from tests.trick_helpers import casual_share, click_through, position, refusal

GAME = tw.game("polignac", players=3)


def last_trick(scores=(0, 0, 0), **options):
    game = tw.game("polignac", players=3, **options)
    return after(game, position(game, "Qh | Jh | Js", scores=scores), "Qh", "Jh", "Js")


@pytest.mark.parametrize(
    ("players", "each", "left_out"),
    [
        (3, 10, "7c 7s"),
        (4, 8, ""),
        (5, 6, "7c 7s"),
        (6, 5, "7c 7s"),
        (7, 4, "7c 7s 7d 7h"),
        (8, 4, ""),
    ],
)
def test_sevens_are_taken_out_to_make_the_deal_even(players, each, left_out):
    hands = tw.Match(tw.game("polignac", players=players), 1).state.hands
    assert set(map(len, hands)) == {each}
    assert set(PACK_32) - set(sum(hands, ())) == set(cards(left_out))


def test_play_and_the_deal_go_to_the_right():
    states = random_states(tw.game("polignac"), 1)
    firsts = [s for s in states if s.phase == PLAY and not s.taken]
    assert [s.seat for s in firsts[:8]] == [0, 3, 2, 1, 3, 2, 1, 0]
    assert (firsts[0].dealer, firsts[4].dealer) == (1, 0)


def test_ranks():
    ranked = cards("Ks Qs Js As Ts 9s 8s 7s")
    assert all(GAME.best((low, high), "") == 1 for high, low in zip(ranked, ranked[1:]))
    assert GAME.best(cards("8c Ks Kh Kd"), "") == 0


def test_follow_suit():
    state = after(GAME, position(GAME, "Qh | 8h Kh Js |"), "Qh")
    assert legal(GAME, state) == ["8h", "Kh"]
    assert refusal(GAME, state, "Js").startswith("You must follow hearts.")


def test_penalties():
    assert last_trick().scores == (4, 0, 0)
    assert last_trick(trick_penalty=0).scores == (3, 0, 0)
    assert last_trick(jack_penalty=3).scores == (6, 0, 0)
    assert last_trick(polignac_penalty=9).scores == (11, 0, 0)


def test_the_lowest_wins_once_someone_has_20():
    assert GAME.turn(last_trick((15, 9, 3))) == tw.CHANCE
    assert GAME.turn(last_trick((16, 9, 3))) == tw.OVER
    assert GAME.result(last_trick((16, 9, 3))).winners == (2,)
    assert GAME.turn(last_trick(target=4)) == tw.OVER


def test_the_log_names_the_loser():
    match = tw.Match(tw.game("polignac", target=1), 1, players=[tw.bot("random")] * 4)
    scores = match.result.scores
    told = next(line for line in match.log() if " lost, " in line)
    assert [player.name in told for player in match.players] == [n == max(scores) for n in scores]


@given(st.integers(0, 10**6), st.integers(3, 8))
def test_every_deal_is_played_out_and_costs_its_tricks_and_five(seed, players):
    *_, end = random_states(tw.game("polignac", players=players, target=8), seed)
    assert sum(end.scores) == (32 // players + 5) * len(end.sheet)


def test_sensible_play_beats_random():
    assert casual_share(tw.game("polignac"), 30) >= 0.5


def test_plays_by_clicks(lab):
    click_through(lab, "polignac", 8, target=6)
