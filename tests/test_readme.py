"""The README is true."""

import re
from functools import partial

import pytest

import tabletop_widgets as tw
from tests.browser.lab import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_its_python_runs_and_gives_the_figures_in_its_comments(monkeypatch):
    monkeypatch.setattr(tw, "host", partial(tw.host, ip="127.0.0.1"))
    (code,) = re.findall(r"```python\n(.*?)```", README, re.S)
    imports, *lines = filter(None, code.splitlines())
    exec(imports, names := {})
    figures = {}
    for line in lines:
        value = eval(line, names)
        if figure := re.search(r"# ([\d./]+?)(\.\.\.)?$", line):
            figures[figure[1]] = str(value)[: len(figure[1]) if figure[2] else None]
        if "host(" in line:
            value.close()
    assert len(figures) == 3
    assert list(figures) == list(figures.values())


def test_it_names_every_game_by_its_title():
    rows = re.findall(r"^\| \[\w+\]\(notebooks/games/\S+\) \| (.*) \|$", README, re.M)
    titles = [title for row in rows for title in row.split(" · ")]
    assert sorted(titles) == sorted(tw.game(id).title for id in tw.GAMES)
