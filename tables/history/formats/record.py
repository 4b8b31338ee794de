"""A hand as a file records it, whatever the format. Players count from 1, in the file's order, clockwise."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from tables.engine import Positions, Post, SevenDeuce, Stakes


class HoleCards(NamedTuple):
    text: str
    player: int
    cards: tuple[str, ...]


class BoardCards(NamedTuple):
    """The cards that a street adds. A second board's, or a second run's, own cards have `run` 1."""

    text: str
    cards: tuple[str, ...]
    run: int = 0


class Play(NamedTuple):
    """A betting action. "call" is also a check, and a first bet is a "raise"."""

    text: str
    player: int
    action: Literal["fold", "call", "raise"]
    to: int | None = None
    added: int | None = None  # What a call put in, if the file says: 0 for a check.


class Show(NamedTuple):
    """With no `cards`, the player shows those that they were dealt."""

    text: str
    player: int
    cards: tuple[str, ...] = ()


class ShowAfter(Show):
    """By choice after the hand, so a player who has mucked may do it too, and still loses."""


class Muck(NamedTuple):
    text: str
    player: int


class Answer(NamedTuple):
    """Whether a player agreed to run it twice. It is the second run's cards that say it happened."""

    text: str
    player: int
    on: bool


class Rabbit(NamedTuple):
    """The cards that would have come, for each board."""

    text: str
    boards: tuple[tuple[str, ...], ...]


# Each move keeps the file's own words in `text`, for messages. An unknown card is "??".
Move = HoleCards | BoardCards | Play | Show | Muck | Answer | Rabbit


class Chips(NamedTuple):
    """An amount that a file says a player paid or was paid."""

    text: str
    player: int
    amount: int


@dataclass(frozen=True, slots=True)
class Accounts:
    """A poker site's own count of a hand's chips. A hand that has one was played by that site's rules."""

    posted: tuple[Chips, ...]
    staked: tuple[int, ...]  # By player: all that they put in, before any of it went back.
    returned: tuple[Chips, ...]
    collected: tuple[Chips, ...]
    total_text: str
    total_pot: int
    rake: int
    chip: int = 1  # The least that the site may have split a pot to, in the hand's amounts.
    settled: bool = True  # False if the file stops before the pot is paid.


class Person(NamedTuple):
    """`key` is the same in every file: "id:" and their id at Poker Now, or else "name:" and their name as written."""

    key: str
    name: str

    @classmethod
    def named(cls, name: str) -> "Person":
        return cls(f"name:{name}", name)


@dataclass(frozen=True, slots=True)
class Setting:
    """Who played a hand, where and when. An import needs it, and a check does not."""

    source: Literal["poker-now", "ohh", "pokerstars", "phh"]
    line: int  # Where the hand begins in its file.
    people: tuple[Person, ...]  # By player. Empty if the file names nobody.
    seats: tuple[int, ...] = ()  # By player, if the file gives them.
    started_at: datetime | None = None  # With its time zone.
    table: str = ""
    tournament: str | None = None  # Its id, which may be empty. None in a cash game.
    currency: str | None = None  # An ISO 4217 code, if the file states one. Amounts are whole ones unless `in_cents`.
    downloaders_cards: tuple[str, ...] = ()  # Hole cards whose owner the file does not name. They are in no move.
    number: str = ""  # The hand's, if that is not its name.


@dataclass(frozen=True, slots=True)
class RecordedHand:
    name: str
    stakes: Stakes  # With the variant.
    positions: Positions  # Player numbers. A dead small blind has a number that no player has.
    starting_stacks: tuple[int, ...]
    moves: tuple[Move, ...]
    finishing_stacks: tuple[int, ...] | None  # After any bounty.
    in_cents: bool
    posts: tuple[Post, ...] = ()  # A straddle, and blinds posted out of position, live or dead.
    bomb_pot: int = 0
    names: tuple[str, ...] = ()  # For messages. Without them, players go by number.
    accounts: Accounts | None = None
    double_board: bool = False  # Without it, a second board is a second run.
    seven_deuce: SevenDeuce | None = None
    bounties: tuple[Chips, ...] = ()  # What went from stack to stack for the 7-2. A payment is below zero.
    setting: Setting | None = None
    site_rules: bool = False  # For a hand from another site that has no `accounts`.

    def who(self, player: int) -> str:
        return excerpt(self.names[player - 1]) if self.names else f"player {player}"

    def money(self, amount: int) -> str:
        return f"{amount // 100}.{amount % 100:02}" if self.in_cents else str(amount)


class SkippedHand(NamedTuple):
    """A hand that cannot be replayed. With no `name`, it stands for a whole file."""

    name: str | None
    status: Literal["unreadable", "unsupported"]
    message: str

    @property
    def line(self) -> int | None:
        """Where the hand begins in its file, if `at` has said."""
        return None

    def at(self, line: int) -> "SkippedHand":
        placed = _PlacedHand(*self)
        placed.first_line = line
        return placed


class _PlacedHand(SkippedHand):
    """Keeps its line outside the tuple, which other programs unpack in three."""

    first_line: int

    @property
    def line(self) -> int:
        return self.first_line


class UnreadableError(Exception):
    """The text breaks its format, or a limit."""


class UnsupportedError(Exception):
    """The text is sound, but it records a game that Burncard does not play."""


def excerpt(text: str, length: int = 60) -> str:
    """A file's words, cut to fit in a message."""
    return text if len(text) <= length else text[: length - 3] + "..."
