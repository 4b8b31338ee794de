"""Whether two exports are of the same night, and which is the later.

A sitting has no id, may lack a start, and changes until it ends. So a night is taken whole, from its latest export.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from accounts.ledger.importing.poker_now import Sitting

Export = Sequence[Sitting]

# A ledger in which nobody has left yet ends with the last arrival, which may be before a log's first hand.
_SEATED_EARLY = timedelta(minutes=20)


def same_night(one: Export, other: Export) -> bool:
    ours, theirs = _marks(one, other)
    if ours and theirs:
        return bool(ours & theirs)
    # Without any times, only the amounts can tell.
    return _amounts(one) <= _amounts(other) or _amounts(other) <= _amounts(one)


def same_game(log: Export, other: Export) -> bool:
    """A log times its sittings otherwise than a ledger does, so it goes by who played and during which hours."""
    ours, theirs = set(_players(log)), set(_players(other))
    if 2 * len(ours & theirs) <= min(len(ours), len(theirs)):
        return False
    if (these := times(log)) and (those := times(other)):
        return these[0] <= those[-1] + _SEATED_EARLY and those[0] <= these[-1]
    return nets(log) == nets(other)


def times(export: Export) -> list[datetime]:
    return sorted(at for each in export for at in (each.started_at, each.ended_at) if at)


def nets(export: Export) -> dict[str, Decimal]:
    """By player id, without those who broke even."""
    found: defaultdict[str, Decimal] = defaultdict(Decimal)
    for each in export:
        found[each.player_id] += each.net
    return {player: net for player, net in found.items() if net}


def includes(one: Export, other: Export) -> bool:
    """Whether `one` has every sitting of `other`, each at least as far on."""
    ours, theirs = _marks(one, other)
    return ours >= theirs and _players(one) >= _players(other) and _bought(one) >= _bought(other)


def alike(one: Export, other: Export) -> bool:
    return _amounts(one) == _amounts(other)


def _marks(one: Export, other: Export) -> tuple[set[tuple[str, datetime]], set[tuple[str, datetime]]]:
    """When each player sat down or stood up, as exactly as both files tell: a spreadsheet may drop the seconds."""
    exact = [
        {(each.player_id, at) for each in export for at in (each.started_at, each.ended_at) if at}
        for export in (one, other)
    ]
    seconds = all(any(at.second for _, at in marks) for marks in exact)
    ours, theirs = (
        {(player, at.replace(second=at.second if seconds else 0, microsecond=0)) for player, at in marks}
        for marks in exact
    )
    return ours, theirs


def _amounts(export: Export) -> Counter[tuple[str, Decimal, Decimal]]:
    return Counter((each.player_id, each.bought, each.left_with) for each in export)


def _players(export: Export) -> Counter[str]:
    return Counter(each.player_id for each in export)


def _bought(export: Export) -> Decimal:
    return sum((each.bought for each in export), Decimal(0))
