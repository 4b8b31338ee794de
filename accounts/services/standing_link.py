"""A club's one link that never expires, and where it leads."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts import clock
from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Club, Game, Member, Participant, ReturnRequest, StandingLink
from accounts.models.links import invitation_token
from accounts.rows import change, lock
from accounts.services import facts, games
from accounts.services.invitations import WayIn
from accounts.words.phrases import phrase


def link_of(club: Club) -> StandingLink:
    """A club that another program stored may have none yet."""
    return StandingLink.objects.get_or_create(club=club)[0]


@transaction.atomic
def replace(*, actor: Member, seen: str) -> StandingLink:
    """`seen` is the token that the admin's page showed. Requests to come back that were made by it end too."""
    club = lock(Club, actor.club_id)
    if not Member.objects.get(pk=actor.pk).is_admin:
        raise Refused(phrase("admins_replace_link", "Only an admin can replace the club's link."), "role")
    link = link_of(club)
    if link.token != seen:
        why = phrase("link_already_replaced", "That link had already been replaced. This page shows the new one.")
        raise Refused(why, "stale")
    ReturnRequest.objects.filter(came_by=link.token).end()
    change(link, token=invitation_token(), joins=0, counted_since=clock.now())
    tell(facts.StandingLinkReplaced(by=who(actor)), club)
    return link


def destination(way_in: WayIn, member: Member) -> Game | Club:
    if isinstance(way_in, StandingLink):
        return _next_game(member) or way_in.club
    return way_in.game or way_in.club


def _next_game(member: Member) -> Game | None:
    """One that is running, and theirs if they are in one. Otherwise the one that the home page leads with."""
    unfinished = Game.objects.of_the_club().filter(club=member.club_id, status__in=Game.UNFINISHED)
    is_theirs = Exists(Participant.objects.filter(game=OuterRef("pk"), member=member, playing=True))
    running = unfinished.filter(status=Game.Status.RUNNING).order_by(is_theirs.desc(), "-started_at", "-pk")
    return running.first() or games.due_next(unfinished)
