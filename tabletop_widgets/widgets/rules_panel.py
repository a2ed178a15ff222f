"""The rules panel: a game's page, and the house rules in force.

A page in the box follows its game's options, or any other attribute:

    {target}, {stakes.0}            a value, or one item of it
    {chips:chip}, {dice:die/dice}   a number and its noun
    {deadly}, {geese:and}           a list, joined with "or" or with "and"
    {if swap} A sentence.           a line that is shown only then; a line may have several tests
    {if not ace = one}, {if dice > 2}, {if dice < 2}

Alternatives are whole sentences, each on its own line, so that a page can be translated.
"""

import inspect
import re
from html import escape

from ..engine import Game, counted
from ..engine.errors import listed
from ..games.catalogue import home, rules_page

_TEST = re.compile(r"\{if (not )?(\w+)(?: ([=<>]) (\w+))?\} ")
_FIELD = re.compile(r"\{(\w+)(?:\.(\d))?(?::([^{}]+))?\}")


def rules_html(game: Game) -> str:
    from markdown_it import MarkdownIt  # only when a panel opens

    own = "" if home(game) is type(game) else inspect.cleandoc(type(game).__doc__ or "")
    page = f"{own}\n\n{_filled(rules_page(game), game)}".strip()
    page = page or "This game's author has written no rules yet."
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return markdown.disable(["image", "link", "autolink"]).render(page) + _house_rules(game)


def _filled(page: str, game: Game) -> str:
    lines = [
        _TEST.sub("", line)
        for line in page.splitlines()
        if all(_holds(game, *test) for test in _TEST.findall(line))
    ]
    return _FIELD.sub(lambda field: _words(game, *field.groups()), "\n".join(lines))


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
        if noun == "and":
            return listed(value, limit=len(value))
        value = listed(value, "or", limit=len(value))
    elif isinstance(value, float):
        value = int(value) if value.is_integer() else value
    return counted(value, noun) if noun else str(value)


def _house_rules(game: Game) -> str:
    rows = []
    for name, value in game.options.items():
        option = game._option(name)
        changed = "" if value == option.default else f" (usually {escape(shown(option.default))})"
        rows.append(
            f"<tr><td>{escape(option.help)}</td><td><b>{escape(shown(value))}</b>{changed}</td></tr>"
        )
    return f"<h2>House rules at this table</h2><table>{''.join(rows)}</table>" if rows else ""


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "none"
    return "not set" if value is None or value == "" else str(value)
