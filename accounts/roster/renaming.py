"""Changing a name on someone's behalf."""

from django.db import transaction

from accounts.errors import Refused
from accounts.models import Announcement, Game, Member
from accounts.privacy.masking import Mask, rewrite
from accounts.roster.locking import lock_club
from accounts.services import audit, members


@transaction.atomic
def rename(*, actor: Member, member: Member, name: str) -> Member:
    actor.require_organizer()
    lock_club(actor.club_id, member)
    stored = Member.objects.without_account().filter(club=actor.club_id, pk=member.pk).first()
    if stored is None:
        raise Refused("Only someone with no account can be renamed. The others rename themselves.", "has_account")
    before = stored.name
    give_name(stored, name)
    if stored.name != before:
        text = f"Changed the name from {before}"
        audit.record(club=actor.club, actor=actor, subject=stored, action="member.name_corrected", text=text)
    return stored


def give_name(member: Member, name: str) -> None:
    before = member.name
    members.save_as(member=member, name=name)
    if member.name != before:
        retire_name(member, before, successor=member.name)


def retire_name(member: Member, name: str, *, successor: str) -> None:
    """Respell it where Burncard wrote it, as in "Won by Ann". What people typed stays as they typed it."""
    member.earlier_names.get_or_create(name=name)
    others = member.club.members.values_list("name", flat=True)
    mask = Mask(names=[name], others=[successor, *others], stand_in=successor)
    theirs = Game.objects.filter(participants__member=member)
    rewrite(theirs, "summary", mask.written)
    rewrite(Announcement.objects.filter(game__in=theirs), "text", mask.written)
