"""Seeded games of all 51 keep their moves, their English logs and their results.

`python -m tests.games.test_playthroughs ID` prints a game's playthroughs, to compare with another
checkout's, and then the line for the fixture. Add lines for a new game; never change the others.
A line called `ID traditional` has the same playthroughs with that preset as the usual rules.
"""

import hashlib
import json
import sys
from pathlib import Path

import pytest

import tabletop_widgets as tw

RECORDED = Path(__file__).parents[1] / "fixtures" / "playthroughs.json"
TRADITIONAL = [f"{id} traditional" for id in tw.GAMES if "traditional" in tw.GAMES[id].presets]


def playthroughs(key):
    """Casual bots at the usual table; random ones at the largest, and under each preset."""
    id, _, base = key.partition(" ")
    presets = dict(tw.GAMES[id].presets)
    usual = tw.game(id, **presets.pop(base, {}))
    setups = {
        "casual": (usual, "casual", 150),
        "largest": (usual.with_options(max(usual.player_counts or [usual.players])), "random", 600),
    }
    setups |= {
        name: (usual.with_options(**rules), "random", 1500)
        for name, rules in ({"usual": {}} | presets).items()
    }
    for seed, (name, (game, level, limit)) in enumerate(setups.items()):
        match = tw.Match(game, seed, players=[tw.bot(level)] * game.players, step_limit=limit)
        parts = {"moves": match.steps, "log": match.log() + match.log(0)}
        yield name, parts | {"result": [repr(match.result)]}


def digests(id):
    def digest(lines):
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]

    return {name: {k: digest(v) for k, v in parts.items()} for name, parts in playthroughs(id)}


@pytest.mark.parametrize("id", [*tw.GAMES, *TRADITIONAL])
def test_it_plays_as_it_was_recorded(id):
    recorded, played = json.loads(RECORDED.read_text())[id], digests(id)
    assert {name: played[name] for name in recorded} == recorded


if __name__ == "__main__":
    for name, parts in playthroughs(sys.argv[1]):
        print(f"== {name}", *(line for lines in parts.values() for line in lines), sep="\n")
    print(f'"{sys.argv[1]}": {json.dumps(digests(sys.argv[1]))}')
