"""A lesson as plain data, so that a browser needs neither its Python nor the solvers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction
from math import inf
from random import Random
from typing import Any

from tabletop_widgets.analysis.stats.distribution import deferred
from tabletop_widgets.engine import Dice, SetupError, registry, saves
from tabletop_widgets.engine.cards import Card, card
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.seats import bot
from tabletop_widgets.i18n import translated
from tabletop_widgets.session.blocks import (
    Block,
    Experiment,
    MysteryDie,
    Pool,
    Question,
    Sampler,
    Workspace,
)
from tabletop_widgets.session.blocks.experiment import STORY_LINES
from tabletop_widgets.session.protocol import Json
from tabletop_widgets.teaching.experiments.bins import Bins
from tabletop_widgets.teaching.experiments.devices import Device
from tabletop_widgets.teaching.experiments.scales import Scale
from tabletop_widgets.teaching.experiments.trials import Counts, Last, Outcome, Trial
from tabletop_widgets.teaching.questions.marking import Problem
from tabletop_widgets.teaching.samplers.design import Design
from tabletop_widgets.teaching.samplers.population import Population
from tabletop_widgets.teaching.samplers.sampler import Setup
from tabletop_widgets.teaching.tables import TableBlock

from .functions import FrozenFunction, frozen_value

MAX_LISTED = 3003  # throws or deals, as ten dice have; past that, only examples are kept


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction | Card):
        return {"card" if isinstance(value, Card) else "fraction": str(value)}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value if isinstance(value, str | int | float | None) else str(value)


def _value(plain: Any) -> Any:
    if isinstance(plain, dict):
        return card(plain["card"]) if "card" in plain else Fraction(plain["fraction"])
    return tuple(map(_value, plain)) if isinstance(plain, list) else plain


class FrozenTrial(Trial):
    """It draws from a list of all that can happen, which was made when the site was built."""

    _most_whole = inf

    def __init__(self, data: Json) -> None:
        rows = _value(data["listing"])
        self._lasts, self._chances = [Last(*r[:-1]) for r in rows], [float(r[-1]) for r in rows]
        self._by_throw = {last.pieces: last.outcome for last in self._lasts}
        exact = deferred(dict(_value(data["exact"])).copy, data["method"], data["trials"])
        super().__init__(data["title"], exact, lambda outcome: outcome, ())
        self.scale, self.device = _thawed_scale(data["scale"]), Device(*_value(data["device"]))
        self.mean, self.follows, self.former = data["mean"], data["follows"], data["former"]
        self.outcomes, self.starts, self._columns = (
            data["outcomes"],
            data["starts"],
            data["columns"],
        )
        self.exact, self.has_exact = exact, data["has_exact"]
        self.caption, self.labels = data["caption"], dict(data["labels"])
        self.dice = data["dice"] and Dice(*_value(data["dice"]), ordered=data["ordered"])

    @property
    def columns(self) -> list[str]:
        return list(self._columns) if self.starts else super().columns

    def _named(self, text: str) -> Outcome | None:
        is_open = self.is_numeric and not self.has_exact and text.isdecimal() and len(text) < 16
        return int(text) if is_open else super()._named(text)

    def outcome_of(self, happened: Any) -> Outcome:
        return self._by_throw[happened] if type(happened) is tuple else super().outcome_of(happened)

    def once(self, rng: Random) -> Last:
        return rng.choices(self._lasts, self._chances)[0]

    def many(self, count: int, rng: Random) -> Counts:
        return Counter(last.outcome for last in rng.choices(self._lasts, self._chances, k=count))


def _frozen_scale(scale: Scale) -> Any:
    bins = scale.bins and (list(map(str, scale.bins.edges)), scale.bins.step)  # JSON has no inf
    return _plain((list(scale.numbers.items()), bins, scale.is_binned))


def _thawed_scale(plain: Any) -> Scale | None:
    if not plain:
        return None
    numbers, bins, is_binned = _value(plain)
    return Scale(dict(numbers), bins and Bins(tuple(map(float, bins[0])), bins[1]), is_binned)


def _trial(trial: Trial) -> Json:
    listing, exact, dice = list(trial.listing()), trial.exact, trial.dice
    is_whole = type(trial) is Trial and len(listing) <= MAX_LISTED
    if len(listing) > MAX_LISTED:
        listing = list(trial.examples(exact))
    rows = [
        (*last._replace(story=[*map(translated, last.story[-1 - STORY_LINES :])]), chance)
        for last, chance in listing
    ]
    return {
        **{name: getattr(trial, name) for name in ("title", "caption", "outcomes", "starts")},
        **{name: getattr(trial, name) for name in ("mean", "follows", "former")},
        "scale": trial.scale and _frozen_scale(trial.scale),
        "device": _plain(trial.device),
        "method": exact.method,
        "trials": exact.trials,
        "has_exact": trial.has_exact,
        "columns": list(map(translated, trial.columns)),
        "labels": list(trial.labels.items()),
        "listing": _plain(rows),
        "exact": _plain(list(exact.items())),
        "dice": _plain((dice.count, list(dice.faces))) if dice and is_whole else None,
        "ordered": bool(dice and dice.ordered),
    }


def _table(table: TableBlock) -> Json:
    game = table.game
    if not game_type(game).in_box or any(callable(p.strategy) for p in table.players):
        raise SetupError(f"A site has only the box's own games and bots, so not {game.title}.")
    players = [
        (player.strategy, type(player.name) is str and player.name) for player in table.players
    ]
    about = {"game": game.id, "options": game.options, "players": players}
    return about | {"disable": table.disable, "speed": table.speed, "manual": table.manual}


def _setup(setup: Setup) -> Json:
    design, population = setup.design, setup.design.population
    name = getattr(design.statistic, "__name__", "<function>")
    statistic = design.name or [name, frozen_value(name, design.statistic)]
    named = zip(population.outcomes, population.names)
    outcomes = [each if isinstance(each, int | float) else name for each, name in named]
    return {
        "population": [outcomes, population.weights, population.is_exact],
        "design": [design.size, statistic, design.of],
        "setup": [setup.confidence, setup.title, setup.labels, setup.id],
    }


def frozen(template: Block | TableBlock, templates: Sequence[Any]) -> Json:
    if isinstance(template, TableBlock):
        return {"table": _table(template)}
    if isinstance(template, Sampler):
        source = templates.index(template.source) if template.source else None
        return {**_setup(template.setup), "source": source}
    if isinstance(template, Pool):
        return {"pool": templates.index(template.experiment)}
    if isinstance(template, Experiment):
        is_mystery = isinstance(template, MysteryDie)
        return {"trial": _trial(template.trial), "mean": template.with_mean, "mystery": is_mystery}
    assert isinstance(template, Question)
    problem = {each.name: getattr(template.problem, each.name) for each in fields(Problem)}
    problem["mistakes"] = list(problem["mistakes"].items())
    return {"problem": _plain(list(problem.values())), "id": template.key.partition("/")[2]}


def thawed(
    data: Json, workspace: Workspace, earlier: Sequence[Any], page: str = ""
) -> Block | TableBlock:
    if table := data.get("table"):
        players = [
            bot(level, name or "") if level else name or "" for level, name in table["players"]
        ]
        rules = {name: saves.with_tuples(value) for name, value in table["options"].items()}
        game = registry.game(table["game"], len(players), **rules)
        match = Match(game, manual=table["manual"], players=players, paced=True)
        return TableBlock(match, table["disable"], table["speed"])
    if "design" in data:
        size, statistic, of = data["design"]
        statistic = statistic if isinstance(statistic, str) else FrozenFunction(*statistic)
        design = Design(Population(*_value(data["population"])), size, statistic, of)
        source = None if data["source"] is None else earlier[data["source"]]
        return Sampler(workspace, Setup(design, *data["setup"]), source)
    if "pool" in data:
        return Pool(workspace, earlier[data["pool"]])
    if "trial" in data:
        kind = MysteryDie if data["mystery"] else Experiment
        return kind(workspace, FrozenTrial(data["trial"]), data["mean"])
    prompt, answer, choices, mistakes, *rest = _value(data["problem"])
    return Question(
        workspace, Problem(prompt, answer, choices, dict(mistakes), *rest), data["id"], page
    )
