"""What all answers share, and how the engine's JSON becomes them.

An answer's class is the only description of it here: its annotations say how each key is read.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, Unpack, cast, get_args, get_origin, get_type_hints

from . import _native
from ._options import Card, File, Keywords, Work
from ._position import Position, from_json, read_card
from ._rule import Rule
from ._work import working
from .errors import InputError

_OTHER_PICTURES = {".bmp", ".eps", ".gif", ".jpeg", ".jpg", ".pdf", ".png", ".tif", ".tiff", ".webp"}


@dataclass(frozen=True)
class Answer:
    """An answer. Its fields are the keys of ``--json``, and those that do not apply are ``None``.

    It prints as the command line's readable text.
    """

    status: Literal["answered", "false", "undecided"]
    """The command line's exit code 0, 1 or 3. A spent budget gives an undecided answer, not an exception."""
    text: str = field(repr=False, compare=False)
    certificate: dict[str, Any] | None = field(repr=False, compare=False)
    """Evidence for `verify`, if the answer has any at hand. A count or an exclusion needs `prove`."""
    json: dict[str, Any] = field(repr=False, compare=False)
    """Exactly what ``--json`` prints."""
    _prove: str | None = field(repr=False, compare=False)

    def prove(self, **options: Unpack[Work]) -> dict[str, Any]:
        """The certificate for all that this answer says. That of a count or an exclusion can take minutes to make."""
        work = Keywords(options, Work).of(Work)
        if self._prove is not None:
            with working(work) as native_work:
                return cast(dict[str, Any], json.loads(_native.ask(self._prove, native_work, None))[0])
        if self.certificate is None:
            raise InputError("this answer has nothing for a checker to replay")
        return self.certificate

    def save_certificate(self, path: File, **options: Unpack[Work]) -> None:
        """Write that certificate as a file."""
        _native.save(path, json.dumps(self.prove(**options), separators=(",", ":")).encode() + b"\n")

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}


@dataclass(frozen=True)
class Opening:
    """The hands' sizes and the rule used."""

    sizes: tuple[int, ...]
    rule: Rule
    rule_text: str = field(repr=False)
    """The rule in words."""
    low_wins: bool = field(repr=False)
    marker: str | None
    deck_text: str | None
    """With wars, how many cards each rank has, in words."""


class Svg(str):
    """The text of a chart, which draws itself in Jupyter."""

    _figure: str | None = None

    @classmethod
    def _drawn(cls, figure: str) -> "Svg":
        chart = cls(_native.svg(figure))
        chart._figure = figure
        return chart

    def save(self, path: File) -> None:
        """Write it as a file: as PNG if the name ends in ``.png``, and otherwise as SVG."""
        suffix = Path(path).suffix.lower()
        if suffix == ".png" and self._figure:
            _native.save(path, _native.png(self._figure))
        elif suffix in _OTHER_PICTURES:
            offered = "SVG or PNG" if self._figure else "SVG"
            raise InputError(f"this chart is written as {offered}, so its file cannot be named {suffix}; name it .svg")
        else:
            _native.save(path, self.encode())

    def _repr_svg_(self) -> str:
        return str(self)


# The second argument is the parts of the rule, which an answer gives once for all its hands.
_Reader: TypeAlias = Callable[[Any, Mapping[str, Any]], Any]


def key_of(name: str) -> str:
    """The JSON key of a field: ``from_`` and ``pass_`` avoid Python's keywords, and ``_chart`` is private."""
    return name.strip("_")


@cache
def _reader(kind: Any) -> _Reader | None:
    """The function that makes a ``kind`` of its JSON, or ``None`` if it is one already."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Position:
        return from_json
    if is_dataclass(kind):
        return _record_reader(cast(Any, kind))
    if kind == Card or kind == Card | None:
        return lambda card, _: read_card(card)
    if origin in (Union, UnionType):
        kinds = [each for each in inner if each is not NoneType]
        return _reader(kinds[0]) if len(kinds) == 1 else _tuple_if_list
    if origin is tuple and (read := _reader(inner[0])):
        return lambda items, rule: tuple([read(item, rule) for item in items])
    if kind in (int, Decimal):
        return lambda value, _: kind(value)
    if kind == dict[int, int]:
        return lambda counts, _: {int(key): int(count) for key, count in counts.items()}
    return _tuple_if_list if origin is tuple else None


def _tuple_if_list(value: object, _: object) -> object:
    return tuple(value) if isinstance(value, list) else value


@cache
def _record_reader(kind: Any) -> _Reader:
    hints = get_type_hints(kind)
    names = [each.name for each in fields(kind)]
    readers = [(name, found) for name in names if (found := _reader(hints[name]))]

    def read(data: dict[str, Any], rule: Mapping[str, Any]) -> Any:
        values = {name: data.get(key_of(name)) for name in names}
        rule = data.get("rule", rule)
        for name, read_value in readers:
            if (value := values[name]) is not None:
                values[name] = read_value(value, rule)
        if "position" in data:
            _add_luck(values)
        return kind(**values)

    return read


def _add_luck(values: dict[str, Any]) -> None:
    """Bare hands lack the luck and the side piles of a chance pickup, which stand beside them."""
    if values.get("start"):
        vars(values["start"]).update(pickup_seed=values.get("pickup_seed"), piles=values.get("piles"))
    if values.get("state") and values.get("position"):
        values["state"] = values["position"]


def opened(envelope: str, kind: Any, **extra: object) -> Any:
    """The answer in an envelope from the engine."""
    data, forms = json.loads(envelope)
    # The engine answers for a range of one deck as it does for that deck.
    return _record_reader(kind)({"decks": [data], **data, **forms, **extra, "json": data}, {})
