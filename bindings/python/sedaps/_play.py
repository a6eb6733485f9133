"""How one position ends, and each turn on the way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Literal, TypeAlias, Unpack

from . import _native
from ._answers import Answer, Opening, Svg
from ._jobs import Job, command
from ._options import Card, File, Forgiveness, Keywords, Source, Whole, Work, text_of, to_json
from ._position import Position, PositionLike, source
from ._work import native_work

Outcome: TypeAlias = Literal["finish", "draw", "loop", "undecided"]


@dataclass(frozen=True)
class Pardon:
    """One forgiven repeat."""

    turn: int
    period: int
    given_up: tuple[Card, ...]


@dataclass(frozen=True)
class Account:
    """Where all the cards are."""

    hands: int
    escrow: int
    marker: int
    total: int
    square_sum: int
    two_hands: tuple[int, int] | None


@dataclass(frozen=True)
class Fate:
    """How a game ends. Players count from 1.

    A finish has ``turns`` and ``winner``, and a draw has ``turns``. A loop has ``entry``, ``period`` and ``live``.
    """

    turns: int | None
    winner: int | None
    entry: int | None
    period: int | None
    live: int | None
    played: int | None
    """The turns that an undecided game got through."""
    wars: int | None
    """The ties for highest, if the rule has wars and the game ends."""
    laid: int | None
    """The tallest stack of each turn, summed, likewise."""
    interventions: int | None
    escrow: tuple[Card, ...] | None
    state: Position | None
    """The hands at the turn that was asked for."""


@dataclass(frozen=True)
class Played(Opening, Fate):
    """A game from its start to its end."""

    outcome: Outcome
    forgiven: tuple[Pardon, ...] | None
    at: int | None
    start: Position
    end: Position
    """The hands at the finish, at the repeat, or where the budget ran out."""
    account: Account
    position: Position = field(repr=False)
    """The same as ``state``, or without ``at`` as ``start``."""
    pickup_seed: int | None
    """The luck at turn 0, under a chance pickup."""
    piles: tuple[int, ...] | None
    """The side piles at turn 0, if there are any."""


@dataclass(frozen=True)
class Laid:
    """What one player laid in one bout of a war."""

    player: int
    down: tuple[Card, ...]
    up: Card | None
    ran_out: bool


@dataclass(frozen=True)
class Turn:
    """One line of a trace. A forgiven repeat has two with the same ``turn``: before and after."""

    turn: int
    winner: int | None
    packet: tuple[Card, ...]
    given_up: tuple[Card, ...]
    state: Position
    escrow: int
    square_sum: int
    bouts: tuple[tuple[Laid, ...], ...] | None
    """If the turn had a war, each round of laying cards and comparing them, from the first tie on."""
    reshuffled: tuple[int, ...] | None
    """The players who shuffled their side pile and took it up."""
    piles: tuple[int, ...] | None
    label: str | None


@dataclass(frozen=True)
class Game(Answer, Played):
    """The answer of `play`."""

    _request: dict[str, Any] = field(repr=False, compare=False)
    _budget: int | None = field(repr=False, compare=False)

    def trace(self, labels: str | PathLike[str] | None = None) -> Iterator[Turn]:
        """Every turn from 0 to the finish, the repeat or ``at``, made as it is read.

        ``labels`` is a file, or its text, that gives turns labels of your own.
        """
        return _native.Stream.trace(
            to_json(self._request), native_work({"budget": self._budget}), None if labels is None else text_of(labels)
        )

    def save_ledger(self, path: File) -> None:
        """Write the same turns as CSV."""
        _native.write_ledger(to_json(self._request), native_work({"budget": self._budget}), path)

    def plot(self) -> Svg:
        """A chart of the hands' sizes."""
        return Svg._drawn(_native.plot(to_json(self._request), native_work({"budget": self._budget})))


class PlayOptions(Source, Forgiveness, Work):
    """The keywords of `play`."""


@command
def play(
    position: PositionLike | None = None,
    *,
    at: Whole | None = None,
    account: bool = False,
    **options: Unpack[PlayOptions],
) -> Job[Game]:
    """Play a position to its finish or its first repeat. With ``at``, also give the hands at that turn.

    >>> game = play(example="finish-144")
    >>> game.outcome, game.turns, game.winner
    ('finish', 144, 2)
    """
    given = Keywords(options, PlayOptions)
    request = {"at": at, "account": account, "source": source(position, given), "forgiveness": given.of(Forgiveness)}
    return Job("play", request, Game, given.of(Work))


@dataclass(frozen=True)
class Example:
    """A named position."""

    name: str
    about: str


@dataclass(frozen=True)
class Examples(Answer):
    """The answer of `examples`."""

    examples: tuple[Example, ...]


@command
def examples() -> Job[Examples]:
    """List the names that ``example=`` takes.

    >>> examples().examples[0].name
    'finish-144'
    """
    return Job("examples", {}, Examples)
