import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import card, cards
from tabletop_widgets.games.cards.family_circus.rules import MEMBERS, State
from tabletop_widgets.games.cards.family_circus.strategy import rollout_policy, strong
from tests.helpers import after, legal, played, random_states

GAME = tw.game("family_circus", players=3)
FIVE_CLOWNS = "clown-grandfather clown-grandmother clown-father clown-mother clown-daughter"
HANDS = "clown-mother", "clown-son tamer-son", "juggler-son"


def position(hands, *steps, stock="clown-father magician-son"):
    hands = tuple(tuple(sorted(cards(hand))) for hand in hands)
    return after(GAME, State(hands, tuple(sorted(cards(stock))), ((),) * 3, 0, ""), *steps)


def test_four_cards_each_from_42():
    state = tw.Match(GAME).state
    assert ([len(hand) for hand in state.hands], len(state.stock)) == ([4, 4, 4], 30)


def test_the_pack_and_the_deal_are_options():
    state = tw.Match(GAME.with_options(families=2, cards=3)).state
    assert ([len(hand) for hand in state.hands], len(state.stock)) == ([3, 3, 3], 3)
    with pytest.raises(tw.TabletopError, match="cards from 1 to 2"):
        tw.game("family_circus", players=6, families=2)


def test_ask_any_opponent_for_what_a_family_in_hand_lacks():
    roles = "grandfather", "grandmother", "father", "daughter", "son"
    asks = sorted(f"ask {seat} clown-{role}" for seat in (1, 2) for role in roles)
    assert legal(GAME, position(HANDS)) == asks


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("ask 1 tamer-son", "of which you hold a card"),
        ("ask 1 clown-mother", "You have that card"),
        ("ask 0 clown-son", "another player"),
        ("clown", "Name a seat and a card"),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(tw.IllegalMove, match=reason):
        position(HANDS, move)


def test_if_they_have_it_take_it_and_ask_again():
    state = position(HANDS, "ask 1 clown-son")
    assert state.hands[:2] == (cards("clown-mother clown-son"), cards("tamer-son"))
    assert GAME.turn(state) == 0


@pytest.mark.parametrize(
    ("asked", "drawn", "turn"),
    [("clown-father", "clown-father", 0), ("clown-son", "clown-father", 1)],
)
def test_only_drawing_the_very_card_goes_on(asked, drawn, turn):
    state = position(HANDS, f"ask 2 {asked}", drawn)
    assert (card(drawn) in state.hands[0], GAME.turn(state)) == (True, turn)


def test_with_no_stock_a_no_ends_the_turn():
    assert GAME.turn(position(HANDS, "ask 2 clown-son", stock="")) == 1


def test_a_full_family_is_laid_down_however_it_came():
    hands = f"{FIVE_CLOWNS} tamer-mother", "tamer-son", "juggler-son"
    drawn = position(hands, "ask 1 tamer-father", "clown-son", stock="clown-son")
    assert (drawn.laid[0], drawn.hands[0]) == (MEMBERS["clown"], cards("tamer-mother"))
    deal = " ".join(map(str, MEMBERS["clown"] + MEMBERS["juggler"]))
    dealt = played("family_circus", deal, players=2, cards=6, families=2)
    assert dealt.result == tw.Result((0, 1), (1, 1))


def test_empty_hands_draw_at_once_and_the_turn_goes_on():
    hands = FIVE_CLOWNS, "clown-son", "tamer-son"
    state = position(
        hands, "ask 1 clown-son", "tamer-father", "tamer-mother", stock="tamer-mother tamer-father"
    )
    assert state.hands[:2] == (cards("tamer-father"), cards("tamer-mother"))
    assert GAME.turn(state) == 0


def test_with_no_stock_an_empty_hand_is_out():
    state = position(
        (FIVE_CLOWNS, "clown-son tamer-mother", "tamer-son"), "ask 1 clown-son", stock=""
    )
    assert GAME.turn(state) == 1
    assert not any(move.startswith("ask 0") for move in legal(GAME, state))
    assert GAME.turn(after(GAME, state, "ask 2 tamer-father", "ask 1 tamer-father")) == 1


def test_most_families_wins():
    state = position((FIVE_CLOWNS, "clown-son", ""), "ask 1 clown-son", stock="")
    assert (GAME.turn(state), GAME.result(state)) == (tw.OVER, tw.Result((0,), (1, 0, 0)))


def test_only_a_lucky_draw_is_shown():
    def heard(drawn):
        steps = "clown-mother | tamer-son", "ask 1 clown-son", drawn
        return played("family_circus", *steps, players=2, cards=1).log(1)[-1]

    assert heard("clown-son") == "Player 1 draws the clown son, and goes on!"
    assert heard("clown-father") == "Player 1 draws 1 card."


def test_whoever_asked_in_vain_is_the_one_who_draws():
    state = position(HANDS)._replace(seat=1)
    state = after(GAME, state, "ask 2 clown-mother", "magician-son")
    assert (card("magician-son") in state.hands[1], state.seat) == (True, 2)


def test_the_pack_is_seven_families_of_six():
    assert len(GAME.start().stock) == 42


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(2, 6))
def test_no_card_is_made_or_lost(seed, players):
    game = tw.game("family_circus", players=players, families=4)
    for state in random_states(game, seed):
        assert sorted(sum(state.hands + state.laid, state.stock)) == list(game.pack)
    assert sum(game.result(state).scores) == 4


def test_the_rollout_policy_beats_random_play():
    players = [tw.bot("random"), tw.bot(rollout_policy), tw.bot("random")]
    results = [tw.Match(GAME, seed, players=players).result for seed in range(20)]
    assert sum(result.winners == (1,) for result in results) >= 16


def test_strong_remembers_who_took_a_card_long_ago():
    deal = "clown-mother tamer-son | clown-son juggler-son | clown-father acrobat-son"
    steps = "ask 2 tamer-father", "musician-son", "ask 0 clown-mother", "ask 0 clown-father"
    match = played("family_circus", deal, *steps, "magician-son", cards=2)
    seat = match.seat(2)
    seat.events += seat.events[:1] * 100
    assert {str(strong(seat)) for _ in range(20)} == {"ask 1 clown-mother"}
    assert len({rollout_policy(seat) for _ in range(20)}) > 1


def test_plays_by_clicks(lab):
    player = lab.play("family_circus", ["Ann", "Bo", "Cy"], families=2, cards=3)
    lab.python("from tabletop_widgets.games.cards.family_circus.strategy import rollout_policy")
    while not player.over:
        if (cover := player.find(".tw-cover:not([hidden]) button")).count():
            cover.click()
            player.wait()
        _, rival, name = lab.python(
            "m = table.match", "str(rollout_policy(m.seat(m.turn)))"
        ).split()
        player.click(*name.split("-"))
        if player.find("[data-picked]").count():  # with one rival left, two presses are enough
            player.click(f"seat{rival}")
        assert player.text("notice") == ""
