"""A user's rule of thumb, a subclass's title and rules, and the work that a hint takes."""

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import solved
from tabletop_widgets.bots.effort import finished
from tabletop_widgets.coach.judges import judge_of
from tabletop_widgets.session.table.rules_panel import rules_html
from tests.own_games import DrawnNim, Durak, Nim, Pig
from tests.student_games import Farkle


class LongPig(Pig):
    target = 400


class Careful(LongPig):
    def rollout_policy(self, seat):
        return "hold" if seat.view.points >= 20 else "roll"


def test_the_casual_bot_follows_it():
    match = tw.Match(Careful(), 1, players=[tw.bot()] * 2)
    for before, step in zip(match.history, match.history[1:]):
        if step.turn >= 0:
            assert (step.text == "hold") == (before.state.points >= 20)


def test_the_odds_panel_plays_on_by_it():
    class Timid(LongPig):
        def rollout_policy(self, seat):  # seat 1 never scores
            return "hold" if seat.number or seat.view.points >= 20 else "roll"

    judge = finished(judge_of(game := Timid()))
    finished(judge.look(game.start(), 20))
    prospects = judge.known(game.start())
    assert prospects.values == [1, 0] and "rule of thumb" in prospects.how


def test_a_search_never_shows_it_a_hidden_card():
    class Spy(Durak):
        def rollout_policy(self, seat):
            assert set(seat.view.hands[1 - seat.number] + seat.view.stock) <= {tw.HIDDEN}
            asked.add(seat.number)
            return super().rollout_policy(seat)

    asked = set()
    tw.hint(tw.Match(Spy(), 1))
    assert asked == {0, 1}


def test_the_hint_overrules_it_where_it_loses():
    """The cheapest card, the six, is beaten by the seven, and then the ace can follow nothing."""
    pick = {str(card): card for card in tw.CARDS}.get
    hands = (pick("6c"), pick("Ad")), (pick("7c"),)
    rest = tuple(card for card in Durak.pack if card not in sum(hands, ()))
    state = Durak().start()._replace(stock=(), hands=hands, trumps="hearts", discards=rest)
    match = tw.Match(Durak(), paced=True).supposing(state)
    assert match.game.rollout_policy(match.seat(0)) == pick("6c")
    assert tw.hint(match).move == pick("Ad")


def test_the_check_names_an_illegal_choice():
    class Wrong(Nim):
        def rollout_policy(self, seat):
            return 4

    with pytest.raises(tw.TabletopError, match="chose 4, which is illegal"):
        tw.check(Wrong())


@pytest.mark.parametrize("ask", [tw.check, lambda g: tw.hint(tw.Match(g)), tw.bot()])
def test_its_mistake_is_told_once_with_its_name_and_line(ask):
    class Wrong(LongPig):
        def rollout_policy(self, seat):
            return seat.points

    line = Wrong.rollout_policy.__code__.co_firstlineno + 1
    with pytest.raises(tw.TabletopError) as fault:
        ask(Wrong()) if callable(ask) else tw.simulate(Wrong(), 1, strategies=ask)
    words = str(fault.value)
    assert "rollout_policy() for seat" in words and f"'points' (line {line})" in words
    assert words.count("The position was") == 1


def test_an_option_of_that_name_is_still_an_option():
    game = type("Mine", (Nim,), {"rollout_policy": "greedy"})(rollout_policy="shy")
    assert tw.Match(game, 1, players=[tw.bot()] * 2).result.winners


def test_a_vast_game_is_not_listed_for_a_hint_and_a_small_one_is():
    assert sum(1 for _ in solved.solve_graph(LongPig())) < 2 * solved.SAMPLE_STEPS
    assert finished(solved.solve_graph(LongPig())) is None
    assert finished(solved.solve_graph(Pig(target=30))) is not None


def test_a_game_whose_turns_begin_alike_is_not_taken_for_a_small_one():
    assert sum(1 for _ in solved.solve_graph(Farkle())) < 2 * solved.SAMPLE_STEPS


def test_a_table_or_a_policy_keeps_the_title_and_rules_and_a_variant_is_named_anew():
    assert (DrawnNim.title, Careful.title, LongPig.title) == ("Nim", "Long Pig", "Long Pig")
    assert "Whoever takes the last wins" in rules_html(DrawnNim())
    assert "Roll as often as you dare" in rules_html(Careful())
    assert type("MyGoose", (tw.GAMES["goose"],), {"draw_table": print}).title == "Goose"
    assert type("BigNim", (Nim,), {"draw_table": print, "sticks": 20}).title == "Big Nim"
    assert type("AceInTheHole", (tw.Game,), {}).title == "Ace in the Hole"
    assert type("Bare", (tw.Game,), {"draw_table": print}).title == "Bare"
