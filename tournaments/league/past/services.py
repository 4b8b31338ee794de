"""Recording games that have already been played, and giving them seasons to count in."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.facts.statements import who
from accounts.facts.telling import summarize, tell
from accounts.ledger import past as ledger
from accounts.models import Batch, Club, Game, Member, Origin, Part
from accounts.names import clean_name, fold
from accounts.rows import lock
from tournaments.league import gathering
from tournaments.league import services as seasons
from tournaments.league.days import format_day
from tournaments.league.gathering import Placing
from tournaments.league.models import Season
from tournaments.league.past import facts, writing
from tournaments.league.past.lines import Known, Lines, adds_up, buy_in_of, has_money, kind_of, places_of
from tournaments.league.past.lines import PastLine as PastLine
from tournaments.models import Tournament

Key = TypeVar("Key", bound=Hashable)


@transaction.atomic
def record_past_game(
    *,
    by: Member,
    started_at: datetime,
    finished_at: datetime | None = None,
    lines: Sequence[PastLine[Member]],
    name: str = "",
    settled: bool = True,
    origin: str = Origin.TYPED,
    batch: Batch | None = None,
) -> Game:
    """A tournament if anyone has a place, or else a cash game. Nets that do not sum to zero can only be settled.

    Where only the day is known, `days.noon_of` gives a `started_at`.
    """
    by.require_organizer()
    lock(Club, by.club_id)
    writing.check(by.club_id, lines)
    money = {"money": has_money(lines), "settled": settled or not adds_up(lines)}
    game = _new_game(by, kind_of(lines), name, started_at, finished_at, origin, batch, **money)
    writing.store(game, lines)
    ledger.book(game, {line.member: line.stake for line in lines})
    return game


@transaction.atomic
def record_game_without_result(
    *,
    by: Member,
    kind: str,
    name: str,
    started_at: datetime,
    finished_at: datetime | None,
    origin: str,
    batch: Batch | None,
) -> Game:
    """A home for hands that came with no result. It is in no season and no record."""
    by.require_organizer()
    game = _new_game(by, kind, name, started_at, finished_at, origin, batch)
    if kind == Game.Kind.TOURNAMENT:
        Tournament.objects.create(game=game, entry_closed=True)
    summarize(game, facts.OnlyHands())
    return game


def default_name(kind: str, day: date) -> str:
    name = _("Cash game, {day}") if kind == Game.Kind.CASH else _("Tournament, {day}")
    return name.format(day=format_day(day))


def _new_game(
    by: Member,
    kind: str,
    name: str,
    started_at: datetime,
    finished_at: datetime | None,
    origin: str,
    batch: Batch | None,
    **money: bool,
) -> Game:
    name = name.strip()[: Game.NAME_LENGTH] or default_name(kind, timezone.localdate(started_at))
    game = Game.objects.create(
        club=by.club,
        kind=kind,
        name=clean_name(name, Game.NAME_LENGTH),
        status=Game.Status.FINISHED,
        created_by=by,
        started_at=started_at,
        finished_at=finished_at or started_at,
        origin=origin,
        **money,
    )
    if batch:
        Part.objects.create(batch=batch, game=game, made=True)
    else:
        tell(facts.Recorded(by=who(by)), game)
    return game


def points_here(club: Club, games: Iterable[tuple[date, Sequence[PastLine[Key]]]]) -> list[dict[Key, int]]:
    """For each unsaved game, what its players would score if they did not keep their own points.

    It goes by the newest season that holds the day, or else by one that `make_seasons` would make.
    """
    known, found = list(Season.objects.filter(club=club)), []
    for day, lines in games:
        holding = [season for season in known if season.holds(day)]
        gathers = [season for season in holding if season.cash_games or kind_of(lines) == Game.Kind.TOURNAMENT]
        scoring = [*gathers, *holding, Season()][0].scoring
        finishes = gathering.finishes_of(list(_placings(lines)), club.unit if has_money(lines) else None)
        found.append({lines[each.member_id].member: gathering.score(scoring, each, at).total for each, at in finishes})
    return found


def _placings(lines: Lines) -> Iterator[Placing]:
    """A line's index stands for its member."""
    if kind_of(lines) == Game.Kind.TOURNAMENT:
        buy_in = buy_in_of(lines)
        for index, (line, place) in enumerate(zip(lines, places_of(lines), strict=True)):
            yield Placing(0, index, place or 0, line.knockouts, buy_in, line.stake.paid)
    else:
        nets = {index: line.net for index, line in enumerate(lines)}
        bought = {index: line.stake.paid for index, line in enumerate(lines) if line.stake.paid}
        yield from gathering.by_net(0, nets, {} if any(line.known == Known.NET for line in lines) else bought)


def years_without_season(club: Club, days: Iterable[date]) -> list[int]:
    """The years of those days that are in no season, in order."""
    known = list(Season.objects.filter(club=club))
    return sorted({day.year for day in set(days) if not any(season.holds(day) for season in known)})


@transaction.atomic
def make_seasons(*, by: Member, batch: Batch | None, years: Iterable[int], cash_games: bool) -> list[Season]:
    """One for each calendar year that no season covers whole, the latest first and as far as the club has room."""
    known, made = list(Season.objects.filter(club=lock(Club, by.club_id))), list[Season]()
    for year in sorted(set(years), reverse=True):
        first, last = date(year, 1, 1), date(year, 12, 31)
        if len(known) + len(made) < seasons.MAX_SEASONS and not any(
            season.holds(first) and season.holds(last) for season in known
        ):
            days: dict[str, Any] = {"starts_on": first, "ends_on": last, "time_zone": settings.TIME_ZONE}
            made.append(seasons.save(by=by, name=_free_name(year, known), cash_games=cash_games, batch=batch, **days))
    return made


def _free_name(year: int, known: Sequence[Season]) -> str:
    taken, name = {fold(season.name) for season in known}, _("{year} season").format(year=year)
    names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
    return next(each for each in names if fold(each) not in taken)
