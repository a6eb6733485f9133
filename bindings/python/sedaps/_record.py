"""Numbers as deck orders, and documents for the table."""

import base64
import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from . import _native
from ._answers import Answer
from ._jobs import Job, command, native_work
from ._options import Cards, Exact, Whole, exact, text_of, to_json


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
    document: Literal["cards", "guide", "record"],
    value: Exact | None = None,
    *,
    scale: Whole | None = None,
    paper: Literal["a4", "letter"] | None = None,
) -> bytes:
    """The PDF that ``sedaps print`` writes.

    >>> pdf("guide", paper="letter")[:4]
    b'%PDF'
    """
    request = {"document": document, "value": None if value is None else exact(value), "scale": scale, "paper": paper}
    encoded, _ = json.loads(_native.ask(to_json({"command": "print", "request": request}), native_work({}), None))
    return base64.b64decode(encoded)
