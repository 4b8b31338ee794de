"""What an organizer does with a screen's link."""

from django.db import transaction

from accounts import broadcast
from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.links import token_to_type
from accounts.models import Game, Member
from accounts.rows import change, lock
from accounts.services import invitations
from accounts.words.phrases import phrase
from tables.screen import facts
from tables.screen.models import FOLLOWS, Screen

GROUP = "screens"


def screen_of(game: Game, table_number: int = FOLLOWS) -> Screen:
    return Screen.objects.get_or_create(game=game, table_number=table_number)[0]


@transaction.atomic
def replace(*, screen: Screen, by: Member, seen: str) -> None:
    """`seen` is the token that the organizer's page showed, so that a second tap does not end the new link too."""
    by.require_organizer()
    screen = lock(Screen, screen.pk)
    if screen.token != seen:
        why = phrase("link_already_replaced", "That link had already been replaced. This page shows the new one.")
        raise Refused(why, "stale")
    change(screen, token=token_to_type())
    tell(facts.LinkReplaced(by=who(by)), screen.game)
    _tell_sockets(seen)


@transaction.atomic
def show_code(*, screen: Screen, by: Member, on: bool) -> None:
    """A game that has no open invitation gets one."""
    by.require_organizer()
    screen = lock(Screen, screen.pk)
    if on and screen.game.is_over:
        raise Refused(phrase("game_over", "This game is over."))
    if on and invitations.latest_invitation(screen.game) is None:
        invitations.invite(actor=by, game=screen.game)
    if on != screen.shows_code:
        change(screen, shows_code=on)
        tell((facts.CodeShown if on else facts.CodeHidden)(by=who(by)), screen.game)
    _tell_sockets(screen.token)


def _tell_sockets(token: str) -> None:
    """In every process. One that misses this finds out with its next heartbeat."""
    transaction.on_commit(lambda: broadcast.publish(GROUP, {"type": "screen.changed", "token": token}))
