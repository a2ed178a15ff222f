import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_32, card, cards
from tabletop_widgets.games.cards.belote.rules import Terms, worth
from tabletop_widgets.games.families.tricks.rules import hand_of
from tests.helpers import after, legal, played, random_states
from tests.trick_helpers import casual_share, click_through, position, refusal, won

GAME = tw.game("belote")
DEAL = "7h 8h 9h Th Jh | 7s 8s 9s Ts Js | 7d 8d 9d Td Jd | 7c 8c 9c Tc Jc"


def options_after(hands, *steps, **options):
    game = tw.game("belote", **options)
    return " ".join(legal(game, after(game, position(game, hands, "hearts"), *steps)))


def scored(takers, defenders, *, last=0, belote=None, held=0, scores=(0, 0), **options):
    """The state after a deal in hearts that seat 0 took. `last` wins the empty last trick."""
    game = tw.game("belote", **options)
    taken = [won(0, takers), won(1, defenders)] if defenders else [won(0, takers), won(2, "7c")]
    if belote is not None:
        taken = [trick._replace(seats=(belote,) * len(trick.cards)) for trick in taken]
    taken += [won(last, "7d")] * 6
    terms = Terms(taker=0, held=held)
    return game.end_deal(
        position(game, "|||", "hearts", taken=tuple(taken), terms=terms, scores=scores * 2)
    )


ALL = "Jh 9h Ah Th Kh Qh As Ts Ks Qs Js Ad Td Kd Qd Jd Ac Tc Kc Qc Jc"  # 152 points


def split(takers):
    return takers, " ".join(c for c in ALL.split() if c not in takers.split())


P120 = split("Jh 9h Ah Th Kh Qh As Ts Ks Qs Js Ad Td Kd Qd")  # 62 + 30 + 28
P72 = split("Jh 9h Ah Th Kh Qh Ts")  # 62 + 10
P71 = split("Jh 9h Ah Th Kh Qh Ks Qs Js")  # 62 + 9
P61 = split("Jh 9h Th Kh Qh Ts")  # 51 + 10


def test_the_first_round_takes_the_turned_suit():
    match = played("belote", DEAL, "Ah")
    assert (match.turn, match.moves()) == (0, ["take", "pass"])
    assert "First take hearts" in refusal(GAME, match.state, "take spades")


def test_the_taker_gets_the_turned_card_and_two_more():
    match = played("belote", DEAL, "Ah", "pass", "take", "Qh Kh Qs | Ks As | Qd Kd Ad | Qc Kc Ac")
    assert [len(hand_of(match.state, seat)) for seat in range(4)] == [8] * 4
    assert card("Ah") in hand_of(match.state, 1)
    assert (match.state.trumps, match.turn) == ("hearts", 0)


def test_the_second_round_names_another_suit():
    match = played("belote", DEAL, "Ah", *["pass"] * 4)
    assert legal(GAME, match.state) == ["pass", "take clubs", "take diamonds", "take spades"]
    match.play("take spades")
    assert (match.state.trumps, match.state.shown[0]) == ("spades", cards("Ah"))


def test_if_all_pass_twice_the_next_dealer_deals():
    match = played("belote", DEAL, "Ah", *["pass"] * 8, DEAL, "As")
    assert (match.state.dealer, match.turn, match.moves()) == (0, 1, ["take", "pass"])


@pytest.mark.parametrize(
    ("suit", "order", "points"),
    [
        ("h", "J9ATKQ87", [20, 14, 11, 10, 4, 3, 0, 0]),
        ("s", "ATKQJ987", [11, 10, 4, 3, 2, 0, 0, 0]),
    ],
)
def test_ranks_and_points(suit, order, points):
    ranked = cards([rank + suit for rank in order])
    assert all(GAME.best((low, high), "hearts") == 1 for high, low in zip(ranked, ranked[1:]))
    assert [worth(c, "hearts") for c in ranked] == points
    assert sum(worth(c, "hearts") for c in PACK_32) + 10 == 162


def test_follow_suit_without_having_to_beat():
    assert options_after("Ks | 7s As Jh 7c ||", "Ks") == "7s As"


def test_trump_when_you_cannot_follow():
    state = after(GAME, position(GAME, "Ks | 7h Jh 7c ||", "hearts"), "Ks")
    assert legal(GAME, state) == ["7h", "Jh"]
    assert refusal(GAME, state, "7c").startswith("You have no spades, so you must play a trump")
    assert options_after("Ks | 7d 7c ||", "Ks") == "7c 7d"


def test_a_trump_must_beat_the_best_trump_if_it_can():
    assert options_after("Ah | Th 9h 7c ||", "Ah") == "9h"
    assert options_after("Ks | Ah | Th 9h 7c |", "Ks", "Ah") == "9h"
    assert options_after("Ks | Ah | Th 7h 7c |", "Ks", "Ah") == "7h Th"


def test_partner_exempt():
    hands = "As | 7s | 7h 7c |"
    assert options_after(hands, "As", "7s") == "7h"
    assert options_after(hands, "As", "7s", partner_exempt=True) == "7c 7h"
    assert options_after("7s | As | 7h 7c |", "7s", "As", partner_exempt=True) == "7h"
    assert options_after("7s | 7h 7c ||", "7s", partner_exempt=True) == "7h"
    ruffed = "As | Ah | 7s | 7h 9h 7c", "As", "Ah", "7s"
    assert options_after(*ruffed, partner_exempt=True) == "7c 9h"


@pytest.mark.parametrize(
    ("deal", "more", "expected"),
    [
        (P120, {}, (130, 32)),  # the booklet's example
        (P120, {"last": 1}, (120, 42)),
        (P120, {"last_trick": 30}, (150, 32)),
        (P120, {"contract": 131}, (0, 162)),
        (P72, {}, (82, 80)),
        (P72, {"last": 1}, (0, 162)),
        (P72, {"last": 1, "belote": 0}, (92, 90)),  # the belote saves the contract
        (P72, {"belote": 1}, (0, 182)),  # or beats it
        (P61, {"last": 1, "belote": 2}, (20, 162)),  # and is never lost
        ((ALL, ""), {}, (252, 0)),
        ((ALL, ""), {"belote": 1}, (252, 20)),
        ((ALL, ""), {"all_tricks": 300}, (300, 0)),
        (P120, {"held": 81}, (211, 32)),
        (P61, {"held": 81}, (0, 243)),
    ],
)
def test_scoring(deal, more, expected):
    state = scored(*deal, **more)
    assert (state.scores, state.terms.held) == (expected * 2, 0)


def test_a_tie_holds_the_takers_points():
    state = scored(*P71)
    assert (state.scores[:2], state.terms.held) == ((0, 81), 81)
    assert after(GAME, state, DEAL, "Ah", *["pass"] * 8, DEAL, "Ah", "take").terms.held == 81
    assert scored(*P71, held=81).terms.held == 162
    state = scored(*P61, belote=0)
    assert (state.scores[:2], state.terms.held) == ((20, 91), 71)


def test_a_belote_is_in_one_hand():
    game = tw.game("belote", belote=30)
    state = position(game, "Kh Qh 7d | 7h 7s 8d | 8h 8s 9d | 7c 8c Td", "hearts")
    assert game.belote_points(after(game, state, "Kh", "7h", "8h", "7c", "Qh")) == (30, 0)
    state = position(game, "Kh 7d | 7h 8d | Qh 9d | 7c Td", "hearts")
    assert game.belote_points(after(game, state, "Kh", "7h", "Qh")) == (0, 0)


def test_the_higher_total_wins_at_the_target():
    assert GAME.turn(scored(*P120, scores=(370, 0))) == tw.CHANCE
    assert GAME.turn(scored(*P120, scores=(371, 0))) == tw.OVER
    assert GAME.result(scored(*P120, scores=(371, 480))).winners == (1, 3)
    assert GAME.turn(scored(*P120, target=130)) == tw.OVER


@pytest.mark.parametrize("taker", range(4))
@pytest.mark.parametrize("winner", range(4))
def test_a_contract_and_its_tricks_belong_to_a_whole_team(taker, winner):
    taken = won(winner, P120[0]), won((winner + 1) % 4, P120[1]), *[won(winner, "7d")] * 6
    end = GAME.end_deal(position(GAME, "|||", "hearts", taken=taken, terms=Terms(taker=taker)))
    expected = (130, 32) if winner in (taker, (taker + 2) % 4) else (162, 0)
    assert (end.scores[winner], end.scores[winner - 1]) == expected


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_a_deal_gives_out_all_its_points(seed):
    *_, end = random_states(tw.game("belote", target=1), seed)
    assert sum(end.scores[:2]) + end.terms.held in (162, 182, 252, 272)


def test_sensible_play_beats_random():
    assert casual_share(GAME, 12) >= 0.9


def test_plays_by_clicks(lab):
    click_through(lab, "belote", 4, target=190)
