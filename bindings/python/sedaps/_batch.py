"""Many games at once, as NumPy arrays."""

import json
from dataclasses import asdict, replace
from typing import Any, NotRequired, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._deals import Deals, Series
from ._frames import column_names, only_number
from ._options import Forgiveness, Keywords, Ruling, Running, Source, Whole, to_json, whole
from ._position import Position, position, resolve
from ._rule import Rule
from ._work import working
from .errors import InputError

# In the order of the engine's codes.
_OUTCOMES = np.array(["finish", "loop", "undecided", "draw"], dtype=object)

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
    wars: NotRequired[_Column]
    """The ties for highest. Only a rule with wars has this column and the next."""
    laid: NotRequired[_Column]


class BatchOptions(Ruling, Forgiveness, Running):
    """The keywords of `play_batch`."""


def play_batch(
    games: ArrayLike,
    *,
    players: Whole | None = None,
    pickup_seed: Whole | ArrayLike | None = None,
    turn_limit: Whole | None = None,
    **options: Unpack[BatchOptions],
) -> Fates:
    """Play each row of an array of integers. ``pandas.DataFrame`` takes the result as it is.

    A row is a deck, which is dealt round robin to ``players``. With three axes, a row is hands, front card first, and
    a short hand ends in -1s. Cards are numbers from 0, which may repeat only with wars. The array that `deal` gives
    brings its own players, rule and luck. Otherwise row i has the luck of ``pickup_seed + i``, or of
    ``pickup_seed[i]``.

    >>> play_batch([[[2, -1], [0, 1]], [[0, 3], [2, 1]]])["turns"].tolist()
    [2, 4]
    """
    given = Keywords(options, BatchOptions)
    array, series = _integers(games), games.series if isinstance(games, Deals) else None
    if series:
        rule, array = _as_dealt(series, array, given)
        if players is None and array.ndim == 2:
            players = len(series.sizes)
            if players == _players(None, None) != _players(None, options.get("rule")):
                raise InputError("these deals are for three players, and the rule is for two; say which with players=")
    else:
        rule = position("0 | 1", **given.of(Ruling)).rule
    rows, hands = _seated(array, None if players is None else whole("players", players), options.get("rule"))
    own_seeds = games.pickup_seeds if isinstance(games, Deals) else None
    seeds = _pickup_seeds(rule, len(rows), pickup_seed, own_seeds)
    limits = to_json({"turn_limit": turn_limit, "forgiveness": given.of(Forgiveness)})
    with working(given.of(Running)) as work:
        seating = {"hands": hands, "padded": array.ndim == 3, "rule": json.dumps(asdict(rule))}
        lengths, marks = _native.play_rows(limits, work, rows, seating, seeds)  # type: ignore[arg-type]
    (turns, entry, period, wars, laid), (outcome, winner, live, first_out, interventions) = lengths.T, marks.T

    def masked(column: NDArray[Any]) -> _Column:
        return np.ma.MaskedArray(column, column < 0, fill_value=-1)

    fates = Fates(
        outcome=_OUTCOMES[outcome],
        turns=masked(turns),
        winner=masked(winner),
        entry=masked(entry),
        period=masked(period),
        live=masked(live),
        first_out=masked(first_out),
        interventions=interventions,
    )
    if rule.war is not None:
        fates["wars"], fates["laid"] = masked(wars), masked(laid)
    return fates


def _as_dealt(series: Series, array: NDArray[Any], given: Keywords) -> tuple[Rule, NDArray[Any]]:
    """The rule that some keywords make of the rule of `deal`, and its cards as their strengths under that rule."""
    deck = Position((series.names, ()), **asdict(series.rule))
    ruled, ranks = resolve(deck, Keywords(given.of(Ruling), Source))
    if ranks != list(range(len(ranks))):
        if array.size and not (-(array.ndim == 3) <= array.min() <= array.max() < len(ranks)):
            raise InputError("these deals have been given other cards, so another rule cannot rank them")
        array = np.array([*ranks, -1], np.int16)[array]
    # The strengths already allow for the lowest card winning.
    return replace(ruled.rule, low_wins=False), array


def _pickup_seeds(rule: Rule, games: int, given: Any, own: NDArray[np.uint64] | None) -> NDArray[np.uint64]:
    if rule.pickup not in ("random", "reshuffle"):
        if given is not None:
            raise InputError("pickup_seed is for a random or reshuffle pickup, and this rule has no luck in it")
        return np.empty(0, np.uint64)
    if given is None and own is not None and own.shape == (games,):
        return np.ascontiguousarray(own)
    if np.ndim(given) == 0:
        return np.arange(games, dtype=np.uint64) + np.uint64(whole("pickup_seed", given or 0))
    if np.shape(given) != (games,):
        raise InputError(f"pickup_seed is one number, or one for each of the {games} games")
    return np.array([whole("pickup_seed", seed) for seed in given], np.uint64)


def _integers(games: ArrayLike) -> NDArray[np.integer[Any]]:
    if not only_number(column_names(games) or []):
        raise InputError("the columns have names, which an array would lose; play_lines reads them")
    if np.ma.is_masked(games):
        raise InputError("a batch has no masked cards: end a short hand with -1s")
    try:
        array = np.asarray(games)
    except ValueError as error:
        raise InputError("the rows of a batch differ in shape: end a short hand with -1s") from error
    if array.dtype.kind not in "iu":
        raise InputError(f"a batch holds integers, not {array.dtype}; play_lines reads the names of cards")
    return np.require(array, array.dtype.newbyteorder("="), "A")


def _players(players: int | None, rule: Any) -> int:
    """The engine has the defaults and the limits."""
    return len(position("0", players=players, rule=rule).hands)


def _seated(array: NDArray[Any], players: int | None, rule: Any) -> tuple[NDArray[Any], list[range]]:
    """The array with one row for each game, and the columns of each hand."""
    match array.shape:
        case (_, 52) if players is None and not isinstance(rule, str):
            raise InputError("a deck of 52 could be for any number of players; say how many with players=")
        case (_, cards):
            players = _players(players, rule)
            return array, [range(seat, cards, players) for seat in range(players)]
        case (games, hands, size) if players in (None, hands):
            return array.reshape(games, hands * size), [range(seat * size, (seat + 1) * size) for seat in range(hands)]
        case (_, hands, _):
            raise InputError(f"players is {players}, but each row has {hands} hands")
    raise InputError(f"a batch has the shape (games, cards) or (games, players, cards), not {array.shape}")
