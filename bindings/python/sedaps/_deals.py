"""Seeded deals, as the rows of an array."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self, SupportsIndex, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import Card, Dealing, Keywords, Running, Whole, to_json, whole
from ._position import read_card
from ._rule import Rule
from ._work import working

# No card has this strength.
_NO_CARD = 255


@dataclass(frozen=True)
class Series:
    """What the rows of some `Deals` share."""

    rule: Rule
    sizes: tuple[int, ...]
    names: tuple[Card, ...]
    """The name of each strength."""
    has_hands: bool
    """Whether a row is hands, and not a deck."""


class Deals(np.ndarray[Any, np.dtype[np.integer[Any]]]):
    """The array that `deal` gives. It remembers its players, its rule and each deal's luck, for `play_batch`.

    Its rows, slices, copies and pickles remember them too. Arithmetic and ``np.asarray`` give a plain array.
    """

    series: Series | None = None
    pickup_seeds: NDArray[np.uint64] | None = None
    """The luck of each row, under a chance pickup."""

    def __array_finalize__(self, source: object) -> None:
        if isinstance(source, Deals):
            self.series = source.series
            self.pickup_seeds = source.pickup_seeds if self.shape[:1] == source.shape[:1] else None

    def __array_wrap__(self, array: NDArray[Any], context: object = None, return_scalar: bool = False, /) -> Any:
        return array[()] if array.ndim == 0 else array if array is self else array.view(np.ndarray)

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        if isinstance(part, Deals) and self.pickup_seeds is not None:
            rows = key[0] if isinstance(key, tuple) and key else key
            is_by_rows = not self._is_row() and np.ndim(rows) < 2
            part.pickup_seeds = np.atleast_1d(self.pickup_seeds[rows]) if is_by_rows else None
        return part

    def __iter__(self) -> Iterator[Any]:
        return (self[row] for row in range(len(self)))

    def _is_row(self) -> bool:
        return self.series is not None and self.ndim == 1 + self.series.has_hands

    @property
    def _written(self) -> object:
        """One whole deal is a position, with its cards named. Any other part is only numbers."""
        cards, series = self.view(np.ndarray), self.series
        if not (series and self._is_row() and cards.dtype.kind in "iu"):
            return cards
        players = len(series.sizes)
        hands = (
            [hand[hand != -1] for hand in cards]
            if series.has_hands
            else [cards[seat::players] for seat in range(players)]
        )
        if tuple(map(len, hands)) != series.sizes or not -series.has_hands <= cards.min() <= cards.max() < len(
            series.names
        ):
            return cards
        return {
            "hands": [[series.names[card] for card in hand.tolist()] for hand in hands],
            "rule": vars(series.rule),
            "pickup_seed": None if self.pickup_seeds is None else int(self.pickup_seeds[0]),
        }

    def __reduce_ex__(self, protocol: SupportsIndex, /) -> tuple[Any, ...]:
        return Deals._of, (self.view(np.ndarray), self.series, self.pickup_seeds)

    @classmethod
    def _of(cls, array: NDArray[Any], series: Series | None, pickup_seeds: NDArray[np.uint64] | None) -> Self:
        deals = array.view(cls)
        deals.series, deals.pickup_seeds = series, pickup_seeds
        return deals


class DealOptions(Dealing, Running):
    """The keywords of `deal`."""


def _series(dealing: dict[str, Any]) -> Series:
    found = json.loads(_native.series(to_json(dealing)))
    return Series(
        Rule(**found["rule"]), tuple(found["sizes"]), tuple(map(read_card, found["names"])), "holding" in dealing
    )


def card_names(**options: Unpack[Dealing]) -> tuple[Card, ...]:
    """The names of the cards that `deal` deals, weakest first. With wars, cards that tie share one name.

    >>> card_names()[:3], card_names(rule="classic")[-3:]
    (('AS', 'AH', 'AD'), ('Q', 'K', 'A'))
    """
    return _series(Keywords(options, Dealing).dealing()).names


def deal(deals: Whole, **options: Unpack[DealOptions]) -> Deals:
    """The deals that `survey` plays, one deck a row.

    A card is its strength, which is its place in `card_names`. Of three players, the first holds ``row[0::3]``.
    With ``holding``, whose hands may be of any sizes, a row is the hands, and a short hand ends in -1s.

    >>> deal(1000, seed=7).shape, deal(1000, rule="classic").shape
    ((1000, 51), (1000, 52))
    """
    given = Keywords(options, DealOptions)
    dealing, count = given.dealing(), whole("deals", deals)
    series = _series(dealing)
    players, cards, longest = len(series.sizes), sum(series.sizes), max(series.sizes)
    has_hands = series.has_hands
    seat_step, card_step = (longest, 1) if has_hands else (1, players)
    places = [seat * seat_step + card * card_step for seat, size in enumerate(series.sizes) for card in range(size)]
    rows = np.full((count, players * longest), _NO_CARD, np.uint8) if has_hands else np.empty((count, cards), np.uint8)
    with working(given.of(Running)) as work:
        seeds = _native.deal(to_json({"deals": count, "dealing": dealing}), work, rows, places)
    if has_hands:
        return Deals._of(
            np.where(rows == _NO_CARD, -1, rows.astype(np.int16)).reshape(count, players, -1), series, seeds
        )
    return Deals._of(rows, series, seeds)
