"""What a Poker Now file says of its night, besides the hands. People go by `Person.key`."""

from datetime import datetime

from msgspec import Struct


class Stay(Struct, frozen=True):
    """One player's whole time in a game. Amounts are as in the hands, which is how a ledger gives them too."""

    key: str
    name: str
    first_at: datetime
    last_at: datetime
    bought: int
    left_with: int
    entries: int = 1  # In a tournament: one, and their rebuys.
    place: int | None = None  # In a tournament whose files show how it ended for them.
    earlier_keys: tuple[str, ...] = ()  # Poker Now gives someone a new id when they sign in.


class Outcome(Struct, frozen=True):
    """A night's result. In a cash game the nets sum to zero."""

    tournament: bool
    stays: list[Stay]
    whole: bool = True  # False if the files lack part of the night, such as its start or one of its tables.
