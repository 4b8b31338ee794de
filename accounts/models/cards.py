"""Cards that a sign-in link had hidden from their owner, and that an admin has given back."""

from django.db import models

from accounts.models.games import Game
from accounts.models.links import MAX_REASON_LENGTH
from accounts.models.people import Member


class CardReturn(models.Model):
    """Opens a member's own hole cards in games that were over. Whoever can read those games' hands can read this.

    It serves only the sign-ins that stem from the link used `at` that time. A later link could be anyone's.
    One without a reason records an approved claim, to a name that held cards in those games' imported hands.
    """

    member = models.ForeignKey(Member, models.PROTECT, related_name="card_returns")
    by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    games = models.ManyToManyField(Game, related_name="card_returns")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Cards given back to {self.member}"
