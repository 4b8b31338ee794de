"""What has been imported, so that nothing counts twice and each player is known the next time."""

from django.db import models

from accounts.ledger.models import Transfer
from accounts.models.games import Game
from accounts.models.people import Member


class Reading(models.TextChoices):
    """What 4000 in a file stands for."""

    HUNDREDTHS = "hundredths"
    WHOLE = "whole"
    CHIPS = "chips"


class ImportedNight(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="imported")
    reading = models.CharField(max_length=12, choices=Reading)
    settled = models.BooleanField()
    from_log = models.BooleanField(default=False, help_text="Its figures are a log's, and give way to a ledger's.")
    # The import's own entries, which a later export may replace. A host's corrections are not among them.
    entries = models.ManyToManyField(Transfer, related_name="+")

    def __str__(self) -> str:
        return str(self.game)


class ImportedSitting(models.Model):
    """A row of the night's latest export, in the file's own unit."""

    night = models.ForeignKey(ImportedNight, models.CASCADE, related_name="sittings")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    player_id = models.CharField(max_length=64)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    bought = models.DecimalField(max_digits=14, decimal_places=2)
    left_with = models.DecimalField(max_digits=14, decimal_places=2)

    def __str__(self) -> str:
        return f"Sitting of {self.player_id}"
