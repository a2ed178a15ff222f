import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.cards.memory.strategy import STRATEGY
from tabletop_widgets.parts.circus import CIRCUS_PACK
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import played, random_states

# Places 1 to 6 are the clowns and 7 to 12 the jugglers, so n and n + 6 are a pair.
IN_ORDER = " ".join(map(str, CIRCUS_PACK[:12]))
ALL_PAIRS = [place for n in range(1, 7) for place in (n, n + 6)]


def turned(*places, **options):
    return played("memory", IN_ORDER, *places, families=2, **options)


def showing(match):
    return [n for n, card in enumerate(match.view().layout, 1) if card not in (HIDDEN, None)]


@pytest.mark.parametrize(("options", "count"), [({}, 36), ({"families": 4}, 24)])
def test_the_families_lie_face_down(options, count):
    assert tw.Match(tw.game("memory", **options)).view(0).layout == (HIDDEN,) * count


def test_every_card_must_have_a_partner():
    with pytest.raises(tw.TabletopError, match="2, 4 or 6"):
        tw.game("memory", families=7)


def test_a_pair_is_kept_and_earns_another_turn():
    match = turned(2, 8)
    assert match.state.won == (cards("clown-grandmother juggler-grandmother"), ())
    assert match.turn == 0
    with pytest.raises(tw.IllegalMove, match="has been taken"):
        match.play(8)


def test_one_family_is_no_pair():
    match = turned(1, 2, players=3)
    assert (match.state.won, match.turn) == (((), (), ()), 1)


def test_a_miss_shows_until_the_next_card_is_turned():
    assert showing(turned(1, 2)) == [1, 2]
    assert showing(turned(1, 2, 3)) == [3]


def test_the_next_player_may_start_with_a_card_of_the_miss():
    assert len(turned(1, 2, 2, 8).state.won[1]) == 2
    assert turned(1, 2, 8).state.won == ((), ())  # the 2 has gone back


@pytest.mark.parametrize(
    ("move", "reason"), [("1", "up already"), ("13", "1 to 12"), ("x", "1 to")]
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(tw.IllegalMove, match=reason):
        turned(1, move)


def test_the_log_and_the_table_forget():
    match = turned(1, 2)
    assert "the clown grandmother" in match.log()[-2]
    match.play(9)
    assert "clown" not in str(match.log()) + str(scene_of(match, 0).items)


def test_most_cards_wins_and_a_tie_is_shared():
    assert turned(1, 2, *ALL_PAIRS).result == tw.Result((1,), (0, 12))
    assert turned(*ALL_PAIRS[:6], 4, 5, *ALL_PAIRS[6:]).result == tw.Result((0, 1), (6, 6))


def test_alone_the_score_is_the_turns_taken():
    match = turned(1, 2, *ALL_PAIRS, players=1)
    assert match.result == tw.Result((0,), (7,))
    assert match.game.low_score_wins
    assert not tw.game("memory").low_score_wins


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_no_card_is_made_or_lost(seed, players):
    for state in list(random_states(tw.game("memory", players=players, families=2), seed))[1:]:
        assert sorted(filter(None, sum(state.won, state.layout))) == list(CIRCUS_PACK[:12])


def wins_against(rival):
    players = [rival, tw.bot(STRATEGY.rollout_policy)]
    return sum(tw.Match("memory", n, players=players).result.winners == (1,) for n in range(20))


def test_sensible_beats_random_play():
    assert wins_against(tw.bot("random")) >= 17


def test_sensible_forgets():
    """Place 1 holds the partner of the card that is up, and was seen just now or long ago."""

    def finds(*places):
        seat = turned(*places, 7).seat(0)
        seat.rng = random.Random(1)
        return sum(STRATEGY.rollout_policy(seat) == 1 for _ in range(100))

    assert finds(2, 3, 4, 1) > 60
    assert finds(1, 2, *[2, 3] * 7) < 30


def test_strong_beats_sensible():
    players = [tw.bot(STRATEGY.rollout_policy), tw.bot(STRATEGY.strong)]
    results = [tw.Match("memory", seed, players=players).result for seed in range(20)]
    assert sum(result.winners == (1,) for result in results) >= 17


def test_plays_by_clicks(lab):
    player = lab.play("memory", ["Ann", "Bo"], families=2)
    roles = lab.python("", "[card.role for card in table.match.state.layout]")
    places = [f"place{n + 1}" for n in sorted(range(12), key=roles.__getitem__)]
    player.click(places[0]).click(places[0])
    assert "up already" in player.text("notice")
    player.click(places[2])
    for place in reversed(places):
        player.click(place)
    assert player.text("status") == "Bo wins!"
