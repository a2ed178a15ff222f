"""A new frame takes nothing from someone who is in the middle of pressing or typing."""

from playwright.sync_api import expect


def redraw(player, step):
    """Play a step and take it back, so that the same position shows under a new revision."""
    code = f"table.match.play({step!r}); table.match.undo()"
    revision = player.lab.python(code, "table.revision")
    expect(player.root).to_have_attribute("data-revision", str(revision), timeout=60_000)


def test_a_click_outlasts_a_frame_between_down_and_up(lab):
    # The first throw takes away any list of unfinished games, and so moves the button.
    player = lab.play("goose", ["Ann", "Bo"]).press("Throw")
    lab.page.mouse.move(*player.point(player.button("Throw")))
    lab.page.mouse.down()
    redraw(player, "throw")
    lab.page.mouse.up()
    assert len(player.wait().steps) == 2


def test_half_typed_dice_keep_their_text_and_the_focus(lab):
    player = lab.play("goose", ["Ann", "Bo"], manual=True)
    field = player.find(".tw-actions input")
    field.fill("2 ")
    redraw(player, "1 2")
    lab.page.keyboard.type("3")
    expect(field).to_have_value("2 3")


def test_the_rules_follow_the_house_rules_and_the_search_outlasts_a_game(lab):
    player = lab.run("table = tw.lobby()\ntable")
    field = player.root.get_by_label
    field("Search").fill("goose")
    player.find("[data-game=goose]").click()
    usual = player.press("Rules").text("rules")
    field("A throw past the finish").select_option(label="bounces back")
    assert player.wait().text("rules") != usual
    assert player.press("Usual rules").text("rules") == usual
    expect(player.press("All games").find("[data-game=goose]")).to_be_focused()
    lab.page.keyboard.press("Enter")
    player.press("Play").press("All games")
    expect(field("Search")).to_have_value("goose")


def test_at_the_instant_speed_the_bots_turns_come_in_one_frame(lab):
    player = lab.play("goose", 4).wait()
    lab.python(
        "frames = []\ntable.observe(frames.append, '_frame')\n"
        "from tabletop_widgets.session.table import hot_seat\n"
        "usual, hot_seat.SKIPPING = hot_seat.SKIPPING, 600  # however slow the machine is"
    )
    steps = player.press("Throw").steps
    assert (lab.python("hot_seat.SKIPPING = usual", "len(frames)"), len(steps)) == (2, 4)
