"""Numbers as deck orders, and documents for the table."""

import base64
import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, Unpack, cast

from . import _native
from ._answers import Answer
from ._jobs import Job, command
from ._options import Cards, Exact, Keywords, Source, Whole, exact, text_of, to_json
from ._position import PositionLike, source
from ._work import native_work


@dataclass(frozen=True)
class Working:
    """One card's part of a record's rank."""

    position: int
    card: str
    digit: int
    remaining: int
    term: int
    total: int


@dataclass(frozen=True)
class Record(Answer):
    """The answer of `encode_record` and `decode_record`."""

    value: Decimal
    scale: int
    rank: int
    bits: int
    binary: str = field(repr=False)
    capacity_bits: float
    cards: tuple[str, ...]
    working: tuple[Working, ...] | None = field(repr=False)


@command
def encode_record(value: Exact, *, scale: Whole | None = None, explain: bool = False) -> Job[Record]:
    """Find the deck that records a number with ``scale`` decimal places.

    >>> encode_record(1, scale=0).cards[-3:]
    ('KC', 'KD', '2C')
    """
    return Job("record-encode", {"value": exact(value), "options": {"scale": scale, "explain": explain}}, Record)


@command
def decode_record(cards: Cards, *, scale: Whole | None = None, explain: bool = False) -> Job[Record]:
    """Find the number that a deck records.

    >>> decode_record(encode_record("14.134725141735").cards).value
    Decimal('14.134725141735')
    """
    return Job("record-decode", {"cards": text_of(cards), "options": {"scale": scale, "explain": explain}}, Record)


def pdf(
    document: Literal["cards", "guide", "deal", "worksheet", "record"],
    value: Exact | PositionLike | None = None,
    *,
    groups: Whole | None = None,
    paper: Literal["a4", "letter"] | None = None,
    **options: Unpack[Source],
) -> bytes:
    """The PDF that ``sedaps print`` writes. ``value`` is the number of a record, or the position of a deal.

    >>> pdf("guide", rule="classic", paper="letter")[:4]
    b'%PDF'
    """
    given = Keywords(options, Source).of(Source)
    request: dict[str, Any] = {"document": document, "groups": groups, "paper": paper}
    if document == "deal":
        request["source"] = source(cast("PositionLike | None", value), Keywords(given, Source))
    else:
        # Here the scale is the record's and the seed is the worksheet's, since no deck is dealt.
        request |= {key: given.pop(key, None) for key in ("scale", "seed")}
        request["value"] = None if value is None else exact(cast(Exact, value))
        request["source"] = source(None, Keywords(given, Source))
    encoded, _ = json.loads(_native.ask(to_json({"command": "print", "request": request}), native_work({}), None))
    return base64.b64decode(encoded)
