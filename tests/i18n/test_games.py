"""In another language, no game shows plain English: all its text is in messages."""

import ast
import random
import re
from pathlib import Path

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.i18n import PSEUDO, translated, using
from tabletop_widgets.i18n.catalogues import translations
from tabletop_widgets.scene.drawing import move_names, picture_of
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.session import TableSession
from tests.i18n.pseudo import NAMES, plain_english

PACKAGE = Path(tw.__file__).parent
IDENTIFIERS = {"give up", "sit out", "turn up"}  # moves and phases, which saves hold
FOR_CODE = "diagrams.py", "heat_map.py", "track.py"  # HTML, and errors for a programmer
LANGUAGES = [*translations(), PSEUDO]
every_game = pytest.mark.parametrize("id", tw.GAMES)


def shown(game, seed, language):
    """What the seat to move is shown and told, at ever fewer steps of a random game."""
    rng, session = random.Random(seed), TableSession()
    session.table.seat(match := tw.Match(game, seed, players=NAMES[: game.players], paced=True))
    session.join(client := Client("host", None, language))
    own, told = strategy_of(game), 0
    while len(match.history) < 3000:
        if rng.random() * len(match.history) ** 1.3 < 25 or match.turn == tw.OVER:
            session.table.screen(client).uncover()
            yield session.frame(client)
            if match.turn >= 0:
                with using(language):
                    yield list(map(translated, map(move_names(match), match.moves()[:40])))
                    yield list(map(translated, refusals_and_reasons(match, own, rng)))
        for step in match.history[told:]:
            yield [translated(event.text(NAMES), language) for event in step.events]
        if (told := len(match.history)) and match.turn == tw.OVER:
            return
        match.push(rng.choice(match.moves()))


def refusals_and_reasons(match, own, rng):
    earlier = [step.text.casefold() for step in match.history[-40:] if step.turn >= 0]
    for text in {*rng.sample(earlier, min(4, len(earlier))), "2c", "99"} - {
        *map(str, match.moves())
    }:
        yield match.game.why_not(match.view(match.turn), text) or ""
    if own.reason and not own.is_slow and not own.outlook:
        seat = match.seat(match.turn)
        yield own.reason(seat, own.rollout_policy(seat)) or ""


@every_game
def test_its_table_log_and_hints(id):
    usual = tw.game(id)
    games = [usual, *(usual.with_options(**rules) for rules in usual.presets.values())]
    games.append(usual.with_options(max(usual.player_counts or [usual.players])))
    found = set()
    for seed, game in enumerate([*games, usual][: max(3, len(games))]):
        with using(language := LANGUAGES[seed % 3]):
            found |= plain_english(picture_of(usual))
        for each in shown(game, seed, language):
            found |= plain_english(each)
            if language is not PSEUDO:  # nor is any text on the board cut short
                found.update(re.findall(r">([^<>]*…)<", str(each)))
    assert sorted(found) == []


@every_game
def test_its_rules_panel_and_its_refusals_in_the_lobby(id):
    (lobby := LobbySession()).join(client := Client("host", None, PSEUDO))
    game, found = tw.game(id), set()
    seats = [{"name": "", "bot": ""}] * game.players
    for name, option in game_type(game).options.items():
        ends = [option.allowed[0], option.allowed[-1]] if type(option.allowed) is range else []
        for value in [option.default] if type(option.allowed) is tuple else ["-1", "9, 99", *ends]:
            form = {"game": id, "seats": seats, "options": {name: value}}
            *_, (_, _, reply) = lobby.handle(client, {"type": "rules", "revision": 1} | form)
            found |= plain_english(reply)
    assert sorted(found) == []


def prose_outside_messages(path):
    """Sentences in the code that are neither a docstring nor a template, with their lines."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    marked = set()
    for node in ast.walk(tree):
        name = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
        if name in ("tr", "tr_as", "say", "option", "Row", "counted"):
            given = [
                *node.args,
                *(k.value for k in node.keywords if k.arg in ("otherwise", "fades", "help")),
            ]
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ("title", "summary"):
            given = [node.value] * (node.col_offset == 4)
        else:
            given = [node.value] if isinstance(node, ast.Expr) else []
        while given:
            marked.add(each := given.pop())
            given += [each.body, each.orelse] if isinstance(each, ast.IfExp) else []
    for node in ast.walk(tree):
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if (
            is_text
            and node not in marked
            and node.value not in IDENTIFIERS
            and re.search(r"\b[A-Za-z][a-z]{2,},? [a-z]{2,}\b", node.value)
        ):
            yield f"{path.relative_to(PACKAGE)}:{node.lineno}: {node.value}"


FOLDERS = [*PACKAGE.glob("games/*/[!_]*/"), PACKAGE / "scene"]


@pytest.mark.parametrize("folder", sorted(FOLDERS), ids=lambda folder: folder.name)
def test_no_sentence_is_left_outside_a_message(folder):
    """Random play does not reach every line. A sentence that is glued from parts shows up too."""
    files = [path for path in sorted(folder.rglob("*.py")) if path.name not in FOR_CODE]
    assert [line for path in files for line in prose_outside_messages(path)] == []
