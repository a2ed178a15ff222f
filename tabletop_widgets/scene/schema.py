"""The parts of a scene, as a page is sent them."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from .svg import Point


class Item(TypedDict):
    key: str
    art: str
    x: float
    y: float
    size: NotRequired[Point]
    mark: NotRequired[str]
    label: NotRequired[str]
    why: NotRequired[str]
    angle: NotRequired[float]
    scale: NotRequired[float]
    via: NotRequired[list[Point]]
    origin: NotRequired[Point]
    exit: NotRequired[Point]
    effect: NotRequired[str]


class Offer(TypedDict):
    move: str
    keys: Sequence[str]
    label: str
    set: NotRequired[bool]
    confirm: NotRequired[bool]
    quiet: NotRequired[bool]
    question: NotRequired[str]


class Picker(TypedDict):
    label: str
    verb: str
    low: int
    high: int
    step: int
    start: int


class PressableCell(TypedDict):
    text: str
    key: str
    label: str


class Sheet(TypedDict):
    title: str
    head: list[str]
    rows: list[list[str | PressableCell]]
    column: int | None
    bold: list[int]
