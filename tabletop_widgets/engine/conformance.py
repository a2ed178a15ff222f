"""`check`: play a game at random, and say in plain words where it breaks the contract."""

import copy
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from tabletop_widgets.i18n.message import field_names

from . import registry, saves
from .errors import RulesError, SetupError, TabletopError, authors_frame, quoted
from .events import Event
from .gametype import game_type
from .leaks import leak_in_events, leak_in_view
from .match import Match, checked_seed, dumps, plugins, replay
from .moves import THROW
from .options import whole_number
from .purity import compares_by_identity
from .rules import Game, has_secrets
from .seats import choose
from .steps import UNEXPLAINED, Step
from .turns import CHANCE, OVER
from .visibility import changed

CLOSE_LOOKS = 30  # a game's first steps all get the costly checks; later, ever fewer do
MAX_LISTED = 600  # outcomes or moves that are examined one by one


class CheckFailed(RulesError):
    """What `check` found wrong, one problem a line."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)

    def _render_traceback_(self) -> list[str]:
        """In a notebook, the words without a traceback through our own code."""
        return self.problems


@dataclass(frozen=True)
class Report:
    """What `check` returns for a game that passes."""

    title: str
    setups: int
    games: int
    steps: int

    def __repr__(self) -> str:
        return (
            f"{self.title} passes. Set-ups tried: {self.setups}; "
            f"games played: {self.games}; steps: {self.steps:,}."
        )


class Fault(Exception):
    """One breach of the contract."""


def check(game: str | Game | type[Game], games: int = 5, seed: int = 0) -> Report:
    """Play `games` random games at the fewest, usual and most players, and with each house rule.

    Raises a TabletopError that lists the problems, or returns a line that says what was tried.

    >>> tw.check("goose", games=1)  # doctest: +ELLIPSIS
    Goose passes. ...
    """
    rules = registry.game(game)
    games = whole_number("games", games, range(1, 100_001))
    seed = checked_seed(seed)
    problems: dict[str, str] = {}
    setups, steps = list(_setups(rules)), 0
    for setup in setups:
        for number in range(games):
            try:
                steps += _play(setup, seed + number)
            except (Exception, SystemExit) as error:
                words = _explained(error)
                problems.setdefault(words[:30], f"{setup!r}: {words}")
                break
    if problems:
        raise CheckFailed(list(problems.values()))
    if _has_unexplained_moves(rules, seed):
        warnings.warn(
            f"{rules.title} has something hidden, so the others' log says only “Bob moves”. "
            'Tell of each move that all may see with self.say("{who} plays {card}.", ...).',
            stacklevel=2,
        )
    return Report(rules.title, len(setups), len(setups) * games, steps)


def _setups(game: Game) -> Iterator[Game]:
    counts = game.player_counts or (game.players,)
    changes: list[dict[str, Any]] = [{"players": n} for n in {min(counts), max(counts)}]
    changes += [
        {name: v} for name, option in game_type(game).options.items() for v in option.trials()
    ]
    yield game
    for change in [*changes, *game.presets.values()]:
        try:
            if (other := game.with_options(**change)) is not game:
                yield other
        except SetupError:  # this value clashes with another option, and the game says so
            continue


def _explained(error: BaseException) -> str:
    if isinstance(error, Fault | TabletopError):
        return str(error)
    place = authors_frame(error)
    return f"{place.name}() raised {type(error).__name__}: {error} (line {place.lineno})."


def _play(game: Game, seed: int) -> int:
    _check_hashable(game.start(), "start()")
    match, rng = Match(game, seed, manual=True), Random(seed)
    _check_table(match)
    if game.start() != match.state:
        raise Fault("start() gives a different state each time. Leave all luck to chance().")
    while (turn := match.turn) != OVER:
        state, count = match.state, len(match.history)
        closely = count < CLOSE_LOOKS or rng.random() * count**1.5 < CLOSE_LOOKS
        value = (
            _outcome(match, rng, closely) if turn == CHANCE else _move(game, state, rng, closely)
        )
        if closely and turn != CHANCE and game_type(game).has_own_policy:
            choose(getattr(game, "rollout_policy"), replace(match.seat(turn), events=()))  # noqa: B009
        before = copy.deepcopy(state) if closely else state
        match.push(match.chance().text(value) if turn == CHANCE else value)
        _check_hashable(match.state, "resolve()" if turn == CHANCE else "apply()")
        if closely:
            _check_step(game, before, state, value, match.history[-1])
            for event in match.history[-1].events:
                _check_event(event, [player.name for player in match.players])
            _check_table(match)
            past = () if game_type(game).in_box else match.history
            if has_secrets(game) and (leak := leak_in_view(game, match.state, rng, past)):
                raise Fault(leak)
            if leak := leak_in_events(game, state, match.history[-1]):
                raise Fault(leak)
    _check_result(game, match)
    _check_table(match)
    _check_save(game, match)
    return len(match.history)


def _check_table(match: Match) -> None:
    """Check that a game's own table draws, for the seat to move and for an onlooker."""
    if hasattr(match.game, "draw_table"):
        for seat in {None, match.turn if match.turn >= 0 else 0}:
            match.picture(seat)
            for move, key in plugins.scene(match, seat).missing_keys():
                raise Fault(
                    f"draw_table() offers {move!r} by pressing {key!r}, "
                    "but adds no piece with that key."
                )


def _check_event(event: Event, names: list[str]) -> None:
    for template in (event.template, event.otherwise, event.fades):
        for name in field_names(template):
            if name.isidentifier() and name not in event.fields:
                raise Fault(f"say() was given no {name}= for {template!r}.")
    event.text(names)


def _has_unexplained_moves(game: Game, seed: int) -> bool:
    """Does a game with secrets leave a move unexplained, so that the log cannot name it?"""
    match, rng = Match(game, seed, manual=True), Random(seed)
    while has_secrets(game) and match.turn != OVER and len(match.history) < 200:
        match.push(THROW if match.turn == CHANCE else rng.choice(match.moves()))
        if any(event.kind == UNEXPLAINED for event in match.history[-1].events):
            return True
    return False


def _check_hashable(state: Any, source: str) -> None:
    try:
        hash(state)
    except TypeError as error:
        raise Fault(
            f"{source} returned a state that is not hashable ({error}): {quoted(state, 200)}. "
            "Build states from tuples, numbers and text, never from lists, sets or dicts."
        ) from None
    if compares_by_identity(state):
        raise Fault(
            f"{source} returned a {type(state).__name__}, which can be mutated and is not "
            "equal to a copy of itself. Use a NamedTuple or a frozen dataclass."
        )


def _move(game: Game, state: Any, rng: Random, closely: bool) -> Any:
    moves = game.moves(state)
    if not isinstance(moves, Iterable):
        raise Fault(f"moves() returned {quoted(moves)}. It must return a list of the legal moves.")
    if isinstance(moves, set | frozenset):
        raise Fault("moves() must return a list or a tuple; a set changes order from run to run.")
    moves = moves if hasattr(moves, "__getitem__") else list(moves)
    if not moves:
        raise Fault(
            f"Seat {game.turn(state)} must decide, but has no move in {quoted(state, 200)}. "
            "Offer a pass, or end the game there."
        )
    move = moves[rng.randrange(len(moves))]
    if closely:
        text, count = Counter(map(str, moves)).most_common(1)[0]
        if count > 1:
            raise Fault(f"Two moves have the same text, {text!r}, in {quoted(state, 200)}.")
        if not isinstance(move, Hashable):
            raise Fault(f"The move {quoted(move)} is not hashable. Use a tuple, not a list.")
        if " at 0x" in text:
            raise Fault(f"A move reads {text!r}, which no save can replay. Give it a __str__.")
        if game.parse(state, str(move)) != move:
            raise Fault(f"The text {str(move)!r} is read back as another move.")
    return move


def _outcome(match: Match, rng: Random, closely: bool) -> Any:
    chance = match.chance()
    outcome = chance.sample(rng)
    if closely and chance.size() <= MAX_LISTED:
        pairs = list(chance.outcomes())
        if (total := sum(p for _, p in pairs)) != 1 or any(p < 0 for _, p in pairs):
            raise Fault(
                f"The chances sum to {total} in {quoted(match.state, 200)}. "
                "They must sum to 1, with none negative."
            )
        if not any(outcome == listed and p for listed, p in pairs):
            raise Fault(f"sample() gave {quoted(outcome)}, which outcomes() does not list.")
        if (matters := getattr(chance, "matters", None)) is not None:
            alike = next(other for other, _ in pairs if matters(other) == matters(outcome))
            if match.game.resolve(match.state, alike) != match.game.resolve(match.state, outcome):
                raise Fault(
                    f"`matters` merges {alike} and {outcome}, but the rules tell them apart."
                )
    return outcome


def _check_step(game: Game, before: Any, state: Any, value: Any, step: Step) -> None:
    method = game.resolve if step.turn == CHANCE else game.apply

    def tidy(state: Any) -> Any:
        return changed(state, {str(game.tally): (0,) * game.players})

    if state != before:
        raise Fault(
            f"{method.__name__}() mutated the state it was given. Return a new one instead."
        )
    if (after := method(state, value)) != method(state, value):
        raise Fault(
            f"{method.__name__}() gave two different states for {step.text!r}, so a save would "
            "not replay. Keep all that changes in the state, and leave all luck to chance()."
        )
    if after != step.state:
        raise Fault(f"A save does not replay: {value!r} is written {step.text!r}, as is another.")
    if game.tally and tidy(method(tidy(state), value)) != tidy(step.state):
        raise Fault(f"`tally` promises that play never reads {game.tally!r}, but it does.")


def _check_result(game: Game, match: Match) -> None:
    result = match.result
    if result is None or result.ending == "unfinished":
        raise Fault(f"A random game did not end in {match.step_limit:,} steps.")
    if any(match.result != result for _ in range(5)):
        raise Fault("result() gives different answers for one state. Leave all luck to chance().")
    if sorted(seat for team in game.teams for seat in team) != list(range(game.players)):
        raise Fault(f"The teams {game.teams} must name every seat once.")
    if game.tally and result.scores != getattr(match.state, game.tally):
        raise Fault(f"`tally` promises that {game.tally!r} holds the scores, but it does not.")


def _check_save(game: Game, match: Match) -> None:
    try:
        again = replay(saves.decode(dumps(match).encode()), game)
    except TabletopError as error:
        raise Fault(f"A save does not replay. {error}") from None
    if again.state != match.state:
        raise Fault("A save does not replay: its steps lead to another position.")
