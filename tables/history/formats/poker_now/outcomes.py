"""What a Poker Now file says of its night, besides the hands. People go by `Person.key`."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import chain, pairwise

from msgspec import Struct
from msgspec.structs import replace

from tables.history.formats.poker_now import overlaps
from tables.history.formats.poker_now.summaries import Attendee, Change, Kind, Summary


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


def join(summaries: Sequence[Summary]) -> list[list[int]]:
    """Which files are one game: a tournament's tables, and one table's files, whoever downloaded them and when."""
    return overlaps.groups(len(summaries), chain(overlaps.sharing_hands(summaries), overlaps.sharing_moves(summaries)))


def outcome_of(summaries: Sequence[Summary]) -> Outcome:
    """Of one game's files. Someone who was never dealt in has no stay."""
    tables = overlaps.by_table(summaries)
    attendees: defaultdict[str, list[Attendee]] = defaultdict(list)
    for table in tables:
        for attendee in table.attendees:
            attendees[attendee.key].append(attendee)
    changes = overlaps.changes_by_player(tables)
    stays = [_stay(seen, changes[key]) for key, seen in attendees.items() if any(each.hands for each in seen)]
    stays.sort(key=lambda stay: stay.first_at)
    whole = all(table.whole and table.first_hand == 1 for table in tables)
    if not any(table.tournament for table in tables):
        return Outcome(False, stays, whole)
    return _tournament(stays, {stay.key: changes[stay.key] for stay in stays}, whole=whole)


def _stay(seen: list[Attendee], changes: list[Change]) -> Stay:
    last = max(seen, key=lambda each: each.last_at)
    brought = [change.brought for change in changes]
    return Stay(
        key=last.key,
        name=last.name,
        first_at=min(each.first_at for each in seen),
        last_at=last.last_at,
        bought=sum(amount for amount in brought if amount > 0),
        left_with=sum(each.stack for each in seen) - sum(amount for amount in brought if amount < 0),
        earlier_keys=tuple(dict.fromkeys(key for each in seen for key in each.earlier_keys)),
    )


def _tournament(stays: list[Stay], changes: dict[str, list[Change]], *, whole: bool) -> Outcome:
    """Places count back from the winner, so they are known for as long as no table was out of sight."""
    entries = {key: [each for each in own if each.kind in (Kind.BUY, Kind.ARRIVE)] for key, own in changes.items()}
    stacks = Counter(own[0].amount for own in entries.values() if own)
    starting_stack = max(stacks, key=stacks.__getitem__, default=0)
    # Whoever first comes with another stack, or comes back without having bust, has been at a table with no file.
    from_elsewhere = [own[0].at for own in entries.values() if own and own[0].amount != starting_stack]
    from_elsewhere += [back.at for own in changes.values() for gone, back in pairwise(own) if gone.kind == Kind.LEAVE]
    exits = {stay.key: out for stay in stays if (out := _exit(stay, changes[stay.key]))}
    still_in = [stay.key for stay in stays if stay.key not in exits]
    is_over = len(still_in) <= 1 and all(own[-1].kind != Kind.LEAVE for own in changes.values() if own)
    places = dict.fromkeys(still_in, 1) if is_over else {}
    # WSOP 126: of those who bust in one hand, the bigger starting stack places higher, and equal stacks tie.
    in_order = sorted(exits.values())
    for key, out in exits.items():
        if is_over and all(out[0] > at for at in from_elsewhere):
            places[key] = 1 + len(still_in) + len(in_order) - bisect_right(in_order, out)
    stays = [replace(stay, entries=_entries(changes[stay.key]), place=places.get(stay.key)) for stay in stays]
    return Outcome(True, stays, whole and is_over and not from_elsewhere)


def _exit(stay: Stay, changes: list[Change]) -> tuple[datetime, int] | None:
    """When they went out for good, and their stack before it. A winner who has left the room went out last."""
    last = changes[-1] if changes else None
    taken = sum(change.amount for change in changes if change.kind in (Kind.TAKE, Kind.LEAVE))
    if last is None or last.kind not in (Kind.BUST, Kind.TAKE) or stay.left_with > taken:
        return None
    return last.at, last.amount


def _entries(changes: list[Change]) -> int:
    return 1 + sum(
        one.kind in (Kind.BUST, Kind.TAKE) and other.kind in (Kind.BUY, Kind.ARRIVE) for one, other in pairwise(changes)
    )
