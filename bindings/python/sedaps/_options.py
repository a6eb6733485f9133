"""The keywords that several commands share. They are the command line's flags, and have its defaults."""

import json
import numbers
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from decimal import Decimal
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._frames import Frame, as_csv, column_names
from ._rule import Ace, NamedRule, Pickup, Rule, Short
from .errors import InputError

if TYPE_CHECKING:
    from ._position import Position

Card: TypeAlias = int | str
"""A number, a playing card such as ``"10D"``, or with wars a bare rank such as ``"K"``."""
Cards: TypeAlias = str | PathLike[str] | Sequence[Card] | Sequence[Sequence[Card]] | NDArray[Any] | Frame
"""Text in any notation of the command line, a file, a deck, a list of hands or a table. A string is never a file."""
Whole: TypeAlias = int | float
"""A whole number, which may be written ``1e9``."""
Exact: TypeAlias = str | int | Decimal
"""A number for a record. A float is not exact, and is refused."""
File: TypeAlias = str | PathLike[str]


class Progress(NamedTuple):
    """How far some work has got."""

    nodes: int
    done: float
    """An estimate of the fraction done, from 0 to 1."""


class Ruling(TypedDict, total=False):
    """The rule. Each later keyword changes its own part of ``rule``, or of the rule that a position came with."""

    rule: NamedRule | Rule | None
    war: Whole | None
    short: Short | None
    pickup: Pickup | None
    ace: Ace | None
    low_wins: bool


class Reading(Ruling, total=False):
    """How a deck becomes hands, and the luck of a chance pickup."""

    players: Whole | None
    marker: Literal["2C", "AC", "none"] | None
    face_down: bool
    swap: tuple[Card, Card] | None
    pickup_seed: Whole | None


class Dealing(Reading, total=False):
    """The seed flags."""

    seed: Whole | None
    index: Whole | None
    shuffle: Literal["fast", "python", "mulberry32"] | None
    cards: Whole | None
    suits: Whole | None
    deck: Cards | None
    record: Exact | None
    scale: Whole | None
    holding: "Cards | Position | None"


class Arranging(TypedDict, total=False):
    """``layout`` is the command line's ``--as``."""

    layout: Literal["hands", "columns", "deck"] | None
    skip: Literal["none", "header", "index", "both"] | None
    after: Whole | None


class Source(Dealing, Arranging, total=False):
    """The other ways to name a position."""

    example: str | None


class Forgiveness(TypedDict, total=False):
    """Whether repeats are forgiven."""

    forgive: bool
    forgive_at_most: Whole | None


class When(TypedDict, total=False):
    """A position's turn. By default it is the one that the position knows, or else any."""

    turn: Whole | None
    any_turn: bool


class Running(TypedDict, total=False):
    """``progress`` is ``True`` for a bar, or a function to call about twenty times a second."""

    threads: Whole | None
    progress: bool | Callable[[Progress], object] | None


class Work(Running, total=False):
    """After ``budget`` nodes the answer is undecided."""

    budget: Whole | None


class LongWork(Work, total=False):
    """The same call resumes a ``checkpoint``, which also lifts the default budget."""

    checkpoint: File | None


class Keywords:
    """The keywords of one call, checked against the ``TypedDict`` of those that it takes."""

    def __init__(self, given: Mapping[str, object], allowed: type) -> None:
        unknown = given.keys() - allowed.__annotations__.keys()
        if unknown:
            raise TypeError(f"unexpected keyword {min(unknown)!r}")
        for key, value in given.items():
            if allowed.__annotations__[key] is bool and not isinstance(value, bool | np.bool_):
                raise InputError(f"{key} must be True or False, not {value!r}")
        self._given = dict(given)
        # The engine takes a rule as flags: each of its parts, over the rule that has no wars.
        if isinstance(rule := given.get("rule"), Rule):
            self._given |= {key: value for key, value in asdict(rule).items() if given.get(key) is None}
            self._given["rule"] = "invariant"

    def of(self, group: type) -> dict[str, Any]:
        """Those of one group that were given."""
        return {key: value for key, value in self._given.items() if key in group.__annotations__ and value is not None}

    def dealing(self) -> dict[str, Any]:
        """The seed flags, with cards and records as text."""
        as_text: dict[str, Callable[[Any], str]] = {"deck": text_of, "holding": text_of, "record": exact}
        return {key: as_text[key](value) if key in as_text else value for key, value in self.of(Dealing).items()}


def whole(key: str, number: object) -> int:
    """Checks that a number is whole and fits the engine."""
    if isinstance(number, numbers.Real) and not isinstance(number, bool):
        is_whole = isinstance(number, numbers.Integral) or float(number).is_integer()
        if is_whole and 0 <= (value := int(number)) < 2**64:  # type: ignore[call-overload]
            return int(value)
    raise InputError(f"{key} must be a whole number from 0 to 2**64 - 1, not {number!r}")


def exact(value: Exact) -> str:
    """The digits of a record's number."""
    if isinstance(value, float | np.floating):
        raise InputError(f"a float is not exact: write {str(value)!r} as a string or a Decimal")
    return format(value, "f") if isinstance(value, Decimal) else str(value)


def text_of(cards: "Cards | Position | Mapping[str, object]") -> str:
    """Cards, or a certificate, as text for the engine to read. A `Position` keeps its rule."""
    if isinstance(cards, str):
        return cards
    if isinstance(cards, PathLike):
        return _native.read(cards)
    if (names := column_names(cards)) is not None:
        return as_csv(cards, names, names_rows=True)
    return _encode(getattr(cards, "_written", cards))


def _listed(value: object) -> object:
    if isinstance(value, range) or hasattr(value, "__array__"):
        return np.asanyarray(value).tolist()
    raise InputError(f"cards are text, a path, or lists of names or numbers, not {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_listed).encode


def plain(value: object, key: str = "") -> Any:
    """A request as JSON has it, without the keys that are ``None``."""
    if isinstance(value, Mapping):
        return {key: plain(item, key) for key, item in value.items() if item is not None}
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item, key) for item in value]
    if isinstance(value, str | bool):
        return value
    if isinstance(value, numbers.Number):
        return whole(key, value)
    raise InputError(f"{key} cannot be a {type(value).__name__}")


def to_json(request: Mapping[str, object]) -> str:
    """A request as the engine takes it."""
    return json.dumps(plain(request))
