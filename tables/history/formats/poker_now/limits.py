"""A file is held whole, since a log comes newest first. These are far above a night's 400 hands and 10,000 rows."""

from collections.abc import Iterable

from tables.history.formats.record import UnreadableError

MAX_MEGABYTES = 32
MAX_HANDS = 10_000
MAX_ROWS = 300_000
MAX_ENTRY_CHARACTERS = 2_000
MAX_NAME_CHARACTERS = 100
MAX_AMOUNT_DIGITS = 13


def joined(pieces: Iterable[str]) -> str:
    taken, size = [], 0
    for piece in pieces:
        taken.append(piece)
        if (size := size + len(piece)) > MAX_MEGABYTES * 2**20:
            raise UnreadableError(f"the file is over the limit of {MAX_MEGABYTES} MB for one Poker Now game")
    return "".join(taken)


def check_hand_count(hands: int) -> None:
    if not hands:
        raise UnreadableError("this Poker Now file holds no hand")
    if hands > MAX_HANDS:
        raise UnreadableError(f"the file is over the limit of {MAX_HANDS:,} hands for one Poker Now game")
