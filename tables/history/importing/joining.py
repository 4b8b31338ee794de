"""Which sittings make up one game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from accounts.models import Origin
from tables.history.formats.poker_now import outcomes
from tables.history.importing.sittings import HOUR, LONGEST_BREAK, Sitting

LONGEST_BREAK_IN_A_TOURNAMENT = 48 * HOUR


@dataclass(eq=False, slots=True)
class _Group:
    sittings: list[Sitting]
    games: set[int]  # The club's, that hold some of its hands.
    from_poker_now: bool

    def is_apart_from(self, other: "_Group") -> bool:
        """A converter may call every table the same. What Poker Now's own files or the club tell apart, stays so."""
        other_games = bool(self.games and other.games) and self.games.isdisjoint(other.games)
        return other_games or (self.from_poker_now and other.from_poker_now)


def games_among(sittings: Sequence[Sitting], game_of_table: Mapping[int, int]) -> list[list[Sitting]]:
    """The sittings of each keep their order."""
    by_number = {each.number: each for each in sittings}
    groups = {
        each: _Group([each], {game_of_table[-twin] for twin in each.twins if twin < 0}, each.source == Origin.POKER_NOW)
        for each in sittings
    }

    def join(one: Sitting, other: Sitting, *, for_sure: bool = False) -> None:
        small, large = sorted((groups[one], groups[other]), key=lambda group: len(group.sittings))
        if small is not large and (for_sure or not small.is_apart_from(large)):
            large.sittings += small.sittings
            large.games |= small.games
            large.from_poker_now |= small.from_poker_now
            groups.update(dict.fromkeys(small.sittings, large))

    logs = [each for each in sittings if each.summary]
    for first, *others in outcomes.join([each.summary for each in logs if each.summary]):
        for place in others:
            join(logs[first], logs[place], for_sure=True)
    first_in_game: dict[int, Sitting] = {}
    for each in sittings:
        for twin in each.twins:
            other = by_number[twin] if twin > 0 else first_in_game.setdefault(game_of_table[-twin], each)
            join(each, other, for_sure=each.source == other.source == Origin.POKER_NOW)
    for one, other in _neighbours([each for each in sittings if each.source != Origin.POKER_NOW]):
        join(one, other)
    return [sorted(group.sittings, key=lambda each: each.number) for group in dict.fromkeys(groups.values())]


def _neighbours(sittings: Sequence[Sitting]) -> Iterable[tuple[Sitting, Sitting]]:
    """Those of one tournament, or of one table, with no long break between them."""
    dated: defaultdict[tuple[str | None, str], list[tuple[int, int, Sitting]]] = defaultdict(list)
    undated: dict[tuple[object, ...], Sitting] = {}
    for each in sittings:
        game = each.tournament, "" if each.tournament else each.table
        if each.first_at is not None and each.last_at is not None:
            dated[game].append((each.first_at, each.last_at, each))
        else:  # With no time to go by, a file is a game. But a .phh file is only a hand.
            yield undated.setdefault((*game, None if each.hands == 1 or each.tournament else each.file), each), each
    for (tournament, _table), spans in dated.items():
        longest = LONGEST_BREAK_IN_A_TOURNAMENT if tournament else LONGEST_BREAK
        spans.sort(key=lambda span: span[0])
        _, until, latest = spans[0]
        for first_at, last_at, each in spans[1:]:
            if first_at - until <= longest:
                yield latest, each
            if last_at > until:
                until, latest = last_at, each


def one_key_each(sittings: Sequence[Sitting], same: Mapping[str, str]) -> dict[str, str]:
    """For each key in a game, the one that its person goes by. `same` has those that are known to have changed."""
    keys = dict(same)
    for sitting in sittings:
        for key in sitting.names:
            alias = sitting.aliases.get(key, key)
            keys.setdefault(key, keys.get(alias, alias))
    for sitting in sittings:
        for one, other in sitting.rivals:
            if keys[one] == keys[other]:
                keys[one], keys[other] = one, other
    return keys
