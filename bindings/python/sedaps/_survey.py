"""How many seeded deals finish, loop, and take how long."""

from dataclasses import dataclass, field
from typing import Literal, Unpack

from ._answers import Answer, Opening, Svg
from ._jobs import Job, command
from ._options import Card, Dealing, Forgiveness, Keywords, LongWork, Whole


@dataclass(frozen=True)
class Share:
    """A fraction of the deals played, with its 95% Wilson interval."""

    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Spread:
    """The range and mean of some numbers."""

    least: int
    most: int
    mean: float


@dataclass(frozen=True)
class Quantile:
    """The ``turns`` that this ``share`` of the games do not exceed. A small sample may lack an end of the interval."""

    share: float
    turns: int
    low: int | None
    high: int | None


@dataclass(frozen=True)
class Distribution(Spread):
    """A spread with the 95% interval of its mean, and its quantiles."""

    low: float | None
    high: float | None
    median: int
    quantiles: tuple[Quantile, ...] = field(repr=False)


@dataclass(frozen=True)
class TopCards(Share):
    """How often player 1 wins when dealt this many ``cards`` of the highest rank."""

    cards: int
    deals: int
    wins: int


@dataclass(frozen=True)
class Replay:
    """The first deal that holds a record."""

    turns: int
    index: int
    command: str


@dataclass(frozen=True)
class Bin:
    """The games that finish, are drawn or enter their loop, between two turns, both included."""

    from_: int
    to: int
    finish: int
    draw: int
    loop: int


@dataclass(frozen=True)
class Survey(Answer, Opening):
    """The answer of `survey`. Its counts are exact for these deals, and estimates for all deals."""

    deals: int
    finish: int
    draw: int
    loop: int
    undecided: int
    played: int
    standing: Literal["sampled"]
    finish_share: Share
    draw_share: Share
    loop_share: Share
    periods: dict[int, int]
    live: dict[int, int]
    """Loops by how many hands are on them."""
    winners: tuple[int, ...]
    winner_shares: tuple[Share, ...]
    turns: Distribution | None
    entries: Distribution | None
    wars: Distribution | None
    top_card: Card
    by_top_cards: tuple[TopCards, ...] = field(repr=False)
    interventions: Spread | None
    longest: Replay | None
    latest_entry: Replay | None
    histogram: tuple[Bin, ...] = field(repr=False)
    lengths_estimated: bool | None
    """Whether the quantiles and the histogram are estimates, because a version 1 file held some of the games."""
    _chart: str = field(repr=False, compare=False)

    def plot(self) -> Svg:
        """A histogram of the games' lengths."""
        return Svg._drawn(self._chart)


class SurveyOptions(Dealing, Forgiveness, LongWork):
    """The keywords of `survey`."""


@command
def survey(deals: Whole, *, turn_limit: Whole | None = None, **options: Unpack[SurveyOptions]) -> Job[Survey]:
    """Play many seeded deals, and count how they end. ``play_batch(deal(...))`` gives a row for each.

    >>> survey(2000, seed=1, shuffle="mulberry32").finish
    348
    """
    given = Keywords(options, SurveyOptions)
    request = {
        "deals": deals,
        "turn_limit": turn_limit,
        "dealing": given.dealing(),
        "forgiveness": given.of(Forgiveness),
    }
    return Job("survey", request, Survey, given.of(LongWork))
