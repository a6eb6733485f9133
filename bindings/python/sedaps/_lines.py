"""Many games at once, as lines in any notation."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from os import PathLike
from typing import Unpack

from . import _native
from ._frames import Frame, as_csv, column_names
from ._options import Arranging, Forgiveness, Keywords, Reading, Whole, text_of, to_json
from ._play import Fate, Outcome
from ._position import Position, PositionLike, source
from ._work import native_work
from .errors import InputError

# More lines to a call keep more threads busy, and read further ahead in the caller's iterator.
_LINES_AT_ONCE = 4096


@dataclass(frozen=True)
class Line(Fate):
    """The answer to one line. A bad line has an ``error`` and no ``outcome``."""

    line: int
    """Its number, from 1."""
    outcome: Outcome | None
    position: Position | None
    """The same as ``state``."""
    error: str | None


class LineOptions(Reading, Arranging, Forgiveness, total=False):
    """The keywords of `play_lines`. The ``budget`` is for each line."""

    threads: Whole | None
    budget: Whole | None


def play_lines(
    positions: str | PathLike[str] | Frame | Iterable[PositionLike],
    *,
    at: Whole | None = None,
    **options: Unpack[LineOptions],
) -> Iterator[Line]:
    """Play each line of a file or a text, each row of a data frame, or each of some positions, as ``--batch`` does.

    Answers stream out in order. A header, blank lines and comments get none, and a bad line does not stop the rest.

    >>> [line.outcome or line.error[:15] for line in play_lines(["3 | 1 2", "1 | 1"])]
    ['finish', '1 appears twice']
    """
    given = Keywords(options, LineOptions)
    request = to_json({"at": at, "source": source(None, given), "forgiveness": given.of(Forgiveness)})
    work = native_work(options)
    if isinstance(positions, PathLike):
        return _native.Stream.batch(request, work, positions)

    def play(blocks: Iterable[str]) -> Iterator[Line]:
        return _native.Stream.batch(request, work, (block.encode() for block in blocks))

    if isinstance(positions, str):
        return play([positions])
    if (names := column_names(positions)) is not None:
        # The header is not one of the caller's rows.
        return (replace(line, line=line.line - 1) for line in play([as_csv(positions, names, names_rows=False)]))
    return play(_blocks(positions))  # type: ignore[arg-type]


def _blocks(positions: Iterable[PositionLike]) -> Iterator[str]:
    rest, before = iter(positions), 0
    while chunk := list(itertools.islice(rest, _LINES_AT_ONCE)):
        lines = [(each if type(each) is str else text_of(each)).rstrip("\r\n") for each in chunk]
        block = "\n".join(lines) + "\n"
        if block.count("\n") > len(lines) or "\r" in block:
            number = next(number for number, line in enumerate(lines, before + 1) if "\n" in line or "\r" in line)
            raise InputError(f"position {number} has several lines: put bars between its hands")
        yield block
        before += len(lines)
