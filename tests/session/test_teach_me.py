"""Teach me explains each rule once, shows open cards to nobody else, and loses no game."""

import html
import json
import re
import sys
from collections import Counter
from pathlib import Path

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import dumps
from tabletop_widgets.games.catalogue import rules_page
from tabletop_widgets.i18n import PSEUDO
from tabletop_widgets.i18n.catalogues import languages
from tabletop_widgets.scene.drawing import scene_of
from tabletop_widgets.scene.scene import WIDTH
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import Autosaves
from tabletop_widgets.session.table.rules_panel import MARK, rules_html
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.session.table.tutor import Tutor
from tests.i18n.pseudo import plain_english
from tests.own_games import Durak
from tests.session.learner import Learner
from tests.session.party import Party


def text_of(markup):
    return " ".join(html.unescape(re.sub("<.*?>", " ", markup)).split())


def sentences(markup):
    """Those of its paragraphs and lists, and the rows of its tables."""
    blocks = re.findall(r"(?s)<(p|li|tr)>(.*?)</\1>", re.sub(r"(?s)<thead>.*?</thead>", "", markup))
    return Counter(s for _, block in blocks for s in re.split(r"(?<=[.!?:]) ", text_of(block)))


def rivals_cards(learner):
    """Those that the frame shows."""
    keys = {item["key"] for item in learner.frame["items"]}
    return {str(card) for hand in learner.table.match.state.hands[1:] for card in hand} & keys


@pytest.mark.parametrize("id", tw.GAMES)
def test_every_game_gives_its_goal_and_then_each_rule_once(id):
    learner = Learner().choose(id)
    game, notes = learner.table.match.game, [*learner.notes(40)]
    assert (notes[0]["title"], notes[0]["words"]) == ("The goal", game.summary)
    assert len(notes) > 1, "Nothing was explained in play."
    learner.send("resign")
    notes += learner.notes(0)
    assert all(text_of(note["rules"]) for note in notes)
    told = sum((sentences(note["rules"]) for note in notes), Counter())
    assert told <= sentences(rules_html(game))
    assert learner.frame["over"] and not learner.frame["can"]["rematch"]


@pytest.mark.parametrize("id", tw.GAMES)
def test_every_topic_is_a_name_in_the_rules(id):
    game = tw.game(id)
    folders = (*game_type(game).packages, "tabletop_widgets.parts")
    modules = [module for name, module in [*sys.modules.items()] if name.startswith(folders)]
    source = "".join(Path(module.__file__).read_text(encoding="utf-8") for module in modules)
    topics = set(" ".join(MARK.findall(rules_page(game))).split())
    topics -= {"goal", "request", "move", "throw", "barred"}
    assert {t for t in topics if not re.search(rf'"{t}\b|\b{t}=|\b{t}[(,\]]', source)} == set()


@pytest.mark.parametrize(
    ("id", "occasion", "rule"),
    [
        ("belote", "as trumps, or pass", "you may take its suit as trumps"),
        ("belote", "The takers", "Count the cards in your team's tricks"),
        ("belote", "Play a card", "If you have none, play a trump"),
        ("barbu", "Choose what everyone must avoid", "2 for each trick"),
        ("imperial", "takes the trick", "The winner earns 1 chip"),
        ("rummy", "Draw from the stock", "Draw a card from the stock"),
        ("yellow_dwarf", "from the box of", "you win all the chips in its box"),
        ("four_two_one", "The highest hand is", "Three dice make a hand"),
        ("halma", "Step, or jump", "to the empty square just behind"),
        ("goose", "A red goose chases", "It chases you back"),
        ("draughts", "Move a piece", "If you can capture, you must"),
        ("texas_holdem", "The flop is", "Straight flush"),
    ],
)
def test_a_note_has_the_rule_that_applies(id, occasion, rule):
    notes = (note for _ in range(10) for note in Learner().choose(id).notes(100))
    assert rule in text_of(next(note for note in notes if occasion in note["words"])["rules"])


def test_the_end_gives_what_did_not_come_up_unless_a_variant_has_changed_it():
    def rest(id):
        learner = Learner().choose(id)
        learner.send("resign")
        return text_of("".join(note["rules"] for note in learner.notes(0)))

    assert "No overtaking" in rest("ludo") and "No overtaking" not in rest("ludo_express")
    assert "it is war" in rest("war") and "it is war" not in rest("corsican_war")
    assert "you lose" not in rest("one_against_all") and "booklet" not in rest("belote")


def test_bots_wait_for_the_reader():
    learner = Learner().choose("wolf_and_sheep")
    assert learner.table.match.is_automatic and not learner.frame["automatic"]
    learner.send("step", run=True)
    assert learner.table.match.steps == []
    learner.send("proceed")
    learner.send("step", run=True)
    assert len(learner.table.match.steps) == 1 and "wolf" in learner.note["words"]


def test_it_says_why_a_card_is_barred_and_advises_as_a_hint_would():
    learner = Learner().choose("barbu")
    match = learner.table.match
    while learner.note or not learner.frame["teaching"]["barred"]:
        learner.act()
    assert f"You must follow {match.state.trick[0].suit}." in learner.frame["teaching"]["barred"][0]
    assert learner.send("advise")["hint"]["move"] in map(str, match.moves())


def test_neither_bots_nor_hints_see_the_open_cards(monkeypatch):
    learner, seen, seat_of = Learner().choose("belote"), [], tw.Match.seat
    monkeypatch.setattr(tw.Match, "seat", lambda *a: seen.append(seat_of(*a)) or seen[-1])
    assert len(rivals_cards(learner)) == 15
    learner.send("advise")
    [*learner.notes(8)]
    assert {seat.number for seat in seen} == {0, 1, 2, 3}
    for seat in seen:
        others = [hand for number, hand in enumerate(seat.view.hands) if number != seat.number]
        assert {str(card) for hand in others for card in hand} == {"?"}


@pytest.mark.parametrize("id", ["belote", "barbu", "rummy", "yellow_dwarf"])
def test_a_rivals_ranks_are_ten_pixels_high_on_a_phone(id):
    match = Learner().choose(id).table.match
    scene = scene_of(match, 0, 0, (), is_open=True)
    cards = {str(card) for card in match.state.hands[1] if card.suit}
    sizes = [
        item.get("scale", 1) * float(re.search(r'font-size="(\d+)"', item["art"])[1]) * 350 / WIDTH
        for item in scene.items
        if item["key"] in cards
    ]
    assert len(sizes) == len(cards) and min(sizes) >= 10


@pytest.mark.parametrize("id", [id for id, game in tw.GAMES.items() if "hands" in game.hidden])
def test_every_hand_is_on_show(id):
    learner = Learner().choose(id)
    while not any(learner.table.match.state.hands):
        learner.act()
    hands = learner.table.match.state.hands[1:]
    if id == "pouilleux":  # a card is still picked blind
        hands = hands[:-1]
    assert rivals_cards(learner) == {str(card) for hand in hands for card in hand}


def test_a_game_in_progress_waits_and_comes_back_closed(tmp_path):
    autosaves = Autosaves(Store(tmp_path))
    learner = Learner(LobbySession(autosaves)).choose("barbu", "start")
    learner.send("move", move="queens")
    real = learner.table.match
    steps, saved = real.steps, dumps(real).encode()
    learner.send("teach")
    taught = learner.table.match
    assert taught.seed != real.seed and learner.frame["teaching"]["back"]
    [*learner.notes(5)]
    seats = [{"name": "Ann"}, {"name": "Bo"}]
    for type, fields in ("save", {}), ("rematch", {}), ("teach", {}), ("start", {"seats": seats}):
        assert learner.send(type, game="war", **fields)["failed"]
    message = {"type": "load", "name": "a.json", "revision": learner.frame["revision"]}
    assert learner.session.handle(learner.client, message, [saved])[0].content["failed"]
    assert learner.table.match is taught
    assert [list(found.save.steps) for found in autosaves.unfinished()] == [steps]
    learner.send("resign")
    learner.send("return")
    assert learner.table.match is real and real.steps == steps
    assert not rivals_cards(learner) and not learner.frame["teaching"]
    assert len([*autosaves.unfinished()]) == 1 and not learner.frame["evening"]
    learner.send("rematch")
    assert not rivals_cards(learner)
    assert not [path for path in tmp_path.rglob("*") if "records" in path.name]


def test_the_real_game_has_the_seats_and_the_length_that_were_chosen():
    learner = Learner().choose("belote")
    assert [p.strategy for p in learner.table.match.players] == [None, *["casual"] * 3]
    assert learner.table.match.game.target == 201 and not learner.frame["teaching"]["back"]
    learner.send("return")
    assert [p.strategy for p in learner.table.match.players] == [None, *["strong"] * 3]
    assert learner.table.match.game.target == 501 and not rivals_cards(learner)


def test_only_the_host_of_a_table_with_hints_is_taught():
    session = TableSession()
    session.table.seat(tw.Match("barbu", players=["Ann", "Bo", "Cy", "Di"], paced=True))
    learner, guest = Learner(session), Client("player", frozenset([1]))
    message = {"type": "teach", "revision": session.join(guest)[0].content["revision"]}
    assert session.handle(guest, message)[0].content["failed"]
    learner.send("teach")
    hands, sent = session.table.match.state.hands, json.dumps(session.frame(guest))
    assert not [card for hand in hands for card in hand if f'"{card}"' in sent]
    strict = Learner(LobbySession(disable=["hints"]))
    assert not strict.frame["teach"] and strict.send("teach", game="war", seats=[{}, {}])["failed"]


def test_a_room_has_no_teach_me():
    party = Party("barbu", "Bo")
    for type in "teach", "proceed", "advise", "return":
        assert party.host.send(type)["failed"]
    assert not party.room.table.is_taught and not party.host.frame["teaching"]


@pytest.mark.parametrize("id", ["belote", "goose", "rummy"])
def test_each_language_has_the_same_notes(id, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 5)
    english, pseudo, *others = (
        [*Learner(language=each).choose(id).notes(30)]
        for each in (languages()["en"], PSEUDO, languages()["uk"], languages()["ru"])
    )
    for notes in pseudo, *others:
        assert [n["rules"].count("<p") for n in notes] == [n["rules"].count("<p") for n in english]
    words = " ".join(text_of(" ".join(note.values())) for note in pseudo)
    assert not plain_english(words.replace("Ann", ""))


class Nim(tw.Game):
    """Take the last stick.

    Take one or two <b>sticks</b>."""

    def start(self):
        return (5, 0)

    def turn(self, state):
        return state[1] if state[0] else tw.OVER

    def moves(self, state):
        return [n for n in (1, 2) if n <= state[0]]

    def apply(self, state, move):
        self.say("{who} takes {n}.", who=state[1], n=move, kind="taking")
        return (state[0] - move, 1 - state[1])

    def result(self, state):
        return tw.Result(winners=(1 - state[1],))


class MarkedNim(Nim):
    """Take the last stick.

    {on taking}
    They are gone for good."""


@pytest.mark.parametrize(
    ("game", "title", "rule"),
    [
        (Nim(), "Your turn", "Take one or two <b>sticks</b>."),
        (MarkedNim(), "What happened", "They are gone for good."),
    ],
)
def test_a_game_of_ones_own_is_taught_from_its_docstring(game, title, rule):
    learner = Learner(LobbySession(games=[game])).choose(game.id, players=2)
    told = [(note["title"], text_of(note["rules"])) for note in learner.notes(9)]
    assert told == [("The goal", "Take the last stick."), (title, rule)]
    assert "{on" not in rules_html(game)


class Silent(Durak):
    why_not = tw.Game.why_not


class Strict(Durak):
    def why_not(self, view, text):
        return "Beat the card."


@pytest.mark.parametrize(
    ("game", "hand", "told"),
    [
        (Silent, "6c 8c 9c Tc Jc 7d", "Not allowed: the 6 of clubs and the 7 of diamonds."),
        (Strict, "8c 9c Tc Jc Qc 7d", "Not allowed: the 7 of diamonds. Beat the card."),
        (Silent, "6c 8c 9c 8d 9d 7d", "Only the cards with a gold edge can be played."),
    ],
)
def test_a_users_own_table_says_which_cards_cannot_be_played(game, hand, told):
    match = tw.Match(game(), manual=True)
    for step in f"{hand} | 7h 7c 7s 8s 9s Ts | 6h", "7c":
        match.play(step)
    (tutor := Tutor(match, match, None)).follow()
    assert list(map(str, tutor.added_to({"can": {}})["teaching"]["barred"])) == [told]


def test_no_unfinished_game_is_offered_while_it_could_not_be_resumed(tmp_path):
    learner = Learner(LobbySession(Autosaves(Store(tmp_path)))).choose("barbu", "start")
    learner.send("move", move="queens")
    learner.send("gallery")
    assert len(learner.frame["earlier"]) == 1
    assert learner.choose("goose").frame["earlier"] == []
