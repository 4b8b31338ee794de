"""Games that a typed one may be again: those of the same day, with the same players."""

from datetime import date, datetime, time, timedelta, tzinfo

from django.db.models import Max

from accounts.ledger.past import HAS_RESULT
from accounts.models import Club, Game
from tournaments.league.past.correcting import Lines, lines_of
from tournaments.league.past.lines import places_of


def latest_game(club: Club) -> int:
    return int(club.games.aggregate(last=Max("pk", default=0))["last"])


def twins_of(club: Club, day: date, zone: tzinfo, lines: Lines) -> list[Game]:
    """With any that were voided, the newest first."""
    midnight = datetime.combine(day, time(), zone)
    games = club.games.counted().filter(
        HAS_RESULT, started_at__gte=midnight, started_at__lt=midnight + timedelta(days=1)
    )
    wanted = {line.member.pk for line in lines}
    return [
        game
        for game in games.exclude(status__in=Game.UNFINISHED).prefetch_related("participants").order_by("-pk")
        if {each.member_id for each in game.participants.all()} == wanted
    ]


def is_same(game: Game, lines: Lines) -> bool:
    stored = {(line.member, line.place, line.net) for line in lines_of(game)}
    return stored == {(line.member, place, line.net) for line, place in zip(lines, places_of(lines), strict=True)}
