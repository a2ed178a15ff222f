"""The unfinished games that a table or the lobby offers."""

from collections.abc import Iterable
from typing import Any

from tabletop_widgets.engine import Game, registry, saves
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.i18n import counted, listed, tr

from .autosave import Unfinished
from .rules_panel import shown
from .schema import UnfinishedGame

BRING_RULES = tr("To open it, run the cell that plays this game, or start the lobby with its file.")


class UnfinishedList:
    def __init__(self, games: Iterable[Unfinished] = (), rules: Iterable[Game] = ()) -> None:
        """`rules` are the games at hand, which can replay a save that is not in the box."""
        known = {saves.identity(game): game for game in rules}
        self._games = {game.files.stem: game for game in games}
        self._copies = {id for id, game in self._games.items() if game.open_in}
        self._rows = [_row(game, known, id in self._copies) for id, game in self._games.items()]
        self._dismissed: set[str] = set()

    def __getitem__(self, id: str) -> Unfinished:
        if id not in self._games:
            raise SaveError(tr("That game is no longer offered here."))
        return self._games[id]

    def gives_a_copy(self, id: str) -> bool:
        """Was this game offered as a copy, or has another table opened it since?"""
        return id in self._copies or bool(self[id].open_in)

    def dismiss(self, id: str) -> None:
        self[id].dismiss()
        self._dismissed.add(id)

    def restore(self, id: str) -> None:
        self[id].restore()
        self._dismissed.discard(id)

    def rows(self) -> list[UnfinishedGame]:
        return [{**row, "dismissed": row["id"] in self._dismissed} for row in self._rows]


def _row(game: Unfinished, rules: dict[tuple[str, bool], Game], is_copy: bool) -> UnfinishedGame:
    save, stem, resume = game.save, game.files.stem, ""
    id = save.game if save else stem.rpartition("-")[0]
    own = rules.get((id, save.in_box)) if save else None
    known = own or (registry.GAMES.get(id) if not save or save.in_box else None)
    title = known.title if known else id
    if not save:
        words, detail = tr("A game of {game} cannot be opened.", game=title), [game.fault]
    else:
        names = listed(player.name for player in save.players)
        words = tr("Unfinished {game}: {names}", game=title, names=names)
        detail = [counted(len(save.steps), "step"), *house_rules(save.options, known)]
        if not known:
            detail.append(BRING_RULES)
        elif is_copy:
            resume = tr("Open a copy")
            detail.append(tr("It is open at another table."))
        else:
            resume = tr("Resume")
            if game.has_room:
                detail.append(tr("It is played on several devices."))
    return UnfinishedGame(
        id=stem, time=game.time, words=words, detail=detail, resume=resume, dismissed=False
    )


def house_rules(saved: dict[str, Any], game: Game | type[Game] | None) -> list[str]:
    """The house rules of a save that are not the usual ones."""
    if not game:
        return []
    options, values = game_type(game).options, saves.options_of(saved, game)
    return [
        tr("{rule}: {value}", rule=option.help, value=shown(option, values[name]))
        for name, option in options.items()
        if values.get(name, option.default) != option.default
    ]
