"""Changing a member's face. A photo is kept only for as long as it is their face."""

import secrets

from django.db import transaction

from accounts import seating
from accounts.errors import Refused
from accounts.faces import facts
from accounts.faces.addresses import PHOTO
from accounts.faces.drawings import DRAWINGS
from accounts.faces.prints import Prints
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Member, Photo
from accounts.rows import change, lock
from accounts.words.phrases import phrase


@transaction.atomic
def pick(*, member: Member, drawing: str) -> None:
    """An empty `drawing` brings back their initial."""
    if drawing and drawing not in DRAWINGS:
        raise Refused(phrase("no_such_face", "Pick one of the faces on this page."), "no_such_face")
    member = _lock_current(member)
    if member.face != drawing:
        wear(member, drawing)
        tell(facts.FaceChanged(by=who(member)), member.club)


@transaction.atomic
def set_photo(*, member: Member, prints: Prints) -> None:
    member, token = _lock_current(member), secrets.token_hex(16)
    wear(member, PHOTO + token)
    Photo.objects.create(member=member, token=token, small=prints.small, large=prints.large)
    tell(facts.PhotoUploaded(by=who(member)), member.club)


@transaction.atomic
def remove_photo(*, actor: Member, member: Member, seen: str) -> None:
    """`seen` is the `face` that the organizer's page showed."""
    actor.require_organizer()
    member = lock(Member, member.pk)
    if member.club_id != actor.club_id or not member.has_photo or member.face != seen:
        raise Refused(phrase("photo_changed", "That photo has been replaced or removed meanwhile."), "stale")
    wear(member, "")
    tell(facts.PhotoRemoved(by=who(actor), player=who(member)), member.club)


def merge_faces(duplicate: Member, survivor: Member) -> None:
    """The survivor keeps their own, and takes the duplicate's if they have none."""
    if not survivor.face:
        wear(survivor, duplicate.face)
        Photo.objects.filter(member=duplicate).update(member=survivor)
    wear(duplicate, "")


def wear(member: Member, face: str) -> None:
    """Give a locked member this face, and delete the photo that they had."""
    if member.face != face:
        Photo.objects.filter(member=member).delete()
        change(member, face=face)
        seating.show_again(member)


def _lock_current(member: Member) -> Member:
    """They may have been removed or anonymized while their photo was on its way."""
    member = lock(Member, member.pk)
    if member.removed_at:
        raise Refused(phrase("member_has_left", "{name} is no longer in the club.", name=str(member)), "not_a_member")
    return member
