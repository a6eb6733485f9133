"""Questions about all the deals of a deck: censuses, and the loops that keep every hand live."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Unpack, cast

from . import _native
from ._answers import Answer, opened
from ._jobs import Job, command
from ._options import Keywords, LongWork, Ruling, Whole, to_json, whole
from ._position import Position
from ._rule import Rule
from .errors import InputError


def _decks(cards: Sequence[Whole]) -> str:
    """Some sizes as ``--cards`` has them."""
    if isinstance(cards, str) or not isinstance(cards, Iterable) or len(cards) == 0:
        raise InputError(f"cards must be a range or a list of one size or more, not {cards!r}")
    if isinstance(cards, range) and cards.step == 1:
        return f"{cards[0]}..{cards[-1]}"
    return ",".join(str(whole("cards", size)) for size in cards)


def _deck(cards: Whole | None) -> int | None:
    return None if cards is None else whole("cards", cards)


@dataclass(frozen=True)
class Longest:
    """A longest game that finishes."""

    turns: int
    deal: Position


@dataclass(frozen=True)
class PrefixTest:
    """The states that pass the prefix test, those of them with a next turn, and those that still pass after it."""

    pass_: int
    transitions: int
    preserved: int


@dataclass(frozen=True)
class DeckCensus:
    """The census of one deck. If it is undecided it has no counts, only ``nodes_left``."""

    players: int
    cards: int
    rule: Rule
    rule_text: str = field(repr=False)
    suits: int | None
    deals: int | None
    states: int | None
    method: Literal["finishes", "loops", "forward", "brute"]
    standing: Literal["computed", "undecided"]
    finish: int | None
    draw: int | None
    loop: int | None
    balanced: bool | None
    """Whether both kinds were weighed, and so found to add up."""
    periods: dict[int, int] | None
    """By period, the starts that never finish."""
    lengths: dict[int, int] | None
    """By turns, the starts that finish."""
    wins: tuple[int, ...] | None
    """The starts that each player wins."""
    loops: dict[int, int] | None
    """By period, the distinct loops."""
    longest: Longest | None
    predecessors: dict[int, int] | None
    prefix_test: PrefixTest | None
    nodes_left: float | None


@dataclass(frozen=True)
class Census(Answer, DeckCensus):
    """The answer of `census`."""


@dataclass(frozen=True)
class Censuses(Answer):
    """The answer of `censuses`. ``pandas.DataFrame(answer.decks)`` is its table."""

    decks: tuple[DeckCensus, ...]


class Counting(Ruling, total=False):
    """What a census counts, and how."""

    players: Whole | None
    suits: Whole | None
    by_period: bool
    by_length: bool
    by_winner: bool
    states: bool
    audit: bool
    method: Literal["finishes", "loops", "forward", "brute"] | None
    no_longest: bool


class CensusOptions(Counting, LongWork):
    """The keywords of `census`."""


@command
def census(cards: Whole | None = None, **options: Unpack[CensusOptions]) -> Job[Census]:
    """Count exactly how every fair deal, or with ``states`` every state, of a small deck ends.

    >>> census(13, players=2).loop
    4880546113
    """
    given = Keywords(options, CensusOptions)
    return Job("census", {"cards": _deck(cards), **given.of(Counting)}, Census, given.of(LongWork))


@command
def censuses(
    cards: Sequence[Whole],
    *,
    bfile: Literal["loop", "finish", "draw", "longest"] | None = None,
    csv: bool = False,
    **options: Unpack[CensusOptions],
) -> Job[Censuses]:
    """Take a census of each size in a range or a list.

    With ``bfile``, the answer prints as that sequence for the OEIS, and with ``csv`` as CSV.

    >>> [deck.loop for deck in censuses(range(5, 8), players=2).decks]
    [30, 0, 2304]
    """
    given = Keywords(options, CensusOptions)
    return Job(
        "census",
        {"cards": _decks(cards), "bfile": bfile, "csv": csv, **given.of(Counting)},
        Censuses,
        given.of(LongWork),
    )


@dataclass(frozen=True)
class Estimate(Answer):
    """The answer of `estimate_census`."""

    nodes: float
    seconds: float


def estimate_census(cards: Whole | Sequence[Whole] | None = None, **options: Unpack[Counting]) -> Estimate:
    """Estimate what a census would cost, from a sample.

    >>> estimate_census(12).nodes < 1e6
    True
    """
    request = {
        "cards": _decks(cards) if isinstance(cards, Sequence) else cards,
        **Keywords(options, Counting).of(Counting),
    }
    return cast(Estimate, opened(_native.estimate(to_json(request)), Estimate))


@dataclass(frozen=True)
class Family:
    """A loop whose winners repeat a ``word``, in which ``A`` is player 1."""

    word: str
    sizes: tuple[int, ...]
    period: int
    state: Position
    deal: Position | None
    """A fair deal that reaches ``state``, if there is one."""
    rule: Rule


@dataclass(frozen=True)
class DeckLoops:
    """The loops of one deck. The verdict ``"none"`` is a proof."""

    cards: int
    players: int
    rule: Rule
    rule_text: str = field(repr=False)
    suits: int | None
    fair: bool
    verdict: Literal["found", "none", "undecided"]
    finished: bool
    words_covered: int | None
    words_covered_by_ties: tuple[int, ...] | None
    symmetric: bool
    periods: tuple[int, ...] | None
    loops: int | None
    loops_by_period: dict[int, int] | None
    families: tuple[Family, ...]


@dataclass(frozen=True)
class Loops(Answer, DeckLoops):
    """The answer of `loops`."""


@dataclass(frozen=True)
class Atlas(Answer):
    """The answer of `atlas`."""

    decks: tuple[DeckLoops, ...]


class Searching(Ruling, total=False):
    """Which loops are wanted, and which searches run."""

    players: Whole | None
    suits: Whole | None
    fair: bool
    max_word: Whole | None
    max_ties: Whole | None
    symmetric: bool
    complete: bool
    all: bool
    periods: bool


class LoopsOptions(Searching, LongWork):
    """The keywords of `loops`."""


@command
def loops(cards: Whole | None = None, **options: Unpack[LoopsOptions]) -> Job[Loops]:
    """Find a loop that keeps every hand live, or prove that there is none.

    >>> loops(36, fair=True).families[0].period
    270
    """
    given = Keywords(options, LoopsOptions)
    return Job("loops", {"cards": _deck(cards), **given.of(Searching)}, Loops, given.of(LongWork))


@command
def atlas(cards: Sequence[Whole], *, csv: bool = False, **options: Unpack[LoopsOptions]) -> Job[Atlas]:
    """Ask `loops` of each size in a range or a list. With ``csv``, the answer prints as CSV.

    >>> [deck.verdict for deck in atlas(range(11, 14)).decks]
    ['none', 'found', 'none']
    """
    given = Keywords(options, LoopsOptions)
    return Job("loops", {"cards": _decks(cards), "csv": csv, **given.of(Searching)}, Atlas, given.of(LongWork))


@dataclass(frozen=True)
class BuiltLoop(Answer, Family):
    """The answer of `build_loop`."""


@command
def build_loop(packets: Sequence[int], *, word: str | None = None) -> Job[BuiltLoop]:
    """Build the loop whose hands hold these numbers of whole packets, and whose winners rotate as in ``word``.

    >>> build_loop([2, 1, 12]).period
    1260
    """
    return Job("loops-build", {"packets": packets, "word": word}, BuiltLoop)
