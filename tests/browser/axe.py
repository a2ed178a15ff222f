"""Accessibility, as axe-core sees it. It comes with the front end's tools: `npm ci` in `js/`."""

import os
import warnings
from pathlib import Path

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
RUN = "axe.run('.tw-root', {resultTypes: ['violations'], preload: false})"


def serious_faults(page):
    """What axe-core finds in our widgets."""
    if not AXE.exists() and not os.environ.get("CI"):
        warnings.warn("Accessibility is not checked: run `npm ci` in js/.", stacklevel=1)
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
