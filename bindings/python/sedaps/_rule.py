"""The rule of a game."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Short: TypeAlias = Literal["lose", "last", "draw"]
Pickup: TypeAlias = Literal["winner", "loser", "seat", "latest", "sorted", "random", "reshuffle"]
Ace: TypeAlias = Literal["low", "high"]
NamedRule: TypeAlias = Literal["invariant", "classic", "bataille"]


@dataclass(frozen=True)
class Rule:
    """How a game is played. Every answer has one, and ``rule=`` takes it.

    >>> import sedaps
    >>> sedaps.play(seed=1, rule="classic", war=1).rule
    Rule(war=1, short='lose', pickup='random', ace='high', low_wins=False)
    """

    war: int | None = None
    """How many cards go face down in a war. With ``None``, suits break ties and there are no wars."""
    short: Short = "lose"
    """What happens to a player who runs out in a war."""
    pickup: Pickup = "winner"
    """The order in which the cards won go under the winner's hand."""
    ace: Ace = "low"
    low_wins: bool = False
