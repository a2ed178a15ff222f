"""Hints and reviews name every move in a player's words."""

import copy
import random
import re
from itertools import islice
from time import monotonic

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.engine.conformance import _setups
from tabletop_widgets.engine.leaks import twin
from tabletop_widgets.scene.drawing import move_names
from tests.helpers import random_match
from tests.own_games import Nim
from tests.widgets.page import Page

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
STEPS = 400  # of each random game
NOTATION = {
    "card notation": r"\b([2-9TJQKA][shdc]|X[12])\b|\b[TJQK]\b",
    "a code name": r"\b[a-z]+\d*-[a-z]|_|\bNone\b",
    "board notation": r"\b\d\d[-x]\d|\dx\d",
}
FAULTS = NOTATION | {
    "punctuation that clashes with the sentence round it": r"[:;“”{}]|[.,!]$|  ",
    "a dangling word": r"\b(the|(?<!cell )a|an|to|for|of|and|with|by|from)$|\s$",
    "no imperative": r"^(?![A-Z][a-z]+\b)|^(I|The|A|All|No|Back)\b",
}
WHOLE_VERBS = {"Pass", "Fold", "Check", "Wink", "Yawn", "Wave"}  # these need no object
OPTIONS = {  # those that bring other kinds of move
    "draughts": [{"fen": "W:WK2:B7,13,32,34"}],
    "freecell": [{"deal": 1, "columns": 4}],
    "ludo": [{"horses": 4, "ring": 24}],
    "ludo_express": [{"horses": 4, "ring": 24}],
    "ship_captain_crew": [{"dice": 4}],
    "zanzibar": [{"dice": 1}],
}


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.session.table.pacing.THINKING", 600)
    monkeypatch.setattr("tabletop_widgets.coach.hints.EXPLAINING", 600)


def setups(id):
    """The fewest and most players, each preset, and each option's other values."""
    yield from _setups(tw.game(id))
    yield from (tw.game(id, **options) for options in OPTIONS.get(id, ()))


def choices(game, seed=1):
    """A match at each of its first choices, and at ever fewer later ones."""
    rng = random.Random(seed)
    turns = (match for match in islice(random_match(game, seed), STEPS) if match.turn >= 0)
    return (match for count, match in enumerate(turns) if rng.random() * count < 12)


def names_of(match):
    name = move_names(match)
    return {str(move): name(move) for move in match.moves()}


@pytest.mark.parametrize("id", tw.GAMES)
def test_every_legal_move_has_a_name_of_its_own_in_words(id):
    for game in setups(id):
        for match in choices(game):
            names = list(names_of(match).values())
            assert len(set(names)) == len(names), f"two moves share a name: {names}"
            for name in names:
                assert " " in name or name in WHOLE_VERBS, f"{name!r} is not a whole phrase"
                for fault, pattern in FAULTS.items():
                    assert not re.search(pattern, name), f"{name!r} has {fault}"


@pytest.mark.parametrize("id", [id for id, game in tw.GAMES.items() if game.hidden])
def test_a_name_does_not_depend_on_hidden_cards(id):
    game, rng = tw.game(id), random.Random(1)
    for match in islice((match for match in choices(game) if match.history), 12):
        other = copy.copy(match)
        other.history[-1] = match.history[-1]._replace(
            state=twin(game, match.state, match.turn, rng)
        )
        assert names_of(other) == names_of(match)


@pytest.mark.parametrize("id", [id for id in tw.GAMES if strategy_of(tw.game(id)).reason])
def test_a_reason_has_no_notation(id):
    game = tw.game(id)
    for match in islice((match for match in choices(game) if len(match.moves()) > 1), 12):
        seat = match.seat(match.turn, monotonic() + 0.01)
        reason = strategy_of(game).reason(seat, strategy_of(game).rollout_policy(seat)) or ""
        for fault, pattern in NOTATION.items():
            assert not re.search(pattern, reason), f"{reason!r} has {fault}"


def played(game, *steps):
    match = tw.Match(game, players=NAMES[: game.players], manual=True)
    for step in steps:
        match.play(step)
    return match


def first_name(game, move):
    """The name of this move, the first time that random play makes it legal."""
    for seed in range(40):
        for match in islice(random_match(game, seed), STEPS):
            if match.turn >= 0 and move in map(str, match.moves()):
                match.players = played(game).players
                return names_of(match)[move]
    raise AssertionError(f"{move!r} never came up")


@pytest.mark.parametrize(
    ("id", "move", "name"),
    [
        ("barbu", "queens", "Choose the Queens contract"),
        ("belote", "take clubs", "Take clubs as trumps"),
        ("black_or_red", "red", "Guess red"),
        ("blackjack", "bet 10", "Bet 10"),
        ("blackjack", "decline", "Decline the insurance"),
        ("blackjack", "hit", "Hit for another card"),
        ("draughts", "31-26", "Move the man from square 31 to 26"),
        ("family_circus", "ask 2 juggler-son", "Ask Cy for the juggler son"),
        ("family_memo", "ready", "Say that you are ready"),
        ("four_two_one", "keep", "Throw all three dice again"),
        ("four_two_one", "keep 2 4", "Keep 2 and 4, and throw the rest"),
        ("halma", "a5-a6", "Move the piece from a5 to a6"),
        ("halma", "a5-c5", "Jump from a5 to c5"),
        ("kemps", "agree ear", "Choose a tug of the ear as your signal"),
        ("kemps", "counter left", "Call Counter-Kemps on Bob"),
        ("kemps", "gesture nose", "Touch your nose"),
        ("kemps", "swap 2c 6d", "Swap the 2 of clubs for the 6 of diamonds"),
        ("kilograms", "feint", "Feint at the pile"),
        ("liar", "X1 clubs", "Lead the red joker as clubs"),
        ("liar", "liar", "Call Bob a liar"),
        ("ludo", "climb 1", "Move a horse up to step 1 of the ladder"),
        ("ludo", "enter", "Bring a horse out of the stable"),
        ("ludo", "finish", "Move a horse up to the centre"),
        ("manille", "9c", "Play the 9 of clubs"),
        ("marathon", "run 1456", "Run 1456 metres"),
        ("marathon", "stay", "Stay where you are"),
        ("memory", "7", "Turn the card in place 7"),
        ("one_against_all", "1", "Put your man on square 1"),
        ("president", "play 5c 5d", "Play the 5 of clubs and the 5 of diamonds"),
        ("president", "play X2", "Play the black joker"),
        ("rams", "swap 7c", "Swap the 7 of clubs for a new card, and play"),
        ("ship_captain_crew", "keep", "Throw both dice again"),
        ("texas_holdem", "raise 40", "Raise to 40"),
        ("texas_holdem", "raise 200", "Go all in"),
        ("wolf_and_sheep", "a10", "Bring the wolf out of the forest to a10"),
        ("wolf_and_sheep", "j1-i2", "Move the sheep from j1 to i2"),
        ("xi_yatzy", "keep king red red", "Keep 1 king pig and 2 red birds, and throw the rest"),
        ("zanzibar", "keep 1", "Keep the 1, and throw the rest"),
    ],
)
def test_a_move_reads_as_its_player_would_say_it(id, move, name):
    assert first_name(tw.game(id), move) == name


def test_a_score_sheet_names_its_rows_and_the_dice_to_keep():
    names = names_of(played(tw.game("yams", players=1), "3 3 5 1 2"))
    assert names["keep"] == "Throw all five dice again"
    assert names["keep 3 3 5"] == "Keep 3, 3 and 5, and throw the rest"
    assert (names["threes"], names["sixes"]) == ("Score 6 in Threes", "Strike out Sixes")


def test_a_card_is_named_with_where_it_goes():
    game = tw.game("kilograms", players=3)
    match = next(match for match in choices(game) if game.is_passing(match.state))
    card, right = match.moves()[0], (3, 1, 2)[match.turn]
    assert names_of(match)[str(card)] == f"Pass {card.spoken} to Player {right}"


def test_a_move_that_takes_the_turned_card_says_what_it_gets():
    belote = next(choices(tw.game("belote")))
    assert names_of(belote)["take"] == f"Take {belote.state.turned.suit} as trumps"
    rams = next(choices(tw.game("rams")))
    card, turned = rams.state.hands[rams.turn][0], rams.state.turned
    assert names_of(rams)[f"exchange {card}"] == f"Exchange {card.spoken} for {turned.spoken}"


def test_a_king_and_a_long_capture_are_named_in_draughts():
    king = played(tw.game("draughts", fen="W:WK46:B1"))
    assert names_of(king)["46-5"] == "Move the king from square 46 to 5"
    capture = played(tw.game("draughts", fen="W:W28:B23,14"))
    assert [*names_of(capture).values()] == ["Jump from square 28 to 19 to 10, and take 2 pieces"]


def names_in(game, **fields):
    match = played(game)
    match.play("6 6" if game.id == "ludo_express" else "6")
    match.history[-1] = match.history[-1]._replace(state=match.state._replace(**fields))
    return names_of(match)


def test_a_horse_is_named_by_its_place_in_its_team():
    game = tw.game("ludo_express", players=2, horses=3)
    horses = (2, 5, 12), (0, 3, 9)
    names = names_in(game, horses=horses, dice=(3, 4))
    assert names["move 12 by 7"] == "Move your front horse 7 squares"
    assert names["move 5 by 4"] == "Move your second horse 4 squares"
    assert names["move 2 by 7"] == "Move your back horse 7 squares"
    names = names_in(game, horses=horses, sending=True)
    assert names["send 2 9"] == "Send Bob’s front horse to its stable"


def test_freecell_names_cards_and_not_their_places():
    match = played(tw.game("freecell", deal=1), "1a")
    state = match.state._replace(
        columns=(cards("Kd 9c 8h 7s"), cards("Th"), *[()] * 6),
        cells=(*cards("3s"), None, None, None),
        homes=(0, 0, 2, 0),
    )
    match.history[-1] = match.history[-1]._replace(state=state)
    names = names_of(match)
    assert len(set(names.values())) == len(names)
    assert names["ah"] == "Move the 3 of spades home"
    assert names["1b"] == "Move the 7 of spades to free cell b"
    assert names["12"] == "Move the 9 of clubs and 2 more cards onto the 10 of hearts"
    assert names["13v2"] == "Move the 8 of hearts and 1 more card to empty column 3"


def test_ones_own_games_need_no_code():
    class Tiny(tw.ScoreSheet):
        players, dice, throws = 1, 2, 2
        rows = (tw.Row("Total", sum), tw.Row("Highest", max))

    class Shed(Nim):
        def moves(self, state):
            return [*cards("3s"), Move("discard", *cards("Td"))]

    class Wide(Nim):
        def moves(self, state):
            return list(range(1, 30))

    names = names_of(played(Tiny(), "2 5"))
    assert (names["total"], names["keep"]) == ("Score 7 in Total", "Throw both dice again")
    assert [*names_of(played(Shed())).values()] == [
        "Play the 3 of spades",
        "Discard the 10 of diamonds",
    ]
    assert names_of(played(Wide()))["20"] == "Play 20"


def hint(match):
    page = Page(tw.play(match))
    page.send("uncover")
    return page.send("hint")["notice"]


class Sixes(tw.ScoreSheet):
    players, throws = 1, 2
    rows = (tw.Row("Sixes", lambda dice: 6 * dice.count(6)),)


def test_a_hint_begins_with_the_name():
    assert hint(played(Sixes(), "1 2 3 4 5")) == (
        "Throw all five dice again: "
        "the next best, “Keep the 1, and throw the rest”, loses 1 point on average."
    )
    assert hint(played(tw.game("draughts", fen="W:W28,45:B23"))) == (
        "Jump from square 28 to 19, and take 1 piece: it is your only move."
    )
    match = next(choices(tw.game("family_circus", players=3)))
    assert re.match(r"Ask Player [23] for the [a-z]+ [a-z]+: ", hint(match))


def test_a_review_names_both_moves():
    match = played(Sixes(), "1 2 3 6 6", "sixes")
    assert (
        "Ann chose “Score 12 in Sixes”; “Keep 6 and 6, and throw the rest” gives 3 more points"
        in repr(tw.review(match))
    )
