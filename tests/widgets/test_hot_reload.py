"""A rebuilt bundle reaches the open widgets, and holds no closed one in memory."""

import gc
import weakref

import pytest

import tabletop_widgets as tw
from tabletop_widgets.widgets.base import STATIC

WIDGETS = {"table": lambda: tw.play("goose"), "classroom": lambda: tw.question("A six?", 1 / 6)}


@pytest.mark.parametrize("bundle", WIDGETS)
def test_a_changed_file_reaches_a_widget_until_it_is_closed(bundle):
    widget, sent = WIDGETS[bundle](), []
    files = [vars(cls) for cls in type(widget).__mro__ if "_esm" in vars(cls)][-1]
    assert widget._esm == (STATIC / f"{bundle}.js").read_text(encoding="utf-8")
    widget._send = lambda message, buffers=None: sent.append(message["state"])
    for name in "_esm", "_css":
        files[name].changed.emit(edited := f"{files[name]} ")  # as anywidget's watcher does
        assert sent.pop() == {name: edited}
    widget.close()
    remains = weakref.ref(widget)
    del widget
    gc.collect()
    assert remains() is None
