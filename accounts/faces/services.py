"""Changing a member's face."""

from accounts.models import Member, Photo
from accounts.rows import change


def merge_faces(duplicate: Member, survivor: Member) -> None:
    """The survivor keeps their own, and takes the duplicate's if they have none."""
    if not survivor.face:
        Photo.objects.filter(member=duplicate).update(member=survivor)
        change(survivor, face=duplicate.face)
    Photo.objects.filter(member=duplicate).delete()
    change(duplicate, face="")
