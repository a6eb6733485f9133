"""What all answers share, and how the engine's JSON becomes them.

An answer's class is the only description of it here: its annotations say how each key is read.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

from . import _native
from ._options import File
from ._position import Position, from_json
from .errors import InputError


@dataclass(frozen=True)
class Answer:
    """An answer. Its fields are the keys of ``--json``, and those that do not apply are ``None``.

    It prints as the command line's readable text.
    """

    status: Literal["answered", "false", "undecided"]
    """The command line's exit code 0, 1 or 3. A spent budget gives an undecided answer, not an exception."""
    text: str = field(repr=False, compare=False)
    certificate: dict[str, Any] | None = field(repr=False, compare=False)
    """Evidence for `verify`, if the answer has any."""
    json: dict[str, Any] = field(repr=False, compare=False)
    """Exactly what ``--json`` prints."""

    def save_certificate(self, path: File) -> None:
        """Write the certificate as a file."""
        if self.certificate is None:
            raise InputError("this answer has nothing for a checker to replay")
        _native.save(path, json.dumps(self.certificate, separators=(",", ":")).encode() + b"\n")

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}


@dataclass(frozen=True)
class Opening:
    """The hands' sizes and the rule used."""

    sizes: tuple[int, ...]
    low_wins: bool
    marker: str | None


class Svg(str):
    """The text of a chart, which draws itself in Jupyter."""

    def save(self, path: File) -> None:
        """Write it as a file."""
        _native.save(path, self.encode())

    def _repr_svg_(self) -> str:
        return str(self)


# The second argument is whether low cards win, which an answer says once for all its positions.
_Reader: TypeAlias = Callable[[Any, bool], Any]


def key_of(name: str) -> str:
    """The JSON key of a field: ``from_`` and ``pass_`` avoid Python's keywords, and ``_chart`` is private."""
    return name.strip("_")


@cache
def reader(kind: Any) -> _Reader:
    """The function that makes a ``kind`` of its JSON."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Position:
        return from_json
    if kind in (int, Decimal):
        return lambda value, _: kind(value)
    if is_dataclass(kind):
        return _record_reader(kind)
    if origin in (Union, UnionType):
        return _choice_reader([each for each in inner if each is not NoneType])
    if origin is tuple:
        read_item = reader(inner[0])
        return lambda items, low_wins: tuple([read_item(item, low_wins) for item in items])
    if kind == dict[int, int]:
        return lambda counts, _: {int(key): int(count) for key, count in counts.items()}
    return lambda value, _: value


def _record_reader(kind: Any) -> _Reader:
    hints = get_type_hints(kind)
    parts = [(key_of(each.name), reader(hints[each.name])) for each in fields(kind)]

    def read(data: dict[str, Any], low_wins: bool) -> Any:
        low_wins = data.get("low_wins", low_wins)
        return kind(*[None if (value := data.get(key)) is None else read(value, low_wins) for key, read in parts])

    return read


def _choice_reader(kinds: list[Any]) -> _Reader:
    if len(kinds) == 1:
        return reader(kinds[0])
    return lambda value, _: tuple(value) if isinstance(value, list) else value


def opened(envelope: str, kind: Any, **extra: object) -> Any:
    """The answer in an envelope from the engine."""
    data, forms = json.loads(envelope)
    # The engine answers for a range of one deck as it does for that deck.
    return reader(kind)({"decks": [data], **data, **forms, **extra, "json": data}, False)


def lines(stream: _native.Stream) -> Iterator[Any]:
    """The JSON values of a stream."""
    for block in stream:
        yield from json.loads(b"[%b]" % b",".join(block.splitlines()))
