"""Several clients at one session, with no browser and no Jupyter."""

import json
import random
import subprocess
import sys

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.leaks import twin
from tabletop_widgets.i18n import PSEUDO
from tabletop_widgets.session.blocks import Question, Workspace
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.teaching.questions.posing import problem_of


class Room:
    """Ann and Bo each have a page, and so has an onlooker."""

    def __init__(self, game, players=("Ann", "Bo"), seed=4):
        self.session, self.frames, self.heard = TableSession(), {}, {}
        self.session.table.seat(tw.Match(game, seed, players=players, paced=True))
        self.ann, self.bo = (Client("player", frozenset([seat])) for seat in (0, 1))
        self.onlooker = Client("onlooker")
        for client in self.ann, self.bo, self.onlooker:
            self.take(self.session.join(client))

    def take(self, deliveries):
        for client, kind, content in deliveries:
            self.heard[client] = self.heard.get(client, "") + json.dumps(content)
            self.frames |= {client: content} if kind == "frame" else {}
        return deliveries

    def send(self, client, type, **fields):
        message = {"type": type, "revision": self.frames[client]["revision"]} | fields
        sent = self.take(self.session.handle(client, message))
        replies = [(to, content) for to, kind, content in sent if kind == "reply"]
        assert {to for to, _ in replies} <= {client}
        return replies[0][1] if replies else {}


def test_each_sees_only_their_own_hand_with_no_cover():
    room = Room("crazy_eights")
    hands = [{str(card) for card in hand} for hand in room.session.table.match.state.hands]
    room.send(room.ann, "hint")
    seen = {
        client: {card for card in hands[0] | hands[1] if f'"{card}"' in heard}
        for client, heard in room.heard.items()
    }
    assert seen == {room.ann: hands[0], room.bo: hands[1], room.onlooker: set()}
    assert [frame["cover"] for frame in room.frames.values()] == [None] * 3
    assert [bool(frame["offers"]) for frame in room.frames.values()] == [True, False, False]


@pytest.mark.parametrize(
    "id", [id for id, game in tw.GAMES.items() if game.hidden and game.players > 1]
)
def test_no_frame_changes_with_what_its_client_may_not_see(id):
    game, rng = tw.game(id), random.Random(1)
    room = Room(game, [f"P{seat}" for seat in range(game.players)])
    match = room.session.table.match
    for _ in range(12):
        if match.turn == tw.OVER:
            break
        match.push(rng.choice(match.moves()))
        step = match.history[-1]
        for client, seat in (room.ann, 0), (room.bo, 1), (room.onlooker, None):
            real = room.session.frame(client)
            match.history[-1] = step._replace(state=twin(game, step.state, seat, rng))
            assert room.session.frame(client) == real
            match.history[-1] = step


def test_a_move_reaches_everyone_and_only_its_own_player_can_make_it():
    room = Room("crazy_eights")
    move, steps = room.frames[room.ann]["offers"][0]["move"], room.frames[room.ann]["step"]
    assert room.send(room.bo, "move", move=move, seat=0)["notice"] == "It is not your turn."
    assert room.send(room.bo, "hint")["failed"]
    room.send(room.ann, "move", move=move)
    assert [frame["step"] for frame in room.frames.values()] == [steps + 1] * 3


@pytest.mark.parametrize("kind", ["save", "undo", "load", "rematch", "resume", "draw"])
def test_only_the_host_has_the_match_as_a_whole(kind):
    room = Room("crazy_eights")
    for client in room.ann, room.onlooker:
        assert room.send(client, kind)["notice"] == "That cannot be done from this page."


def test_an_onlooker_and_a_stranger_make_no_step():
    room = Room("war")
    assert room.frames[room.onlooker]["offers"] == []
    steps, message = (
        room.session.table.match.steps,
        {"type": "move", "move": "throw", "revision": 1},
    )
    for client in room.onlooker, Client("host", None):
        assert room.session.handle(client, message)[0].content["failed"]
    assert room.session.table.match.steps == steps


def test_two_pages_that_pace_a_bot_make_one_step():
    room = Room("goose", ["Ann", "Bo", tw.bot(), tw.bot()])
    for client in room.ann, room.bo:
        room.send(client, "move", move="throw")
    asked = [
        (c, {"type": "step", "revision": room.frames[c]["revision"]}) for c in (room.ann, room.bo)
    ]
    for client, message in asked:
        room.session.handle(client, message)
    assert len(room.session.table.match.steps) == 3


def test_one_clients_review_leaves_the_others_where_they_are():
    room = Room("goose")
    room.send(room.ann, "move", move="throw")
    room.send(room.bo, "resign")
    room.send(room.onlooker, "look", step=0)
    assert [frame["status"] for frame in room.frames.values()] == [
        *["Bo resigns. Ann wins!"] * 2,
        "Step 0 of 1",
    ]


def test_each_reads_in_their_own_language():
    room = Room("goose")
    room.bo.language = PSEUDO
    room.send(room.ann, "move", move="throw")
    english, pseudo = (room.frames[client]["log"][0][1][0] for client in (room.ann, room.bo))
    assert english.startswith("Ann throws") and pseudo.startswith("Ann ťĥŕóóŵš")


def test_two_students_in_one_process_keep_their_own_work():
    workspaces, student = (Workspace(), Workspace()), Client("student")
    blocks = [Question(workspace, problem_of("Well?", 1, (), None, "")) for workspace in workspaces]
    for block in blocks:
        block.join(student)
        block.handle(student, {"type": "reply", "text": "1"})
    blocks[0].handle(student, {"type": "clear"})
    assert [block.frame(student)["verdict"] for block in blocks] == ["", "right"]


def test_a_session_loads_no_jupyter_and_stores_nothing_unless_it_is_told_where(home):
    code = """
import os, sys, tabletop_widgets as tw, tabletop_widgets.session.blocks
from tabletop_widgets.session.lobby.session import Client, LobbySession
(lobby := LobbySession()).join(host := Client("host", None))
lobby.table.seat(tw.Match("goose", paced=True))
lobby.handle(host, {"type": "move", "move": "throw", "revision": 2})
assert len(lobby.table.match.steps) == 1 and not os.listdir(os.environ["TABLETOP_WIDGETS_HOME"])
assert not {"anywidget", "ipywidgets", "traitlets", "IPython"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
