from django.db import transaction

from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Game, Member
from accounts.rows import change
from accounts.words.phrases import phrase
from tables.services.floor import open_floor
from tournaments.calls import facts
from tournaments.series.models import Series


def version(game: Game) -> str:
    return checksum(game.call_link)


@transaction.atomic
def pin(*, game: Game, by: Member, link: str, seen: str) -> None:
    """An empty `link` removes it. `seen` is the `version` that the organizer's page showed."""
    by.require_organizer()
    series = Series.objects.select_for_update(no_key=True, of=["self"]).filter(nights__game=game).first()
    with open_floor(game.pk) as floor:
        before = floor.game.call_link
        if link == before:
            return
        if seen != version(floor.game):
            raise Refused(phrase("call_link_changed", "Someone has just changed the link. Look at it again."), "stale")
        change(floor.game, call_link=link)
        tell((facts.Pinned if link else facts.Removed)(by=who(by)), floor.game)  # Its notice renews every table.
    if series and game.starts_at:
        # The next game is made as soon as this one begins. One that has been given a link of its own keeps that.
        later = Game.objects.filter(night__series=series, status=Game.Status.SCHEDULED, starts_at__gt=game.starts_at)
        later.filter(call_link=before).update(call_link=link)
