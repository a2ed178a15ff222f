"""A lesson's game, of which each student gets a table."""

from dataclasses import dataclass

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.seats import Player
from tabletop_widgets.session.table import TableSession


@dataclass(eq=False)
class TablePlan:
    game: Game
    players: tuple[Player, ...]
    disable: list[str]
    speed: str
    manual: bool


def table_for(plan: TablePlan, name: str) -> TableSession:
    players = list(plan.players)
    people = [seat for seat, player in enumerate(players) if not player.is_bot]
    if len(people) == 1 and name:
        players[people[0]] = type(players[0])(name)
    table = TableSession(None, plan.disable)
    table.seat(Match(plan.game, manual=plan.manual, players=players, paced=True))
    return table
