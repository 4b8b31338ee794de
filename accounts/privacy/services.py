"""Anonymizing a member. Their row stays under a stand-in name, so every hand and balance still adds up.

Facts hold only their id. What other people typed changes only where an admin has ticked it.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

from axes.models import AccessAttempt
from django.db import IntegrityError, transaction
from django.db.models import Q
from msgspec.structs import replace

from accounts import clock
from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.faces.services import wear
from accounts.facts.statements import FormerName, Statement, decode, encode, who
from accounts.facts.telling import recopy, tell
from accounts.models import Alias, AuditEntry, Batch, CalendarFeed, Game, Invitation, Member, Role
from accounts.names import fold
from accounts.privacy import facts, mentions, registry
from accounts.privacy.masking import Mask
from accounts.privacy.mentions import Change
from accounts.privacy.models import PendingReview
from accounts.roster.locking import lock_club
from accounts.roster.models import Claim
from accounts.rows import change
from accounts.services import members
from accounts.words.phrases import phrase


@dataclass(frozen=True)
class Review:
    """An admin's answer to a list of changes."""

    seen: str  # That list's `version`.
    ticked: Collection[str]  # The keys of those to make.
    also: Collection[str] = ()  # The other names that it was drawn up with, such as a nickname.


def check_may_anonymize(*, actor: Member, member: Member) -> None:
    if actor.club_id != member.club_id or not (actor == member or actor.is_admin):
        raise Refused(phrase("admins_anonymize", "Only an admin can anonymize someone else."), "role")
    if member.anonymized_at or member.is_bot:
        raise Refused(phrase("no_name_to_take", "{name} has no name to take away.", name=member.name), "nobody")
    # Whoever made a sign-in link could be the one who used it.
    if not actor.is_admin and actor.user and actor.user.recovered_at:
        why = phrase("link_cannot_anonymize", "You came in by a sign-in link, so an admin must do this for you.")
        raise Refused(why, "recovered")
    members.keep_an_admin(member)
    unfinished = Game.objects.of_the_club().filter(status__in=Game.UNFINISHED)
    if playing := member.participations.filter(playing=True, game__in=unfinished).first():
        why = phrase(
            "anonymized_in_play",
            "{name} is still in {game}. They must leave it first, or wait for its end.",
            name=member.name,
            game=playing.game.name,
        )
        raise Refused(why, "playing")


def changes_to_review(member: Member, also: Collection[str] = ()) -> list[Change]:
    return mentions.changes_for(member, mentions.mask_for(member, {*_names_of(member), *also}))


def version(changes: list[Change]) -> str:
    return checksum(changes)


@transaction.atomic
def anonymize(*, actor: Member, member: Member, review: Review | None = None) -> Member:
    """Without a `review`, the name goes from what they typed themselves, and the rest waits for an admin."""
    lock_club(member.club_id, member)
    member = Member.objects.get(pk=member.pk)
    actor.refresh_from_db()
    check_may_anonymize(actor=actor, member=member)

    names = _names_of(member)
    ticked = _ticked(actor, member, review) if review else []
    mask = mentions.mask_for(member, names)
    for each, erase in product([member, *Member.objects.filter(merged_into=member)], registry.erasers):
        erase(each, mask)
    _make(actor, member, ticked)
    if review is None:
        _mask_own_and_leave_the_rest(member, mask, names)
    _forget(member, names)
    tell(facts.Anonymized(by=who(actor), player=who(member)), member.club)
    return member


@transaction.atomic
def finish_review(*, actor: Member, member: Member, review: Review) -> int:
    """For someone who has been anonymized. Returns how many texts changed. After it, their names are not known."""
    lock_club(member.club_id, member)
    changed = _make(actor, member, _ticked(actor, member, review))
    PendingReview.objects.filter(member=member).delete()
    return changed


def _ticked(actor: Member, member: Member, review: Review) -> list[Change]:
    if actor.club_id != member.club_id or not actor.is_admin:
        raise Refused(phrase("admins_review_names", "Only an admin can change what other people wrote."), "role")
    changes = changes_to_review(member, review.also)
    if review.seen != version(changes):
        why = phrase("mentions_changed", "This list has changed since you saw it, so nothing was done. Look again.")
        raise Refused(why, "stale")
    return [each for each in changes if each.key in review.ticked]


def _make(actor: Member, member: Member, changes: list[Change]) -> int:
    for each in changes:
        try:
            with transaction.atomic():
                each.make()
        except IntegrityError:
            why = phrase(
                "title_taken", "Something else would be called “{title}” too. Rename it first.", title=each.after
            )
            raise Refused(why, "name_taken") from None
    if count := sum(len(each.texts) for each in changes):
        tell(facts.MentionsChanged(count, by=who(actor), player=who(member)), member.club)
    return count


def _mask_own_and_leave_the_rest(member: Member, mask: Mask, names: Collection[str]) -> None:
    for each in mentions.changes_for(member, mask):
        if each.own:
            each.make()
    # Looked for afresh: a text of their own may still hold the name, in another case.
    if left := mentions.changes_for(member, mask):
        found = [name for name in sorted(names) if any(name.casefold() in each.before.casefold() for each in left)]
        PendingReview.objects.create(member=member, names=found or sorted(names))


def _forget(member: Member, names: Collection[str]) -> None:
    """Their name, their earlier names, their face and their ways in."""
    now = clock.now()
    for entry, fact, field, _ in list(_former_names(member)):
        change(entry, fact=encode(replace(fact, **{field: FormerName("…")})))
        recopy([entry])
    Invitation.objects.open().filter(created_by=member).update(withdrawn_at=now)
    member.sign_in_links.all().delete()
    CalendarFeed.objects.filter(member=member).delete()
    member.earlier_names.all().delete()
    member.handles.all().delete()
    wear(member, "")
    # A checksum of a name is easily guessed. An import that is being written still needs its own.
    Alias.objects.filter(member=member).exclude(batch__stage=Batch.Stage.WRITING).delete()
    Claim.objects.filter(Q(claimant=member) | Q(named=member)).delete()
    AccessAttempt.objects.filter(username__in=[fold(name) for name in names]).delete()
    members.close_account(member=member)
    name, member.name, member.role = member.name, mentions.stand_in_for(member), Role.PLAYER
    member.removed_at, member.anonymized_at = member.removed_at or now, now
    member.save()
    members.pass_on_name(member, name)


def _names_of(member: Member) -> set[str]:
    if member.anonymized_at:
        return set(PendingReview.objects.filter(member=member).values_list("names", flat=True).first() or ())
    earlier = member.earlier_names.values_list("name", flat=True)
    return {member.name, *earlier, *(name for *_, name in _former_names(member))}


def _former_names(member: Member) -> Iterator[tuple[AuditEntry, Statement, str, str]]:
    """Each with its entry in the log, that entry's fact, and the field that holds it."""
    theirs = Q(subject=member) | Q(subject=None, actor=member)
    for entry in member.club.audit_entries.filter(theirs, fact__contains='{"former_name":'):
        fact = decode(entry.fact)
        for field, value in fact.fields().items() if fact else ():
            if fact and isinstance(value, FormerName):
                yield entry, fact, field, value.former_name
