"""Many games at once: as NumPy arrays, or as lines in any notation."""

import itertools
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answers import lines, reader
from ._jobs import native_work, working
from ._options import Arranging, Card, Dealing, Forgiveness, Keywords, Reading, Running, Whole, to_json, whole
from ._play import Fate
from ._position import Position, PositionLike, position, source, written
from .errors import InputError

# In the order of the engine's codes.
_OUTCOMES = np.array(["finish", "loop", "undecided"], dtype=object)
# More lines to a call keep more threads busy, and read further ahead in the caller's iterator.
_LINES_AT_ONCE = 16_384

_Column: TypeAlias = "np.ma.MaskedArray[Any, np.dtype[np.signedinteger[Any]]]"


class Fates(TypedDict):
    """A column for each key, and a row for each game. What does not apply is masked, and is NaN in pandas."""

    outcome: NDArray[np.object_]
    turns: _Column
    winner: _Column
    entry: _Column
    period: _Column
    live: _Column
    first_out: _Column
    """The first player to run out of cards."""
    interventions: NDArray[np.int8]


class DealOptions(Dealing, Running):
    """The keywords of `deal`."""


def card_names(**options: Unpack[Dealing]) -> tuple[Card, ...]:
    """The names of the cards that `deal` deals, weakest first.

    >>> card_names()[:3]
    ('AS', 'AH', 'AD')
    """
    return tuple(json.loads(_native.card_names(to_json(Keywords(options, Dealing).dealing()))))


def deal(deals: Whole, **options: Unpack[DealOptions]) -> NDArray[np.uint8]:
    """The deals that `survey` plays, one deck a row.

    A card is its strength, which is its place in `card_names`. Of three players, the first holds ``row[0::3]``.

    >>> deal(1000, seed=7).shape
    (1000, 51)
    """
    given = Keywords(options, DealOptions)
    dealing = given.dealing()
    decks = np.empty((whole("deals", deals), len(card_names(**dealing))), np.uint8)
    with working(given.of(Running)) as work:
        _native.deal(to_json({"deals": deals, "dealing": dealing}), work, decks)
    return decks


class BatchOptions(Forgiveness, Running, total=False):
    """The keywords of `play_batch`."""

    low_wins: bool


def play_batch(
    games: ArrayLike,
    *,
    players: Whole | None = None,
    turn_limit: Whole | None = None,
    **options: Unpack[BatchOptions],
) -> Fates:
    """Play each row of an array of integers. ``pandas.DataFrame`` takes the result as it is.

    A row is a deck, which is dealt round robin to ``players`` (three by default). With three axes, a row is hands,
    front card first, and a short hand ends in -1s. Cards are any distinct numbers from 0.

    >>> play_batch([[[2, -1], [0, 1]], [[0, 3], [2, 1]]])["turns"].tolist()
    [2, 4]
    """
    given = Keywords(options, BatchOptions)
    array, low_wins = _integers(games), options.get("low_wins", False)
    rows, hands = _seated(array, None if players is None else whole("players", players))
    rules = to_json({"turn_limit": turn_limit, "forgiveness": given.of(Forgiveness)})
    with working(given.of(Running)) as work:
        lengths, marks = _native.play_rows(
            rules, work, rows, {"hands": hands, "padded": array.ndim == 3, "low_wins": low_wins}
        )
    (turns, entry, period), (outcome, winner, live, first_out, interventions) = lengths.T, marks.T

    def masked(column: NDArray[Any]) -> _Column:
        return np.ma.MaskedArray(column, column < 0, fill_value=-1)

    return Fates(
        outcome=_OUTCOMES[outcome],
        turns=masked(turns),
        winner=masked(winner),
        entry=masked(entry),
        period=masked(period),
        live=masked(live),
        first_out=masked(first_out),
        interventions=interventions,
    )


def _integers(games: ArrayLike) -> NDArray[np.integer[Any]]:
    if np.ma.is_masked(games):
        raise InputError("a batch has no masked cards: end a short hand with -1s")
    try:
        array = np.asarray(games)
    except ValueError as error:
        raise InputError("the rows of a batch differ in shape: end a short hand with -1s") from error
    if array.dtype.kind not in "iu":
        raise InputError(f"a batch holds integers, not {array.dtype}; play_lines reads the names of cards")
    return np.require(array, array.dtype.newbyteorder("="), "A")


def _seated(array: NDArray[Any], players: int | None) -> tuple[NDArray[Any], list[range]]:
    """The array with one row for each game, and the columns of each hand."""
    match array.shape:
        case (_, cards):
            players = len(position(seed=0, players=players).hands)  # The engine has the default and the limits.
            return array, [range(seat, cards, players) for seat in range(players)]
        case (games, hands, size) if players in (None, hands):
            return array.reshape(games, hands * size), [range(seat * size, (seat + 1) * size) for seat in range(hands)]
        case (_, hands, _):
            raise InputError(f"players is {players}, but each row has {hands} hands")
    raise InputError(f"a batch has the shape (games, cards) or (games, players, cards), not {array.shape}")


@dataclass(frozen=True)
class Line(Fate):
    """The answer to one line. A bad line has an ``error`` and no ``outcome``."""

    line: int
    """Its number, from 1."""
    outcome: Literal["finish", "loop", "undecided"] | None
    error: str | None


class LineOptions(Reading, Arranging, Forgiveness, total=False):
    """The keywords of `play_lines`. The ``budget`` is for each line."""

    threads: Whole | None
    budget: Whole | None


def play_lines(
    positions: str | PathLike[str] | Iterable[PositionLike], *, at: Whole | None = None, **options: Unpack[LineOptions]
) -> Iterator[Line]:
    """Play each line of a file or a text, or each of some positions, as ``play --batch`` does.

    Answers stream out in order. Blank lines and comments get none, and a bad line does not stop the rest.

    >>> [line.outcome or line.error for line in play_lines(["3 | 1 2", "1 | 1"])]
    ['finish', '1 appears twice: hand 1, card 1 and hand 2, card 1']
    """
    given = Keywords(options, LineOptions)
    request = to_json({"at": at, "source": source(None, given), "forgiveness": given.of(Forgiveness)})
    work, low_wins, read = native_work(options), options.get("low_wins", False), reader(Line)
    if isinstance(positions, str | PathLike):
        stream = _native.Stream.batch(request, work, positions.encode() if isinstance(positions, str) else positions)
        return (read(line, low_wins) for line in lines(stream))

    def in_chunks(numbered: Iterator[tuple[int, PositionLike]]) -> Iterator[Line]:
        while chunk := list(itertools.islice(numbered, _LINES_AT_ONCE)):
            text = "\n".join(_one_line(*each) for each in chunk)
            for line in lines(_native.Stream.batch(request, work, text.encode())):
                number, item = chunk[line["line"] - 1]
                yield read(line | {"line": number}, low_wins or (isinstance(item, Position) and item.low_wins))

    return in_chunks(enumerate(positions, 1))


def _one_line(number: int, cards: PositionLike) -> str:
    text = written(cards).rstrip("\r\n")
    if "\n" in text or "\r" in text:
        raise InputError(f"position {number} has several lines: put bars between its hands")
    return text
