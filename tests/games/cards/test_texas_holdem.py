import random
from collections import Counter
from fractions import Fraction
from functools import cached_property, lru_cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import Automation, NoLimitTexasHoldem, StandardHighHand

import tabletop_widgets as tw
from tabletop_widgets.games.cards.texas_holdem.strategy import rollout_policy
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import played, random_states
from tests.widgets.page import Page

HOLES = ("Ac Ad", "Kc Kd", "Qc Qd", "Jc Jd")
BOARD = ("2h 7s 9h", "3s", "4h")
ROYAL = ("As Ks Qs", "Js", "Ts")


def dealt(stacks, *steps, **options):
    count = len(stacks)
    return played("texas_holdem", *HOLES[:count], *steps, players=count, stacks=stacks, **options)


def choices(match):
    moves = match.game.moves(match.state)
    return match.turn, *moves.words, *moves.totals[:1], *moves.totals[-1:]


def test_the_last_seat_has_the_button_and_the_blinds_follow():
    match = dealt([200] * 4)
    assert (match.state.button, match.state.betting.bets) == (3, (1, 2, 0, 0))
    assert choices(match) == (2, "fold", "call", 4, 200)


def test_the_big_blind_may_still_raise_and_the_small_blind_opens_the_flop():
    assert choices(dealt([200] * 3, "call", "call")) == (1, "check", 4, 200)
    assert choices(dealt([200] * 3, "call", "call", "check", BOARD[0])) == (0, "check", 2, 198)


def test_heads_up_the_button_posts_the_small_blind():
    assert (dealt([200, 200]).state.betting.bets, dealt([200, 200]).turn) == ((2, 1), 1)
    assert dealt([200, 200], "call", "check", BOARD[0]).turn == 0


def test_a_raise_is_at_least_the_last_one():
    assert choices(dealt([200] * 3, "raise 10")) == (0, "fold", "call", 18, 200)
    with pytest.raises(tw.IllegalMove, match="18 to 200"):
        dealt([200] * 3, "raise 10", "raise 17")


def test_a_short_all_in_does_not_reopen_the_betting():
    assert choices(dealt([14, 200, 200], "raise 10", "raise 14")) == (1, "fold", "call", 22, 200)
    match = dealt([14, 200, 200], "raise 10", "raise 14", "call")
    assert choices(match) == (2, "fold", "call")
    with pytest.raises(tw.IllegalMove, match="less than a full raise"):
        match.play("raise 30")


def test_short_all_ins_that_add_up_to_a_raise_do():
    match = dealt([18, 200, 200, 14], "raise 10", "raise 14", "raise 18", "call")
    assert choices(match) == (2, "fold", "call", 26, 200)


def test_a_bet_that_nobody_calls_goes_back():
    match = dealt([200] * 3, "raise 50", "fold", "fold")
    assert match.state.betting.stacks == (199, 198, 203)
    assert str(match.view(0).holes[2]) == "(?, ?)"


def test_side_pots_are_shown_and_won_apart():
    match = dealt([10, 30, 100], "raise 100", "call", "call")
    labels = [item.get("label", "") for item in scene_of(match, None).items]
    assert "Pot 30, for Player 1, Player 2, Player 3" in labels
    assert "Side 40, for Player 2, Player 3" in labels
    assert match.view().holes == match.state.holes
    for cards in BOARD:
        match.play(cards)
    assert match.state.betting.stacks == (30, 40, 70)


def test_a_showdown_shows_only_the_hands_that_are_left():
    checks = [step for cards in BOARD for step in (cards, "check", "check")]
    match = dealt([200] * 3, "call", "fold", "check", *checks)
    assert str(match.view().holes) == "((?, ?), (Kc, Kd), (Qc, Qd))"
    assert "Player 2 wins 5 chips with a pair of kings." in match.log()


def test_odd_chips_go_one_each_from_the_buttons_left():
    match = dealt([9] * 4, "raise 9", "call", "call", "fold", *ROYAL)
    assert match.state.betting.stacks == (10, 7, 10, 9)


def test_the_button_passes_a_player_who_is_out_and_they_get_no_cards():
    match = dealt([50, 50, 5], "raise 5", "call", "fold", *BOARD, "2c 2d", "3c 3d")
    assert (match.state.button, match.state.betting.bets, match.turn) == (0, (1, 2, 0), 0)


@pytest.mark.parametrize(
    ("options", "hand", "blinds"),
    [
        ({}, 10, [1, 2]),
        ({}, 11, [2, 4]),
        ({}, 21, [4, 8]),
        ({"double_every": 0}, 21, [1, 2]),
        ({"blinds": [5, 10], "double_every": 1}, 2, [10, 20]),
    ],
)
def test_the_blinds_double(options, hand, blinds):
    match = dealt([200, 200], *["fold", *HOLES[:2]] * (hand - 1), **options)
    assert sorted(match.state.betting.bets) == blinds


def test_the_last_with_chips_wins_or_the_richest_after_the_last_hand():
    assert dealt([50, 50], "raise 50", "call", *BOARD).result == tw.Result((0,), (100, 0))
    assert dealt([50, 50], "fold", hands=1).result == tw.Result((0,), (51, 49))


@pytest.mark.parametrize(
    "options",
    [
        *({"stacks": bad} for bad in (0, [5, 5], "many", [5, 5, 5, 0], 2.5, True, None)),
        *({"blinds": bad} for bad in (2, (2, 1), (0, 2), (1, 2, 3))),
        {"hands": 0},
    ],
)
def test_senseless_options_are_refused(options):
    with pytest.raises(tw.TabletopError, match="[Gg]ive"):
        tw.game("texas_holdem", **options)


@pytest.mark.parametrize(
    ("text", "words"),
    [("check", "costs 2"), ("raise", "say enough"), ("bet 9", "4 to 200"), ("raise ²", "4 to 200")],
)
def test_refusals_teach_the_rule(text, words):
    with pytest.raises(tw.TabletopError, match=words):
        dealt([200] * 3, text)


def test_nobody_folds_for_nothing():
    with pytest.raises(tw.IllegalMove, match="can check"):
        dealt([200, 200], "call", "fold")


class Remembered(StandardHighHand):
    """PokerKit's own ranking. It would spend most of the test ranking the same hands again."""

    entry = cached_property(StandardHighHand.entry.fget)

    @classmethod
    def from_game(cls, hole, board=()):
        return cls.best(tuple(hole), tuple(board))

    @classmethod
    @lru_cache(maxsize=64)
    def best(cls, hole, board):
        return super().from_game(hole, board)


class Peer(NoLimitTexasHoldem):
    hand_types = (Remembered,)


def compare_one_hand(rng, seen, ante=0):
    count, blinds = rng.choice([2, 2, 3, 3, 4, 5, 6, 10]), rng.choice([(1, 2), (2, 5), (5, 10)])
    stacks = [rng.randint(1, rng.choice([12, 40, 200])) for _ in range(count)]
    game = tw.game("texas_holdem", players=count, stacks=stacks, blinds=blinds, hands=1, ante=ante)
    dealing = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
    peer = Peer.create_state(
        tuple(set(Automation) - dealing),
        *(True, ante, blinds, blinds[1], stacks, count),
        divmod=lambda pot, ways: (Fraction(pot, ways), 0),  # odd chips have a test of their own
    )
    state = game.start()
    while (turn := game.turn(state)) != tw.OVER:
        assert peer.actor_index == (None if turn == tw.CHANCE else turn)
        if turn == tw.CHANCE:
            cards = game.chance(state).sample(rng)
            text = "".join(map(str, cards))
            if state.paid or state.dealing:
                peer.deal_hole(text, state.dealing[0] if state.dealing else 0)
            else:
                peer.burn_card("??")
                peer.deal_board(text)
            state = game.resolve(state, cards)
            continue
        moves = game.moves(state)
        least = peer.min_completion_betting_or_raising_to_amount
        most = peer.max_completion_betting_or_raising_to_amount
        assert moves.totals == (range(least, most + 1) if least else range(0))
        assert moves.words == (("fold", "call") if peer.can_fold() else ("check",))
        assert state.betting.owed == peer.checking_or_calling_amount
        raises = [most, least, rng.randint(least, most)] if least else []
        move = rng.choice([*moves.words, moves.words[-1], moves.words[-1], *raises])
        if move in raises:
            peer.complete_bet_or_raise_to(move)
        else:
            peer.fold() if move == "fold" else peer.check_or_call()
        state = game.apply(state, game.parse(state, f"raise {move}" if move in raises else move))
    assert not peer.status
    awards = game.awards(state)
    for seat, (ours, exact) in enumerate(zip(state.betting.stacks, peer.stacks)):
        odd = sum(len({n for _, n in award}) > 1 for award in awards if seat in dict(award))
        assert abs(ours - exact) < odd if odd else ours == exact
    seen.update(side_pots=len(awards) > 1, splits=any(len(award) > 1 for award in awards))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:A card being dealt")
def test_agrees_with_pokerkit():
    seen = Counter()
    for seed in range(2000):
        compare_one_hand(random.Random(seed), seen)
    assert seen["side_pots"] > 600
    assert seen["splits"] > 60


@pytest.mark.filterwarnings("ignore:A card being dealt")
def test_antes_agree_with_pokerkit():
    for seed in range(300):
        compare_one_hand(random.Random(seed), Counter(), ante=1 + seed % 4)


def test_a_tournaments_stacks_can_be_played_hinted_and_reviewed():
    rules = {"stacks": 50_000_000, "blinds": (250_000, 500_000), "ante": 50_000, "hands": 1}
    page = Page(tw.play("texas_holdem", ["Ann", tw.bot("strong")], seed=1, **rules))
    page.settle()
    for message in {"type": "hint"}, {"type": "odds"}, {"type": "move", "move": "raise 12345678"}:
        assert not page.send(**message).get("failed")
        page.settle()
    assert "Everyone pays an ante of 50000." in page.table.match.log()
    assert "raise 12345678" in page.table.match.steps
    page.send("resign")
    while (review := page.send("review")["review"]).get("more"):
        pass
    assert "splits" in review


def test_one_number_sets_every_stack():
    assert tw.game("texas_holdem", players=3, stacks=50).start().betting.stacks == (50, 50, 50)


def test_everyone_starts_with_200_chips():
    assert tw.game("texas_holdem", players=2).start().betting.stacks == (200, 200)


@given(st.integers(0, 10**6), st.lists(st.integers(1, 60), min_size=2, max_size=10))
def test_no_card_or_chip_is_made_or_lost(seed, stacks):
    game = tw.game("texas_holdem", players=len(stacks), stacks=stacks)
    for state in random_states(game, seed):
        assert sorted(sum(state.holes, state.board + state.stock)) == list(game.pack)
        betting = state.betting
        assert sum(betting.stacks + (() if state.paid else betting.bets + betting.paid)) == sum(
            stacks
        )
        assert min(betting.stacks) >= 0


def test_sensible_play_beats_random_play():
    game, seats = (
        tw.game("texas_holdem", players=2, stacks=60),
        [tw.bot(rollout_policy), tw.bot("random")],
    )
    wins = [tw.Match(game, seed, players=seats).result.winners for seed in range(150)]
    assert wins.count((0,)) >= 90


def test_plays_by_clicks(lab):
    seats = "['Ann', tw.bot('random'), tw.bot('random')]"
    player = lab.run(
        f"table = tw.play('texas_holdem', {seats}, seed=1, speed='instant', hands=4)\ntable"
    )
    player.to_the_end()
