"""What the engine needs from the layers above it. The package installs these when it loads."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from .match import Match
    from .rules import Game
    from .seats import Policy


class Notation(Protocol):
    """A kind of file that other programs share."""

    @property
    def SEVERAL(self) -> str:
        """How to read a file of several games."""

    def dumps(self, match: "Match") -> str: ...

    def loads(self, raw: bytes, warn: Callable[[str], None], skips: bool) -> list["Match"]: ...


class Plugins(Protocol):
    def game_ids(self) -> Collection[str]: ...

    @property
    def game_class(self) -> Callable[[str], "type[Game]"]: ...

    @property
    def bot(self) -> Callable[[str], "Policy"]: ...

    def notation(self, suffix: str) -> Notation | None: ...

    def picture(self, match: "Match", seat: int | None) -> str: ...


installed: Plugins
