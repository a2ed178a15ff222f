"""Plain blocks, which need no Python. Each becomes the code of a notebook's cell."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from tabletop_widgets.classroom.answers import read_number
from tabletop_widgets.engine import SetupError, registry
from tabletop_widgets.engine.errors import quoted, suggestion
from tabletop_widgets.engine.gametype import game_type

from .source import Block, LessonError, blaming

_SETTING = re.compile(r"(\w+(?: \w+)?) ?: *(.*)")
_CHOICE = re.compile(r"[-*] +(?:\[([ xX]?)\] *)?(.+)")
_ARROW = re.compile(r" *(?:->|→) *")
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
# What an experiment can write down about its dice.
TALLIES = {
    "sum": "sum",
    "highest": "max",
    "lowest": "min",
    "difference": "lambda dice: max(dice) - min(dice)",
    "product": "__import__('math').prod",
    "sixes": "lambda dice: dice.count(6)",
    "different": "lambda dice: len(set(dice))",
    "all alike": "lambda dice: len(set(dice)) == 1",
}
SOURCES = ("dice", "coins", "outcomes", "game", "mystery")


class Form:
    """A block's first lines are its heading. Then come `name: value` lines, and choices."""

    def __init__(self, path: Path, block: Block, names: Collection[str]) -> None:
        self.path, self.line, self.heading = path, block.line - 1, ""
        self.settings: list[tuple[int, str, str]] = []
        self.choices: list[tuple[int, bool, str]] = []
        for line, text in enumerate(map(str.strip, block.text.splitlines()), block.line):
            with blaming(path, line):
                self._take(line, text, names)

    def _take(self, line: int, text: str, names: Collection[str]) -> None:
        setting, choice = _SETTING.fullmatch(text), _CHOICE.fullmatch(text)
        name = setting[1].casefold().replace(" ", "_") if setting else ""
        if setting and name in names and self.heading:
            if name != "wrong" and name in self:
                raise SetupError(f"{name} is given twice.")
            self.settings.append((line, name, setting[2]))
        elif choice and "wrong" in names:
            self.choices.append((line, bool((choice[1] or "").strip()), choice[2]))
        elif text and self.heading and (self.settings or self.choices or suggestion(name, names)):
            known = suggestion(name, names) or f"This block takes {', '.join(names)}."
            raise SetupError(f"{quoted(text)} is not understood. {known}")
        else:
            self.heading = f"{self.heading} {text}".strip()

    def __contains__(self, name: str) -> bool:
        return any(name == given for _, given, _ in self.settings)

    def get(self, name: str, read: Any = str, default: Any = None) -> Any:
        for line, given, text in self.settings:
            if given == name:
                with blaming(self.path, line):
                    return read(text)
        return default

    def refuse(self, words: str) -> LessonError:
        return LessonError(self.path, self.line, words)


def _truth(text: str) -> bool:
    if text.casefold() not in _TRUTHS:
        raise SetupError(f"Write yes or no, not {quoted(text)}.")
    return _TRUTHS[text.casefold()]


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise SetupError(f"Write a whole number above 0, not {quoted(text)}.")
    return int(text)


def _number(text: str) -> str:
    read_number(text)
    return text


def _value(text: str) -> Any:
    if "," in text:
        return tuple(_value(part.strip()) for part in text.split(","))
    if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]{1,15})?", text):
        return float(text) if "." in text else int(text)
    return _TRUTHS.get(text.casefold(), text)


def _weights(text: str) -> dict[Any, int]:
    """`red x 3, black x 2`, or a list in which an outcome may be repeated."""
    weights: Counter[Any] = Counter()
    for part in filter(None, map(str.strip, text.split(","))):
        found = re.fullmatch(r"(.+?) +[x×*] *([0-9]+)", part)
        name = found[1] if found else part
        weights[int(name) if re.fullmatch("-?[0-9]{1,15}", name) else name] += (
            _count(found[2]) if found else 1
        )
    return dict(weights)


def _tally(text: str) -> str:
    if text.casefold() not in TALLIES:
        raise SetupError(f"{quoted(text)} cannot be tallied. Use {', '.join(TALLIES)}.")
    return TALLIES[text.casefold()]


def _call(function: str, *arguments: str, **options: Any) -> str:
    keywords = (f"{name}={value!r}" for name, value in options.items() if value is not None)
    return f"tw.{function}({', '.join([*arguments, *keywords])})"


class Translator:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._names: dict[str, str] = {}  # of each experiment's variable, by title
        self._pooled: set[str] = set()

    def code(self, block: Block) -> str:
        made = {"question": self._question, "experiment": self._experiment}
        return (made | {"pool": self._pool, "game": self._game})[block.kind](block)

    def _question(self, block: Block) -> str:
        form = Form(self.path, block, ("answer", "wrong", "why", "written", "id"))
        choices = [(is_right, *_ARROW.split(text, 1)) for _, is_right, text in form.choices]
        mistakes = {choice[1]: choice[-1] for choice in choices if len(choice) == 3}
        for line, name, text in form.settings:
            with blaming(self.path, line):
                if name == "wrong" and len(parts := _ARROW.split(text, 1)) < 2:
                    raise SetupError("Write a mistake like this: wrong: 1/11 -> Count the cells.")
                if name == "wrong":
                    mistakes[parts[0] if choices else _number(parts[0])] = parts[1]
        right = [choice[1] for choice in choices if choice[0]]
        if right and "answer" in form:
            raise form.refuse("Mark the right choice with [x] or give an answer, but not both.")
        return _call(
            "question",
            repr(form.heading),
            answer=right
            if right[1:]
            else right[0]
            if right
            else form.get("answer", str if choices else _number),
            choices=[choice[1] for choice in choices] or None,
            mistakes=mistakes or None,
            why=form.get("why"),
            id=form.get("id"),
            written=form.get("written", _truth),
        )

    def _experiment(self, block: Block) -> str:
        form = Form(self.path, block, (*SOURCES, "sides", "tally", "mean", "measure"))
        if sum(source in form for source in SOURCES) != 1:
            raise form.refuse(f"An experiment needs a title, and one of {', '.join(SOURCES)}.")
        if "dice" not in form and ("sides" in form or "tally" in form):
            raise form.refuse("Only an experiment with dice has sides or a tally.")
        if form.heading in self._names:
            raise form.refuse("An earlier experiment has this title. Give each its own.")
        name = self._names[form.heading] = f"experiment_{len(self._names) + 1}"
        title, options = (
            repr(form.heading),
            {"mean": form.get("mean", _truth), "measure": form.get("measure")},
        )
        if form.get("mystery", _truth):
            return f"{name} = {_call('mystery_die', title)}\n{name}"
        return f"{name} = {_call('experiment', title, *_source(form), **options)}\n{name}"

    def _pool(self, block: Block) -> str:
        title = " ".join(block.text.split()) or next(reversed(self._names), "")
        if title not in self._names:
            words = "A pool comes after its experiment, and is empty or holds that one's title."
            raise LessonError(
                self.path, block.line - 1, f"{words} {suggestion(title, self._names)}"
            )
        experiment, is_new = self._names[title], title not in self._pooled
        self._pooled.add(title)
        name = experiment.replace("experiment", "pool")
        return f"{name} = tw.pool({experiment})\n{name}" if is_new else name

    def _game(self, block: Block) -> str:
        first = next(filter(str.strip, block.text.splitlines()), "")
        with blaming(self.path, block.line):
            game = registry.game(_id_of(first.strip()))
        form = Form(self.path, block, ("players", "speed", "disable", *game_type(game).options))
        options = {name: form.get(name, _value) for _, name, _ in form.settings}
        for line, name, _ in form.settings:
            with blaming(self.path, line):
                if name not in ("speed", "disable"):
                    game.with_options(**{name: options[name]})
        return _call("play", repr(game.id), **options)


def _id_of(name: str) -> str:
    titles = {game.title.casefold(): id for id, game in registry.GAMES.items()}
    return name if name in registry.GAMES else titles.get(name.casefold(), name)


def _source(form: Form) -> list[str]:
    if "dice" in form:
        dice, sides = form.get("dice", _count), form.get("sides", _count, 6)
        return [f"tw.Dice({dice}, range(1, {sides + 1}))", form.get("tally", _tally, "sum")]
    if "coins" in form:
        return [
            f"tw.Dice({form.get('coins', _count)}, ('H', 'T'))",
            "lambda coins: coins.count('H')",
        ]
    if "game" in form:
        game = form.get("game", lambda name: registry.game(_id_of(name)))
        return [_call("game", repr(game.id), players=min(game.player_counts or [game.players]))]
    return [repr(form.get("outcomes", _weights))]
