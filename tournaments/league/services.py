"""Making, changing and deleting a season, and choosing its games."""

from typing import Any

from django.db import transaction

from accounts.errors import Refused
from accounts.models import Club, Game, Member
from accounts.names import fold
from accounts.rows import change, lock
from accounts.services import audit
from tournaments.league.models import Season
from tournaments.rules import points

MAX_SEASONS = 200


@transaction.atomic
def save(*, by: Member, over: Season | None = None, **fields: Any) -> Season:
    """Start a season with these fields, or write them `over` one that the club has."""
    seasons = _lock(by, over)
    if any(fold(other.name) == fold(fields["name"]) and other != over for other in seasons):
        raise Refused(f"There is already a season called {fields['name']}.", code="name_taken")
    if over is None:
        if len(seasons) >= MAX_SEASONS:
            raise Refused(f"A club can have up to {MAX_SEASONS} seasons. Delete one first.")
        season = Season.objects.create(club=by.club, **fields)
        _log(by, "created", f"Started the season {_terms(season)}")
        return season
    season = seasons[seasons.index(over)]
    before = _terms(season)
    change(season, **fields)
    if (after := _terms(season)) != before:
        _log(by, "changed", f"Changed the season {before} to {after}")
    return season


@transaction.atomic
def delete(*, by: Member, season: Season) -> None:
    _lock(by, season)
    _log(by, "deleted", f"Deleted the season {_terms(season)}")
    season.delete()


@transaction.atomic
def pick(*, by: Member, season: Season, game: Game, counts: bool) -> None:
    """Put a game in the season, or leave it out."""
    _lock(by, season)
    if game.club_id != season.club_id or game.status != Game.Status.FINISHED:
        raise Refused("Only a finished game of this club can be in its season.")
    picked = season.picks.filter(game=game).first()
    if counts == (picked.counts if picked else season.gathers(game)):
        return
    if counts == season.gathers(game):
        season.picks.filter(game=game).delete()
    else:
        season.picks.update_or_create(game=game, defaults={"counts": counts})
    _log(by, "picked", f"{'Put a game in' if counts else 'Left a game out of'} the season {season}", game)


def _lock(by: Member, season: Season | None) -> list[Season]:
    """The club's seasons, as they are once nobody else is changing them."""
    by.require_organizer()
    club = lock(Club, by.club_id)
    seasons = list(Season.objects.filter(club=club))
    if season and season not in seasons:
        raise Refused("That season has been deleted.", code="stale")
    return seasons


def _terms(season: Season) -> str:
    terms = [
        f"{season.starts_on} to {season.ends_on}",
        season.get_formula_display(),
        ", ".join(map(points.format_points, season.table)),
        season.knockout_points and f"{points.format_points(season.knockout_points)} a knockout",
        season.attendance_points and f"{points.format_points(season.attendance_points)} for attendance",
        season.best and f"best {season.best}",
        season.cash_games and "with cash games",
    ]
    return f"{season} ({'; '.join(str(term) for term in terms if term)})"


def _log(by: Member, action: str, text: str, game: Game | None = None) -> None:
    audit.record(club=by.club, actor=by, action=f"season.{action}", text=text, game=game)
