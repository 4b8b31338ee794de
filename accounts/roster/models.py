"""Claims to names that have no account, and the names that a member was listed under before."""

from django.db import models

from accounts import clock
from accounts.models.people import Member
from accounts.names import MEMBER_NAME_LENGTH


class ClaimQuerySet(models.QuerySet["Claim"]):
    def waiting(self) -> "ClaimQuerySet":
        return self.filter(declined=False, claimant__removed_at=None, named__in=Member.objects.without_account())


class Claim(models.Model):
    """A member says that `named` is them. It goes when it is approved, or when they take it back or dismiss it."""

    claimant = models.OneToOneField(Member, models.CASCADE, related_name="+")
    named = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # They joined under a stand-in for this very name. Other claimants keep their own, which they may log in with.
    takes_name = models.BooleanField(default=False)
    declined = models.BooleanField(default=False)
    at = models.DateTimeField(default=clock.now)

    objects = ClaimQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.claimant} claims to be {self.named}"


class EarlierName(models.Model):
    """What people typed may still hold it, and so anonymizing looks for it too."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="earlier_names")
    name = models.CharField(max_length=MEMBER_NAME_LENGTH)
    # It was a duplicate's, and so still means this member when it is typed or imported.
    merged = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
