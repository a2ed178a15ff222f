"""The `experiment`, `pool` and `game` blocks, which need no Python."""

import math
import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from tabletop_widgets.engine import Dice, Game, SetupError, registry
from tabletop_widgets.engine.errors import quoted, suggestion
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.scripts import ScriptError, blaming
from tabletop_widgets.teaching.experiments.bins import checked_bins
from tabletop_widgets.teaching.experiments.devices import ASKED
from tabletop_widgets.teaching.experiments.mystery import mystery_trial
from tabletop_widgets.teaching.experiments.sources import trial_of
from tabletop_widgets.teaching.tables import TableBlock, checked_disable, checked_speed, new_match
from tabletop_widgets.teaching.tasks import ExperimentBlock, PoolBlock

from .bags import read_bag, with_decimals
from .forms import TRUTHS, Form, count, truth

SOURCES = ("dice", "coins", "outcomes", "game", "mystery")
SHOWN = ("bins", "device", "long_run")
# What an experiment can write down about its dice.
TALLIES: dict[str, Callable[[tuple[int, ...]], float]] = {
    "sum": sum,
    "mean": statistics.mean,
    "highest": max,
    "lowest": min,
    "difference": lambda dice: max(dice) - min(dice),
    "product": math.prod,
    "sixes": lambda dice: dice.count(6),
    "different": lambda dice: len(set(dice)),
    "all alike": lambda dice: len(set(dice)) == 1,
}


@dataclass(frozen=True)
class Throw:
    dice: int
    sides: int
    tally: str


@dataclass(frozen=True)
class Toss:
    coins: int


@dataclass(frozen=True)
class Mystery:
    """A throw of a die that may be loaded."""


Source = Throw | Toss | Mystery | Game | dict[float | str, int]


@dataclass(frozen=True)
class PlainExperiment:
    number: int  # among the lesson's plain experiments, from 1
    title: str
    source: Source
    mean: bool | None = None
    measure: str | None = None
    bins: int | list[float] | None = None
    device: str | None = None
    long_run: bool | str | None = None

    @property
    def variable(self) -> str:
        """What a notebook, and the lesson's own Python, call it."""
        return f"experiment_{self.number}"

    @cached_property
    def block(self) -> ExperimentBlock:
        drawn: Any
        tallied: Callable[[Any], Any] | None
        match self.source:
            case Mystery():
                trial = mystery_trial(self.title, 0)
                trial.follow(self.long_run, False)
                return ExperimentBlock(trial, is_mystery=True)
            case Throw(dice, sides, tally):
                drawn, tallied = Dice(dice, range(1, sides + 1)), TALLIES[tally]
            case Toss(coins):
                drawn, tallied = Dice(coins, ("H", "T")), lambda tossed: tossed.count("H")
            case _:
                drawn, tallied = self.source, None
        measure = self.measure or "score"
        trial = trial_of(
            self.title, drawn, tallied, (), "random", measure, None, self.bins, self.device
        )
        trial.follow(self.long_run, bool(self.mean))
        return ExperimentBlock(trial, bool(self.mean))


@dataclass(frozen=True)
class PlainPool:
    experiment: PlainExperiment

    @property
    def variable(self) -> str:
        """What a notebook, and the lesson's own Python, call it."""
        return f"pool_{self.experiment.number}"

    @cached_property
    def block(self) -> PoolBlock:
        return PoolBlock(self.experiment.block)


@dataclass(frozen=True)
class PlainGame:
    id: str
    settings: dict[str, Any]  # as `tw.play` takes them

    @cached_property
    def block(self) -> TableBlock:
        rules = dict(self.settings)
        speed, disable = rules.pop("speed", "normal"), rules.pop("disable", ())
        match = new_match(self.id, rules.pop("players", None), None, False, rules)
        return TableBlock(match, checked_disable(disable), checked_speed(speed))


def read_experiment(
    path: Path, fence: int, text: str, earlier: Sequence[PlainExperiment]
) -> PlainExperiment:
    form = Form(path, fence, text, (*SOURCES, "sides", "tally", "mean", "measure", *SHOWN))
    if sum(source in form for source in SOURCES) != 1 or form.get("mystery", truth) is False:
        raise form.refuse(f"An experiment needs a title, and one of {', '.join(SOURCES)}.")
    if "dice" not in form and ("sides" in form or "tally" in form):
        raise form.refuse("Only an experiment with dice has sides or a tally.")
    if any(each.title == form.title for each in earlier):
        raise form.refuse("An earlier experiment has this title. Give each its own.")
    if "mystery" in form and ("bins" in form or "device" in form):
        raise form.refuse("A mystery die has no bins, and no other device.")
    return PlainExperiment(
        len(earlier) + 1,
        form.title,
        source_in(form),
        form.get("mean", truth),
        form.get("measure", str),
        form.get("bins", _bins),
        form.get(
            "device", lambda text: ASKED.accept("device", text.casefold().removesuffix(" board"))
        ),
        form.get("long_run", lambda text: TRUTHS.get(text.casefold(), text)),
    )


def _bins(text: str) -> int | list[float] | None:
    return checked_bins(_value(text.replace("−", "-")))


def source_in(form: Form) -> Source:
    if dice := form.get("dice", count):
        return Throw(dice, form.get("sides", count) or 6, form.get("tally", _tally) or "sum")
    if coins := form.get("coins", count):
        return Toss(coins)
    if game := form.get("game", _game):
        return registry.game(game.id, min(game.player_counts or [game.players]))
    if "mystery" in form:
        return Mystery()
    numbers = with_decimals(bag := form.all("outcomes", read_bag)[0])
    is_spelt_alike = list(map(str, numbers)) == list(map(str, bag))  # 0.50 is shown as it is typed
    return numbers if is_spelt_alike or "mean" in form or "bins" in form else bag


def _tally(text: str) -> str:
    if text.casefold() not in TALLIES:
        raise SetupError(f"{quoted(text)} cannot be tallied. Use {', '.join(TALLIES)}.")
    return text.casefold()


def read_pool(path: Path, fence: int, text: str, earlier: Sequence[PlainExperiment]) -> PlainPool:
    by_title = {" ".join(each.title.split()): each for each in earlier}
    title = " ".join(text.split()) or next(reversed(by_title), "")
    if title not in by_title:
        words = "A pool comes after its experiment, and is empty or holds that one's title."
        raise ScriptError(path, fence, f"{words} {suggestion(title, by_title)}")
    return PlainPool(by_title[title])


def read_game(path: Path, fence: int, text: str) -> PlainGame:
    with blaming(path, fence + 1):
        game = _game(text.strip().partition("\n")[0].strip())
    form = Form(path, fence, text, ("players", "speed", "disable", *game_type(game).options))
    for line in form.body[1:]:
        words = "is not understood. Write each setting like speed: fast."
        raise form.refuse(f"{quoted(line.text.strip())} {words}", line.number)
    read = {name: partial(_table_setting, game, name) for name in form.settings}
    return PlainGame(game.id, {name: form.get(name, read[name]) for name in read})


def _table_setting(game: Game, name: str, text: str) -> Any:
    value = _value(text)
    if name == "speed":
        return checked_speed(value)
    if name == "disable":
        checked_disable(value)
    else:
        game.with_options(**{name: value})
    return value


def _value(text: str) -> Any:
    if "," in text:
        return tuple(_value(part.strip()) for part in text.split(","))
    if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]{1,15})?", text):
        return float(text) if "." in text else int(text)
    return TRUTHS.get(text.casefold(), text)


def _game(name: str) -> Game:
    """One of the box's games, by its id or its title."""
    ids = {game.title.casefold(): id for id, game in registry.GAMES.items()}
    return registry.game(name if name in registry.GAMES else ids.get(name.casefold(), name))
