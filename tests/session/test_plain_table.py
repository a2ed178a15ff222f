"""The table of a game with no drawing code."""

from random import Random
from typing import NamedTuple

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import card
from tabletop_widgets.engine.leaks import twin
from tabletop_widgets.scene import drawing
from tabletop_widgets.scene.art.own_cards import playing_card
from tabletop_widgets.scene.drawing import scene_of
from tests import own_games
from tests.student_games import (
    Durak,
    Farkle,
    GoFish,
    LiarsDice,
    Noughts,
    Shed,
    SnakesAndLadders,
    ThirtyOne,
    War,
)

SECRETIVE = [Durak(), War(), GoFish(2), GoFish(6), Shed(), LiarsDice(), own_games.Leduc()]
OPEN = [Farkle(1), Farkle(8), SnakesAndLadders(6), Noughts(), own_games.Pig(), own_games.Ruin()]


def after(game, *steps):
    match = tw.Match(game, manual=True)
    for step in steps:
        match.play(step)
    return scene_of(match, seat := max(match.actor or 0, 0), seat)


def labels(scene):
    return [str(item["label"]) for item in scene.items if "label" in item]


def presses(scene):
    """What a screen reader calls the pieces of each offer, with its move."""
    names = {item["key"]: str(item.get("label")) for item in scene.items}
    return sorted((offer["move"], *map(names.get, offer["keys"])) for offer in scene.offers)


def positions(game, steps):
    match, rng = tw.Match(game, 1, paced=True), Random(1)
    while not match.result and len(match.history) < steps:
        yield match
        match.advance() if match.is_automatic else match.play(rng.choice(match.moves()))
    yield match


def test_durak_has_hands_a_stock_and_cards_to_press():
    scene = after(Durak(), "6c 7c 8c 9c Tc Jc | 6d Qc 6h 7h 8h 9s | As", "Jc")
    assert presses(scene) == [("9s", "the 9 of spades"), ("Qc", "the queen of clubs"), ("take",)]
    assert {"a pile of 23 face-down cards", "the ace of spades"} <= set(labels(scene))
    assert "Player 1: attacker" in labels(scene) and str(scene.notes[0]) == "5 cards"
    assert not any(word in scene.art() for word in ("?", "False", "taking"))
    assert "taking" in labels(
        after(Durak(), "6c 7c 8c 9c Tc Jc | 6d Qc 6h 7h 8h 9s | As", "Jc", "take")
    )


def test_the_log_names_a_rivals_card_only_if_all_can_see_it():
    match = tw.Match(Durak(), manual=True)
    for step in "6c 7c 8c 9c Tc Jc | 6d Qc 6h 7h 8h 9s | As", "Jc", "take":
        match.play(step)
    heard = [str(match.events(n, None)[0].text("AB")) for n in (1, 2)]
    assert heard == ["A plays the jack of clubs.", "B moves."]


DEAL = "2c 3c 4c | 5d 6d 7d | As"


def onlookers_log(game, *steps):
    match = tw.Match(game, manual=True)
    for step in steps:
        match.play(step)
    return [str(e.text("AB")) for n in range(len(steps)) for e in match.events(n, None)]


def test_the_log_tells_what_an_onlooker_saw_of_the_cards():
    assert onlookers_log(ThirtyOne(), DEAL, "take", "discard 2c", "draw", "Kh", "discard 5d") == [
        "A picks up the ace of spades.",
        "A plays the 2 of clubs.",
        "B moves.",
        "B draws 1 card.",
        "B plays the 5 of diamonds.",
    ]


def test_the_log_does_not_name_a_card_that_is_laid_face_down():
    class FaceDown(ThirtyOne):
        hidden = {**ThirtyOne.hidden, "discard": tw.Secret(ordered=True)}

    assert onlookers_log(FaceDown(), DEAL, "take", "discard 2c") == ["A moves."] * 2


def test_the_discards_are_a_heap_and_whoever_knocked_has_a_tag():
    scene = after(ThirtyOne(), DEAL, "draw", "Kh", "discard 2c", "knock")
    assert "Player 2: knocker" in labels(scene) and "knocker: 1" not in labels(scene)
    places = {str(item.get("label")): (item["x"], item["y"]) for item in scene.items}
    assert places["the 2 of clubs"] == places["the ace of spades"]


def test_a_throw_that_ends_the_turn_is_shown_beside_the_dice_that_are_set_aside():
    class Table(NamedTuple):
        scores: tuple = (0, 0)
        aside: tuple = ()
        roll: tuple = ()

    class Ones(own_games.Pig):
        def start(self):
            return Table()

        def turn(self, s):
            return tw.OVER if len(s.aside) > 3 else 0 if s.roll else tw.CHANCE

        def chance(self, s):
            return tw.Dice(2)

        def resolve(self, s, dice):
            return s._replace(roll=dice) if 1 in dice else Table()

        def moves(self, s):
            return ["keep 1"]

        def apply(self, s, move):
            return Table(aside=(*s.aside, 1))

    def faces(scene):
        return [label[-1] for label in labels(scene) if "showing" in label]

    assert faces(after(Ones(), "1 2", "keep 1")) == ["1"]
    assert faces(scene := after(Ones(), "1 2", "keep 1", "3 4")) == ["3", "4"]
    assert str(scene.notes[0]) == "score 0"


def test_a_rank_is_asked_for_by_pressing_any_card_of_it():
    scene = after(GoFish(2), "10♥ 10♠ A♣ 2♦ K♦ | 3♥ 4♥ 5♥ 6♥ 7♥")
    assert presses(scene) == [
        ("ask 2 for 10", "the 10 of hearts"),
        ("ask 2 for 10", "the 10 of spades"),
        ("ask 2 for 2", "the 2 of diamonds"),
        ("ask 2 for A", "the ace of clubs"),
        ("ask 2 for K", "the king of diamonds"),
    ]


def test_a_move_that_is_a_place_in_the_hand_is_made_by_that_card():
    match = tw.Match(Shed(), 2)
    hand = match.state.ruki[0]
    hearts = [(str(n), str(playing_card(c).spoken)) for n, c in enumerate(hand) if c[1] == "hearts"]
    assert presses(scene_of(match, 0)) == sorted(hearts) != []


def test_dice_are_picked_and_any_of_like_faces_will_do():
    scene = after(Farkle(), "1 1 5 2 3 4")
    one, five = "a die showing 1", "a die showing 5"
    assert presses(scene) == [
        *[("keep 1", one)] * 2,
        ("keep 1 1", one, one),
        ("keep 1 1 5", one, one, five),
        *[("keep 1 5", one, five)] * 2,
        ("keep 5", five),
    ]
    assert all(offer["set"] for offer in scene.offers)
    assert list(map(str, scene.table["head"])) == ["", "Banked", "Farkles"]


def test_a_throw_that_the_rules_explain_is_still_on_the_table():
    scene = after(Farkle(), "2 2 3 3 4 6")
    assert [event.template for event in scene.past[0]] == ["{who} farkles."]
    assert scene.latest("dice") == {"who": 0, "dice": (2, 2, 3, 3, 4, 6)}
    assert "a die showing 6" in labels(scene)


def test_a_secret_throw_that_the_rules_explain_stays_secret():
    scene = after(LiarsDice(), "6 6 6", "1 2 3")
    assert scene.latest("dice") is None
    assert [label[-1] for label in labels(scene) if "showing" in label] == [*"666???"]


def test_a_race_has_a_track_on_which_a_ladder_is_climbed():
    def heights(*throws):
        return [i["y"] for i in after(SnakesAndLadders(), *throws).items if "token" in i["key"]]

    (start, _), (climbed, walked) = heights(), heights("4", "3")
    assert start - walked == pytest.approx(walked - climbed, abs=0.2) != 0  # to 3, and to 14
    backdrop = after(SnakesAndLadders()).backdrop
    assert ">100<" in backdrop and ">101<" not in backdrop and backdrop.count("<ellipse") == 6


def test_an_empty_square_is_pressed():
    assert presses(after(Noughts(), *"0123567")) == [("4", "state 4"), ("8", "state 8")]


@pytest.mark.parametrize("value", ["Qh", "Q♥", "♥Q", "Queen of Hearts", (12, "hearts"), ("H", "Д")])
def test_a_playing_card_is_known_in_any_usual_spelling(value):
    assert playing_card(value) is card("Qh")


@pytest.mark.parametrize("game", SECRETIVE, ids=repr)
def test_a_table_is_the_same_whatever_is_hidden_from_it(game, monkeypatch):
    for match in positions(game, 25):
        for seat in (0, 1, None):
            real, other = scene_of(match, seat), twin(game, match.state, seat, Random(0))
            with monkeypatch.context() as patch:
                patch.setattr(tw.Match, "state", other, raising=False)
                assert match.state is other
                imagined = scene_of(match, seat, moves=real.moves)
            assert (real.items, real.offers, real.table) == (
                imagined.items,
                imagined.offers,
                imagined.table,
            )


def assert_whole(game, steps):
    for match in positions(game, steps):
        scene = scene_of(match, seat := max(match.actor or 0, 0), seat)
        keys = [item["key"] for item in scene.items]
        assert len(set(keys)) == len(keys)
        assert all(set(offer["keys"]) <= set(keys) for offer in scene.offers)
        assert all(0 < item["x"] < 640 and 0 < item["y"] < scene.height for item in scene.items)


@pytest.mark.parametrize("game", SECRETIVE + OPEN, ids=repr)
def test_every_piece_is_on_the_table_under_a_key_of_its_own(game):
    assert_whole(game, 80)


@pytest.mark.slow
@pytest.mark.parametrize("id", tw.GAMES)
def test_it_can_draw_the_state_of_any_game_in_the_box(id, monkeypatch):
    monkeypatch.setattr(drawing, "hooks", lambda game, name: [])
    assert_whole(tw.game(id), 12)


def test_rules_that_print_or_fail_later_are_drawn_quietly(capsys):
    class Noisy(own_games.Pig):
        def resolve(self, state, dice):
            print(state)
            raise KeyError(dice)

    assert presses(after(Noisy())) == [("hold",), ("roll",)]
    assert not capsys.readouterr().out
