"""A table, its seats and the commands that it has accepted."""

from datetime import datetime, timedelta

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.facts.statements import Statement, encode
from accounts.models import Game, Member
from accounts.words.phrases import english
from tables import engine

LIMITS = [
    (engine.Limit.NO_LIMIT.value, _("No-limit")),
    (engine.Limit.POT_LIMIT.value, _("Pot-limit")),
    (engine.Limit.FIXED_LIMIT.value, _("Fixed-limit")),
]
ANTE_KINDS = [
    (engine.AnteKind.BIG_BLIND.value, _("The big blind, for the table")),
    (engine.AnteKind.EACH.value, _("Every player")),
]

_read_advances = msgspec.json.Decoder(dict[int, engine.Advance]).decode


class Table(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing"
        WAITING = "waiting"  # A hand is over, and the host rules at `due_at`.
        HOLDING = "holding"
        FAULTED = "faulted"
        CLOSED = "closed"

    STILL = (Status.FAULTED, Status.CLOSED)  # Nothing is played there, so its hand need not be readable.

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="tables")
    number = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveSmallIntegerField()
    untimed = models.BooleanField(default=False, help_text="The turn timer is off.")
    fast = models.BooleanField(default=False, help_text="No pauses for dealing, and bots answer at once.")
    awaits_everyone = models.BooleanField(default=False, help_text="Hold until every person has connected once.")

    status = models.CharField(max_length=10, choices=Status, default=Status.HOLDING)
    message = models.CharField(max_length=200, blank=True, help_text="Why the table holds.")
    reason = models.TextField(blank=True, help_text="The same, as a statement's JSON.")
    fault = models.CharField(max_length=200, blank=True, help_text="What stopped it, for the organizer.")
    version = models.PositiveBigIntegerField(default=0)
    hand_number = models.PositiveIntegerField(default=0)
    level = models.PositiveSmallIntegerField(null=True, help_text="The level at which that hand was dealt.")
    turn = models.PositiveIntegerField(default=0)
    state = models.TextField(blank=True, help_text="The running or last hand as the engine's JSON, deck included.")
    positions = models.CharField(max_length=8, blank=True, help_text="The seats of the last button and blinds.")
    asked_at = models.DateTimeField(null=True, help_text="When this turn's clock started. Null while it is stopped.")
    bank_ends_at = models.DateTimeField(null=True, help_text="Set once this turn has gone into the time bank.")
    holds_at = models.DateTimeField(null=True, help_text="While nobody is connected to an untimed game.")
    advances = models.TextField(blank=True, help_text="Actions chosen in advance, by seat, as JSON.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When a timer next has work here.")
    briefing = models.TextField(help_text="What the host last gave the table to show, as JSON.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="table_number_once"),
            models.CheckConstraint(
                condition=Q(size__gte=engine.MIN_PLAYERS, size__lte=engine.MAX_PLAYERS), name="table_size_in_range"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Table {number}").format(number=self.number)

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.pk])

    def explain(self, why: Statement | str) -> None:
        """`message` gets an English copy, unless it would name somebody: a new name never rewrites a table."""
        if isinstance(why, str):
            self.reason, self.message = "", why
        else:
            self.reason, self.message = encode(why), "" if any(why.members()) else english(why.worded({}))

    def read_hand(self) -> engine.Hand | None:
        return engine.decode(self.state) if self.state else None

    def read_advances(self) -> dict[int, engine.Advance]:
        return _read_advances(self.advances) if self.advances else {}

    def write_advances(self, advances: dict[int, engine.Advance]) -> None:
        self.advances = msgspec.json.encode(advances).decode() if advances else ""

    @property
    def deadline(self) -> datetime | None:
        """The end of the turn as everyone sees it. `due_at` is sooner for a bot, or an action chosen in advance.

        An untimed turn has none until the clock is called on it, which `bank_ends_at` then holds. It still has a
        `due_at`, at which it only goes on: a turn with none is always one that is held.
        """
        if self.untimed and not self.bank_ends_at:
            return None
        return self.asked_at and (self.bank_ends_at or self.asked_at + timedelta(seconds=self.turn_seconds))

    @property
    def patience(self) -> int:
        """How many times its usual length a question gets. With no turn timer, phones lie locked on the table."""
        return 4 if self.untimed else 1

    @property
    def last_positions(self) -> engine.Positions | None:
        """Apart from the hand, because the blinds stand still for a bomb pot."""
        return engine.Positions(*map(int, self.positions.split())) if self.positions else None


class Seat(models.Model):
    """An occupied seat. During a hand `stack` stays what the player began it with."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="seats")
    table = models.ForeignKey(Table, on_delete=models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="seats")
    stack = models.PositiveBigIntegerField()
    connected = models.BooleanField(default=False)
    has_connected = models.BooleanField(default=False)
    new = models.BooleanField(default=True, help_text="Not yet dealt in at this table.")
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    bank_used = models.PositiveSmallIntegerField(default=0, help_text="Seconds missing from their time bank.")
    away = models.BooleanField(default=False, help_text="Nobody waits for their turn.")
    leaving = models.BooleanField(default=False, help_text="Folded in turn, and gone when the hand is over.")
    next_place = models.PositiveSmallIntegerField(null=True, help_text="In an order that waits for the hand's end.")

    # Only a cash game sets these.
    sitting_out = models.BooleanField(default=False)
    owes_small = models.BooleanField(default=False)
    owes_big = models.BooleanField(default=False)
    will_post = models.BooleanField(default=False)
    straddles = models.BooleanField(default=False)
    runs_twice = models.BooleanField(default=False)
    never_twice = models.BooleanField(default=False, help_text="With neither this nor `runs_twice`, they are asked.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "member"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Command(models.Model):
    """An accepted tap. Its row is what makes a resend harmless."""

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=100)
    hand = models.PositiveBigIntegerField(null=True, help_text="For a tap that can work only in that hand.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "member", "key"], name="command_once")]

    def __str__(self) -> str:
        return self.key
