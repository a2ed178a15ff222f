"""Still pictures: from code, and in a notebook that is read with no kernel."""

import base64
import io
import random
import re
from xml.etree import ElementTree

import nbformat
import pytest
from PIL import Image

import tabletop_widgets as tw
from tabletop_widgets.engine.rules import has_secrets
from tests.browser.lab import ROOT
from tests.own_games import DrawnNim, Pig


def png_of(widget):
    return widget._repr_mimebundle_()[0].get("image/png")


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_a_picture_adds_little_to_a_notebook():
    """IPython also keeps every output in memory, however often a cell is run."""
    assert len(png_of(tw.play("goose"))) < 64_000


def eights(deal):
    match = tw.Match(tw.game("crazy_eights", 2, cards=2), manual=True, paced=True)
    match.play(deal)
    match.play("5h")
    return match


def test_a_seat_sees_its_own_cards_and_no_others():
    one, other = eights("3h Ks | Qd 4h"), eights("3h Ks | Jc 9s")
    assert one.picture(0) == other.picture(0) != one.picture() == other.picture()
    assert one.picture(1) != other.picture(1)
    assert "K" in texts(one.picture(0)) and "K" not in texts(one.picture())


@pytest.mark.parametrize("id", tw.GAMES)
def test_every_game_has_a_picture_that_hidden_cards_do_not_change(id):
    match, rng = tw.Match(id, seed=1), random.Random(1)
    for _ in range(3):
        if not match.result:
            match.play(rng.choice(match.moves()))
    assert ElementTree.fromstring(picture := match.picture()).get("aria-label") == match.game.title
    if has_secrets(match.game) and match.history:
        other = match.game.imagine(match.view(), rng)
        match.history[-1] = match.history[-1]._replace(state=other)
        assert match.picture() == picture


def test_a_picture_holds_the_sheet_and_names_stay_text():
    found = texts(tw.Match("yams", players=["<b>&</b>", "Bo"]).picture(1))
    assert {"<b>&</b>", "Sixes"} <= set(found)


@pytest.mark.parametrize("seat", [2, -1, "Ann"])
def test_a_seat_that_is_not_there_is_refused(seat):
    with pytest.raises(tw.TabletopError, match="seat"):
        tw.Match("goose").picture(seat)


def test_a_notebook_stores_the_onlookers_picture():
    assert png_of(tw.play(eights("3h Ks | Qd 4h"))) == png_of(tw.play(eights("2c 7d | Jc 9s")))


@pytest.mark.parametrize(
    "make",
    [
        lambda: tw.play("goose"),
        lambda: tw.play(Pig()),
        lambda: tw.play(DrawnNim()),
        tw.lobby,
        lambda: tw.experiment("Sums <&>", tw.Dice(2), sum),
        lambda: tw.pool(tw.experiment("Sums", tw.Dice(20), sum)),
        tw.mystery_die,
    ],
)
def test_a_widget_brings_a_png(make):
    picture = Image.open(io.BytesIO(base64.b64decode(png_of(make()))))
    assert picture.width == 480 and len(picture.getcolors(10**6)) > 30


def test_a_mystery_dies_picture_keeps_its_secret():
    dice = [tw.mystery_die("Die", seed) for seed in range(6)]
    assert len({max(die.exact.values()) for die in dice}) > 1
    for die in dice:
        assert png_of(die) == png_of(tw.experiment(die.block.trial.title, tw.Dice(1)))


@pytest.mark.slow
def test_a_notebook_exported_to_html_shows_them():
    from nbclient import NotebookClient
    from nbconvert import HTMLExporter

    code = "import tabletop_widgets as tw; tw.play('belote')", "tw.experiment('A', tw.Dice(1))"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code)))
    NotebookClient(notebook, store_widget_state=False).execute(cwd=ROOT)
    page, _ = HTMLExporter().from_notebook_node(notebook)
    assert len(re.findall(r'<img [^>]*src="data:image/png', page)) == 2


def test_our_own_notebooks_store_a_picture_of_each_table_and_experiment():
    shown = [
        (path.name, output.data)
        for path in ROOT.glob("notebooks/**/[!.]*.ipynb")
        for cell in nbformat.read(path, 4).cells
        for output in cell.get("outputs", ())
        if re.match("<.*[Rr]un this cell to", output.get("data", {}).get("text/plain", ""))
    ]
    assert len(shown) > 51
    assert {name for name, data in shown if "image/png" not in data} == set()


def test_art_has_cards_and_chips():
    def words(art):
        return texts(f"<svg xmlns='s'>{art}</svg>")

    assert (set(words(tw.art.card("10♦"))), words(tw.art.card())) == ({"10"}, [])
    assert words(tw.art.card("<b>")) == ["<b>"]
    assert tw.art.card(eights("3h Ks | Qd 4h").view(0).hands[1][0]) == tw.art.card()
    assert words(tw.art.chips(37)) == ["37"]
    with pytest.raises(tw.TabletopError, match="amount"):
        tw.art.chips(-1)
