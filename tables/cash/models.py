"""A cash game's settings, and what it remembers of each person beyond their seat."""

from datetime import datetime, timedelta

import msgspec
from django.db import models
from django.db.models import F, Q

from accounts.models import Game, Member
from tables.cash.rounds import Round
from tables.engine import VARIANTS, AnteKind, Discipline, SevenDeuce, Stakes
from tables.mixes.games import GAMES, Spread
from tables.mixes.models import GameSettings
from tables.models.table import ANTE_KINDS, Table

SOON = timedelta(hours=1)


class CashGame(GameSettings):
    """Amounts are minor units of the club's currency, or chips."""

    AMOUNTS = ("small_blind", "big_blind", "ante", "min_buy_in", "max_buy_in")
    OPTIONS = ("approval", "bring_back", "straddle", "run_twice", "show", "bomb_pots")
    HOUSE_GAMES = (
        *("mix_hands", "double_board", "rabbit", "seven_deuce", "seven_deuce_suited"),
        *("bomb_game", "bomb_double_board"),
    )
    SETTINGS = ("limit", *AMOUNTS, "ante_kind", *OPTIONS, "bomb_blinds", "bomb_every", *HOUSE_GAMES)

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="cash")
    mix_hands = models.PositiveSmallIntegerField(default=0, help_text="Of each game. 0 is a round of the table.")
    small_blind = models.PositiveBigIntegerField()
    big_blind = models.PositiveBigIntegerField()
    ante = models.PositiveBigIntegerField(default=0)
    ante_kind = models.CharField(max_length=10, choices=ANTE_KINDS, default=AnteKind.EACH.value)
    min_buy_in = models.PositiveBigIntegerField()
    max_buy_in = models.PositiveBigIntegerField()

    rebuys = models.BooleanField(default=True)
    approval = models.BooleanField(default=False)
    bring_back = models.BooleanField(default=False)
    straddle = models.BooleanField(default=False)
    run_twice = models.BooleanField(default=False)
    show = models.BooleanField(default=False)
    rabbit = models.BooleanField(default=False)
    seven_deuce = models.PositiveBigIntegerField(default=0, help_text="The bounty from each player. 0 is none.")
    seven_deuce_suited = models.BooleanField(default=False)
    double_board = models.BooleanField(default=False, help_text="In every hand.")
    bomb_pots = models.BooleanField(default=False)
    bomb_blinds = models.PositiveSmallIntegerField(default=2, help_text="A bomb pot's ante, in big blinds.")
    bomb_every = models.PositiveSmallIntegerField(default=0, help_text="In hands. 0 leaves it to the host.")
    bomb_game = models.CharField(max_length=40, blank=True, default="", help_text="Empty for the game being played.")
    bomb_double_board = models.BooleanField(default=False)

    mix_round = models.TextField(blank=True, default="", help_text="A `Round`, as JSON.")
    choice_ends_at = models.DateTimeField(null=True, help_text="While the table waits for a dealer's choice.")
    bomb_hand = models.PositiveIntegerField(default=0, help_text="The hand that the host called a bomb pot for.")
    bomb_off_hand = models.PositiveIntegerField(default=0, help_text="The hand whose bomb pot the host called off.")
    paused = models.BooleanField(default=False)
    ending = models.BooleanField(default=False)
    first_deal_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="The next of its own deadlines.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(small_blind__lte=F("big_blind"), big_blind__gt=0), name="cash_blinds_in_order"
            ),
            models.CheckConstraint(condition=Q(min_buy_in__lte=F("max_buy_in")), name="buy_ins_in_order"),
        ]

    def __str__(self) -> str:
        return str(self.game)

    @property
    def round(self) -> Round:
        return msgspec.json.decode(self.mix_round or "{}", type=Round)

    @property
    def current_game(self) -> Discipline:
        games = self.games
        return game if self.mix and (game := self.round.game) and game in games else games[0]

    @property
    def bomb_pot_game(self) -> Discipline:
        return GAMES[self.bomb_game] if self.bomb_game else self.current_game

    @property
    def stakes(self) -> Stakes:
        return self.stakes_in(self.current_game)

    def stakes_in(self, game: Discipline) -> Stakes:
        forced_bets = self.small_blind, self.big_blind, self.ante, AnteKind(self.ante_kind)
        return Stakes(*forced_bets, game.limit, variant=game.variant)

    def spreads(self) -> list[Spread]:
        games = self.games
        bomb_games = ([self.bomb_pot_game] if self.bomb_game else games) if self.bomb_pots else []
        return [
            *(Spread(VARIANTS[game.variant], self.double_board) for game in games),
            *(Spread(VARIANTS[game.variant], self.double_board or self.bomb_double_board) for game in bomb_games),
        ]

    @property
    def bounty(self) -> SevenDeuce | None:
        return SevenDeuce(self.seven_deuce, self.seven_deuce_suited) if self.seven_deuce else None

    def is_bomb_pot(self, hand_number: int) -> bool:
        due = bool(self.bomb_every) and hand_number % self.bomb_every == 0
        return self.bomb_pots and (due or hand_number == self.bomb_hand) and hand_number != self.bomb_off_hand

    def capacity(self, table: Table) -> int:
        """How many may sit at once."""
        return min(table.size, self.game.seat_limit or table.size)


class CashPlayer(models.Model):
    cash = models.ForeignKey(CashGame, on_delete=models.CASCADE, related_name="players")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")

    buy_ins = models.PositiveIntegerField(default=0)
    queued = models.PositiveBigIntegerField(default=0, help_text="Chips asked for, and not yet added.")
    needs_approval = models.BooleanField(default=False)
    removed = models.BooleanField(default=False, help_text="Leaving because the host said so.")
    absent_since = models.DateTimeField(null=True)
    left_at = models.DateTimeField(null=True)
    left_with = models.PositiveBigIntegerField(default=0)
    waiting_since = models.DateTimeField(null=True)
    seat_held = models.BooleanField(default=False, help_text="A free seat is kept for them.")
    offer_ends_at = models.DateTimeField(null=True, help_text="Until when. Null while the game is paused.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cash", "member"], name="cash_player_once")]

    def __str__(self) -> str:
        return str(self.member)

    def least_buy_in(self, now: datetime) -> int:
        if self.cash.bring_back and self.left_at and now - self.left_at < SOON:
            return max(self.cash.min_buy_in, self.left_with)
        return self.cash.min_buy_in


class RealCashGame(models.Model):
    """The settings of a cash game with real cards. Who is at its table is in `Participant.playing`."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="real_cash")
    buy_in = models.PositiveBigIntegerField(help_text="The usual one.")
    small_blind = models.PositiveBigIntegerField(null=True, blank=True)
    big_blind = models.PositiveBigIntegerField(null=True, blank=True)
    # The ids of members who came into the club by being typed into this game.
    new_names = models.JSONField(default=list, editable=False)

    def __str__(self) -> str:
        return str(self.game)


class FinalCount(models.Model):
    """What someone has at the end of a game with real cards. It reaches the ledger only when the game ends."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="final_counts")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    amount = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="final_count_once")]

    def __str__(self) -> str:
        return f"{self.member} has {self.amount}"
