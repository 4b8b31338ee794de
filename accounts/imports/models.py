"""An import, from its files to its being taken back, and what it brought."""

from django.db import models
from django.urls import reverse

from accounts import clock
from accounts.models.games import Game
from accounts.models.people import Club, Member


class Batch(models.Model):
    """The files of one visit to the import page, and all that its confirmation wrote."""

    class Stage(models.TextChoices):
        READING = "reading"
        PREVIEW = "preview"
        WRITING = "writing"
        DONE = "done"
        TAKING_BACK = "taking_back"
        TAKEN_BACK = "taken_back"

    UNCONFIRMED = (Stage.READING, Stage.PREVIEW)
    AT_WORK = (Stage.READING, Stage.WRITING, Stage.TAKING_BACK)

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    made_at = models.DateTimeField(default=clock.now)
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.READING)
    folder = models.CharField(max_length=32, blank=True, help_text="Holds its files, until it is done.")
    progress = models.FloatField(default=0, help_text="Of its present stage, from 0 to 1.")
    failure = models.TextField(blank=True, help_text="Why its work stopped short, as a statement's JSON.")
    hand_count = models.PositiveIntegerField(default=0, help_text="The hands that it added.")
    new_members = models.ManyToManyField(Member, related_name="+")
    currency_before = models.CharField(max_length=3, blank=True, help_text="The club's, if this changed it.")
    taken_back_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("imports:batch", args=[self.club_id, self.pk])


class Part(models.Model):
    """A game that an import made, or added to."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="parts", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="import_parts")
    made = models.BooleanField()
    mark = models.CharField(max_length=16, blank=True, help_text="A checksum of what its file says of it.")
    before = models.JSONField(null=True, help_text="If it replaced a Poker Now night's figures, what they were.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "game"], name="one_part_a_game")]

    def __str__(self) -> str:
        return f"Game {self.game_id} in import {self.batch_id}"


class Alias(models.Model):
    """Who somebody in a file turned out to be, so that the next import need not ask. The latest one counts."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="aliases")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    mark = models.CharField(max_length=16, db_index=True, help_text="A checksum of their id or name in the file.")

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.mark
