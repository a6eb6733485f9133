"""Positions, and how they draw as cards."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from html import escape
from typing import Any, TypeAlias, Unpack

from . import _native
from ._options import Card, Cards, Keywords, Source, Whole, text_of, to_json, whole
from ._rule import Ace, Pickup, Rule, Short

_SUITS = {"S": ("♠", "#111"), "H": ("♥", "#c01818"), "D": ("♦", "#c01818"), "C": ("♣", "#111")}
_CARD_STYLE = (
    "display:inline-block;min-width:1.7em;margin:1px;padding:.25em .1em;border:1px solid #888;border-radius:4px;"
    "background:#fff;font:600 14px/1.15 sans-serif;text-align:center;vertical-align:middle"
)


@dataclass(frozen=True)
class Position:
    """Hands of cards, front card first, and their rule. `position` makes one, and every command takes one.

    A copy that `dataclasses.replace` has changed is a new position, and knows nothing of the old one's past.
    """

    hands: tuple[tuple[Card, ...], ...]
    low_wins: bool = False
    war: int | None = field(default=None, kw_only=True)
    short: Short = field(default="lose", kw_only=True)
    pickup: Pickup = field(default="winner", kw_only=True)
    ace: Ace = field(default="low", kw_only=True)
    pickup_seed: int | None = field(default=None, kw_only=True)
    """The luck of a chance pickup from here on."""
    piles: tuple[int, ...] | None = field(default=None, kw_only=True)
    """Under the reshuffle pickup, how many of the last cards of each hand are its side pile."""
    deal: "Position | None" = field(default=None, init=False, compare=False)
    """The fair deal that it came from, if that is known."""
    turn: int | None = field(default=None, init=False, compare=False)
    """The turns since that deal."""

    @property
    def rule(self) -> Rule:
        """The five parts of its rule, as one value."""
        return Rule(self.war, self.short, self.pickup, self.ace, self.low_wins)

    @property
    def _written(self) -> dict[str, Any]:
        luck = self.pickup_seed if self.pickup in ("random", "reshuffle") else None
        return {"hands": self.hands, "rule": vars(self.rule), "pickup_seed": luck, "piles": self.piles}

    def __repr__(self) -> str:
        shown = [each.name for each in fields(self) if each.name != "deal" and getattr(self, each.name) != each.default]
        return f"Position({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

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
        changed = [part for part in ("war", "short", "pickup", "ace") if getattr(self, part) != getattr(Rule, part)]
        notes += [f"{part} {getattr(self, part)}" for part in changed]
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


def source(cards: PositionLike | None, keywords: Keywords) -> dict[str, Any]:
    """The part of a request that names its position."""
    given = keywords.of(Source)
    # The engine learns a position's turn by playing its deal again. Flags that change the cards break that link.
    if isinstance(cards, Position) and cards.deal and cards.turn is not None and given.keys() <= {"after"}:
        given["after"] = cards.turn + whole("after", given.get("after", 0))
        cards = cards.deal
    return {key: given.get(key) for key in ("example", "layout", "skip", "after")} | {
        "position": None if cards is None else text_of(cards),
        "dealing": keywords.dealing(),
    }


def read_card(card: Card) -> Card:
    """A card of the engine's JSON, which puts a number past 2**53 in quotes."""
    return int(card) if isinstance(card, str) and len(card) > len("10D") else card


def from_json(data: Any, rule: Mapping[str, Any]) -> Position:
    """A whole position that the engine wrote, or bare hands under ``rule``."""
    if isinstance(data, dict):
        seed, piles = data.get("pickup_seed"), data.get("piles") or ()
        luck = {"pickup_seed": None if seed is None else int(seed), "piles": tuple(piles) if any(piles) else None}
        data, rule = data["hands"], data["rule"] | luck
    return Position(tuple([tuple(map(read_card, hand)) for hand in data]), **rule)


def resolve(cards: PositionLike | None, keywords: Keywords) -> tuple[Position, list[int]]:
    """The position that a call names, and the rank of each of its cards, hand by hand."""
    found = json.loads(_native.resolve(to_json(source(cards, keywords))))
    position = from_json(found["position"], {})
    vars(position).update(deal=found["deal"] and from_json(found["deal"], vars(position.rule)), turn=found["turn"])
    return position, found["ranks"]


def position(position: PositionLike | None = None, **options: Unpack[Source]) -> Position:
    """Read, deal or look up a position.

    >>> position("7C 5D | 10D AC | 4S").after(1).hands
    (('5D',), ('AC', '10D', '4S', '7C'), ())
    >>> position(example="turn-85").turn
    85
    """
    return resolve(position, Keywords(options, Source))[0]
