"""Reading a solved game's strategy, and solving games with hidden cards."""

from typing import NamedTuple

import pytest

import tabletop_widgets as tw
from tests.own_games import Kuhn, KuhnState, Leduc, LeducState, Nim, Pig


def test_a_frame_shows_when_to_stop_at_seven():
    frame = tw.solve("seven", players=1, rounds=1).frame.set_index("at_risk")
    assert set(frame.loc[frame.index < 35, "best"]) == {"throw"}
    assert set(frame.loc[frame.index > 35, "best"]) == {"stop"}
    assert frame.loc[35, "throw"] == pytest.approx(frame.loc[35, "stop"]) == 35


def test_a_frame_has_each_seats_own_best_move_and_a_plot():
    best = tw.solve(Pig(target=8))
    frame = best.frame
    assert {"scores_0", "scores_1", "seat", "roll", "hold"} <= set(frame)
    chosen = [row[row["best"]] for row in frame.to_dict("records")]
    assert chosen == pytest.approx(list(frame[["roll", "hold"]].max(axis=1)))
    legend = tw.solve(Nim(sticks=9)).plot("state_0", "state_1").axes[0].get_legend()
    assert {"1", "2"} <= {text.get_text() for text in legend.get_texts()}
    with pytest.raises(tw.TabletopError, match="no field"):
        best.plot("points", "luck")
    assert {"state_0", "state_1"} <= set(tw.solve(Nim()).frame)


def test_a_hint_from_code():
    match = tw.Match(tw.game("blackjack", 1, rounds=1), manual=True)
    with pytest.raises(tw.TabletopError, match="tw.Match"):
        tw.hint("blackjack")
    seven = tw.Match(tw.game("seven", 1, rounds=1), manual=True)
    for step in "6 6", "throw", "6 6", "throw", "6 6":
        seven.play(step)
    assert (tw.hint(seven).move, tw.hint(seven).reason[:13]) == ("stop", "The next best")
    match.play("bet 2")
    with pytest.raises(tw.TabletopError, match="no choice"):
        tw.hint(match)


def as_judged_by_openspiel(name, chances):
    """The exploitability of a strategy, given the chances for a history of OpenSpiel's actions."""
    pyspiel = pytest.importorskip("pyspiel")  # it has no build for Windows
    from open_spiel.python import policy
    from open_spiel.python.algorithms import exploitability

    class Ours(policy.Policy):
        def action_probabilities(self, state, player_id=None):
            return dict(zip(state.legal_actions(), chances(state.history()).values(), strict=True))

    game = pyspiel.load_game(name)
    return exploitability.exploitability(game, Ours(game, [0, 1]))


def test_kuhn_poker():
    best = tw.solve(Kuhn(), aim="score")
    assert (best.value, best.exploitability) == pytest.approx((-1 / 18, 0), abs=1e-7)
    assert best.move_chances(KuhnState(("K", "Q"), "b"))["bet"] == pytest.approx(1 / 3, abs=1e-6)
    assert tw.odds(Kuhn(), best.strategy).score(0).mean == pytest.approx(-1 / 18, abs=1e-7)
    assert len(best.frame) == 12 and best.plot("bets", "hands_0", seat=0)

    def chances(history):
        hands, bets = history[:2], history[2:]
        return best.move_chances(
            KuhnState(tuple("JQK"[n] for n in hands), "".join("pb"[n] for n in bets))
        )

    assert as_judged_by_openspiel("kuhn_poker", chances) < 1e-7


@pytest.mark.slow
def test_leduc_poker():
    game = Leduc()
    best = tw.solve(game, aim="score")
    assert best.value == pytest.approx(-0.085606, abs=1e-6)

    def chances(history):
        state = LeducState()
        for action in history:
            is_dealt = game.turn(state) == tw.CHANCE
            move = action if is_dealt else ("fold", "call", "raise")[action]
            state = (game.resolve if is_dealt else game.apply)(state, move)
        return best.move_chances(state)

    assert as_judged_by_openspiel("leduc_poker", chances) == pytest.approx(
        best.exploitability, abs=1e-9
    )
    assert best.exploitability < 1e-6


def test_a_strong_bot_never_calls_with_the_worst_card_and_sometimes_bluffs():
    answers = {"bet": set(), "pass": set()}
    for seed in range(40):
        for opening, seen in answers.items():
            match = tw.Match(Kuhn(), seed, manual=True, players=["Ann", tw.bot("strong")])
            for step in "Q", "J", opening:
                match.play(step)
            seen.add(match.steps[3])
    assert answers == {"bet": {"pass"}, "pass": {"pass", "bet"}}


class Glimpse(NamedTuple):
    step: int = 0
    coin: str = ""
    is_right: bool = False


class Forgetful(tw.Game):
    """A coin is shown, and then covered before it must be named."""

    players = 1
    hidden = {"coin": tw.Secret(unless=lambda state, *_: state.step == 1, among="HT")}

    def start(self):
        return Glimpse()

    def turn(self, state):
        return (tw.CHANCE, 0, 0, tw.OVER)[state.step]

    def chance(self, state):
        return tw.Draw(["H", "T"])

    def resolve(self, state, coin):
        return Glimpse(1, coin)

    def moves(self, state):
        return ["cover"] if state.step == 1 else ["H", "T"]

    def apply(self, state, move):
        return Glimpse(state.step + 1, state.coin, move == state.coin)

    def result(self, state):
        return tw.Result(winners=(0,) * state.is_right)


def test_what_cannot_be_solved_is_refused():
    with pytest.raises(tw.TabletopError, match="state forgets"):
        tw.solve(Forgetful())
    with pytest.raises(tw.TabletopError, match="hidden cards"):
        tw.solve("texas_holdem", players=2)
