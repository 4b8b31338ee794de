"""Finds the files that belong together, and makes one summary of those that tell of one table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec.structs import replace

from tables.history.formats.poker_now.summaries import Attendee, Change, Kind, Summary

Pair = tuple[int, int]

SAME_MOMENT = timedelta(minutes=1)  # Between a log's time for a hand and the JSON's.
A_MOVE = timedelta(minutes=5)  # Between one table's line for a move and the other's.


def groups(count: int, pairs: Iterable[Pair]) -> list[list[int]]:
    """The numbers below `count`, with each pair in one group."""
    group_of = {number: [number] for number in range(count)}
    for pair in pairs:
        smaller, larger = sorted((group_of[number] for number in pair), key=len)
        if smaller is not larger:
            larger += smaller
            group_of.update(dict.fromkeys(smaller, larger))
    return sorted(sorted(group) for number, group in group_of.items() if number == group[0])


def sharing_hands(summaries: Sequence[Summary]) -> Iterator[Pair]:
    """Every night's first hand has the same number and stacks, so the time and a player must agree too."""
    dealt: defaultdict[str, list[tuple[datetime, int]]] = defaultdict(list)
    for file, summary in enumerate(summaries):
        for mark, at in summary.marks.items():
            dealt[mark].append((at, file))
    players = list(map(_players, summaries))
    for times in (times for times in dealt.values() if len(times) > 1):
        by_player: defaultdict[str, list[tuple[datetime, int]]] = defaultdict(list)
        for at, file in times:
            for key in players[file]:
                by_player[key].append((at, file))
        yield from {pair for own in by_player.values() for pair in _close_in_time(own, SAME_MOMENT)}


def sharing_moves(summaries: Sequence[Summary]) -> Iterator[Pair]:
    moves: defaultdict[str, list[tuple[datetime, int]]] = defaultdict(list)
    first_to_name: dict[str, int] = {}
    for file, summary in enumerate(summaries):
        for table in summary.tables:
            yield first_to_name.setdefault(table, file), file
        for change in summary.changes:
            if change.kind in (Kind.ARRIVE, Kind.LEAVE):
                moves[change.key].append((change.at, file))
    for times in moves.values():
        yield from _close_in_time(times, A_MOVE)


def by_table(summaries: Sequence[Summary]) -> list[Summary]:
    """One summary for each table, in which everyone goes by their latest key."""
    summaries = _with_latest_keys(summaries)
    return [_merged([summaries[file] for file in files]) for files in groups(len(summaries), sharing_hands(summaries))]


def changes_by_player(tables: Sequence[Summary]) -> defaultdict[str, list[Change]]:
    """Oldest first, and without the moves that both tables tell of. Either table's line may be the earlier."""
    seen: defaultdict[str, list[tuple[int, Change]]] = defaultdict(list)
    everything = [(table, change) for table, summary in enumerate(tables) for change in summary.changes]
    for table, change in sorted(everything, key=lambda each: each[1].at):
        own = seen[change.key]
        other_table, other = own[-1] if own else (table, change)
        is_a_move = {change.kind, other.kind} == {Kind.LEAVE, Kind.ARRIVE} and change.at - other.at <= A_MOVE
        if is_a_move and other_table != table:
            own.pop()
        else:
            own.append((table, change))
    return defaultdict(list, {key: [change for _, change in own] for key, own in seen.items()})


def _close_in_time(times: list[tuple[datetime, int]], within: timedelta) -> Iterator[Pair]:
    return ((one, other) for (earlier, one), (later, other) in pairwise(sorted(times)) if later - earlier <= within)


def _players(summary: Summary) -> set[str]:
    return {key for each in summary.attendees if each.hands for key in (each.key, *each.earlier_keys)}


def _with_latest_keys(summaries: Sequence[Summary]) -> list[Summary]:
    latest = {old: each.key for summary in summaries for each in summary.attendees for old in each.earlier_keys}

    def renamed(each: Attendee) -> Attendee:
        return replace(each, key=latest[each.key]) if each.key in latest else each

    return [
        replace(
            summary,
            attendees=list(map(renamed, summary.attendees)),
            changes=[replace(change, key=latest.get(change.key, change.key)) for change in summary.changes],
        )
        for summary in summaries
    ]


def _merged(files: list[Summary]) -> Summary:
    """The file that starts first, carried on by any that go further. A log says more than the JSON does."""
    merged, *others = sorted(files, key=lambda file: (file.first_hand, file.format != "log", _backwards(file)))
    for later in others:
        if later.last_hand > merged.last_hand:
            merged = _carried_on(merged, later)
    return merged


def _backwards(file: Summary) -> tuple[int, float]:
    return -file.last_hand, -file.ended_at.timestamp()


def _carried_on(earlier: Summary, later: Summary) -> Summary:
    """`later` tells of everything after the deal of `earlier`'s last hand, which may have been unfinished there."""
    cut = max(earlier.marks.values()) + timedelta(seconds=1)
    before = [change for change in earlier.changes if change.at <= cut]
    people = {each.key: replace(each) for each in earlier.attendees}
    held = {each.key: each.stack for each in earlier.attendees}
    for change in earlier.changes[len(before) :]:
        held[change.key] -= change.brought
    # Someone who was sitting out when `later` begins seems there to buy the chips that they come back with.
    returning = {each.key for each in later.attendees if each.first_at > cut and held.get(each.key)}
    after = []
    for change in later.changes:
        if change.key in returning and change.kind == Kind.BUY:
            returning.remove(change.key)
            if extra := change.amount - held[change.key]:
                after.append(replace(change, kind=Kind.ADD if extra > 0 else Kind.TAKE, amount=abs(extra)))
        elif change.at > cut:
            after.append(change)
    for each in later.attendees:
        known = people.get(each.key)
        people[each.key] = replace(each, first_at=known.first_at, hands=known.hands + each.hands) if known else each
    changes = before + after
    if sum(change.brought for change in changes) != sum(each.stack for each in people.values()):
        return replace(max(earlier, later, key=lambda file: file.last_hand - file.first_hand), whole=False)
    return replace(
        later,
        says_tournament=earlier.says_tournament or later.says_tournament,
        rose_to=sorted({*earlier.rose_to, *later.rose_to}),
        started_at=earlier.started_at,
        first_hand=earlier.first_hand,
        whole=earlier.whole and later.whole,
        attendees=list(people.values()),
        changes=changes,
    )
