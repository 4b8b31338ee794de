"""What a hand's story is made of: its seats, its streets with their lines, and its boards with their pots."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.models import Member
from tables import engine

STREETS = {
    engine.Street.PREFLOP: pgettext_lazy("street", "Pre-flop"),
    engine.Street.FLOP: pgettext_lazy("street", "Flop"),
    engine.Street.TURN: pgettext_lazy("street", "Turn"),
    engine.Street.RIVER: pgettext_lazy("street", "River"),
}


@dataclass
class Seat:
    number: int
    member: Member
    positions: list[str]
    starting_stack: int
    net: int = 0
    cards: Sequence[str | None] = (None, None)
    shown: bool = False  # All their cards, at any time.
    outcome: str = ""  # "Folded on the turn", or the name of a hand that was shown down.
    public_cards: Sequence[str] = ()  # In the order in which the table saw them.
    shown_down: bool = False  # Before the pots were paid.
    low: str = ""  # The name of that hand's low, in a game that has one.
    bounty: int = 0  # What the 7-2 bounty adds to `net`.

    @property
    def final_stack(self) -> int:
        return self.starting_stack + self.net

    @property
    def seen_privately(self) -> bool:
        """Whether the reader sees cards here that the table did not."""
        return sum(map(bool, self.cards)) > len(self.public_cards)


@dataclass
class Line:
    seat: Seat | None  # None when it speaks of several `players`.
    pattern: str  # In the reader's language, with {name} or {count}, and perhaps {amount}.
    amount: int = 0
    all_in_pattern: str = ""  # For a caption, which has no badge to say that it was all-in.
    players: int = 1
    cards: Sequence[str] = ()
    all_in: bool = False
    cause: str = ""
    offline: bool = False
    names: str = ""  # For {names}.


@dataclass
class Street:
    street: engine.Street
    pot: int = 0  # As the street begins.
    earlier_cards: Sequence[str] = ()
    new_cards: Sequence[str] = ()
    lines: list[Line] = field(default_factory=list)
    run: str = ""  # Named only for a street that was dealt twice.
    second_board: "Street | None" = None  # The same street's cards on the other half of a double board.

    @property
    def name(self) -> str:
        return str(STREETS[self.street])


@dataclass
class Share:
    seat: Seat
    amount: int
    made: str | None
    best: Sequence[str] | None

    @property
    def hand(self) -> str | None:
        return self.made and engine.hand_name(self.made)


@dataclass
class Pot:
    """A pot, or the part of it that one board decides, or the high or low half of that."""

    number: int  # 0 is the main pot.
    name: str
    amount: int
    eligible: list[Seat]
    shares: list[Share]
    half: engine.Half | None = None
    note: str = ""  # How high and low shared it.

    @property
    def eligible_names(self) -> list[str]:
        return [seat.member.name for seat in self.eligible]


@dataclass
class Run:
    """A board and the pots that it decided. A double board or a second run makes two, each with half of every pot."""

    name: str = ""
    board: list[str] = field(default_factory=list)
    pots: list[Pot] = field(default_factory=list)
    second_board: Sequence[str] = ()  # Of a double board that decided nothing, as the hand was won uncalled.


def pot_name(number: int) -> str:
    return _("Side pot {number}").format(number=number) if number else _("Main pot")
