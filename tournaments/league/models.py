"""Seasons, their finals, and the changes made to results. Standings are never stored. Points are in hundredths."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts import clock
from accounts.models import Batch, Club, Game, Member
from tournaments.models.tournament import Entry, Tournament
from tournaments.rules.points import Formula, Scoring, name_of

FORMULAS = [(formula.value, lazy(name_of, str)(formula)) for formula in Formula]


class Season(models.Model):
    NAME_LENGTH = 60

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    starts_on = models.DateField()
    ends_on = models.DateField()
    time_zone = models.CharField(max_length=64, help_text="Where its days begin and end.")
    cash_games = models.BooleanField(default=False)
    formula = models.CharField(max_length=12, choices=FORMULAS, default=Formula.LINEAR.value)
    table = models.JSONField(default=list, blank=True, help_text="Points from first place down.")
    knockout_points = models.PositiveIntegerField(default=0)
    attendance_points = models.PositiveIntegerField(default=0)
    best = models.PositiveSmallIntegerField(null=True, help_text="How many of a player's results count. Null is all.")
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="seasons", help_text="What made it.")

    class Meta:
        ordering = ["-ends_on", "-id"]
        constraints = [models.CheckConstraint(condition=Q(starts_on__lte=F("ends_on")), name="season_runs_forwards")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league:season", args=[self.club_id, self.pk])

    @property
    def scoring(self) -> Scoring:
        return Scoring(Formula(self.formula), self.table, self.knockout_points, self.attendance_points)

    @property
    def is_on(self) -> bool:
        return self.holds(self.day_of(clock.now()))

    def holds(self, day: date) -> bool:
        return self.starts_on <= day <= self.ends_on

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def gathers(self, game: Game) -> bool:
        """Whether it takes this game unasked. A game that runs past midnight belongs to the day when it began."""
        return game.started_at is not None and self.expects(game)

    def expects(self, game: Game) -> bool:
        """Like `gathers`, but a game that is still to come goes by the time set for it, or else by today."""
        wanted = self.cash_games or game.kind == Game.Kind.TOURNAMENT
        day = self.day_of(game.started_at or game.starts_at or clock.now())
        return wanted and self.holds(day) and not game.with_bots and not hasattr(game, "final")


class Pick(models.Model):
    """A game that an organizer put in a season, or left out of it, whatever its date."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="picks")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    counts = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "game"], name="one_pick_a_game")]

    def __str__(self) -> str:
        return f"{self.game} in {self.season}"


class Double(models.Model):
    """A game whose points count twice in a season, for as long as the season holds it."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="doubles")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="doubles")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "game"], name="one_double_a_game")]

    def __str__(self) -> str:
        return f"{self.game} twice in {self.season}"


class Final(models.Model):
    """Makes a tournament a season's final. Only its finalists may enter, and no season gathers it."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="final")
    season = models.OneToOneField(
        Season, models.SET_NULL, null=True, related_name="final", help_text="Null once it is deleted, or has another."
    )
    least_games = models.PositiveSmallIntegerField(default=0, help_text="That it takes to qualify.")
    chips_per_point = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.game)


class Finalist(models.Model):
    """Someone who may enter a final, with their rank and points as they were when they were given the place."""

    final = models.ForeignKey(Final, on_delete=models.CASCADE, related_name="finalists")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="finals")
    rank = models.PositiveIntegerField()
    points = models.PositiveBigIntegerField()
    head_start = models.PositiveBigIntegerField(help_text="Chips on top of the tournament's starting stack.")

    class Meta:
        ordering = ["rank", "id"]
        constraints = [models.UniqueConstraint(fields=["final", "member"], name="one_place_a_finalist")]

    def __str__(self) -> str:
        return str(self.member)


class Correction(models.Model):
    """A change to a finished tournament's result. Its JSON names players by entry, which outlives a merging."""

    class Kind(models.TextChoices):
        CORRECTED = "corrected", _("Corrected the result")
        VOIDED = "voided", _("Voided the result")
        REINSTATED = "reinstated", _("Reinstated the result")
        STRUCK = "struck", _("Struck a result from the standings")
        RESTORED = "restored", _("Put a result back in the standings")

    REASON_LENGTH = 200

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=12, choices=Kind)
    by = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(default=clock.now)
    reason = models.CharField(max_length=REASON_LENGTH)
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, null=True, related_name="+", help_text="Who was struck.")
    changes = models.JSONField(default=list, blank=True, help_text="Each has an entry, a before and an after.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()
