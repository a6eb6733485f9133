"""Where a position came from: its predecessors, the fair deals that reach it, and histories as bits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack

from . import _native
from ._answers import Answer, Opening
from ._jobs import Job, command
from ._options import Dealing, Keywords, LongWork, Source, When, Whole, Work, to_json
from ._play import Played
from ._position import Position, PositionLike, source
from ._rule import Rule
from ._work import native_work


@dataclass(frozen=True)
class Finding:
    """Whether a fair deal reaches a state, and why."""

    verdict: Literal["reached", "excluded", "undecided"]
    reason: Literal["deal", "clock", "prefix-floor", "shape", "search", "budget"]
    explanation: str
    deal: Position | None
    turn: int | None
    """The turn at which ``deal`` gets there."""
    lowest_turn: int | None
    """How far back a complete search got."""


@dataclass(frozen=True)
class Past(Finding):
    """One predecessor, with its verdict one turn before the present."""

    bits: str
    state: Position
    position: Position = field(repr=False)
    winner: int
    took_part: tuple[int, ...]
    prefix_floors: tuple[int, ...]
    any_turn: Finding


@dataclass(frozen=True)
class BitsNeeded:
    """The bits that pick the true past: a number, or the least and most while some past is undecided."""

    turn_known: int | tuple[int, int] | None
    turn_unknown: int | tuple[int, int]


@dataclass(frozen=True)
class Pasts(Answer, Opening):
    """The answer of `past`."""

    pasts: tuple[Past, ...]
    bits_needed: BitsNeeded
    state: Position
    position: Position = field(repr=False)
    turn: int | None
    prefix_lengths: tuple[tuple[int, ...], ...]


class PastOptions(Source, When, Work):
    """The keywords of `past`."""


@command
def past(position: PositionLike | None = None, **options: Unpack[PastOptions]) -> Job[Pasts]:
    """List a position's legal predecessors, and say which of them fair deals reach.

    >>> [each.verdict for each in past(example="turn-32").pasts]
    ['reached', 'reached', 'reached', 'reached']
    """
    given = Keywords(options, PastOptions)
    return Job("past", _at_turn(position, given), Pasts, given.of(Work))


def _at_turn(position: PositionLike | None, given: Keywords) -> dict[str, Any]:
    return {"source": source(position, given), "when": given.of(When)}


@dataclass(frozen=True)
class PastDeals:
    """The deals that come through one predecessor."""

    bits: str
    deals: int


@dataclass(frozen=True)
class TurnDeals:
    """The deals that are at the position at one turn."""

    turn: int
    deals: int
    by_past: tuple[PastDeals, ...]


@dataclass(frozen=True)
class Reach(Answer, Opening, Finding):
    """The answer of `reach`."""

    complete: bool
    state: Position
    position: Position = field(repr=False)
    at_turn: int | None
    deals: int | None
    by_past: tuple[PastDeals, ...] | None
    deals_at_least: int | None
    """The deals counted before the budget ended."""
    turns: tuple[int, ...] | None
    """On a loop, the least of each class modulo ``repeats_every``."""
    by_turn: tuple[TurnDeals, ...] | None
    turns_so_far: tuple[int, ...] | None
    repeats_every: int | None
    sampled: bool


class ReachOptions(Source, When, LongWork):
    """The keywords of `reach`."""


@command
def reach(
    position: PositionLike | None = None,
    *,
    count: bool = False,
    sample: bool = False,
    sample_seed: Whole | None = None,
    **options: Unpack[ReachOptions],
) -> Job[Reach]:
    """Find a fair deal that reaches a position, ``count`` them all, or ``sample`` one uniformly.

    >>> reach(example="turn-85", count=True).deals
    69150842132
    """
    given = Keywords(options, ReachOptions)
    request = _at_turn(position, given) | {"count": count, "sample": sample, "sample_seed": sample_seed}
    return Job("reach", request, Reach, given.of(LongWork))


@dataclass(frozen=True)
class Origin:
    """A fair deal, and a turn at which it is at the position."""

    deal: Position
    turn: int
    rule: Rule | None = field(repr=False)
    """The rule, unless it is the default."""


class ListOptions(Source, When):
    """The keywords of `list_deals`."""


def list_deals(
    position: PositionLike | None = None, *, budget: Whole | None = None, **options: Unpack[ListOptions]
) -> Iterator[Origin]:
    """Stream every fair deal that reaches a position, as ``reach --list`` does.

    If the budget ends before the list does, the iterator raises `UndecidedError`.

    >>> [str(origin.deal) for origin in list_deals("| 5 3 2 | 6 4 1", turn=2)]
    ['4 2 | 1 5 | 6 3', '2 4 | 5 1 | 3 6']
    """
    given = Keywords(options, ListOptions)
    return _native.Stream.deals(to_json(_at_turn(position, given)), native_work({"budget": budget}))


@dataclass(frozen=True)
class Present(Answer, Opening):
    """The answer of `find`."""

    verdict: Literal["found", "none", "undecided"]
    index: int | None
    turn: int | None
    deal: Position | None
    state: Position | None
    position: Position | None = field(repr=False)
    command: str | None
    pasts: int
    all_fair: bool
    deals_without: int


class FindOptions(Dealing, Work):
    """The keywords of `find`."""


@command
def find(pasts: Whole | None = None, *, all_fair: bool = False, **options: Unpack[FindOptions]) -> Job[Present]:
    """Search seeded games for a present with this many pasts, or with the most that there can be.

    >>> find(4, seed=7).turn
    59
    """
    given = Keywords(options, FindOptions)
    return Job("find", {"pasts": pasts, "all_fair": all_fair, "dealing": given.dealing()}, Present, given.of(Work))


@dataclass(frozen=True)
class Extension(Answer, Opening):
    """The answer of `extend`. Even if it is ``complete``, a longer game may exist."""

    deal: Position | None
    position: Position | None = field(repr=False)
    game: Played | None
    given_turns: int
    changes: int
    complete: bool


class ExtendOptions(Source, LongWork):
    """The keywords of `extend`."""


@command
def extend(
    position: PositionLike | None = None,
    *,
    width: Whole | None = None,
    changes: Whole | None = None,
    **options: Unpack[ExtendOptions],
) -> Job[Extension]:
    """Search back from a game's end, ``width`` states at a time, for a fair deal that takes longer to get there.

    >>> extend(example="finish-144", width=64).game.turns > 144
    True
    """
    given = Keywords(options, ExtendOptions)
    return Job(
        "extend", {"width": width, "changes": changes, "source": source(position, given)}, Extension, given.of(LongWork)
    )


@dataclass(frozen=True)
class History(Answer, Opening):
    """The answer of `encode_history`."""

    start: Position
    end: Position
    position: Position = field(repr=False)
    turns: int
    bits: str
    code: Literal["fixed", "compact"]
    fixed_bits: int
    compact_bits: int


@command
def encode_history(
    position: PositionLike | None = None, *, turns: Whole, compact: bool = False, **options: Unpack[Source]
) -> Job[History]:
    """Play some turns, and give the end with the bits that rewind it.

    >>> encode_history("4 2 | 1 5 | 6 3", turns=3).bits
    '001001'
    """
    request = {"turns": turns, "compact": compact, "source": source(position, Keywords(options, Source))}
    return Job("history-encode", request, History)


@dataclass(frozen=True)
class Rewound(Answer, Opening):
    """The answer of `decode_history`."""

    state: Position
    position: Position = field(repr=False)
    turns: int


@command
def decode_history(
    position: PositionLike | None = None, *, turns: Whole, bits: str, compact: bool = False, **options: Unpack[Source]
) -> Job[Rewound]:
    """Rewind a position by the bits of its history.

    >>> history = encode_history(seed=7, turns=85)
    >>> decode_history(history.end, turns=85, bits=history.bits).state == history.start
    True
    """
    request = {"turns": turns, "bits": bits, "compact": compact, "source": source(position, Keywords(options, Source))}
    return Job("history-decode", request, Rewound)
