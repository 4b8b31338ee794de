"""Finds a game that comes twice in different forms, such as in the league's sheet and in a Poker Now ledger."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Club, Game, Origin, Participant
from tournaments.importing.plan import Evening, Plan, Twin
from tournaments.league.gathering import played

SHARED = 0.6  # Of all who are in either.
_KNOW_ONLY_THE_DAY = (Origin.SPREADSHEET, Origin.TYPED)
_SMALL_HOURS = timedelta(hours=8)
_SAME_HOURS = timedelta(minutes=20)


@dataclass(frozen=True, slots=True)
class _Sketch:
    twin: Twin
    origin: str
    tournament: bool
    has_result: bool
    started_at: datetime
    finished_at: datetime
    people: frozenset[Hashable]

    @property
    def day(self) -> int:
        return timezone.localdate(self.started_at).toordinal()

    @property
    def days(self) -> tuple[int, int]:
        """As which it may be written down. Friday's game may begin on Saturday by the server's clock."""
        return self.day, timezone.localdate(self.started_at - _SMALL_HOURS).toordinal()

    def likeness(self, earlier: "_Sketch") -> float:
        """Zero unless this may be the same game, and could be left out for it."""
        if self.tournament != earlier.tournament or (self.has_result and not earlier.has_result):
            return 0
        shared = len(self.people & earlier.people) / len(self.people | earlier.people)
        return shared if shared >= SHARED and self._is_at_the_time_of(earlier) else 0

    def _is_at_the_time_of(self, earlier: "_Sketch") -> bool:
        if self.origin in _KNOW_ONLY_THE_DAY:
            return self.day in earlier.days
        if earlier.origin in _KNOW_ONLY_THE_DAY:
            return earlier.day in self.days
        # What was played on Burncard was not also played elsewhere, and two of one kind are told apart by their files.
        overlaps = self.started_at <= earlier.finished_at + _SAME_HOURS and earlier.started_at <= self.finished_at
        return overlaps and earlier.origin not in ("", self.origin)


def find_twins(club: Club, plan: Plan, who: Mapping[str, Hashable]) -> dict[int, Twin]:
    """By place in the plan's evenings. `who` gives each key's member id, or whatever else tells a newcomer."""
    by_day: defaultdict[int, list[_Sketch]] = defaultdict(list)
    for sketch in _of_the_club(club):
        by_day[sketch.day].append(sketch)
    # A game answers for only one of a sheet's, or of a site's, so that a second game of the night comes in.
    answers_for = defaultdict(set, {Twin(game=game): set(sources) for game, sources in plan.repeats.items()})
    for place, evening in enumerate(plan.evenings):
        answers_for[Twin(game=evening.game) if evening.game else Twin(evening=place)].update(evening.sources)
    twins = {}
    for place, evening in enumerate(plan.evenings):
        if evening.game or not evening.started_at or not evening.names:
            continue
        sketch = _of(evening, place, evening.started_at, who)
        near = [each for day in (0, -1, 1) for each in by_day[sketch.day + day]]
        free = [each for each in near if answers_for[each.twin].isdisjoint(evening.sources)]
        if (best := max(free, key=sketch.likeness, default=None)) and sketch.likeness(best):
            twins[place] = best.twin
            answers_for[best.twin].update(evening.sources)
        else:
            by_day[sketch.day].append(sketch)
    return twins


def _of(evening: Evening, place: int, started_at: datetime, who: Mapping[str, Hashable]) -> _Sketch:
    return _Sketch(
        Twin(evening=place),
        evening.origin,
        evening.tournament,
        evening.has_result,
        started_at,
        evening.finished_at or started_at,
        frozenset(who[key] for key in evening.names),
    )


def _of_the_club(club: Club) -> list[_Sketch]:
    people: defaultdict[int, set[int]] = defaultdict(set)
    for game, member in Participant.objects.filter(game__club=club).values_list("game", "member"):
        people[game].add(member)
    with_result = {game.pk for game in played(club)}
    return [
        _Sketch(
            Twin(game=game.pk),
            game.origin,
            game.kind == Game.Kind.TOURNAMENT,
            game.pk in with_result,
            game.started_at,
            game.finished_at or game.started_at,
            frozenset(people[game.pk]),
        )
        for game in club.games.counted().filter(status=Game.Status.FINISHED).order_by("pk")
        if game.started_at
    ]
