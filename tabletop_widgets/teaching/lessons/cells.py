"""The code of a notebook's cell for each plain block."""

from typing import Any

from tabletop_widgets.engine import Game

from .blocks import Plain
from .plain import SHOWN, Mystery, PlainExperiment, PlainGame, PlainPool, Throw, Toss
from .plain_questions import PlainQuestion
from .plain_samplers import PlainSampler

_TALLIES = {
    "sum": "sum",
    "mean": "__import__('statistics').mean",
    "highest": "max",
    "lowest": "min",
    "difference": "lambda dice: max(dice) - min(dice)",
    "product": "__import__('math').prod",
    "sixes": "lambda dice: dice.count(6)",
    "different": "lambda dice: len(set(dice))",
    "all alike": "lambda dice: len(set(dice)) == 1",
}


def code_for(block: Plain) -> str:
    match block:
        case PlainQuestion():
            return _call(
                "question",
                repr(block.prompt),
                answer=block.answer,
                choices=block.choices or None,
                mistakes=block.mistakes or None,
                why=block.why,
                id=block.block.id,
                written=block.written,
                plain=block.plain,
            )
        case PlainExperiment():
            return f"{block.variable} = {_experiment(block)}\n{block.variable}"
        case PlainPool():
            return f"{block.variable} = tw.pool({block.experiment.variable})\n{block.variable}"
        case PlainSampler():
            sampler = _call("sampler", _population(block), **block.options)
            return f"{block.variable} = {sampler}\n{block.variable}"
        case PlainGame():
            return _call("play", repr(block.id), **block.settings)


def _population(block: PlainSampler) -> str:
    match block.source:
        case list():
            return repr(block.source)
        case PlainExperiment() if not block.is_resampled:
            return f"{_experiment(block.source)}.exact"
    return block.source.variable


def _experiment(block: PlainExperiment) -> str:
    match block.source:
        case Mystery():
            return _call("mystery_die", repr(block.title), long_run=block.long_run)
        case Throw(dice, sides, tally):
            source = f"tw.Dice({dice}, range(1, {sides + 1})), {_TALLIES[tally]}"
        case Toss(coins):
            source = f"tw.Dice({coins}, ('H', 'T')), lambda coins: coins.count('H')"
        case Game() as game:
            source = _call("game", repr(game.id), players=game.players)
        case bag:
            source = repr(bag)
    options = {name: getattr(block, name) for name in ("mean", "measure", *SHOWN)}
    return _call("experiment", repr(block.title), source, **options)


def _call(function: str, *arguments: str, **options: Any) -> str:
    keywords = (f"{name}={value!r}" for name, value in options.items() if value is not None)
    return f"tw.{function}({', '.join([*arguments, *keywords])})"
