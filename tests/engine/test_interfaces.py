"""What is declared: a game's type, its hooks, a match's history and its events' kinds."""

import pickle
from typing import NamedTuple

import pytest

import tabletop_widgets as tw
from tabletop_widgets.analysis.solvers.choice import solvers_for
from tabletop_widgets.bots.hooks import Strategy, strategy_of
from tabletop_widgets.engine.gametype import game_type
from tests.own_games import Duel, Nim, Pig, Ruin, Yatzy

# The names that a game had in the first release. Any other is free for a user's option.
RESERVED = {
    *("id", "title", "booklet_title", "summary", "minutes", "presets", "players", "player_counts"),
    *("can_draw", "notation", "low_score_wins", "hidden", "pack", "tally", "telling", "prepare"),
    *("start", "turn", "moves", "apply", "chance", "resolve", "result", "say", "thrower", "parse"),
    *("why_not", "view", "simplest", "imagine", "teams", "options", "with_options"),
}


def test_a_users_game_loses_no_options_name():
    assert {name for name in dir(tw.Game) if not name.startswith("_")} == RESERVED
    names = dict.fromkeys(("type", "kind", "game_type", "structure", "language"), "a")
    assert type("Mine", (Nim,), names)(kind="b").options == {"sticks": 10} | names | {"kind": "b"}


def test_a_game_may_name_its_state_and_move():
    class State(NamedTuple):
        sticks: int

    class Typed(tw.Game[State, int]):
        sticks = 3

    assert (Typed(sticks=4).options, Typed.id) == ({"sticks": 4}, "Typed")


def test_the_type_is_inferred_through_mixins_and_variants():
    class Peeking:
        def view(self, state, seat):
            return state

    assert game_type(type("Mixed", (Peeking, Nim), {})).has_own_view
    assert [game_type(game).has_choices for game in (Nim, Ruin)] == [True, False]
    variant = type("Mine", (tw.GAMES["seven"],), {})
    assert (game_type(variant).in_box, game_type(tw.game("seven")).in_box) == (False, True)
    assert strategy_of(variant()) is strategy_of(tw.game("seven"))


@pytest.mark.parametrize(
    ("game", "aim", "solvers"),
    [
        (Yatzy(), "score", ["score_sheet", "graph"]),
        (Yatzy(), "win", ["graph"]),
        (Yatzy(3), None, ["score_sheet"]),
        (type("Odd", (Yatzy,), {"total": lambda self, sheet: 0})(), "score", ["graph"]),
        (tw.game("seven", 2), None, ["rounds", "graph"]),
        (tw.game("seven", 2), "win", ["graph"]),
        (tw.game("dead_die", 2), "win", ["odds"]),
        (Duel(), None, []),
    ],
)
def test_the_choice_of_solver(game, aim, solvers):
    assert solvers_for(game, aim) == solvers


def test_a_misspelt_hook_fails():
    with pytest.raises(TypeError, match="stronk"):
        Strategy(stronk=print)


def test_a_paced_match_makes_one_step_at_a_time_and_can_be_read_back():
    match, heard = tw.Match(Pig(), 1, players=["Ann", tw.bot("random")], paced=True), []
    stop = match.watch(lambda: heard.append(len(match.history)))
    match.push("roll")
    assert (match.turn, match.actor, match.is_automatic) == (tw.CHANCE, None, True)
    match.push("5")
    assert (match.state.points, match.last_decision, match.state_at(1).rolling) == (5, 0, True)
    assert [event.kind for step in (0, 1) for event in match.events(step)] == ["move", "chance"]
    assert (match.after(1).steps, match.steps) == (["roll"], ["roll", "5"])
    match.advance()  # it is Ann's turn, so nothing happens
    stop()
    match.rewind(0)
    assert (heard, match.steps, match.can_redo) == ([1, 2], [], False)


def test_a_users_template_works_as_before_and_may_name_a_kind():
    class Talking(Nim):
        def apply(self, state, move):
            self.say("{who} takes {n:stick}, {kind} {odd} {x!r}.", who=0, n=move, kind=(1, 2))
            self.say("Psst.", only=0, otherwise="Hush.", kind="aside")
            return super().apply(state, move)

    (match := tw.Match(Talking(), players=["A{n}", "B"])).play(2)
    assert match.log() == ["A{n} takes 2 sticks, 1 and 2 {odd} {x!r}.", "Hush."]
    assert [event.kind for event in match.events(0, 1)] == ["move", "aside"]


def test_a_title_is_still_plain_text_to_a_program():
    title = tw.game("goose").title
    assert title == pickle.loads(pickle.dumps(title)) == "Goose" and repr(title) == "'Goose'"
