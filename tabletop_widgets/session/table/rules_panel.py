"""The rules panel: a game's page, and the house rules in force.

A page in the box follows its game's options, or any other attribute:

    {target}, {stakes.0}            a value, or one item of it
    {chips:chip}, {dice:die/dice}   a number and its noun
    {deadly}, {geese:and}           a list, joined with "or" or with "and"
    {if swap} A sentence.           a line that is shown only then; a line may have several tests
    {if not ace = one}, {if dice > 2}, {if dice < 2}
    {on take Card}                  a line that gives Teach me the topics of the lines below it

Alternatives are whole sentences, each on its own line, so that a page can be translated.
"""

import inspect
import re
from collections.abc import Collection, Iterable
from html import escape
from itertools import groupby
from typing import NamedTuple

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.options import Option
from tabletop_widgets.engine.rules import option_of
from tabletop_widgets.games.catalogue import rules_page
from tabletop_widgets.i18n import current, listed, spoken, tr, translated

TEST = re.compile(r"\{if (not )?(\w+)(?: ([=<>]) (\w+))?\} ")
MARK = re.compile(r"\{on ([\w -]+)\}")
GOAL = "goal"  # the topic of the lines under a page's title
_FIELD = re.compile(r"\{(\w+)(?:\.(\d))?(?::([^{}]+))?\}")


class Line(NamedTuple):
    text: str
    topics: Collection[str]


def rules_html(game: Game) -> str:
    page = "\n".join(line.text for line in page_of(game)).strip()
    page = page or translated(tr("This game's author has written no rules yet."))
    return _html(page) + _house_rules(game)


def excerpt_html(game: Game, chosen: Collection[int]) -> str:
    """These lines of a game's page. A table's rows come with its head."""
    lines = []
    for is_table, run in groupby(enumerate(page_of(game)), lambda pair: pair[1].text[:1] == "|"):
        texts = {index: line.text for index, line in run}
        if not is_table:
            lines += [text if index in chosen else "" for index, text in texts.items()]
        elif not texts.keys().isdisjoint(chosen):
            lines += [text for at, text in texts.items() if at in chosen or at < min(texts) + 2]
    return _html("\n".join(lines))


def page_of(game: Game) -> list[Line]:
    """A game's page in the viewer's language. Its lines and their topics are the same in all."""
    own = inspect.cleandoc(game_type(game).rules_text)
    if not (page := rules_page(game)) and not MARK.search(own):
        own = own.replace("\n\n", "\n\n{on move throw}\n", 1)
    lines = [
        TEST.sub("", line)
        for line in page.splitlines()
        if all(_holds(game, *test) for test in TEST.findall(line))
    ]
    worded = [Line(_filled(text, game), topics) for text, topics in _sections(lines, True)]
    return [*_sections([*own.splitlines(), ""], False), *worded]


def _sections(lines: Iterable[str], headings_end: bool) -> Iterable[Line]:
    topics = [GOAL]
    for text in lines:
        if mark := MARK.fullmatch(text):
            topics = mark[1].split()
        elif headings_end and text.startswith("#"):
            topics = [GOAL] if text.startswith("# ") else []
            yield Line(text, ())
        else:
            yield Line(text, topics if text else ())


def _filled(line: str, game: Game) -> str:
    return _FIELD.sub(lambda field: _words(game, *field.groups()), current().gettext(line))


def _html(page: str) -> str:
    from markdown_it import MarkdownIt  # only when a panel opens

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return str(markdown.disable(["image", "link", "autolink"]).render(page))


def _holds(game: Game, negated: str, name: str, sign: str, other: str) -> bool:
    value = getattr(game, name)
    if sign == "=":
        value = str(value) == other
    elif sign:
        value = value > int(other) if sign == ">" else value < int(other)
    return bool(value) != bool(negated)


def _words(game: Game, name: str, index: str | None, noun: str | None) -> str:
    value = getattr(game, name)[int(index)] if index else getattr(game, name)
    if isinstance(value, tuple | list):
        value = listed(value, "and" if noun == "and" else "or", len(value))
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    if not noun or noun == "and":
        return translated(spoken(value))
    form = current().noun(noun.removeprefix("~"), value)
    return form if noun[0] == "~" else f"{translated(spoken(value))} {form}"


def _house_rules(game: Game) -> str:
    rows = []
    for name, value in game.options.items():
        option = option_of(game, name)
        usual = tr("(usually {value})", value=shown(option, option.default))
        cells = option.help, shown(option, value), "" if value == option.default else usual
        label, now, changed = (escape(translated(cell)) for cell in cells)
        rows.append(f"<tr><td>{label}</td><td><b>{now}</b> {changed}</td></tr>")
    title = translated(tr("House rules at this table"))
    return f"<h2>{title}</h2><table>{''.join(rows)}</table>" if rows else ""


def shown(option: Option, value: object) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or tr("none")
    if value is None or value == "":
        return tr("not set")
    return option.labels.get(value, value) if isinstance(value, str) else str(value)
