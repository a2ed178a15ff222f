from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

import tabletop_widgets as tw
from tabletop_widgets.bots import solved
from tabletop_widgets.coach import doubts, sampled_judge
from tabletop_widgets.engine.seats import choose
from tests.bots.blunders import can_win
from tests.helpers import played, random_match
from tests.own_games import Duel, Nim, Pig, Ruin
from tests.widgets.page import Page

SEVEN = 14.2705187393  # the best mean score of one turn


def finished(game, seed=1):
    *_, match = random_match(game, seed, limit=300)
    if not match.result:
        match.resign(0)
    return match


def test_a_game_with_no_luck_is_all_skill():
    # From 6 sticks, taking 2 wins. Each player in turn throws the win away, but the last.
    review = tw.review(played(Nim(sticks=6), 1, 2, 3))
    assert (review.method, review.course) == ("exact", {0: [1, 0], 1: [0, 1], 2: [1, 0], 3: [1, 0]})
    assert review.costliest == [(0, 0, 1, 2, 1), (1, 1, 2, 1, 1)]
    assert review.split(0) == (1, 0, -1, 1, 1)
    assert review.split(1) == (0, 0, -1, 1, 0)


def test_a_game_with_no_choice_is_all_luck():
    start, luck, skill, rivals, result = tw.review(played(Ruin(), 5, 6)).split(0)
    assert (start, luck) == pytest.approx((1 / 5, 4 / 5), abs=1e-5)  # (1 - 2²) / (1 - 2⁴)
    assert (skill, rivals, result) == (0, 0, 1)


def test_a_bad_choice_that_turns_out_well_still_costs():
    steps = ["5 5", "throw"] * 4 + ["6 6", "stop"]
    review = tw.review(played("seven", *steps, players=1, rounds=1))
    # From 40, a throw is worth 5/6 of 47.
    ((step, _, move, better, cost),) = review.costliest
    assert (step, move, better, cost) == (7, "throw", "stop", pytest.approx(5 / 6))
    assert review.split(0) == pytest.approx((SEVEN, 52 + 5 / 6 - SEVEN, -5 / 6, 0, 52))


@given(st.integers(0, 10**6), st.sampled_from([0, 1]))
def test_luck_is_just_what_the_dice_did(seed, seat):
    match = finished(Pig(target=6), seed)
    review, total = tw.review(match, best=PIG), 0
    for index, step in enumerate(match.history):
        if step.turn == tw.CHANCE:
            total += review.course[index + 1][seat] - review.course[index][seat]
    split = review.split(seat)
    assert isinstance(split.luck, Fraction)
    assert (split.luck, sum(split[:4])) == (total, seat in match.result.winners)
    assert split.skill <= 0 <= split.rivals


PIG = tw.solve(Pig(target=6))


def test_two_players_get_their_chances_beside_an_exact_split_in_points(monkeypatch):
    monkeypatch.setattr(sampled_judge, "CHART_STEPS", 2000)
    match = finished(tw.game("seven", rounds=1))
    review = tw.review(match, best=tw.solve(match.game, aim="score"))
    assert (review.method, review.aim) == ("exact", "score")
    assert review.split(1).start == pytest.approx(SEVEN)
    assert review.split(1).result == match.result.scores[1]
    assert all(sum(chances) == pytest.approx(1) for chances in review.course.values())


def test_a_game_of_rounds_for_two_is_exact_in_chances():
    match = finished(tw.game("ship_captain_crew"))
    review, best = tw.review(match), tw.solve(match.game)
    assert (review.method, review.aim) == ("exact", "win")
    assert review.split(1) == pytest.approx(tw.review(match, best=best).split(1), abs=1e-8)


def test_imagined_circus_hands_hold_no_whole_family(monkeypatch):
    monkeypatch.setattr(sampled_judge, "CHART_STEPS", 30_000)
    monkeypatch.setattr(doubts, "STEPS", 0)
    match = tw.Match("family_circus", seed=0, players=[tw.bot()] * 3)
    assert all(sum(wins) == pytest.approx(1) for wins in tw.review(match).course.values())


def test_a_board_that_is_resigned_at_once_has_only_its_start():
    (match := tw.Match("five_in_a_row")).resign(0)
    review = tw.review(match)
    assert (list(review.course), review.costliest) == ([0], [])


def test_resigning_a_won_game_is_a_choice():
    match = tw.Match(Nim(sticks=6))
    match.resign()
    assert tw.review(match).split(0) == (1, 0, -1, 0, 0)


def test_a_move_is_judged_by_what_its_player_could_know():
    def cost(rival):
        review = tw.review(played(Duel(), "b g", rival, "b", rival[-1]))
        assert review.method == "estimated"
        assert "An estimate" in repr(review)
        return next(fault for fault in review.costliest if fault.seat == 0)

    # The g beats a rival's random card 5 times in 6, and the b once; whatever the rival held.
    assert cost("a h").better == cost("c d").better == "g"
    assert cost("a h").cost == pytest.approx(4 / 6, abs=0.1)
    assert cost("c d").cost == pytest.approx(4 / 6, abs=0.1)


def test_a_pair_that_was_seen_and_missed_counts_against_skill():
    match = tw.Match(tw.game("memory", families=2), seed=1)
    roles = [card.role for card in match.state.layout]
    first, pair = (place for place, role in enumerate(roles, 1) if role == roles[0])
    wrong = next(place for place, role in enumerate(roles, 1) if role != roles[0])
    for place in pair, wrong, first, wrong:
        match.play(place)
    match.resign(0)
    review = tw.review(match)
    assert [(f.seat, f.better) for f in review.costliest if f.step == 4] == [(1, pair)]
    assert review.split(1).skill < 0


def test_the_move_that_lost_a_puzzle_is_found():
    match = tw.Match(tw.game("peg_solitaire"))
    for _ in range(24):
        match.play(choose("strong", match.seat(0)))
    hopeless = next(
        m for m in match.moves() if not can_win(match.game, match.game.apply(match.state, m))
    )
    match.play(hopeless)
    while not match.result:
        match.play(match.moves()[0])
    review = tw.review(match)
    ((step, _, move, better, cost),) = review.costliest
    assert (step, move, cost, review.split(0)) == (24, hopeless, 1, (1, 0, -1, 0, 0))
    assert can_win(match.game, match.game.apply(match.state_at(24), better))


def test_a_deal_that_could_never_be_won_is_not_charted_as_winnable():
    (match := tw.Match(tw.game("freecell", deal=11982))).play("give up")
    review = tw.review(match)
    assert {chance for (chance,) in review.course.values()} == {0}
    assert (review.costliest, review.split(0)) == ([], (0, 0, 0, 0, 0))
    assert "could not be won from the start" in repr(review)


def test_a_position_that_the_solver_cannot_decide_has_no_figure(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.games.cards.freecell.strategy.STRONG_TRIES", 1)
    (match := tw.Match(tw.game("freecell", deal=1))).play("give up")
    review = tw.review(match)
    assert (list(review.course), review.costliest) == ([len(match.history)], [])
    assert "could not decide" in repr(review)


def test_a_blunder_on_a_small_board_is_exact_and_on_a_large_one_estimated():
    # In noughts and crosses, only a corner holds against the centre.
    review = tw.review(played("five_in_a_row", "b2", "a2", "a1", "a3", "c3", size=3, line=3))
    assert (review.method, [(f.step, f.cost) for f in review.costliest]) == ("exact", [(1, 0.5)])
    # Blue lets an open three become an open four.
    review = tw.review(
        played("five_in_a_row", *["e5", "e6", "f5", "f6", "g5", "a1", "d5", "c5", "h5"])
    )
    assert (review.method, review.costliest[0].step) == ("estimated", 5)
    assert review.split(0).luck == pytest.approx(0)


@pytest.mark.parametrize("id", [id for id in tw.GAMES if id not in ("yams", "xi_yatzy")])
def test_every_game_has_a_review_that_adds_up(id, monkeypatch):
    monkeypatch.setattr(sampled_judge, "GAMES", (2,))
    monkeypatch.setattr(doubts, "STEPS", 0)
    monkeypatch.setattr(solved, "MAX_STEPS", 300)
    monkeypatch.setattr(solved, "_WORK", {})
    monkeypatch.setattr("tabletop_widgets.analysis.sampling.forecast.PLAYOUT_STEPS", 8)
    monkeypatch.setattr("tabletop_widgets.analysis.sampling.forecast.MAX_STEPS", 300)
    *_, match = random_match(tw.game(id), 1, limit=4)
    if not match.result:
        match.resign(0)
    review = tw.review(match)
    assert review.split(0).result == (0 in match.result.winners) or review.aim == "score"
    assert match.game.title in repr(review)


def test_each_players_sheet_is_split_exactly():
    class Short(tw.ScoreSheet):
        dice, throws, rows = 1, 2, [tw.Row("Pips", sum)]

    review = tw.review(played(Short(), 2, "pips", 5, "keep", 6, "pips"))
    # With a second throw a die is worth 4.25, and that throw alone 3.5.
    assert review.split(0) == pytest.approx((4.25, -0.75, -1.5, 0, 2))
    assert review.split(1) == pytest.approx((4.25, 3.25, -1.5, 0, 6))
    assert len(review.plot().axes[0].lines) == 4  # two players, and two marks


def test_what_cannot_be_reviewed_is_refused():
    with pytest.raises(tw.TabletopError, match="finished"):
        tw.review(tw.Match(Nim()))
    with pytest.raises(tw.TabletopError, match="this match's game"):
        tw.review(played(Nim(sticks=1), 1), best=PIG)


def test_looking_back_shows_no_hidden_card_and_takes_no_move():
    match = tw.Match("crazy_eights", 3, players=["Ann", tw.bot()])
    match.play(match.moves()[0])
    match.resign(0)
    page, steps = Page(tw.play(match)), match.steps
    page.send("look", step=2)
    assert (page.frame["step"], page.frame["offers"]) == (2, [])
    assert not any(card.spoken in page.received for card in match.state.hands[1] if card.suit)
    assert page.send("move", move="draw")["failed"]
    assert match.steps == steps
    assert page.send("undo") == {}
    assert page.frame["step"] == page.frame["steps"]


def test_a_player_steps_through_the_game_to_the_costliest_move(lab):
    player = lab.play("seven", 1, rounds=1, manual=True)
    lab.python("for step in '5 5', 'throw', '1 2', 'stop': table.match.play(step)")
    player.press("Review")
    player.find(".tw-faults button").click()
    expect(player.find(".tw-status")).to_have_text("Step 3 of 4")
    assert "chose “Stop and bank 13”; “Throw again” gives" in player.text("faults")
    assert player.find(".tw-review tbody td").all_inner_texts()[::4] == ["14.3", "13.0"]
    assert player.press("Back").text("status") == "Step 2 of 4"
    player.page.keyboard.press("Home")
    expect(player.find(".tw-status")).to_have_text("Step 0 of 4")
    player.find(".tw-moves li").first.tap()
    expect(player.find(".tw-moves [aria-current]")).to_have_attribute("data-step", "1")
    assert player.press("Try again").button("Review").is_visible()  # a way out, with no answer
    player.press("Stop and bank 13")
    expect(player.find(".tw-retry")).to_contain_text("is what was played")
    player.press("Show the answer")
    expect(player.find(".tw-retry")).to_contain_text("Better: Throw again")
    player.press("Throw again")
    expect(player.find(".tw-retry[data-good]")).to_contain_text("Yes!")
    assert "Better: Throw again" in player.press("Review").text("moves [aria-current]")
    assert player.press("Close review").over
    assert player.steps == ["5 5", "throw", "1 2", "stop"]
