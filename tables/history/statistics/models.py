"""Running sums over finished hands. All of it can be worked out again from the hands."""

from django.db import models

from accounts.models import Game, Member
from tables.history.models import Hand


class Tally(models.Model):
    """A member's statistics in one kind of game and one variant, over the hands marked `HandPlayer.tallied`."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tallies", db_index=False)
    kind = models.CharField(max_length=12, choices=Game.Kind)
    variant = models.CharField(max_length=20, default="holdem")
    counts = models.JSONField(default=dict, help_text="The fields of counting.Counts.")
    curve = models.JSONField(default=list, help_text="Evenly spaced [hands, won, expected], for the chart.")
    reached = models.DateTimeField(null=True, help_text="When the last hand to be counted was dealt.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "kind", "variant"], name="one_tally_a_variant")]

    def __str__(self) -> str:
        return f"Tally of member {self.member_id}"


class Flow(models.Model):
    """What one player lost to another in one hand."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="flows", db_index=False)
    source = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    target = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    big_blinds = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "source", "target"], name="one_flow_a_pair_in_a_hand")]
        indexes = [models.Index(fields=["source", "target", "big_blinds"], name="flows_of_pair")]

    def __str__(self) -> str:
        return f"Flow in hand {self.hand_id}"


class FlowTotal(models.Model):
    """The sum of a game's flows from one player to another."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    source = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    target = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    big_blinds = models.FloatField(default=0)
    hands = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "source", "target"], name="one_total_a_pair_in_a_game")]

    def __str__(self) -> str:
        return f"Flows in game {self.game_id}"
