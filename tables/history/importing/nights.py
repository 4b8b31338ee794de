"""What an import's files of hands come to, before anything is stored. None of it holds a card."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from tables.history.formats.poker_now.outcomes import Outcome
from tables.history.formats.record import Person

MOST_NIGHTS = 2000
MOST_HANDS = 250_000  # With repeats.
MOST_PEOPLE = 2000

Progress = Callable[[float], object]
"""Is told how far a piece of work has come, from 0 to 1, outside any transaction."""


class Problem(Struct, frozen=True):
    """A hand that is left out. `message` is English, as in `hands check`."""

    line: int | None
    hand: str | None
    status: str
    message: str

    @property
    def is_mild(self) -> bool:
        """Nothing is wrong with a file that was downloaded in the middle of a hand."""
        return self.status == "unfinished"


class Download(Struct, frozen=True):
    """A file with hole cards of its downloader's. People go by `Person.key`."""

    file: int  # Its number in the import.
    possible: list[str]  # Those whom nothing in the file rules out, the likeliest first.
    known: str | None = None  # If the file names them, or their shown hands tell.


class Night(Struct, frozen=True):
    """The hands of one game, from one file or several."""

    number: int  # Counts from 0 in the import.
    source: str  # An `Origin`.
    files: list[int]
    started_at: datetime | None
    ended_at: datetime | None
    tournament: bool
    in_cents: bool
    currency: str | None
    people: list[Person]
    rivals: list[tuple[str, str]]  # Each pair who were dealt into one hand, and so cannot be one member.
    hands: int
    new_hands: int  # Without those that the club has, or that came earlier in the import.
    game: int | None = None  # The club's game that holds some of them already.
    downloads: list[Download] = []
    outcome: Outcome | None = None  # Poker Now's files give one.
