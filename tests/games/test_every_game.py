"""What must hold for every game in the box."""

import copy
import json
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.leaks import twin
from tabletop_widgets.engine.seats import seated
from tabletop_widgets.games.catalogue import rules_page
from tabletop_widgets.scene import WIDTH
from tabletop_widgets.scene.drawing import picture_of, scene_of
from tabletop_widgets.scene.svg import Art, document
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.frame import frame_of
from tabletop_widgets.session.table.screen import Screen
from tests.helpers import random_match
from tools.fixtures.make_save import position_of

SAVES = Path(__file__).parents[1] / "fixtures" / "saves"
NAMES = ["<b>&amp;", "Олександра-Марія Довгопрізвищенко", "'\"><script>"]

every_game = pytest.mark.parametrize("id", tw.GAMES)


def extremes(id):
    counts = tw.GAMES[id].player_counts or [tw.GAMES[id].players]
    return [tw.game(id, players=n) for n in sorted({min(counts), max(counts)})]


def moments(game, seed=1):
    """A match at each of its first steps, at ever fewer later ones, and at its end."""
    rng = random.Random(seed)
    for step, match in enumerate(random_match(game, seed)):
        if rng.random() * step**1.4 < 60 or match.turn == tw.OVER:
            yield match


@every_game
def test_passes_the_check(id):
    assert tw.check(id, games=1).steps > 0


@every_game
def test_is_ready_for_the_lobby(id):
    game = tw.game(id)
    assert game.id == id
    assert type(tw.game(game.title.upper())) is type(game)
    assert game.booklet_title
    assert 20 < len(game.summary) < 90
    assert rules_page(game).startswith(f"# {game.title}\n")
    assert len(ElementTree.fromstring(document(Art(picture_of(game)), 160, 120))) > 0
    assert game.minutes <= 15 or "short" in game.presets, "a long game offers a short preset"
    for name, rules in game.presets.items():
        is_the_default = name == "printed" and "traditional" in game.presets
        assert is_the_default or game.with_options(**rules).options != game.options


@every_game
def test_scenes_offer_exactly_the_legal_moves(id):
    for game in extremes(id):
        for match in moments(game):
            match.players = seated((NAMES * 14)[: game.players])
            actor = None if match.turn == tw.OVER else match.actor
            for seat in {None, actor if actor in range(game.players) else 0, game.players - 1}:
                check_scene(scene_of(match, seat, seat or 0))


def check_scene(scene):
    keys = [item["key"] for item in scene.items]
    assert len(set(keys)) == len(keys), "two items share a key"
    pressable = {item["key"] for item in scene.items if "size" in item and item.get("label")}
    rows = scene.table["rows"] if scene.table else ()
    pressable |= {cell["key"] for row in rows for cell in row if isinstance(cell, dict)}
    assert {key for offer in scene.offers for key in offer["keys"]} <= pressable
    numbers = {
        f"{picker['verb']} {n}".strip()
        for picker in scene.pickers
        for n in range(picker["low"], picker["high"] + 1, picker["step"])
    }
    assert {offer["move"] for offer in scene.offers} | numbers == set(map(str, scene.moves))
    assert sum(not offer["keys"] for offer in scene.offers) <= 8, "a wall of buttons"
    assert all(0 <= i["x"] <= WIDTH and 0 <= i["y"] <= scene.height for i in scene.items)
    tags = {node.tag.rpartition("}")[2] for node in ElementTree.fromstring(scene.svg()).iter()}
    assert not tags & {"b", "script"}


@pytest.mark.parametrize("id", [id for id, game in tw.GAMES.items() if game.hidden])
def test_states_that_a_seat_cannot_tell_apart_send_it_the_same_bytes(id):
    rng, differed = random.Random(1), 0
    for game in extremes(id):
        for match in moments(game):
            if not match.history or match.turn == tw.OVER:
                continue
            seat = (
                match.turn
                if match.turn >= 0 and rng.random() < 0.6
                else rng.randrange(game.players)
            )
            other = copy.copy(match)
            other.history[-1] = match.history[-1]._replace(state=twin(game, match.state, seat, rng))
            differed += other.state != match.state
            assert sent(other, seat) == sent(match, seat)
    assert differed


def sent(match, seat):
    return json.dumps(frame_of(Screen(match, Client("player", frozenset([seat])))))


@pytest.mark.parametrize("id", [id for id, game in tw.GAMES.items() if game.hidden])
def test_a_seat_can_imagine_the_rest_from_its_view(id):
    game, rng = tw.game(id), random.Random(1)
    for match in moments(game):
        if (seat := match.turn) >= 0:
            guess = game.imagine(match.view(seat), rng)
            assert game.view(guess, seat) == match.view(seat)
            assert list(game.moves(guess)) == match.moves()
            assert game.apply(guess, rng.choice(match.moves())) is not None


@every_game
def test_it_can_be_simulated(id):
    runs = tw.simulate(id, 2, seed=1)
    assert (len(runs.frame), runs.unfinished) == (2, 0)


@every_game
def test_a_save_of_format_1_still_opens(id):
    """To add one: python -m tools.fixtures.make_save ID. Never remake one that was released."""
    path = SAVES / f"{id}.v1.json"
    match = tw.Match.load(path)
    assert match.steps == json.loads(path.read_text(encoding="utf-8"))["steps"] != []
    # As the release that wrote the save had it. A state may since have gained fields.
    released = json.loads((SAVES / "positions.json").read_text(encoding="utf-8"))[id]
    state = {name: repr(getattr(match.state, name)) for name in released["state"]}
    assert position_of(match) | {"state": state} == released
