"""The rules panel: a game's page, and the house rules in force."""

import inspect
from html import escape

from ..engine import Game
from ..games.catalogue import home, rules_page


def rules_html(game: Game) -> str:
    from markdown_it import MarkdownIt  # only when a panel opens

    own = "" if home(game) is type(game) else inspect.cleandoc(type(game).__doc__ or "")
    page = f"{own}\n\n{rules_page(game)}".strip() or "This game's author has written no rules yet."
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return markdown.disable(["image", "link", "autolink"]).render(page) + _house_rules(game)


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
