"""A tournament, its levels, its entries and what they paid. Money is in minor units of the club's currency."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.links import token_to_type
from accounts.models import Fund, Game, Member
from tables.engine import AnteKind, Discipline, Stakes
from tables.mixes.models import GameSettings
from tables.models.table import ANTE_KINDS
from tournaments.rules import structures
from tournaments.rules.clock import Clock

MAX_ENTRIES = 1000
LARGEST_PRICE = 10**9


def clock_token() -> str:
    return token_to_type()


class Tournament(GameSettings):
    # A copy of a tournament keeps these. It never keeps `fund_added`, which would spend the fund unasked.
    CUT = ("fund", "fund_fee", "fund_share")

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="tournament")
    ante_kind = models.CharField(max_length=10, choices=ANTE_KINDS, default=AnteKind.BIG_BLIND.value)
    raise_cap = models.PositiveSmallIntegerField(default=4, help_text="Raises a street, in fixed-limit.")
    muck_beaten = models.BooleanField(default=False)
    show = models.BooleanField(default=False)
    rabbit = models.BooleanField(default=False)
    starting_stack = models.PositiveBigIntegerField(default=10_000)
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    untimed = models.BooleanField(default=False, help_text="The turn timer is off.")
    table_size = models.PositiveSmallIntegerField(default=10)
    fast = models.BooleanField(default=False, help_text="No pauses for dealing.")
    late_levels = models.PositiveSmallIntegerField(default=0, help_text="Late registration lasts through this level.")

    buy_in = models.PositiveBigIntegerField(default=0, help_text="Goes to the prize pool.")
    bounty = models.PositiveBigIntegerField(default=0, help_text="Paid on top of each entry and re-entry.")
    progressive = models.BooleanField(default=False)
    # With a `fund_share`, they may leave that out. Either way they are weights, by which the pool is shared.
    payout_shares = models.JSONField(default=list, blank=True, help_text="Of 10,000. Empty for the suggested table.")
    payout_unit = models.PositiveBigIntegerField(default=1, help_text="Prizes are rounded to this.")
    fund = models.ForeignKey(Fund, on_delete=models.PROTECT, null=True, blank=True, related_name="tournaments")
    fund_fee = models.PositiveBigIntegerField(default=0, help_text="The fund's, out of each entry and re-entry.")
    fund_share = models.PositiveSmallIntegerField(default=0, help_text="The fund's, of 10,000, of all but bounties.")
    fund_added = models.PositiveBigIntegerField(default=0, help_text="What the fund adds to the prize pool.")

    level_index = models.PositiveIntegerField(default=0)
    level_ends_at = models.DateTimeField(null=True, db_index=True)
    level_remaining = models.DurationField(null=True)
    paused = models.BooleanField(default=False)
    hand_for_hand = models.BooleanField(default=False)
    entry_closed = models.BooleanField(default=False, help_text="Places are final.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When the next offer or deal runs out.")
    corrected = models.BooleanField(default=False, help_text="Its result was changed by hand after the end.")
    clock_token = models.CharField(max_length=32, unique=True, default=clock_token, help_text="Opens the TV's page.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(level_ends_at=None) | Q(level_remaining=None), name="clock_runs_or_stands"
            )
        ]

    def __str__(self) -> str:
        return str(self.game)

    @property
    def clock(self) -> Clock:
        return Clock(self.level_index, self.level_ends_at, self.level_remaining)

    def structure(self) -> list[structures.Level]:
        rows = self.levels.order_by("index").values("small_blind", "big_blind", "ante", "seconds", "is_break")
        return [structures.Level(**row) for row in rows]

    def game_at(self, level_number: int) -> Discipline:
        """A rotation changes with the level. Levels count from 1, without the breaks."""
        games = self.games
        return games[(level_number - 1) % len(games)]

    def stakes_at(self, level: structures.Level, *, players_left: int, game: Discipline | None = None) -> Stakes:
        game = game or self.games[0]
        return Stakes(
            small_blind=level.small_blind,
            big_blind=level.big_blind,
            ante=level.ante,
            ante_kind=AnteKind(self.ante_kind),
            limit=game.limit,
            variant=game.variant,
            cap=None if players_left == 2 else self.raise_cap + 1,  # WSOP 100
            muck_beaten=self.muck_beaten,
        )


class Level(models.Model):
    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="levels")
    index = models.PositiveSmallIntegerField()
    small_blind = models.PositiveBigIntegerField()
    big_blind = models.PositiveBigIntegerField()
    ante = models.PositiveBigIntegerField()
    seconds = models.PositiveIntegerField()
    is_break = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "index"], name="level_index_once"),
            models.CheckConstraint(condition=Q(small_blind__lte=F("big_blind"), seconds__gt=0), name="level_is_sound"),
        ]

    def __str__(self) -> str:
        return "Break" if self.is_break else f"{self.small_blind}/{self.big_blind}"


class Extra(models.Model):
    """More chips that can be bought. A window takes in the break after its last level."""

    class Kind(models.TextChoices):
        REBUY = "rebuy", pgettext_lazy("noun", "Rebuy")
        REENTRY = "reentry", _("Re-entry")
        ADD_ON = "add_on", _("Add-on")

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="extras")
    kind = models.CharField(max_length=8, choices=Kind)
    first_level = models.PositiveSmallIntegerField(default=1)
    last_level = models.PositiveSmallIntegerField()
    price = models.PositiveBigIntegerField(default=0)
    chips = models.PositiveBigIntegerField()
    limit = models.PositiveSmallIntegerField(null=True, blank=True, help_text="For each player. Null is no limit.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "kind"], name="extra_kind_once"),
            models.CheckConstraint(condition=Q(first_level__lte=F("last_level"), chips__gt=0), name="extra_is_sound"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class Entry(models.Model):
    """One member in one tournament, however many times they buy in."""

    class Exit(models.TextChoices):
        DISQUALIFIED = "disqualified"
        NO_SHOW = "no_show"  # Refunded, and given no place.

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="entries")
    arrived = models.CharField(max_length=100, blank=True, help_text="Why they were moved to their table.")
    add_on_queued = models.BooleanField(default=False)
    offer_open = models.BooleanField(default=False, help_text="They have bust, and may buy back in.")
    offer_ends_at = models.DateTimeField(null=True)
    offer_level = models.PositiveSmallIntegerField(default=0, help_text="The level at which they bust.")
    lapsed_knockout = models.JSONField(
        null=True, blank=True, help_text="If their offer ran out, what each hunter got for them."
    )
    exit = models.CharField(max_length=12, choices=Exit, blank=True)
    # Where they sit in a room. Online, that is a row of the table's.
    table_number = models.PositiveSmallIntegerField(null=True)
    seat_number = models.PositiveSmallIntegerField(null=True)

    bust_order = models.PositiveIntegerField(null=True, help_text="Higher lasted longer, and equal is a tie.")
    busted_by = models.JSONField(default=list, blank=True, help_text="Member ids.")
    place = models.PositiveIntegerField(null=True)
    knockouts = models.PositiveIntegerField(default=0)
    bounty = models.PositiveBigIntegerField(default=0, help_text="On their head.")
    bounties_won = models.PositiveBigIntegerField(default=0)
    dealt = models.PositiveBigIntegerField(null=True, help_text="What deals have promised them.")
    prize = models.PositiveBigIntegerField(null=True, help_text="Set as soon as their place is final.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "member"], name="one_entry_a_member"),
            models.UniqueConstraint(fields=["tournament", "table_number", "seat_number"], name="one_entry_a_chair"),
        ]

    def __str__(self) -> str:
        return str(self.member)

    @property
    def winnings(self) -> int:
        return (self.prize or 0) + self.bounties_won

    @property
    def chair(self) -> tuple[int, int] | None:
        return (self.table_number, self.seat_number) if self.table_number and self.seat_number else None


class Receipt(models.Model):
    """Chips and money that came into the tournament or, below zero, left it. Their sums are the totals."""

    class Kind(models.TextChoices):
        ENTRY = "entry", pgettext_lazy("into a tournament", "Entry")
        REBUY = "rebuy", pgettext_lazy("noun", "Rebuy")
        REENTRY = "reentry", _("Re-entry")
        ADD_ON = "add_on", _("Add-on")
        REFUND = "refund", pgettext_lazy("noun", "Refund")
        FORFEIT = "forfeit", pgettext_lazy("noun", "Forfeit")

    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="receipts")
    kind = models.CharField(max_length=8, choices=Kind)
    price = models.BigIntegerField(default=0)
    bounty = models.BigIntegerField(default=0)
    chips = models.BigIntegerField()

    def __str__(self) -> str:
        return self.get_kind_display()


class Deal(models.Model):
    """A proposal to share out the prizes."""

    class Method(models.TextChoices):
        ICM = "icm", _("ICM")
        CHIPS = "chips", _("By chips")
        TYPED = "typed", _("Typed in")

    class Status(models.TextChoices):
        OPEN = "open"
        AGREED = "agreed"
        OFF = "off"

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="deals")
    method = models.CharField(max_length=6, choices=Method)
    reserve = models.PositiveBigIntegerField(default=0, help_text="Left to play for.")
    status = models.CharField(max_length=6, choices=Status, default=Status.OPEN)
    proposed_by = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField()
    typed = models.JSONField(default=dict, blank=True, help_text="Amounts by member id.")
    shares = models.JSONField(default=list, blank=True, help_text="Each player's member, chips, amount and accepted.")
    ends_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament"], condition=Q(status="open"), name="one_open_deal")]

    def __str__(self) -> str:
        return f"Deal {self.pk}"
