"""How many planted blunders a review names, and how many false alarms, against the release's.

The games and the release's findings are kept beside those of `reviews`.
"""

import json
from collections import Counter
from random import Random

import tabletop_widgets as tw
from tabletop_widgets.bots.effort import finished
from tabletop_widgets.coach.judge import Choice
from tabletop_widgets.coach.judges import judge_of
from tabletop_widgets.coach.searched_judge import Searched
from tests.bots.blunders import with_a_blunder

from .reviews import KEPT, release, released, save_of
from .timing import in_new_process

# The release's slowest, and two boards. Basset has no blunders, Liar seldom gives the chance of
# one, and the release takes minutes over Kemps.
GAMES = (
    *("barbu", "belote", "blackjack", "draughts", "family_circus", "family_memo", "five_in_a_row"),
    *("halma", "imperial", "liars_poker", "ludo_express", "memory", "polignac", "president"),
    *("rams", "rummy", "texas_holdem", "yellow_dwarf"),
)
SEEDS = 1000, 2000, 3000
DEALS, STEPS = 256, 40_000  # of the referee's rollouts, for one mistake
REPLAY = """
import json, pathlib, tabletop_widgets as tw
old, kept = tw.Match.load({save!r}), json.loads((path := pathlib.Path({path!r})).read_text())
match = tw.Match(old.game, manual=True)
for step in kept["steps"]:
    match.play(step)
match.players = old.players
"""
REVIEW = """
faults = [(f.step, str(f.better)) for f in tw.review(match).costliest if f.seat == 0]
path.write_text(json.dumps(kept | {"named": faults[:3]}))
"""


def planted(id, seed):
    """A match, its blunder's step, and the steps and better moves that the release names."""
    released(id)
    path, game = KEPT / f"{id}.{seed}.blunder", tw.Match.load(save_of(id)).game
    if not path.exists() or "named" not in json.loads(path.read_text()):
        match, step = with_a_blunder(id, game, range(seed, seed + 12))
        match.save(path.with_suffix(".json"))
        path.write_text(json.dumps({"steps": match.steps, "planted": step}))
        in_new_process(REVIEW, REPLAY.format(save=save_of(id), path=str(path)), release())
    kept = json.loads(path.read_text())
    return tw.Match.load(path.with_suffix(".json")), kept["planted"], kept["named"]


def gain(match, step, better):
    """What a move gains over the one that was played, by a longer search or on other deals."""
    game, state, judge = match.game, match.state_at(step), finished(judge_of(match.game))
    better, played = (game.parse(state, text) for text in (better, match.steps[step]))
    if isinstance(judge, Searched):
        ours, theirs = (finished(judge._chances(game.apply(state, m), 2)) for m in (better, played))
        return ours[0] - theirs[0]
    doubt = judge._doubt(
        Choice(Random(step).getrandbits(32), match.after(step).seat(0), played), better
    )
    while doubt.dealt < DEALS and doubt.spent < STEPS:
        finished(doubt.deal())
    return doubt.cost


def rows():
    now, before, count = Counter(), Counter(), 0
    for id in GAMES:
        for seed in SEEDS:
            match, blunder, theirs = planted(id, seed)
            ours = [(f.step, str(f.better)) for f in tw.review(match)._postmortem.named()]
            count += blunder is not None
            for tally, named in (now, ours), (before, theirs):
                tally["found"] += blunder in dict(named)
                tally["named"] += len(named)
                tally["false"] += sum(gain(match, *fault) <= 0 for fault in named)
    measured = f"{now['found']} of {count}; the release, {before['found']}"
    yield "planted blunders that are named", measured, "no fewer", now["found"] >= before["found"]
    measured = "; the release, ".join(f"{t['false']} of {t['named']}" for t in (now, before))
    yield "false alarms among those named", measured, "no more", now["false"] <= before["false"]
