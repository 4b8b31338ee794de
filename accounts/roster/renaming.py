"""Changing a name on someone's behalf."""

from django.db import transaction

from accounts.errors import Refused
from accounts.facts.statements import FormerName, who
from accounts.facts.telling import tell
from accounts.models import Member
from accounts.roster import facts
from accounts.roster.locking import lock_club
from accounts.services import members
from accounts.words.phrases import phrase


@transaction.atomic
def rename(*, actor: Member, member: Member, name: str, seen: str = "") -> Member:
    """`seen` is the name that the organizer's page showed."""
    actor.require_organizer()
    lock_club(actor.club_id, member)
    stored = Member.objects.without_account().filter(club=actor.club_id, pk=member.pk).first()
    if stored is None:
        raise Refused(
            phrase("renames_themselves", "Only someone with no account can be renamed. The others rename themselves."),
            "has_account",
        )
    before = stored.name
    if seen and before not in (seen, name):
        raise Refused(phrase("renamed_meanwhile", "They have just been renamed {name}.", name=before), "stale")
    members.save_as(member=stored, name=name)
    if stored.name != before:
        tell(facts.NameCorrected(by=who(actor), player=who(stored), before=FormerName(before)), actor.club)
    return stored
