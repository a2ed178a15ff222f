"""The unfinished games that a table or the lobby offers."""

from collections.abc import Iterable
from typing import Any

from ..engine import Game, counted, registry, saves
from ..engine.errors import SaveError, listed
from .autosave import Unfinished
from .rules_panel import shown


class Earlier:
    def __init__(self, games: Iterable[Unfinished] = (), own: Game | None = None) -> None:
        """`own` is the game on the table, whose rules can replay a save that is not in the box."""
        self._games = {game.path.stem: game for game in games}
        self._rows = {id: _row(game, own) for id, game in self._games.items()}
        self._dismissed: set[str] = set()

    def __getitem__(self, id: str) -> Unfinished:
        if id not in self._games:
            raise SaveError("That game is no longer offered here.")
        return self._games[id]

    def dismiss(self, id: str) -> None:
        self[id].dismiss()
        self._dismissed.add(id)

    def restore(self, id: str) -> None:
        self[id].restore()
        self._dismissed.discard(id)

    def rows(self) -> list[dict[str, Any]]:
        return [row | {"dismissed": id in self._dismissed} for id, row in self._rows.items()]


def _row(game: Unfinished, own: Game | None) -> dict[str, Any]:
    save, row = game.save, {"id": game.path.stem, "time": game.time, "resume": ""}
    id = save.game if save else game.path.stem.rpartition("-")[0]
    known = registry.GAMES.get(id) if not save or save.in_box else None
    title = own.title if own else known.title if known else id
    if not save:
        return row | {"words": f"A game of {title} cannot be opened.", "detail": [game.fault]}
    detail = [counted(len(save.steps), "step"), *_house_rules(save, own or known)]
    if not (own or known):
        detail.append("To resume it, run the cell that plays this game.")
    elif game.open_in:
        row["resume"] = "Open a copy"
        detail.append("It is open at another table.")
    else:
        row["resume"] = "Resume"
    names = listed(player.name for player in save.players)
    return row | {"words": f"Unfinished {title}: {names}", "detail": detail}


def _house_rules(save: saves.Save, game: Game | type[Game] | None) -> list[str]:
    """Those that are not the usual ones."""
    options = game._declared if game else {}
    values = {name: saves.tupled(value) for name, value in save.options.items()}
    return [
        f"{option.help}: {shown(values[name])}"
        for name, option in options.items()
        if values.get(name, option.default) != option.default
    ]
