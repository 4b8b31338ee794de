"""Making, changing and deleting a season, and choosing its games and those that count double."""

from typing import Any

from django.db import transaction

from accounts.errors import Refused
from accounts.facts.statements import Typed, who
from accounts.facts.telling import tell
from accounts.models import Club, Game, Member
from accounts.names import fold
from accounts.rows import change, lock
from accounts.words.phrases import phrase
from tournaments.league import facts, gathering
from tournaments.league.models import Season
from tournaments.rules.points import Formula

MAX_SEASONS = 200


@transaction.atomic
def save(*, by: Member, over: Season | None = None, **fields: Any) -> Season:
    """Start a season with these fields, or write them `over` one that the club has."""
    seasons = lock_seasons(by, over)
    if any(fold(other.name) == fold(fields["name"]) and other != over for other in seasons):
        taken = phrase("season_name_taken", "There is already a season called {name}.", name=fields["name"])
        raise Refused(taken, code="name_taken")
    if over is None:
        if len(seasons) >= MAX_SEASONS:
            raise Refused(
                phrase("too_many_seasons", "A club can have up to {most} seasons. Delete one first.", most=MAX_SEASONS)
            )
        season = Season.objects.create(club=by.club, **fields)
        tell(facts.SeasonStarted(by=who(by), season=Typed(season.name), terms=_terms(season)), by.club)
        return season
    season = seasons[seasons.index(over)]
    old_name, old_terms = Typed(season.name), _terms(season)
    change(season, **fields)
    name, terms = Typed(season.name), _terms(season)
    if (name, terms) != (old_name, old_terms):
        tell(facts.SeasonChanged(by=who(by), old_name=old_name, old_terms=old_terms, season=name, terms=terms), by.club)
    return season


@transaction.atomic
def delete(*, by: Member, season: Season) -> None:
    lock_seasons(by, season)
    tell(facts.SeasonDeleted(by=who(by), season=Typed(season.name), terms=_terms(season)), by.club)
    season.delete()


@transaction.atomic
def pick(*, by: Member, season: Season, game: Game, counts: bool) -> None:
    """Put a game in the season, or leave it out."""
    lock_seasons(by, season)
    if game.club_id != season.club_id or game.status != Game.Status.FINISHED:
        raise Refused(phrase("season_game_unfinished", "Only a finished game of this club can be in its season."))
    if counts and game.with_bots:
        raise Refused(phrase("bots_count_not", "A game with bots counts in no season."))
    if counts and game == gathering.final_of(season):
        raise Refused(phrase("final_counts_not", "A final does not count in the standings that it was made from."))
    picked = season.picks.filter(game=game).first()
    if counts == (picked.counts if picked else season.gathers(game)):
        return
    if counts == season.gathers(game):
        season.picks.filter(game=game).delete()
    else:
        season.picks.update_or_create(game=game, defaults={"counts": counts})
    picking = facts.GamePutIn if counts else facts.GameLeftOut
    tell(picking(by=who(by), season=Typed(season.name)), game)


@transaction.atomic
def double(*, by: Member, season: Season, game: Game, doubled: bool) -> None:
    """Before the game or after it. Asking twice changes nothing."""
    lock_seasons(by, season)
    if doubled == season.doubles.filter(game=game).exists():
        return
    if not doubled:
        season.doubles.filter(game=game).delete()
    elif season in gathering.seasons_for(game):
        season.doubles.create(game=game)
    else:
        raise Refused(phrase("double_outside", "That game does not count in {season}.", season=season.name), "stale")
    tell((facts.GameDoubled if doubled else facts.GameUndoubled)(by=who(by), season=Typed(season.name)), game)


def lock_seasons(by: Member, season: Season | None) -> list[Season]:
    """The club's seasons, as they are once nobody else is changing them."""
    by.require_organizer()
    club = lock(Club, by.club_id)
    seasons = list(Season.objects.filter(club=club))
    if season and season not in seasons:
        raise Refused(phrase("season_deleted", "That season has been deleted."), code="stale")
    return seasons


def _terms(season: Season) -> facts.Terms:
    return facts.Terms(
        starts_on=season.starts_on,
        ends_on=season.ends_on,
        formula=Formula(season.formula),
        table=tuple(season.table),
        knockout_points=season.knockout_points,
        attendance_points=season.attendance_points,
        best=season.best,
        cash_games=season.cash_games,
    )
