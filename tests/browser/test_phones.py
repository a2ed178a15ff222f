"""Every game on a phone, upright and sideways: the board is large, and no text is cut."""

import pytest
from playwright.sync_api import expect

import tabletop_widgets as tw
from tabletop_widgets.i18n.catalogues import PAGE, languages
from tests.browser.lab import TARGETS
from tests.browser.test_screen import is_in_sight, outside, sized
from tests.browser.visitor import PHONE, served, visit
from tests.i18n.pseudo import plain_english
from tools.translations import catalogues

pytestmark = pytest.mark.slow
UPRIGHT, SIDEWAYS = (360, 640), (667, 375)
LONG_NAMES = "Александра Константиновна", "Максимилиан Щербаков"
# Text that its box clips, or that leaves the board. Sheets and five or more seats may scroll, and an
# older entry of the log may be wholly out of sight.
CUT = """(root) => {
    const isCut = (text) => {
        const range = new Range();
        range.selectNode(text);
        const [box, parent] = [range.getBoundingClientRect(), text.parentElement];
        if (!box.width || parent.closest('.tw-spoken') || (parent.closest('svg') && text.length < 3)) return false;
        for (let node = parent.closest('.tw-layers') ?? parent; node !== root; node = node.parentElement) {
            const [edge, {overflowY, contain}] = [node.getBoundingClientRect(), getComputedStyle(node)];
            if (node.matches('.tw-older') && box.left >= edge.right) return false;
            if (node.matches(':is(.tw-seats, .tw-standings):has(> :nth-child(5)), .tw-sheet')) return false;
            const clips = overflowY !== 'visible' || contain === 'strict' || node.matches('.tw-seat, .tw-button');
            const over = Math.max(edge.top - box.top, box.bottom - edge.bottom, edge.left - box.left, box.right - edge.right);
            if (clips && over > 2) return true;
        }
    };
    const [walker, cut] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) if (isCut(walker.currentNode)) cut.push(walker.currentNode.data);
    return cut;
}"""
# The table has measured a window of this height.
SETTLED = """(height) => Math.abs(parseFloat(document.querySelector('.tw-root').style.getPropertyValue('--tw-room')) - height) < 30"""


def faults_of(player, is_crowded):
    """Turn the phone both ways, and list what is wrong."""
    for width, height in SIDEWAYS, UPRIGHT:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.wait_for_function(SETTLED, arg=height)
        board = player.find(".tw-layers").bounding_box()
        if (width, height) == SIDEWAYS:
            is_small = min(board["width"], board["height"]) < 300
        else:
            is_small = board["width"] < (240 if is_crowded else 270)
        found = [*outside(player), *player.root.evaluate(CUT), *[board] * is_small]
        yield from ((width, fault) for fault in found)


@pytest.mark.parametrize(
    ("code", "names", "is_full", "presses", "games"),
    [
        ("en", (), False, 3, [*tw.GAMES]),
        ("uk", (), True, 0, [*tw.GAMES]),
        ("ru", LONG_NAMES, False, 1, [*tw.GAMES][::5]),
    ],
    ids=["en", "uk-most-seats", "ru-long-names"],
)
def test_every_game_fits_a_phone(lab, tmp_path, code, names, is_full, presses, games):
    catalogue = {} if code == "en" else catalogues(languages()[code])[PAGE]

    def said(words):
        return catalogue.get(words, words)

    faults, phone = {}, PHONE | {"locale": code, "reduced_motion": "reduce"}
    with served(tmp_path, "--lobby") as (address, _), visit(lab, address, phone) as visitor:
        player = visitor.table()
        for id in games:
            player.find(f"[data-game={id}]").click()
            if is_full and len(counts := tw.game(id).player_counts) > 1:
                player.root.get_by_label(said("Number of players")).select_option(str(max(counts)))
            for field, name in zip(player.find(".tw-seating input").all(), names):
                field.fill(name)
            player.press(said("Play")).find(".tw-game").wait_for()
            if id == games[0]:
                player.press(said("Menu")).root.get_by_label(said("Speed")).select_option("instant")
                player.press(said("Close"))
            for _ in range(presses):
                # While the others race to follow a gesture, its maker has nothing to press.
                player.wait().find(f":is({TARGETS}):visible, [data-over]").first.wait_for()
                if not player.find(".tw-slap:enabled").count():
                    player.act("touch")
            found = list(faults_of(player.wait(), is_full or names))
            english = plain_english(player.root.inner_text()) if code != "en" else ()
            if found or english:
                faults[id] = *found, *english
            player.press(said("Menu")).press(said("All games"))
    assert not faults, "\n".join(map(str, faults.items()))


def test_in_a_notebook_the_table_has_the_whole_width_and_fits_the_height(lab):
    player = lab.play("yams", 4).wait()
    lab.python("while not table.result: table.match.play(table.match.moves()[-1])")
    player.find(".tw-standings").wait_for()
    for size, least in (UPRIGHT, 270), (SIDEWAYS, 295):
        with sized(lab, *size):
            lab.page.wait_for_function(
                "() => document.querySelector('.tw-root').offsetHeight"
                " < document.querySelector('.jp-WindowedPanel-outer').clientHeight"
            )
            player.root.scroll_into_view_if_needed()
            assert player.find(".tw-layers").bounding_box()["width"] >= least
            assert [*outside(player), *player.root.evaluate(CUT)] == []
            assert is_in_sight(player.press("Scores"), ".tw-drawer .tw-total:last-child")
            player.press("Close")


def test_what_a_finger_is_shown_and_asked(lab):
    player = lab.play("freecell")
    assert not player.press("Give up").over
    assert not player.press("No").over
    assert player.press("Give up").press("Yes").over
    player.press("Another game").find("[data-game=halma]").click()
    piece = player.press("Play").click("piece c2").key("piece c2")
    expect(piece.locator(".tw-halo")).to_have_css("stroke-width", "16px")
    player = lab.play("corsican_war", ["Ann", "Bo"]).press("Turn the cards")
    expect(player.find(".tw-slap kbd").first).to_be_hidden()
    player = lab.play("war", ["Ann", "Bo"])
    lab.python("for _ in range(70): table.match.push('throw')")
    expect(player.press("History").find(".tw-history li")).to_have_count(len(player.steps))


def test_a_cells_game_comes_into_view_and_an_unfinished_one_leaves_it_room(lab):
    for seed in 1, 2:
        lab.play("goose", seed=seed).press("Throw")
    with sized(lab, *UPRIGHT):
        player = lab.run("print(*range(200))\ntable = tw.play('goose')\ntable")
        expect(player.button("Throw")).to_be_in_viewport(ratio=1)
        expect(player.button("Dismiss")).to_be_in_viewport(ratio=1)
        assert player.find(".tw-layers").bounding_box()["width"] >= 240


def test_a_ukrainian_host_has_room_for_a_name_and_for_a_request(lab, tmp_path):
    uk = PHONE | {"locale": "uk"}
    with served(tmp_path, "--lobby") as (address, _), visit(lab, address, uk) as visitor:
        host = visitor.table()
        host.find("[data-game=yams]").click()
        name = host.find(".tw-seating input").first.bounding_box()
        host.button("Запросити гравців").click()
        host.page.wait_for_url("**/room/**")
        with visit(lab, host.find(".tw-address").inner_text(), PHONE) as other:
            other.table().type("Name", "Олександра Щербак", "Join")
            host.press("Почати").press("Кинути")
        host.press("Скасувати").button("Погодитися").wait_for()
        assert (name["width"] >= 100, host.root.evaluate(CUT)) == (True, [])


def test_a_review_keeps_its_move_in_sight_when_the_phone_is_turned(lab, tmp_path):
    tw.Match("goose", 1, players=[tw.bot()] * 4).save(save := tmp_path / "goose.json")
    with served(tmp_path, "--lobby") as (address, _), visit(lab, address, PHONE) as visitor:
        player = visitor.table()
        with player.page.expect_file_chooser() as chooser:
            player.button("Open a saved game").click()
        chooser.value.set_files(save)
        expect(player.press("Review").find(".tw-moves")).to_be_attached()
        expect(player.find("[data-working]")).to_have_count(0, timeout=60_000)
        player.find(".tw-moves li").nth(20).click()
        player.wait()
        for width, height in SIDEWAYS, UPRIGHT:
            player.page.set_viewport_size({"width": width, "height": height})
            player.page.wait_for_function(SETTLED, arg=height)
            expect(player.find(".tw-moves [aria-current]")).to_be_in_viewport()
