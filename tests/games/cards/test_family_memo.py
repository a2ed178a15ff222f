import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.games.cards.family_memo.strategy import STRATEGY
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import played, random_states

# Places 1 to 4 are the clowns, 5 to 8 the jugglers and 9 to 12 the acrobats.
IN_ORDER = " ".join(
    f"{family}-{role}"
    for family in ("clown", "juggler", "acrobat")
    for role in ("father", "mother", "daughter", "son")
)


def turned(*places, players=2, **options):
    steps = IN_ORDER, *["ready"] * players, *places
    return played("family_memo", *steps, families=3, players=players, **options)


def test_the_pack_has_no_grandparents():
    layout = tw.Match("family_memo").state.layout
    assert len(set(layout)) == 28
    assert {card.role for card in layout} == {"father", "mother", "daughter", "son"}


def test_all_cards_show_until_everyone_is_ready():
    match = tw.Match("family_memo")
    with pytest.raises(tw.IllegalMove, match="Study the cards first"):
        match.play(1)
    for seat in (0, 1):
        assert (match.turn, match.view().layout) == (seat, match.state.layout)
        match.play("ready")
    assert (match.turn, match.view(0).layout) == (0, (HIDDEN,) * 28)
    assert "clown" not in str(match.log()) + str(scene_of(match, 0).items)


def test_four_of_a_family_are_kept_and_the_turn_passes():
    assert (turned(1, 2, 3).turn, turned(1, 2, 3).state.won) == (0, ((), ()))
    match = turned(1, 2, 3, 4)
    assert (match.turn, len(match.state.won[0])) == (1, 4)


def test_another_family_turns_them_back():
    match = turned(1, 2, 3, 5)
    assert (match.turn, match.state.up) == (1, (0, 1, 2, 4))
    match.play(4)
    assert (match.state.up, match.state.won) == ((3,), ((), ()))


def test_most_families_wins():
    assert turned(*range(1, 13)).result == tw.Result((0,), (2, 1))


def test_it_ends_after_100_turns():
    match = turned(1, 5, 9, 10, 11, 12, *[1, 5] * 97)
    assert match.result is None
    match.play(1)
    match.play(5)
    assert match.result == tw.Result((1,), (0, 1))


def test_alone_fewer_turns_is_better():
    match = turned(1, 5, *range(1, 13), players=1)
    assert (match.result, match.game.low_score_wins) == (tw.Result((0,), (4,)), True)
    assert turned(1, 5, 1, 5, players=1, turns=2).result == tw.Result((), (2,))


def test_the_whole_layout_is_28_cards():
    assert len(tw.Match(tw.game("family_memo"), seed=1).state.layout) == 28


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_no_card_is_made_or_lost(seed, players):
    game = tw.game("family_memo", players=players, families=2)
    for state in list(random_states(game, seed))[1:]:
        assert sorted(filter(None, sum(state.won, state.layout))) == list(game.pack)


def test_sensible_beats_random_play():
    players = [tw.bot("random"), tw.bot(STRATEGY.rollout_policy)]
    results = [tw.Match("family_memo", seed, players=players).result for seed in range(20)]
    assert sum(result.winners == (1,) for result in results) >= 17


def test_strong_beats_sensible():
    players = [tw.bot(STRATEGY.rollout_policy), tw.bot(STRATEGY.strong)]
    results = [tw.Match("family_memo", seed, players=players).result for seed in range(20)]
    assert sum(result.winners == (1,) for result in results) >= 17


def test_plays_by_clicks(lab):
    player = lab.play("family_memo", ["Ann", "Bo"], families=3)
    labels = {
        f"place{n}": player.key(f"place{n}").get_attribute("aria-label") for n in range(1, 13)
    }
    player.press("I am ready").press("I am ready")
    assert player.key("place1").get_attribute("aria-label") == "Place 1: a face-down card"
    for place in sorted(labels, key=lambda place: labels[place].partition(":")[2]):
        player.click(place)
    assert player.text("status") == "Ann wins!"
