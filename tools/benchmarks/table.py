"""Our table against a bare anywidget: from a click to the next paint, and from a cold start."""

import tempfile
from pathlib import Path
from statistics import median

from tests.browser.lab import running_lab

from .timing import in_new_process

BARE = '''
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = """export default {render({model, el}) {
        el.innerHTML = '<div class="tw-root" data-revision="0"><button data-move="throw">0</button></div>';
        const root = el.firstChild;
        root.onclick = () => model.send({});
        model.on("change:n", () => { root.firstChild.textContent = root.dataset.revision = model.get("n") });
    }}"""
    n = traitlets.Int(0).tag(sync=True)
table = Bare()
table.on_msg(lambda *_: setattr(table, "n", table.n + 1))
table
'''
# Once all is still, presses until a move is made, and times that press to the paint after Python's answer.
CLICKS = """async count => {
    const root = document.querySelector('.tw-root'), times = [];
    const pause = ms => new Promise(done => setTimeout(done, ms));
    for (let tries = 0; times.length < count && tries < 2000; tries++) {
        await pause(100 + 17 * Math.random());
        const all = root.querySelectorAll('[data-move], [data-next], .tw-cell, .tw-actions .tw-primary');
        if (root.querySelector('[data-automatic]') || root.getAnimations({subtree: true}).length || !all.length) continue;
        const began = performance.now();
        const painted = new Promise(done => new MutationObserver((_, observer) => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
        }).observe(root, {attributeFilter: ['data-revision']}));
        all[Math.floor(Math.random() * all.length)].dispatchEvent(new MouseEvent('click', {bubbles: true}));
        await null;  // Preact draws in a microtask
        if ('waiting' in root.dataset || !root.querySelector('.tw-game')) times.push(await painted);
    }
    return times;
}"""
GAMES = {"goose": ["A", "B"], "draughts": ["A", "B"], "yams": 1, "crazy_eights": 2}


def rows():
    times = {name: [] for name in ("bare", *GAMES)}
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        for _ in range(5):
            for name, seen in times.items():
                lab.run(BARE) if name == "bare" else lab.play(name, GAMES[name], speed="fast")
                seen += lab.page.evaluate(CLICKS, 12)
    bare = median(times["bare"])
    for name in GAMES:
        ours = median(times[name])
        yield (
            f"click to paint, {name}",
            f"{ours:.0f} ms, {ours / bare:.2f}× a bare anywidget",
            "1.3×",
            ours <= 1.3 * bare,
        )
    pairs = [
        (
            in_new_process("import tabletop_widgets as tw; tw.play('goose')")[0],
            in_new_process(BARE)[0],
        )
        for _ in range(7)
    ]
    ours, bare = map(min, zip(*pairs))
    yield (
        "import and first table",
        f"{ours:.2f} s, {ours / bare:.2f}× a bare anywidget",
        "1.2×",
        ours <= 1.2 * bare,
    )
