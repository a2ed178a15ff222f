"""The typed blocks that a lesson is made of, and the media that show them."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from tabletop_widgets.teaching.samplers.sampler import SamplerBlock
from tabletop_widgets.teaching.tables import LobbyBlock, TableBlock
from tabletop_widgets.teaching.tasks import ExperimentBlock, PoolBlock, QuestionBlock

from .plain import PlainExperiment, PlainGame, PlainPool
from .plain_questions import PlainQuestion
from .plain_samplers import PlainSampler

Medium = Literal["notebook", "live", "site", "paper"]
Media = frozenset[Medium]
EVERYWHERE: Media = frozenset(get_args(Medium))
PAPER: Media = frozenset({"paper"})
SCREENS = EVERYWHERE - PAPER


@dataclass(frozen=True)
class Heading:
    """The start of a section."""

    title: str
    minutes: int | None = None


@dataclass(frozen=True)
class Prose:
    markdown: str


@dataclass(frozen=True)
class Note:
    """What only the teacher sees."""

    markdown: str


@dataclass(frozen=True)
class Answer(Note):
    """A question's answer and known mistakes, for the teacher."""


@dataclass(frozen=True)
class Python:
    code: str
    mode: Literal["hidden", "show", "figures"] = "hidden"


@dataclass(frozen=True)
class Printed:
    text: str


@dataclass(frozen=True)
class Output:
    """Anything else that Python shows: a picture, a chart or a frame."""

    value: Any


Plain = PlainQuestion | PlainExperiment | PlainPool | PlainSampler | PlainGame
Interactive = QuestionBlock | ExperimentBlock | PoolBlock | SamplerBlock | TableBlock | LobbyBlock
# Running a lesson puts what each Python or plain block shows right after it.
Block = Heading | Prose | Note | Python | Plain | Interactive | Printed | Output


class Placed(NamedTuple):
    """A block where it stands in a lesson. An interactive one may stand in several places."""

    block: Block
    line: int  # where its text starts; or for a plain block, its fence
    media: Media = EVERYWHERE
