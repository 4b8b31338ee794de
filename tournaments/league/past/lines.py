"""What is said of each player in a past game, and what follows from it. Nothing here touches the database."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode
from typing import Generic, TypeVar

from accounts.ledger.models import PastPlayer
from accounts.ledger.past import Stake
from accounts.models import Game

Known = PastPlayer.Known
# A `Member`, in a game that is to be recorded. In a preview, anything that tells the players apart.
Player = TypeVar("Player", covariant=True)
Other = TypeVar("Other")


@dataclass(frozen=True, slots=True)
class PastLine(Generic[Player]):
    """Money is in the club's minor units, and points are in hundredths. None is not known."""

    member: Player
    place: int | None = None
    net: int | None = None
    paid: int | None = None  # All that they put in.
    buy_in: int | None = None  # The price of one entry.
    knockouts: int = 0
    points: int | None = None  # What they score in any season, whatever its rules.

    def of(self, member: Other) -> "PastLine[Other]":
        return PastLine(member, self.place, self.net, self.paid, self.buy_in, self.knockouts, self.points)

    @property
    def known(self) -> Known:
        if self.net is None:
            return Known.NOTHING
        return Known.NET if self.paid is None or self.paid < max(0, -self.net) else Known.ALL

    @property
    def stake(self) -> Stake:
        net = self.net or 0
        paid = self.paid or 0 if self.known == Known.ALL else max(0, -net)
        return Stake(paid, paid + net, self.known == Known.NET)


Lines = Sequence[PastLine[object]]


def kind_of(lines: Lines) -> Game.Kind:
    return Game.Kind.TOURNAMENT if any(line.place for line in lines) else Game.Kind.CASH


def has_money(lines: Lines) -> bool:
    return any(line.net is not None for line in lines)


def adds_up(lines: Lines) -> bool:
    return not sum(line.net or 0 for line in lines)


def places_of(lines: Lines) -> list[int | None]:
    """As stated, but that a tie takes up its places: 1, 2, 2, 3 is 1, 2, 2, 4."""
    stated = sorted(line.place for line in lines if line.place)
    return [max(line.place, 1 + bisect_left(stated, line.place)) if line.place else None for line in lines]


def buy_in_of(lines: Lines) -> int:
    """For a formula that asks. Unless it is stated, it is the least that anyone paid, or else 0."""
    stated = [line.buy_in for line in lines if line.buy_in]
    return mode(stated) if stated else min((line.paid for line in lines if line.paid), default=0)
