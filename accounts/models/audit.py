"""The club's log of who used their rights, and on whom."""

from django.db import models

from accounts import clock
from accounts.models.games import Game
from accounts.models.people import Club, Member


class AuditEntry(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="audit_entries")
    # No actor means the command line.
    actor = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    subject = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="audit_entries")
    action = models.CharField(max_length=60)
    fact = models.TextField(blank=True, default="")  # As JSON. A row from before facts has only its text.
    text = models.TextField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.text
