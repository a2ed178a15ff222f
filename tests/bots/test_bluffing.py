"""Bluffs, signals and memory in the card games."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine.seats import choose
from tabletop_widgets.games.cards.liar.reading import Reading
from tabletop_widgets.games.cards.liars_poker import reading as liars_poker
from tabletop_widgets.games.cards.liars_poker.rules import LADDER
from tabletop_widgets.games.cards.texas_holdem.reading import showdown_chance
from tests.helpers import played, random_match

LEVELS = "casual", "strong"
WITH_REASONS = [
    "goose_winning", "ludo", "ludo_express", "basset", "black_or_red", "kemps", "kilograms", "liar",
    "liars_poker", "texas_holdem", "four_two_one", "marathon",
]  # fmt: skip


def seat_after(id, *steps, **options):
    match = played(id, *steps, **options)
    return match.seat(match.turn)


def shares(level, seat, tries=60):
    """How often each move is made."""
    moves = Counter(str(choose(level, replace(seat, rng=Random(n)))) for n in range(tries))
    return Counter({move: count / tries for move, count in moves.items()})


def forgetful(seat):
    return replace(seat, events=())


@pytest.mark.parametrize("level", LEVELS)
def test_in_liar_it_sometimes_lies_though_it_could_be_true(level):
    seat = seat_after("liar", "2h 3c | 4h 5s", "2h", players=2, cards=2)
    assert set(shares(level, seat)) == {"4h", "5s"}


def test_in_liar_strong_remembers_who_was_out_of_a_suit_and_casual_forgets():
    deal = "2h 3h 4h 5h 6c 7c 8c 9c Tc | 2s 3s 4s 5s 6s 7s 8s 9s Ts"
    caught = deal, "2h", "2s", "liar", "3h", "2h", "believe", "4h", "believe", "3s"
    seat = seat_after("liar", *caught, players=2, cards=9)
    assert Reading(seat).chance_of_lie() > 0.8 > Reading(forgetful(seat)).chance_of_lie()
    assert shares("strong", seat) == {"liar": 1}
    assert shares("casual", seat) == shares("casual", forgetful(seat))
    assert shares("casual", seat)["believe"] > 0.2


@pytest.mark.parametrize("level", LEVELS)
def test_in_liars_poker_a_bluff_varies_and_stays_believable(level):
    steps = "2c 3d 5h 7s 9s", "claim pair 4", "accept", "exchange 2c", "Jd"
    claims = set(shares(level, seat_after("liars_poker", *steps)))
    assert len(claims) > 1 and claims <= {f"claim pair {rank}" for rank in "5678"}


def test_in_liars_poker_strong_remembers_the_cards_that_it_passed_on():
    def seat(cards):
        round = [step for rank in "345" for step in ("accept", f"claim three {rank}")]
        return seat_after("liars_poker", cards, "claim three 2", *round)

    kings, nothing = seat("Kc Kd Kh 2s 7s"), seat("Kc Qd 9h 2s 7s")
    assert [liars_poker.chances(each)[0] for each in (kings, nothing)] == [1, 0]
    assert [choose("strong", each) for each in (kings, nothing)] == ["accept", "challenge"]
    assert shares("casual", kings) == shares("casual", nothing)


def test_in_liars_poker_a_fresh_hand_has_the_published_chances():
    fours = [p for place, p in liars_poker._drawn((), 5).items() if place >= len(LADDER) - 13]
    assert sum(fours) == pytest.approx(624 / 2_598_960)


def holdem(*steps):
    return seat_after("texas_holdem", *steps, players=2)


@pytest.mark.parametrize("level", LEVELS)
def test_in_holdem_it_sometimes_bets_nothing_at_all(level):
    river = "Ks Qd 9h", "check", "check", "7s", "check", "check", "5d"
    seat = holdem("2c 3h", "4c 4d", "call", "check", *river)
    assert 0.5 < shares(level, seat)["check"] < 1


def test_in_holdem_strong_respects_a_raise_less_from_one_who_always_raises():
    wild = ("2c 3h", "4c 4d", "raise 6", "fold", "2c 3h", "4c 4d", "call", "raise 6", "fold") * 4
    hand = "Kc 9h", "4c 4d", "raise 6"
    assert showdown_chance(holdem(*wild, *hand)) > showdown_chance(holdem(*hand)) + 0.05


@pytest.mark.parametrize("level", LEVELS)
def test_in_kilograms_it_feints_but_never_touches_falsely(level):
    seat = seat_after("kilograms", "Qh Qs Qd Kc | Ks Kh Kd Jc | Js Jh Jd Qc", players=3)
    assert set(shares(level, seat)) == {"wait", "feint"}


def test_in_kilograms_strong_holds_back_the_rank_that_it_has_been_feeding():
    lap = ["wait"] * 4
    deal = "Qh Qs Ks Kh | Jc Js 2c 2s | Qd Kd Jd 2d | Qc Kc Jh 2h"
    passes = "Ks", "Jh", "Jd", "Jc", *lap
    seat = seat_after("kilograms", deal, *lap, *passes)
    assert shares("strong", seat) == {"Jc": 1}
    assert set(shares("strong", forgetful(seat))) == {"Jc", "Kh"}


def kemps(*turns):
    """Seat 0 can collect the 2s. Each turn is a swap or a pass, and then a gesture."""
    deal = "2c 2d 3c 4c | 5c 6d 7c 8c | 9d Td Jc Qc | Kc Ad 5h 6h | 2s 2h 8s Js"
    steps = [step for swap, sign in turns for step in ("no call", swap, f"gesture {sign}")]
    return played("kemps", "agree wink", "agree ear", deal, *steps)


IDLE = ("pass", "none")
FOUR_TWOS = ("swap 3c 2s", "none"), *[IDLE] * 3, ("swap 4c 2h", "wink")


@pytest.mark.parametrize("level", LEVELS)
def test_in_kemps_it_signals_only_with_four_and_hides_that_among_decoys(level):
    match = kemps(*FOUR_TWOS[:-1])
    match.play("no call")
    match.play("swap 4c 2h")
    assert shares(level, match.seat(0)) == {"gesture wink": 1}
    match = kemps()
    match.play("no call")
    match.play("pass")
    decoys = shares(level, match.seat(0))
    assert len(decoys) > 2 and "gesture wink" not in decoys


def test_in_kemps_strong_always_sees_the_signal_and_casual_at_times_misses_it():
    seat = kemps(*FOUR_TWOS, IDLE).seat(2)
    assert shares("strong", seat) == {"kemps": 1}
    assert 0.5 < shares("casual", seat)["kemps"] < 1


def test_in_kemps_strong_counters_a_rival_whom_it_has_long_watched_and_casual_forgets():
    deal = "2c 3d 4c 5c | 6c 7d 8c 9c | 6d 7h Jc Qc | Kc Ad 8h 9h | 2s 2h 2d Js"
    shuffles = [("swap Jc Js", "none"), ("swap Js Jc", "none")] * 3
    mine = [("swap 3d 2s", "none"), ("swap 4c 2h", "none"), *[IDLE] * 4]
    turns = [turn for a, b in zip(mine, shuffles) for turn in (a, IDLE, b, IDLE)]
    turns.append(("swap 5c 2d", "wink"))
    steps = [step for swap, sign in turns for step in ("no call", swap, f"gesture {sign}")]
    seat = seat_after("kemps", "agree wink", "agree ear", deal, *steps)
    assert shares("strong", seat) == {"counter right": 1}
    assert shares("casual", seat) == {"no call": 1}


def test_in_basset_strong_remembers_cards_that_went_back_to_a_hand():
    stakes = "stake 2h 1", "done", "stake 3h 1", "stake 4h 1", "done", "5h", "5s"
    seat = seat_after("basset", "2h 2s 3s | 3h 4h 2c", *stakes, cards=3, banks=2)
    assert shares("strong", seat) == {"stake 2h 1": 1}
    assert "stake 2h 1" not in shares("strong", forgetful(seat))


def test_in_black_or_red_casual_loses_count_and_strong_does_not():
    seat = seat_after("black_or_red", "red", "As", "red", "Ks")
    assert shares("strong", seat) == {"red": 1}
    assert 0.5 < shares("casual", seat)["red"] < 1


@pytest.mark.parametrize(
    ("id", "options"),
    [("liar", {"cards": 8}), ("kemps", {"target": 2}), ("kilograms", {}), ("liars_poker", {})],
)
def test_strong_bots_finish_among_their_own_kind(id, options):
    game = tw.game(id, **options)
    assert tw.Match(game, 1, players=[tw.bot("strong")] * game.players).result.ending == "played"


@pytest.mark.parametrize("id", WITH_REASONS)
def test_a_reason_is_a_clause_with_a_full_stop(id):
    game, reasons = tw.game(id), []
    for match in random_match(game, 1, limit=120):
        if match.turn >= 0 and len(match.moves()) > 1:
            seat = match.seat(match.turn)
            reasons.append(strategy_of(game).reason(seat, choose("strong", seat)))
    assert any(reasons)
    assert all(reason.endswith(".") for reason in filter(None, reasons))
