"""Games of tricks, of shedding cards and of memory, each by its default rules."""

from itertools import count

from .bouts import Bout, Timed, played

BOUTS = [
    Bout("barbu", 16, 50),
    Bout("belote", 22, 50),
    Bout("imperial", 20, 100),
    Bout("manille", 140),
    Bout("polignac", 40, 80),
    Bout("rams", 70, 100),
    Bout("president", 18, 40),
    Bout("domino", 40, 100),
    Bout("crazy_eights", 130, 300),
    Bout("yellow_dwarf", 60, 400),
    Bout("rummy", 30, 30),
    Bout("family_circus", 80, 50),
    Bout("family_memo", 100, 50),
    Bout("memory", 100, 100),
]
LUCK = []
MOST = 60  # milliseconds


def thinking(bout):
    """The processor's time for a strong bot's choice, away from a table. It varies by machine."""

    def rows():
        game, timed, seeds = bout.game, Timed(), count()
        while len(times := timed.times) < 60:
            played(game, [timed] + ["casual"] * (game.players - 1), f"thinking/{next(seeds)}")
        mean, longest = 1000 * sum(times) / len(times), 1000 * max(times)
        measured = f"{mean:.1f} ms over {len(times)} choices; the longest, {longest:.0f} ms"
        yield f"{bout.id}: strong's mean choice", measured, f"{MOST} ms", mean <= MOST

    return rows


TARGETS = {bout.id: thinking(bout) for bout in BOUTS}
