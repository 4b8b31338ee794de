"""What is kept of a file once its hands have been dealt with. It holds no card. People go by `Person.key`."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from msgspec import Struct

LEAST_RISES = 2  # Of the big blind, for a game in an ordinary room to count as a tournament.


class Kind(StrEnum):
    BUY = "buy"  # By someone with no chips, so in a tournament an entry.
    ADD = "add"
    TAKE = "take"
    ARRIVE = "arrive"  # At a tournament's table: from another, or as a late entry.
    LEAVE = "leave"  # For another of its tables.
    BUST = "bust"  # Its amount is the stack with which they began that hand.


class Change(Struct, frozen=True, array_like=True):
    """Chips that came to the table or left it, or a bust."""

    at: datetime
    key: str
    kind: Kind
    amount: int

    @property
    def brought(self) -> int:
        """What this adds to the chips on the table."""
        return 0 if self.kind == Kind.BUST else -self.amount if self.kind in (Kind.TAKE, Kind.LEAVE) else self.amount


class Attendee(Struct):
    key: str
    name: str  # Their last.
    first_at: datetime
    last_at: datetime
    stack: int = 0  # When the file ends, without what they have in an unfinished hand taken off.
    hands: int = 0
    earlier_keys: list[str] = []


class Downloader(Struct, frozen=True):
    possible: list[str]  # Those whom nothing in the file rules out, the likeliest first.
    known: str | None = None


class Summary(Struct, frozen=True):
    format: Literal["log", "json"]
    says_tournament: bool
    rose_to: list[int]  # Each big blind that was above the one before.
    in_cents: bool
    started_at: datetime  # Of the first hand.
    ended_at: datetime  # Of the last.
    first_hand: int
    last_hand: int
    whole: bool  # Whether every chip won or lost from the first hand to the last is accounted for.
    attendees: list[Attendee]
    changes: list[Change]  # Oldest first.
    marks: dict[str, datetime]  # When some of its hands began, by their number and stacks: another file may have them.
    tables: list[str]  # Poker Now's ids of the tables that players moved to, and of this one if the file says.
    downloader: Downloader | None  # None if the file has no hole cards of theirs.

    @property
    def tournament(self) -> bool:
        """A sit-and-go has no line that says what it is. But its blinds rise, and only its winner keeps any chips."""
        cashed_out = {change.key for change in self.changes if change.kind == Kind.TAKE}
        keeping = [each for each in self.attendees if each.hands and (each.stack or each.key in cashed_out)]
        return self.says_tournament or (len(self.rose_to) >= LEAST_RISES and len(keeping) == 1 and not self.in_cents)
