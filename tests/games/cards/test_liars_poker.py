import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.cards.liars_poker.rules import CLAIMS, worth
from tabletop_widgets.games.cards.liars_poker.strategy import rollout_policy
from tests.helpers import played, random_states

KINGS = "Kc Kd 2h 7s 9s"
LIE = (KINGS, "claim four 2", "challenge")


def hand(*steps, **options):
    return played("liars_poker", KINGS, *steps, **options)


def texts(match, verb):
    return [str(move) for move in match.moves() if move[0] == verb]


@pytest.mark.parametrize(
    ("held", "claim"),
    [
        ("2c 3c 4c 5c 6c", "high 6"),  # no straights or flushes
        ("Ac 2d 3c 4c 5c", "high A"),
        ("Tc Td Ah 7s 9s", "pair 10"),
        ("3c 3d Qh Qs As", "two-pair Q"),
        ("7c 7d 7h Ks As", "three 7"),
        ("4c 4d 4h As Ad", "full-house 4"),
        ("Jc Jd Jh Js Ad", "four J"),
    ],
)
def test_what_cards_are_worth(held, claim):
    assert str(CLAIMS[worth(cards(held))]) == f"claim {claim}"


def test_the_claims_run_from_high_card_to_four_aces():
    claims = texts(hand(), "claim")
    assert (claims[0], claims[-1], len(claims)) == ("claim high 6", "claim four A", 9 + 12 + 4 * 13)
    kinds = " ".join(dict.fromkeys(claim.split()[1] for claim in claims))
    assert kinds == "high pair two-pair three full-house four"


@pytest.mark.parametrize(
    ("options", "ways"), [({}, 30), ({"exchange": 1}, 5), ({"exchange": 0}, 0)]
)
def test_up_to_four_cards_may_be_exchanged(options, ways):
    assert len(texts(hand(**options), "exchange")) == ways


def test_one_exchange_and_the_old_cards_are_shuffled_back_after_it():
    with pytest.raises(tw.IllegalMove):
        hand("exchange 7s 2h", "7s Kh")
    match = hand("exchange 7s 2h", "Ks Kh")
    assert set(match.state.cards) == set(cards("Kc Kd Kh Ks 9s"))
    assert set(cards("7s 2h")) <= set(match.state.stock)
    with pytest.raises(tw.IllegalMove, match="only once"):
        match.play("exchange 9s")


def test_the_cards_go_right_and_are_seen_only_once_accepted():
    match = hand("claim pair 9")
    assert (match.turn, match.moves()) == (3, ["accept", "challenge"])
    assert str(match.view(3).cards) == "(?, ?, ?, ?, ?)"
    match.play("accept")
    assert match.view(3).cards == match.state.cards
    assert str(match.view(0).cards) == "(?, ?, ?, ?, ?)"
    assert texts(match, "exchange")


def test_each_claim_is_higher():
    match = hand("claim pair 9", "accept")
    assert texts(match, "claim")[0] == "claim pair 10"
    with pytest.raises(tw.IllegalMove, match="beats a pair of 9s"):
        match.play("claim pair 9")


@pytest.mark.parametrize(
    ("claim", "chips", "starter"),
    [("high A", (6, 5, 5, 4), 3), ("pair K", (6, 5, 5, 4), 3), ("pair A", (4, 5, 5, 6), 0)],
)
def test_the_loser_of_a_challenge_pays_and_starts(claim, chips, starter):
    match = hand(f"claim {claim}", "challenge")
    assert match.view().cards == match.state.cards
    match.play(KINGS)
    assert (match.state.chips, match.turn, len(texts(match, "claim"))) == (chips, starter, 73)


def test_four_aces_must_be_challenged():
    assert hand("claim four A").moves() == ["challenge"]


def test_a_player_with_no_chips_is_out_and_the_next_to_the_right_starts():
    match = played("liars_poker", *LIE, KINGS, chips=1)
    assert (match.state.chips, match.turn) == ((0, 1, 1, 2), 3)
    for step in ("claim pair 2", "accept", "claim pair 3", "accept", "claim pair 4"):
        match.play(step)
    assert match.turn == 3


def test_all_the_chips_win_or_the_most_after_the_last_hand():
    assert played("liars_poker", *LIE * 3, stake=20).result == tw.Result((1,), (0, 20, 0, 0))
    assert played("liars_poker", *LIE, rounds=1).result == tw.Result((3,), (4, 5, 5, 6))


def test_a_game_is_twenty_hands():
    *_, end = random_states(tw.game("liars_poker", chips=50), 1)
    assert end.played == 20


@given(st.integers(0, 10**6), st.integers(4, 8))
def test_no_card_or_chip_is_made_or_lost(seed, players):
    game = tw.game("liars_poker", players=players, chips=2)
    for state in random_states(game, seed):
        assert sorted(state.cards + state.aside + state.stock) == list(game.pack)
        assert sum(state.chips) == 2 * players
    assert state.played == 20 or 2 * players in state.chips


def test_sensible_play_beats_random_play():
    seats = [tw.bot(rollout_policy), *[tw.bot("random")] * 3]
    wins = [tw.Match("liars_poker", seed, players=seats).result.winners for seed in range(30)]
    assert wins.count((0,)) >= 20


def test_plays_by_clicks(lab):
    seats = "['Ann', *[tw.bot('random')] * 3]"
    player = lab.run(
        f"table = tw.play('liars_poker', {seats}, seed=1, speed='instant', rounds=3)\ntable"
    )
    first, second = lab.python("", "list(map(str, table.match.state.cards[:2]))")
    player.wait().click(first, second).press("Exchange 2 cards").click("kind1", "rank13")
    assert player.steps[1:4:2] == [f"exchange {first} {second}", "claim pair K"]
    player.to_the_end()
