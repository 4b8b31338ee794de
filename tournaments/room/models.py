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
    position = models.PositiveIntegerField(default=0, help_text="Steps happened in this order, and then by id.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="step_key_once")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def players(self) -> frozenset[int]:
        """The entries that it is about, which those who only knocked somebody out are not."""
        return frozenset(pk for pk in (self.entry_id, *(move[0] for move in self.moves)) if pk)


class Amendment(models.Model):
    """A tap that made no new step. Other hosts' pages are out of date until they have seen it."""

    class Kind(models.TextChoices):
        UNDONE = "undone"
        EDITED = "edited"
        WITHDRAWN = "withdrawn"  # By its sender, so that it does nothing if it still arrives.

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="amendments")
    key = models.CharField(max_length=Step.KEY_LENGTH, blank=True)
    kind = models.CharField(max_length=9, choices=Kind)
    step = models.ForeignKey(Step, on_delete=models.CASCADE, null=True, related_name="amendments")
    players = models.JSONField(default=list, blank=True, help_text="The entries that it touched.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.kind


class SeatCall(models.Model):
    """The move that is due, as the TV has shown it and the host may have read it out."""

    tournament = models.OneToOneField(Tournament, on_delete=models.CASCADE, related_name="+")
    reason = models.CharField(max_length=7, help_text="The name of a `seating.Reason`.")
    tables = models.JSONField(help_text="The numbers of those that give up players.")
    chairs = models.JSONField(help_text="Each is [entry, table, seat].")

    def __str__(self) -> str:
        return self.reason
