"""Positions, and how they draw as cards."""

import json
from dataclasses import dataclass, field
from html import escape
from typing import Any, TypeAlias, Unpack

from . import _native
from ._options import Card, Cards, Keywords, Source, Whole, text_of, to_json, whole

_SUITS = {"S": ("♠", "#111"), "H": ("♥", "#c01818"), "D": ("♦", "#c01818"), "C": ("♣", "#111")}
_CARD_STYLE = (
    "display:inline-block;min-width:1.7em;margin:1px;padding:.25em .1em;border:1px solid #888;border-radius:4px;"
    "background:#fff;font:600 14px/1.15 sans-serif;text-align:center;vertical-align:middle"
)


@dataclass(frozen=True)
class Position:
    """Hands of cards, front card first. `position` makes one, and every command takes one."""

    hands: tuple[tuple[Card, ...], ...]
    low_wins: bool = False
    deal: "Position | None" = field(default=None, compare=False, repr=False)
    """The fair deal that it came from, if that is known."""
    turn: int | None = field(default=None, compare=False)
    """The turns since that deal."""

    @property
    def sizes(self) -> tuple[int, ...]:
        """The size of each hand."""
        return tuple(map(len, self.hands))

    def after(self, turns: Whole) -> "Position":
        """The position after some turns, or at the finish. From a fair deal, it knows its turn."""
        return position(self, after=turns)

    def __str__(self) -> str:
        return " ".join(str(word) for hand in self.hands for word in ("|", *hand))[2:]

    def _repr_html_(self) -> str:
        notes = ["Front card on the left", "lowest wins" if self.low_wins else "highest wins"]
        notes += [f"turn {self.turn}"] if self.turn is not None else []
        rows = "".join(
            f'<div style="margin:3px 0"><b style="margin-right:.5em">Player {player}</b>'
            f"{''.join(map(_drawn, hand)) or '<i>no cards</i>'}</div>"
            for player, hand in enumerate(self.hands, 1)
        )
        return f"<div>{rows}<small>{escape('; '.join(notes))}.</small></div>"


def _drawn(card: Card) -> str:
    name = str(card)
    rank, (suit, colour) = (name[:-1], _SUITS[name[-1]]) if name[-1:] in _SUITS else (name, ("&nbsp;", "#111"))
    return f'<span style="{_CARD_STYLE};color:{colour}">{escape(rank)}<br>{suit}</span>'


PositionLike: TypeAlias = Position | Cards


def written(cards: PositionLike) -> str:
    """Any position as text. A `Position` keeps its rule."""
    return text_of({"start": cards.hands, "low_wins": cards.low_wins} if isinstance(cards, Position) else cards)


def source(cards: PositionLike | None, keywords: Keywords) -> dict[str, Any]:
    """The part of a request that names its position."""
    given = keywords.of(Source)
    # The engine learns a position's turn by playing its deal again. Flags that change the cards break that link.
    if isinstance(cards, Position) and cards.deal and cards.turn is not None and given.keys() <= {"after"}:
        given["after"] = cards.turn + whole("after", given.get("after", 0))
        cards = cards.deal
    return {key: given.get(key) for key in ("example", "layout", "after")} | {
        "position": None if cards is None else written(cards),
        "dealing": keywords.dealing(),
    }


def from_json(hands: list[list[Card]], low_wins: bool) -> Position:
    """Hands that the engine wrote."""
    return Position(tuple(map(tuple, hands)), low_wins)


def position(position: PositionLike | None = None, **options: Unpack[Source]) -> Position:
    """Read, deal or look up a position.

    >>> position("7C 5D | 10D AC | 4S").after(1).hands
    (('5D',), ('AC', '10D', '4S', '7C'), ())
    >>> position(example="turn-85").turn
    85
    """
    found = json.loads(_native.resolve(to_json(source(position, Keywords(options, Source)))))
    deal = found["deal"] and from_json(found["deal"], found["low_wins"])
    return Position(from_json(found["hands"], found["low_wins"]).hands, found["low_wins"], deal, found["turn"])
