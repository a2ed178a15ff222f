"""Shows a widget that has left the page. Jupyter cannot show a closed widget itself."""

import ipywidgets
import traitlets

from .threads import AnyThreadWidget


class StandIn(AnyThreadWidget):
    """A new widget with the front end, the traits and the layout of a closed one."""

    def __init__(self, original: AnyThreadWidget) -> None:
        self._links: list[traitlets.link] = []
        names = _state_names(original)
        added = names - set(self.trait_names())
        self.add_traits(**{name: traitlets.Any().tag(sync=True) for name in added})
        super().__init__(**{name: getattr(original, name) for name in names})
        self._link(original, self)
        self._link(original.layout, self.layout)

    def _link(self, old: ipywidgets.Widget, new: ipywidgets.Widget) -> None:
        self._links += [traitlets.link((old, name), (new, name)) for name in _state_names(old)]

    def close(self) -> None:
        while self._links:
            self._links.pop().unlink()
        self.layout.close()
        super().close()


def _state_names(widget: ipywidgets.Widget) -> set[str]:
    """Name the traits that a widget shares with the page, apart from its layout and its type."""
    return set(widget.keys) - {"layout", *ipywidgets.Widget.class_trait_names()}
