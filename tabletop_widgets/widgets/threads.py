"""The base of all our widgets."""

from typing import Any

import anywidget

from tabletop_widgets.contexts import SavedContext
from tabletop_widgets.server.saved_views import new_model_id


class AnyThreadWidget(anywidget.AnyWidget):
    """A widget that any thread can update: a room's, or one of the user's own."""

    def __init__(self, **traits: Any) -> None:
        self._saved_context = SavedContext()
        for name in "_esm", "_css":
            # anywidget's own watcher holds each widget for ever. So it is given text, and the file
            # a weak reference.
            file: Any = getattr(self, name, None)
            if hasattr(file, "changed"):
                setattr(self, name, str(file))
                file.changed.connect_setattr(self, name, maxargs=1)
        super().__init__(model_id=new_model_id(), **traits)

    def _send(self, msg: Any, buffers: Any = None) -> None:
        if self.comm:
            self._saved_context.run(super()._send, msg, buffers)
