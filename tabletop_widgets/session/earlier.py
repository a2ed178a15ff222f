"""The unfinished games that a table or the lobby offers."""

from collections.abc import Iterable
from typing import Any

from tabletop_widgets.engine import Game, registry, saves
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.i18n import counted, listed, tr

from .autosave import Unfinished


class Earlier:
    def __init__(self, games: Iterable[Unfinished] = (), rules: Iterable[Game] = ()) -> None:
        """`rules` are the games at hand, which can replay a save that is not in the box."""
        known = {saves.identity(game): game for game in rules}
        self._games = {game.path.stem: game for game in games}
        self._rows = {
            id: _row(game, known.get((game.save.game, game.save.in_box)) if game.save else None)
            for id, game in self._games.items()
        }
        self._dismissed: set[str] = set()

    def __getitem__(self, id: str) -> Unfinished:
        if id not in self._games:
            raise SaveError(tr("That game is no longer offered here."))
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
        return row | {
            "words": tr("A game of {game} cannot be opened.", game=title),
            "detail": [game.fault],
        }
    detail = [counted(len(save.steps), "step"), *_house_rules(save, own or known)]
    if not (own or known):
        detail.append(tr("To resume it, run the cell that plays this game."))
    elif game.open_in:
        row["resume"] = tr("Open a copy")
        detail.append(tr("It is open at another table."))
    else:
        row["resume"] = tr("Resume")
        detail += [tr("It is played on several devices.")] * game.has_room
    names = listed(player.name for player in save.players)
    return row | {
        "words": tr("Unfinished {game}: {names}", game=title, names=names),
        "detail": detail,
    }


def _house_rules(save: saves.Save, game: Game | type[Game] | None) -> list[str]:
    """Those that are not the usual ones."""
    from .rules_panel import shown  # most tables have no earlier game to describe

    options = game_type(game).options if game else {}
    values = {name: saves.tupled(value) for name, value in save.options.items()}
    return [
        tr("{rule}: {value}", rule=option.help, value=shown(option, values[name]))
        for name, option in options.items()
        if values.get(name, option.default) != option.default
    ]
