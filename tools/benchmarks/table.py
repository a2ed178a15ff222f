"""Our table against a bare anywidget, from a cold start."""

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


def rows():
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
