"""Remake the manual's pictures, in `docs/pictures/`: python -m tools.illustrate"""

import io
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from tests.browser.lab import ROOT, running_lab
from tests.browser.visitor import PHONE, served, visit
from tests.server.guest import until
from tools.screenshots import SETUP

FOLDER = ROOT / "docs" / "pictures"
LAPTOP = {"viewport": {"width": 1000, "height": 720}}
# What each has replied, to the questions of lesson 2 in turn.
STUDENTS = {
    "Ann": ["7", "36", "1/9", "1/6", "6"],
    "Bo": ["12", "21"],
    "Cy": ["7", "36", "1/11", "1/6"],
    "Di": ["2", "36", "4/36", "1/6", "6", "12/36"],
    "Ed": ["7"],
    "Flo": ["It makes no difference", "36", "1/9"],
}


def keep(name, png):
    """With a palette, which is a third of the size."""
    Image.open(io.BytesIO(png)).convert("RGB").quantize().save(
        FOLDER / f"{name}.png", optimize=True
    )


def join(visitor, name):
    visitor.page.get_by_label("Name").fill(name)
    visitor.page.get_by_role("button", name="Join", exact=True).click()
    return visitor


def table(lab):
    code = f"language = 'en'\n{SETUP}\ntable = table_at(0.2, 'goose', ['Ann', 'Bo'], seed=3)\ntable"
    player = lab.run(code).wait().press("Throw").press("Odds")
    player.find(".tw-odds").get_by_text("Calculated").wait_for()
    keep("table", player.root.screenshot(animations="disabled"))


def lobby(lab, home):
    with served(home, "--lobby") as (address, _), visit(lab, address, LAPTOP) as visitor:
        visitor.table().find(".tw-tile").first.wait_for()
        keep("lobby", visitor.page.screenshot())


def phone(lab):
    lab.python("room = tw.host('belote', seed=2, speed='instant', ip='127.0.0.1')")
    with visit(lab, lab.python("", "room.url"), PHONE) as guest:
        join(guest, "Ann").page.get_by_role("list", name="Seats").wait_for()
        lab.python("room.start()")
        guest.table().find(".tw-actions button").first.wait_for()
        keep("phone", guest.page.screenshot(animations="disabled"))
    lab.python("room.close()")


def live_class(lab, home):
    with served(home, "--lesson", "2") as (address, _), ExitStack() as tablets:
        own = until(lambda: re.search(r"private: (\S+)", (home / "server.log").read_text()))[1]
        for name, (guess, *replies) in STUDENTS.items():
            student = join(tablets.enter_context(visit(lab, address)), name)
            student.question("Which sum").press(guess)
            student.experiment().press("10 times")
            for number, reply in enumerate(replies, 1):
                student.question("", number).answer(reply)
        with visit(lab, own, LAPTOP) as teacher:
            teacher.page.get_by_text(name, exact=True).first.wait_for()
            keep("teacher", teacher.page.screenshot())
            with teacher.page.expect_download() as download:
                teacher.page.get_by_role("button", name="Worksheet").click()
            teacher.page.goto("about:blank")
            teacher.page.set_viewport_size({"width": 760, "height": 900})
            teacher.page.set_content(download.value.path().read_text(encoding="utf-8"))
            keep("worksheet", teacher.page.screenshot())


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        table(lab)
        phone(lab)
        for picture in lobby, live_class:
            picture(lab, Path(tempfile.mkdtemp(dir=folder)))
