"""Working, plain numbers and guesses, on a phone in a live class."""

import pytest

from tests.browser.axe import serious_faults
from tests.browser.test_rooms import expect
from tests.browser.visitor import PHONE, visit

pytestmark = [pytest.mark.slow, pytest.mark.browser]
LESSON = """
```question
What is 5!?
answer: 120
plain: yes
```
```question
What is the chance of at least one six with two dice?
answer: 11/36
```
```question
What is the chance that she is lying?
```
"""


def test_working_a_plain_number_and_a_guess(lab, tmp_path):
    (path := tmp_path / "mine.md").write_text(LESSON)
    door = lab.run(f"table = tw.host(lesson={str(path)!r}, ip='127.0.0.1')\ntable")
    address, own = door.find("a").evaluate_all("all => all.map(a => a.href)")
    door.press("Start the lesson")
    with visit(lab, address, PHONE) as ann, visit(lab, own) as teacher:
        ann.page.get_by_label("Name").fill("Ann")
        ann.page.get_by_role("button", name="Join", exact=True).click()
        plain, two_dice = ann.question("5!"), ann.question("two dice")
        expect(plain.root).to_contain_text("Work it out, and give one number.")
        plain.answer("5!")
        assert "Work it out" in plain.text("notice")
        assert plain.answer("5! = 120").startswith("Right")
        assert "between 0 and 1" in two_dice.answer("69!")
        assert ann.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert two_dice.answer("1 − (5/6)²").startswith("Right")
        expect(two_dice.root).to_contain_text("Read as 11/36")
        ann.question("lying").type("Your guess", "90+", "Keep my guess")
        expect(teacher.page.locator(".tw-spread").last).to_contain_text("90% or more")
        assert serious_faults(ann.page) == []
