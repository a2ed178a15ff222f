"""Python's share of a click in each game: from the message to the frame, autosave included."""

import json
import random
from statistics import median, quantiles
from time import perf_counter

import tabletop_widgets as tw
from tests.widgets.page import Page, unpacked


def presses(page, count):
    """Messages that play on at random, whoever's turn it is."""
    rng = random.Random(1)
    while count:
        frame = page.frame
        if frame["over"] or frame["cover"]:
            page.send("rematch" if frame["over"] else "uncover")
            continue
        count -= 1
        if frame["automatic"] or frame["race"]:
            yield {"type": "step" if frame["automatic"] else "race", "presses": []}
        else:
            yield {"type": "move", "move": str(rng.choice(page.table.match.moves()))}


def click_times(id, players, clicks=150, **options):
    times = each_click(id, players, clicks, **options)
    return median(times), quantiles(times, n=20)[-1]


def each_click(id, players, clicks, clock=perf_counter, **options):
    page, times = Page(tw.play(id, [""] * players, seed=1, **options)), []
    for message in presses(page, clicks):
        began = clock()
        assert not page.send(**message).get("failed")
        times.append(1000 * (clock() - began))
    return times


def move_bytes(id, players, clicks=80):
    """The median size of all that the widget's comm sends for a move, as Jupyter writes it."""
    page, sent, sizes = Page(tw.play(id, players, seed=1)), [], []
    page.table.comm.send = lambda data, **_: sent.append(json.dumps(data, ensure_ascii=False))
    for message in presses(page, clicks):
        sent.clear()
        reply = page.send(**message)
        sizes.append(len("".join([*sent, json.dumps(reply)]).encode()))
    return median(sizes)


def forecast_cost(id, clicks=40):
    """The median milliseconds and kilobytes of forecasting a choice's moves, as a page asks."""
    page, costs = Page(tw.play(id, [""] * tw.GAMES[id].players, seed=1)), []
    for message in presses(page, clicks):
        offers = page.frame["offers"]
        moves = {o["move"] for o in offers if len(offers) <= 24 or len(o["keys"]) < 2} - {"throw"}
        began, size = perf_counter(), 0
        while moves:
            reply = page.send("foresee", moves=sorted(moves)[:200])
            moves -= dict(unpacked(reply["forecasts"])).keys()
            size += len(json.dumps(reply))
        costs += [(1000 * (perf_counter() - began), size / 1000)] if size else []
        page.send(**message)
    return [median(column) for column in zip(*costs)]


def slice_times(id, slices=60):
    """How long the odds panel could make a click wait."""
    page, times = Page(tw.play(id, seed=1, odds=True)), []
    page.table.match.play(page.table.match.moves()[0])
    for _ in range(slices):
        began = perf_counter()
        page.send("odds")
        times.append(1000 * (perf_counter() - began))
    return quantiles(times, n=20)[-1]


def long_match_times(rounds):
    """The last clicks of a game of Seven for twelve."""
    match = tw.Match(tw.game("seven", 12, rounds=rounds), seed=1)
    while match.state.round < rounds - 1:
        match.play("throw" if match.state.play.at_risk < 35 else "stop")
    page, times = Page(tw.play(match)), []
    while not match.result:
        began = perf_counter()
        page.send("step") if page.frame["automatic"] else page.send("move", move="throw")
        times.append(1000 * (perf_counter() - began))
    return median(times), len(match.steps)


def rows():
    for who, people in ("against bots", False), ("for people", True):
        sizes = {
            id: move_bytes(id, [""] * game.players if people else None) / 1000
            for id, game in tw.GAMES.items()
        }
        usual, id = median(sizes.values()), max(sizes, key=sizes.get)
        measured = f"{usual:.1f} kB in a typical game; at worst {sizes[id]:.1f} in {id}"
        yield f"bytes for a move {who}, median", measured, "8 kB", sizes[id] <= 8

    (short, few), (long, many) = long_match_times(2), long_match_times(20)
    measured = f"{long:.1f} ms after {many:,} steps, against {short:.1f} after {few:,}"
    yield "a click in a match ten times as long", measured, "5 ms", long <= 5

    costs = {id: cost for id in tw.GAMES if (cost := forecast_cost(id))}
    for index, (unit, target) in enumerate([("ms", 50), ("kB", 8)]):
        usual = median(cost[index] for cost in costs.values())
        most, id = max((cost[index], id) for id, cost in costs.items())
        measured = f"{usual:.1f} {unit} in a typical game; at worst {most:.1f} in {id}"
        yield "the forecasts for a choice, median", measured, f"{target} {unit}", most <= target

    time, id = max((slice_times(id), id) for id in tw.GAMES)
    yield (
        "a slice of the odds panel, 95th percentile",
        f"at worst {time:.0f} ms in {id}",
        "20 ms",
        time <= 20,
    )

    seats = {
        id: {game.players, max(game.player_counts or [game.players])}
        for id, game in tw.GAMES.items()
    }
    times = {f"{id} for {n}": click_times(id, n) for id, counts in seats.items() for n in counts}
    times["rummy with 25 cards"] = click_times("rummy", 2, 40, cards=25)
    for index, (name, target) in enumerate([("median", 5), ("95th percentile", 20)]):
        ranked = sorted(times, key=lambda table: -times[table][index])
        slow = [table for table in ranked if times[table][index] > target] or ranked[:1]
        worst = ", ".join(f"{times[table][index]:.1f} ms in {table}" for table in slow)
        usual = median(time[index] for time in times.values())
        measured = f"{usual:.1f} ms in a typical game; at worst {worst}"
        yield (
            f"Python's share of a click, {name}",
            measured,
            f"{target} ms",
            times[ranked[0]][index] <= target,
        )
