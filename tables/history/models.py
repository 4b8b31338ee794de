"""Finished hands. Only `Hand.events` holds hidden cards: every other column is public to the table."""

from django.db import models

from accounts.models import Batch, Club, Game, Member, Origin, Participant

_SEARCHED = ("game", "variant", "origin", "winning_category", "pot_in_blinds", "showdown", "all_in")


def _walked(name: str, *first: str) -> models.Index:
    """An index in time order. It holds all that is searched, so that passing over a hand does not load its long row."""
    rest = [column for column in _SEARCHED if column not in first]
    return models.Index(fields=["club", *first, "started_at", "id", *rest], name=name)


class HandQuerySet(models.QuerySet["Hand"]):
    def counted(self) -> "HandQuerySet":
        """Those that go into statistics. The games are asked apart, so that an index of hands still serves alone."""
        return self.exclude(game__in=Game.objects.filter(with_bots=True))

    def listed_for(self, member: Member) -> "HandQuerySet":
        """For a list of many games' hands, which others' practice would swamp."""
        others = Game.objects.filter(club=member.club_id, practice=True).exclude(participants__member=member)
        return self.readable_by(member).exclude(game__in=others) if member.is_admin else self.readable_by(member)

    def readable_by(self, member: Member) -> "HandQuerySet":
        """A player reads the hands of the games they took part in, and an admin all of the club's."""
        hands = self.filter(club_id=member.club_id)
        if member.is_admin:
            return hands
        return hands.filter(game__in=Participant.objects.filter(member=member).values("game"))


class Hand(models.Model):
    """Written once, in the hand's last transaction. What it tells grows only by the rituals that follow it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="hands", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="hands", db_index=False)
    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveBigIntegerField()
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField()

    variant = models.CharField(max_length=20, default="holdem")
    betting = models.CharField(max_length=16)
    level = models.PositiveSmallIntegerField(null=True)
    small_blind = models.PositiveBigIntegerField()
    big_blind = models.PositiveBigIntegerField()
    ante = models.PositiveBigIntegerField(default=0)

    pot = models.PositiveBigIntegerField(help_text="All pots together, without an uncalled bet.")
    pot_in_blinds = models.FloatField(
        help_text="In big blinds, which compare across stakes and between cents and chips."
    )
    board = models.CharField(max_length=14, blank=True, help_text='The first board, as "As Td 2c".')
    showdown = models.BooleanField()
    all_in = models.BooleanField()
    winning_category = models.CharField(max_length=20, blank=True, help_text="What won the main pot at showdown.")

    # Text rather than JSON, so that no query can look inside. Read it through reading.py alone.
    events = models.TextField()
    events_format = models.PositiveSmallIntegerField()

    traced = models.BooleanField(default=False, help_text="Whether it is in the sums of chips moved between players.")

    # These are for an imported hand alone.
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="hands", db_index=False)
    origin = models.CharField(max_length=12, choices=Origin, blank=True, default="")
    currency = models.CharField(max_length=3, blank=True, default="", help_text="Of its amounts. Empty for chips.")

    objects = HandQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="hand_is_recorded_once")]
        indexes = [
            _walked("hands_of_club"),
            _walked("hands_by_winning_hand", "winning_category"),
            _walked("hands_by_variant", "variant"),
            _walked("hands_by_origin", "origin"),
            models.Index(fields=["club", "pot_in_blinds"], name="hands_by_pot"),
            models.Index(fields=["club", "id"], condition=models.Q(traced=False), name="hands_to_trace"),
            models.Index(fields=["game", "started_at", "id"], name="hands_of_game"),
            models.Index(fields=["batch", "id"], condition=models.Q(batch__isnull=False), name="hands_of_import"),
        ]

    def __str__(self) -> str:
        return f"Hand {self.number}"


class HandPlayer(models.Model):
    """How a hand went for one member who was dealt in."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="players", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="hands_played", db_index=False)
    seat = models.PositiveSmallIntegerField()
    starting_stack = models.PositiveBigIntegerField()
    won = models.PositiveBigIntegerField(help_text="Taken from the pots, their own chips included.")
    net = models.BigIntegerField(help_text="The final stack less the starting stack.")
    shown = models.BooleanField(help_text="Whether the table saw their cards.")
    has_hidden_cards = models.BooleanField(
        default=False, help_text="Whether it was imported with cards of theirs that the table did not see."
    )
    tallied = models.BooleanField(default=False, help_text="Whether it is in the member's statistics.")

    class Meta:
        indexes = [models.Index(fields=["member", "hand"], condition=models.Q(tallied=False), name="hands_to_tally")]
        constraints = [
            models.UniqueConstraint(fields=["hand", "seat"], name="one_player_a_seat_in_a_hand"),
            models.UniqueConstraint(fields=["member", "hand"], name="one_seat_a_player_in_a_hand"),
            models.CheckConstraint(
                condition=models.Q(net__gte=-models.F("starting_stack")), name="nobody_loses_more_than_their_stack"
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat}"
