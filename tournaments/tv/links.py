"""The link that opens a tournament's clock."""

from django.db import transaction
from django.urls import reverse

from accounts.models import Game, Member
from accounts.services import audit
from tournaments.models import Tournament, clock_token


def path_of(game: Game) -> str:
    return reverse("tv:clock", args=[game.tournament.clock_token])


@transaction.atomic
def replace(*, game: Game, by: Member) -> None:
    by.require_organizer()
    Tournament.objects.filter(game=game).update(clock_token=clock_token())
    audit.record(club=game.club, actor=by, action="tournament.directed", text="Replaced the clock's link", game=game)
