"""What players do, and the events that make up a hand's history. Times are epoch milliseconds."""

from contextlib import suppress
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import force_setattr

from .lows import made_low
from .ranking import made_hand
from .setup import PostKind, Setup

NOBODY = 0
"""The seat that hunts the rabbit in a hand from a file, which does not say who asked."""


class Street(StrEnum):
    PREFLOP = "preflop"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"


class Action(StrEnum):
    """A street's first bet is a raise too."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"


class Cause(StrEnum):
    TAP = "tap"
    TIMEOUT = "timeout"
    ADVANCE = "advance"
    ABSENT = "absent"


class Half(StrEnum):
    HIGH = "high"
    LOW = "low"


class Act(Struct, frozen=True):
    """A player's command. `to` is their total for the street, and is read only for a raise."""

    seat: int
    action: Action
    to: int | None = None
    cause: Cause = Cause.TAP
    at: int = 0
    offline: bool = False  # For the history: the player had no connection.


class _Event(Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    at: int


class Started(_Event, frozen=True):
    setup: Setup


class Posted(_Event, frozen=True):
    seat: int
    kind: PostKind
    amount: int
    all_in: bool


class Dealt(_Event, frozen=True):
    """A player's hole cards, which are None for a viewer who may not see them."""

    seat: int
    cards: list[str] | None

    def __repr__(self) -> str:
        return f"Dealt(seat={self.seat}, at={self.at})"


class Acted(_Event, frozen=True):
    seat: int
    action: Action
    amount: int  # What this action added.
    to: int  # The player's total for the street.
    all_in: bool
    cause: Cause
    opening: bool  # The street's first bet.
    offline: bool = False


class Returned(_Event, frozen=True):
    """The part of a bet that nobody called."""

    seat: int
    amount: int


class Board(_Event, frozen=True):
    """The cards that a street adds to a board. `run` is 1 for a second board, and for a second run."""

    street: Street
    cards: list[str]
    run: int = 0


class Asked(_Event, frozen=True):
    """These seats are asked whether to run it twice."""

    seats: list[int]


class Answered(_Event, frozen=True):
    seat: int
    on: bool
    cause: Cause


class Shown(_Event, frozen=True):
    """After `Ended` it is by choice, and holds only the cards that it adds."""

    seat: int
    cards: list[str]


class Mucked(_Event, frozen=True):
    seat: int


class Share(Struct, frozen=True):
    """One winner's part of a pot. `hand`, `best` and `made` are None unless they showed."""

    seat: int
    amount: int
    hand: str | None = None  # In English, as it was worded when the hand was played.
    best: list[str] | None = None
    made: str | None = None  # The code of `best`. It is always worked out afresh, so older stored hands have it too.
    low: bool = False  # Whether `best` is a low.

    def __post_init__(self) -> None:
        made = None
        if self.best:
            with suppress(LookupError, ValueError):  # Damaged cards are for the audit to find.
                made = (made_low if self.low else made_hand)(self.best)
        force_setattr(self, "made", made)


class Won(_Event, frozen=True):
    """A pot, or the part of it that one board decides, or the high or low half of that."""

    pot: int  # 0 is the main pot.
    amount: int
    eligible: list[int]
    shares: list[Share]
    run: int = 0
    half: Half | None = None  # None unless a low shares it.


class FinalStack(Struct, frozen=True):
    seat: int
    stack: int


class Ended(_Event, frozen=True):
    stacks: list[FinalStack]


class Rabbit(_Event, frozen=True):
    """The cards that would have come on one board, and who asked."""

    seat: int
    cards: list[str]
    run: int = 0


class Payment(Struct, frozen=True):
    seat: int
    amount: int


class Bounty(_Event, frozen=True):
    """The 7-2 bounty. It goes from stack to stack after `Ended`, whose stacks are without it."""

    seat: int
    amount: int
    payments: list[Payment]


HouseEvent = Asked | Answered | Rabbit | Bounty
Event = Started | Posted | Dealt | Acted | Returned | Board | Shown | Mucked | Won | Ended | HouseEvent
