"""The table itself, in real JupyterLab. Each game's own test plays it by clicks."""

from playwright.sync_api import expect

NIM = "from tests.own_games import Nim, Pig\ntable = tw.play({}, speed='instant')\ntable"


def test_ones_own_game_plays_on_the_plain_table(lab):
    lab.run(NIM.format("Pig(target=8), ['Ann', tw.bot('random')], seed=1")).to_the_end()


def test_ones_own_cards_are_played_by_keyboard_on_the_plain_table(lab):
    code = "table = tw.play(Shed(), ['Ann', tw.bot('random')], seed=1, speed='instant')"
    player = lab.run(f"from tests.student_games import Shed\n{code}\ntable")
    ann, rival = lab.python("", "table.match.state.ruki")
    keys = player.find("[data-key]").evaluate_all("all => all.map(n => n.dataset.key)")
    assert [card for card in ann + rival if f"{card[0]} {card[1]}" in keys] == ann
    player.to_the_end("keyboard")


def test_ones_own_table_is_played_by_pressing_its_pieces(lab):
    player = lab.run(
        "from tests.own_games import DrawnNim\ntable = tw.play(DrawnNim(), ['A', 'B'])\ntable"
    )
    assert player.click("stick 7").steps == ["3"]
    assert player.find("[data-key]").count() == 7


def test_an_illegal_card_says_why_and_a_screen_reader_hears_the_move(lab):
    player = lab.play("crazy_eights", 2, manual=True, cards=2)
    for typed in "3h Ks | Qd 4h", "5h":
        player.find(".tw-actions input").fill(typed)
        player.press("Enter")
    assert player.find("[data-next]").evaluate_all("all => all.map(n => n.dataset.key)") == ["3h"]
    assert player.click("Ks").text("notice").startswith("You must play hearts")
    player.click("3h")
    assert "Bot 2 plays the 4 of hearts." in player.find("[aria-live]").text_content()


def test_the_page_holds_no_hidden_card(lab):
    player = lab.play("crazy_eights", ["Ann", "Bo"], seed=3)
    ann, bo = lab.python("", "[[c.spoken for c in h if c.suit] for h in table.match.state.hands]")
    assert not any(card in player.root.inner_html() for card in ann + bo)
    player.press("Show Ann's cards")
    assert [card for card in ann + bo if card in player.root.inner_html()] == ann


def test_moves_are_animated_at_the_speed_that_is_set(lab):
    player = lab.play("goose", ["Ann", "Bo"], speed="slow")
    spy = "window.moves = 0; const a = window.animate0 ??= Element.prototype.animate;"
    # What waits for Python's answer has no end of its own, and is no move.
    count = "moves += x[1].duration > 0 && !x[1].iterations; return a.apply(this, x)"
    lab.page.evaluate(f"{spy} Element.prototype.animate = function (...x) {{ {count} }}; 0")
    player.press("Throw")
    assert lab.page.evaluate("moves") == 4  # two dice, a goose that walks, and one that makes room
    player.menu().root.get_by_label("Speed").select_option("instant")
    player.press("Throw")
    assert (lab.page.evaluate("moves"), lab.python("", "table.speed")) == (4, "instant")


def test_undo_redo_rules_resign_and_rematch(lab):
    player = lab.run(NIM.format("Nim(), ['Ann', 'Bo']")).press("3").press("Undo")
    assert player.steps == []
    assert player.press("Redo").steps == ["3"]
    assert "Whoever takes the last wins." in player.press("Rules").text("rules")
    assert player.press("Resign").press("Yes").text("status") == "Bo resigns. Ann wins!"
    assert player.press("Rematch").steps == []


def test_code_moves_the_table_even_in_a_long_loop(lab):
    player = lab.run(NIM.format("Nim(sticks=2000), ['Ann', 'Bo']"))
    lab.python("while not table.match.result: table.match.play(1)")
    expect(player.find(".tw-status")).to_have_text("Bo wins!", timeout=30_000)


def test_a_name_stays_text(lab):
    name = "<img src=x onerror=alert(1)>שלום & 李"
    player = lab.play("yams", [name]).press("Throw")
    assert player.find("img").count() == 0
    assert player.text("name") == name
    assert player.text("log").startswith(name)


def test_save_and_open(lab):
    player = lab.play("goose").press("Throw")
    steps = player.steps
    with lab.page.expect_download() as download:
        player.press("Save")
    player = lab.play("yams")
    with lab.page.expect_file_chooser() as chooser:
        player.press("Open")
    chooser.value.set_files(download.value.path())
    expect(player.find(".tw-title")).to_have_text("Goose", timeout=30_000)
    assert player.steps == steps


def test_the_lobby_finds_a_game_and_sets_it_up(lab):
    player = lab.run("table = tw.lobby()\ntable")
    tiles = player.find(".tw-tile:visible strong")
    player.root.get_by_label("Search").fill("ямс")
    assert tiles.all_inner_texts() == ["Yams"]
    player.root.get_by_label("Search").fill("")
    player.root.get_by_label("Kind").select_option("race")
    player.root.get_by_label("Players").select_option("1")
    player.root.get_by_label("Length").select_option("10")
    assert "Goose" in tiles.all_inner_texts()
    assert not {"Yams", "Reverse Goose", "Ludo"} & set(tiles.all_inner_texts())
    player.find("[data-game=goose]").click()
    player.root.get_by_label("Number of players").select_option("3")
    player.root.get_by_label("Name of player 1").fill("Ann")
    player.root.get_by_label("A throw past the finish").select_option(label="bounces back")
    player.root.get_by_label("The red goose squares").fill("99")
    assert "from 1 to 89" in player.press("Play").text("notice")
    player.root.get_by_label("The red goose squares").fill("9, 18")
    assert player.press("Play").text("status") == "Ann: your throw."
    assert (
        lab.python("", "repr(table.match.game)")
        == "Goose(players=3, overshoot='bounce', geese=(9, 18))"
    )
    assert player.press("All games").find(".tw-tiles").is_visible()


def test_a_hinted_amount_is_put_in_its_picker_and_marked(lab):
    player = lab.play("blackjack")
    player.find(".tw-amount").fill("30")
    hinted = lab.python("", "str(tw.hint(table.match).move)")
    player.press("Hint").find(".tw-picker [data-hint]").click()
    assert hinted in player.wait().steps and hinted.split()[-1] != "30"
