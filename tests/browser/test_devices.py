"""Old tablets and small phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, served, visit

pytestmark = pytest.mark.slow
RESTYLE = """(change) => {
    for (const style of document.querySelectorAll('style'))
        if (style.textContent.includes('.tw-root'))
            style.textContent = style.textContent.replaceAll(...change);
}"""
SMALL_FIELDS = """() => [...document.querySelectorAll('input, select, textarea')]
    .filter((node) => !['checkbox', 'range'].includes(node.type))
    .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 16)
    .map((node) => node.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    with served(tmp_path_factory.mktemp("lobby"), "--lobby") as (address, _):
        yield address


def notice(page, selector="body"):
    return page.locator(selector).first.evaluate("n => getComputedStyle(n, '::before').content")


def without(feature, page):
    """As a browser that lacks this feature of CSS would read our styles."""

    def strip(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(feature, "unknown"))

    page.route("**/*.css", strip)


@pytest.mark.parametrize("feature", ["color-mix", "container-type", ":has", "1lh"])
def test_a_browser_that_is_too_old_says_so_even_if_it_runs_no_script(lab, lobby, feature):
    with visit(lab, lobby) as visitor:
        visitor.table()
        assert notice(page := visitor.page) == notice(page, ".tw-root") == "none"
        without(feature, page)
        page.route("**/*.js", lambda route: route.abort())
        page.reload()
        assert all(words in notice(page) for words in ("too old", "застарий", "устарел"))


def test_a_widget_in_an_old_browser_says_so(lab):
    lab.play("goose")
    assert notice(lab.page, ".tw-root") == "none"
    lab.page.evaluate(RESTYLE, ["color-mix", "unknown-mix"])
    try:
        assert "too old" in notice(lab.page, ".tw-root")
    finally:
        lab.page.evaluate(RESTYLE, ["unknown-mix", "color-mix"])


def test_no_field_is_small_enough_to_make_an_iphone_zoom(lab, lobby):
    with visit(lab, lobby, PHONE) as visitor:
        table = visitor.table()
        expect(table.find(".tw-search")).to_be_visible()
        assert visitor.page.evaluate(SMALL_FIELDS) == []
        table.find("[data-game=texas_holdem]").click()
        expect(table.find(".tw-setup")).to_be_visible()
        assert visitor.page.evaluate(SMALL_FIELDS) == []
        table.press("Play").menu()
        assert visitor.page.evaluate(SMALL_FIELDS) == []
