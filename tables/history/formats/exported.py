"""A hand on its way out to a file, whatever the format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import TypeVar

from tables.engine import UNKNOWN, Board, Bounty, Dealt, Ended, Event, Shown

_Kind = TypeVar("_Kind")

# An export says "# Hand 12 is left out: ..." in the place of a hand that its format cannot express.
LEFT_OUT = "is left out:"


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportedHand:
    """A finished hand as one viewer may see it. Amounts are cents when there is a `currency`, and otherwise chips."""

    events: Sequence[Event]  # From `visible_events`: a writer may write every card that it finds here.
    names: Mapping[int, str]  # By seat, for the players dealt in, as they were typed.
    viewer_seat: int | None  # None for someone who was not dealt in.
    id: int  # Unique in the club.
    number: int  # Counts from 1 at each table.
    started_at: datetime  # In UTC.
    table_name: str
    table_size: int
    currency: str | None = None  # An ISO 4217 code, such as "EUR".
    decimals: int = 2  # Of either currency: 0 for the yen, whose "cents" are whole yen.
    tournament_id: int | None = None
    buy_in: int | None = None  # In cents of `buy_in_currency`.
    buy_in_currency: str | None = None
    level: int | None = None

    def events_of(self, kind: type[_Kind]) -> list[_Kind]:
        return [event for event in self.events if isinstance(event, kind)]

    def known_hole_cards(self) -> dict[int, list[str]]:
        """By seat, the hands that the viewer may see, without those that an imported file did not give in full."""
        return {each.seat: each.cards for each in self.events_of(Dealt) if each.cards and UNKNOWN not in each.cards}

    def own_board_cards(self, run: int) -> list[str]:
        """Without those that a second run shares with the first."""
        return [card for street in self.events_of(Board) if street.run == run for card in street.cards]

    def until_the_end(self) -> list[Event]:
        """The events that decided the pot."""
        return list(takewhile(lambda event: not isinstance(event, Ended), self.events))

    def shown_after(self) -> dict[int, list[str]]:
        """By seat, the cards that players chose to show once the hand was over."""
        shown: dict[int, list[str]] = {}
        for event in self.events[len(self.until_the_end()) :]:
            if isinstance(event, Shown):
                shown.setdefault(event.seat, []).extend(event.cards)
        return shown

    def bounty_nets(self) -> dict[int, int]:
        """By seat, what the 7-2 bounty added to a stack, which for those who paid is below zero."""
        nets: dict[int, int] = {}
        for bounty in self.events_of(Bounty):
            nets |= {payment.seat: -payment.amount for payment in bounty.payments} | {bounty.seat: bounty.amount}
        return {seat: net for seat, net in nets.items() if net}


class Inexpressible(Exception):
    """The format has no true way to write this hand. The message says what it lacks, in English, for a file."""

    def __init__(self, message: str = "", sentence: str = "") -> None:
        super().__init__(message)
        self.sentence = sentence or message  # A `Phrase` that says the same, for a page.
