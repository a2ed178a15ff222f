"""A lesson's game, of which each student gets a table."""

from tabletop_widgets.engine.match import Match
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.teaching.tables import TableBlock


def table_for(block: TableBlock, name: str) -> TableSession:
    """A student's own table, at which a lone person's seat takes their name."""
    players = list(block.players)
    people = [seat for seat, player in enumerate(players) if not player.is_bot]
    if len(people) == 1 and name:
        players[people[0]] = type(players[0])(name)
    table = TableSession(None, block.disable)
    table.table.seat(Match(block.game, manual=block.manual, players=players, paced=True))
    return table
