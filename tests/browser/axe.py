"""Accessibility, as axe-core sees it. It comes with the front end's tools: `npm ci` in `js/`."""

from pathlib import Path

from tests.skips import go_on_without

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
RUN = "axe.run('.tw-root', {resultTypes: ['violations'], preload: false})"


def serious_faults(page):
    """What axe-core finds in our widgets."""
    if not AXE.exists():
        go_on_without("Run `npm ci` in js/, to check accessibility with axe-core.")
        return []
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate(RUN)["violations"]
    return [
        (fault["id"], node["html"][:150], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    ]
