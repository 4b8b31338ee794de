"""The link that opens a tournament's clock."""

from django.db import transaction
from django.urls import reverse

from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Game, Member
from tournaments.models import Tournament, clock_token
from tournaments.tv import facts


def path_of(game: Game) -> str:
    return reverse("tv:clock", args=[game.tournament.clock_token])


@transaction.atomic
def replace(*, game: Game, by: Member) -> None:
    by.require_organizer()
    Tournament.objects.filter(game=game).update(clock_token=clock_token())
    tell(facts.LinkReplaced(by=who(by)), game)
