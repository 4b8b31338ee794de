"""What the hosts of a real-cards tournament have reported. Places, knockouts and bounties are worked out from these."""

from django.db import models
from django.utils.translation import pgettext_lazy

from accounts.models import Member
from tournaments.models.tournament import Deal, Entry, Receipt, Tournament


class Step(models.Model):
    """Its JSON names players by their entries' ids, which outlive a merging of members."""

    class Kind(models.TextChoices):
        BUST = "bust", pgettext_lazy("kind of step", "Bust")
        REBUY = "rebuy", pgettext_lazy("kind of step", "Rebuy")
        REENTRY = "reentry", pgettext_lazy("kind of step", "Re-entry")
        ADD_ON = "add_on", pgettext_lazy("kind of step", "Add-on")
        ENTRY = "entry", pgettext_lazy("kind of step", "Late entry")
        REFUND = "refund", pgettext_lazy("kind of step", "Refund")
        MOVE = "move", pgettext_lazy("kind of step", "Move")
        DEAL = "deal", pgettext_lazy("kind of step", "Deal")
        FINISH = "finish", pgettext_lazy("kind of step", "Finish")
        PAUSE = "pause", pgettext_lazy("kind of step", "Pause")
        RESUME = "resume", pgettext_lazy("kind of step", "Resume")
        TIME = "time", pgettext_lazy("kind of step", "Time")
        LEVEL = "level", pgettext_lazy("kind of step", "Level")

    OF_THE_CLOCK = (Kind.PAUSE, Kind.RESUME, Kind.TIME, Kind.LEVEL)
    KEY_LENGTH = 100

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="steps")
    kind = models.CharField(max_length=8, choices=Kind)
    key = models.CharField(max_length=KEY_LENGTH, help_text="Names the tap, so that sending it again does nothing.")
    by = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()
    undone_at = models.DateTimeField(null=True)

    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, null=True, related_name="steps")
    busted_by = models.JSONField(default=list, blank=True)
    moves = models.JSONField(default=list, blank=True, help_text="Each is [entry, old chair, new chair].")
    details = models.JSONField(default=dict, blank=True)
    receipt = models.OneToOneField(Receipt, on_delete=models.SET_NULL, null=True, related_name="+")
    deal = models.OneToOneField(Deal, on_delete=models.SET_NULL, null=True, related_name="+")
    final = models.BooleanField(default=False, help_text="It ended the tournament.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="step_key_once")]

    def __str__(self) -> str:
        return self.get_kind_display()
