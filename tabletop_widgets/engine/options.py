"""House rules: declared once on a game, and checked, listed and saved from that declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, TypeVar, cast

from tabletop_widgets.i18n import joined, listed, tr

from .errors import SetupError, quoted, reason, suggestion

T = TypeVar("T")
Allowed = range | Sequence[Any] | Callable[[Any], Any] | None


@dataclass(frozen=True)
class Option:
    """A house rule, as `option` declares it."""

    default: Any
    help: str
    allowed: Allowed = None
    examples: tuple[Any, ...] = ()
    unless: Callable[[Any], Any] | None = None
    labels: Mapping[Any, str] = field(default_factory=dict, compare=False)  # choices, for players

    def accept(self, name: str, value: Any) -> Any:
        """The value in its standard form, or a refusal that names what is allowed."""
        if isinstance(value, Integral) and not isinstance(value, bool):
            value = int(value)  # NumPy's integers too
        elif isinstance(value, float) and value.is_integer() and type(self.default) is int:
            value = int(value)
        try:
            return self._read(value)
        except (ValueError, TypeError) as error:
            raise SetupError(
                tr(
                    "{setting} is not allowed: {reason}",
                    setting=setting(name, value),
                    reason=reason(error),
                )
            ) from None

    def _read(self, value: Any) -> Any:
        if value is None and self.unless:  # as if it had been left out
            return None
        allowed = (False, True) if self.allowed is None and self.is_switch else self.allowed
        if callable(allowed):
            return allowed(value)
        if allowed is None:
            kind = Real if isinstance(self.default, Real) else type(self.default)
            if self.default is not None and not isinstance(value, kind):
                raise ValueError(tr("give a value like {usual}.", usual=repr(self.default)))
            return value
        if isinstance(allowed, range):
            if (type(value) is int and value in allowed) or value is self.default is None:
                return value
            raise ValueError(tr("give {allowed}.", allowed=described(allowed)))
        wanted = value.strip().casefold() if isinstance(value, str) else value
        for choice in allowed:
            same_kind = isinstance(choice, bool) == isinstance(value, bool)
            if same_kind and wanted == (choice.casefold() if isinstance(choice, str) else choice):
                return choice
        near = suggestion(value, map(str, allowed)) if isinstance(value, str) else ""
        raise ValueError(joined([tr("give {allowed}.", allowed=described(allowed)), near]))

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def trials(self) -> list[Any]:
        """The other values that `check` plays with."""
        values: Sequence[Any] = self.examples
        if self.is_switch:
            values = (False, True)
        elif isinstance(self.allowed, range):
            values = (self.allowed[0], *values)
        elif isinstance(self.allowed, Sequence):
            values = self.allowed
        return [value for value in values if value != self.default]


@dataclass(frozen=True)
class Fixed:
    """The value at which `fixed` settles a parent's option."""

    value: Any


def option(
    default: T,
    help: str,
    allowed: Allowed | Mapping[Any, str] = None,
    *,
    examples: Sequence[Any] = (),
    unless: Callable[[Any], Any] | None = None,
) -> T:
    """Declare a house rule, as a class attribute of a game.

    `allowed` is a range, a tuple of choices, a dict from each choice to the words that players see,
    or a function that returns the value in its standard form and raises ValueError with the reason.
    `tw.check` also plays the `examples`. A switch that is left out, or given as None, is off
    whenever `unless(game)` is true.

    >>> class Sprint(tw.Game):
    ...     laps = tw.option(3, "Laps to run", range(1, 10))
    >>> Sprint(laps=5).laps
    5
    """
    labels = allowed if isinstance(allowed, Mapping) else {}
    values = tuple(allowed) if isinstance(allowed, Mapping) else allowed
    return cast(T, Option(default, tr(help), values, tuple(examples), unless, labels))


def fixed(value: T) -> T:
    """In a variant: settle one of the parent's options, so that it is an option no more."""
    return cast(T, Fixed(value))


class OptionName(str):
    """An option's name in a refusal. The lobby shows its label instead."""


def setting(name: str, value: Any) -> str:
    """An option and its value, such as `ring=30`, for a refusal."""
    return tr("{option}={value}", option=OptionName(name), value=quoted(value))


def described(allowed: Sequence[Any]) -> str:
    """The values that an option allows, in words."""
    if isinstance(allowed, range) and len(allowed) > 2:
        ends = {"least": allowed[0], "most": allowed[-1], "step": allowed.step}
        if allowed.step == 1:
            return tr("a whole number from {least} to {most}", **ends)
        return tr("a whole number from {least} to {most}, in steps of {step}", **ends)
    return listed(map(repr, allowed), "or", limit=20)


def whole_number(name: str, value: Any, allowed: range) -> int:
    """An argument as an int. Raises `SetupError` unless it is in the allowed range."""
    return int(Option(0, "", allowed).accept(name, value))
