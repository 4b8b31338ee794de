"""The objects of the specification, for reading and writing. Fields that start with `_` are ours (docs/formats.md)."""

from decimal import Decimal
from enum import StrEnum
from typing import Any

from msgspec import Struct, field

from tables.engine import Limit, Variant

SPEC_VERSION = "1.4.6"
BET_TYPES = {"NL": Limit.NO_LIMIT, "PL": Limit.POT_LIMIT, "FL": Limit.FIXED_LIMIT}
NO_CURRENCY = "XXX"  # ISO 4217's own code for it.

Cards = list[str] | str | None  # The specification's examples have "" for none, and older files a string of cards.


class Verb(StrEnum):
    DEALT = "Dealt Cards"
    MUCK = "Mucks Cards"
    SHOW = "Shows Cards"
    ANTE = "Post Ante"
    SMALL_BLIND = "Post SB"
    BIG_BLIND = "Post BB"
    STRADDLE = "Straddle"
    DEAD_BLIND = "Post Dead"
    EXTRA_BLIND = "Post Extra Blind"
    FOLD = "Fold"
    CHECK = "Check"
    BET = "Bet"
    RAISE = "Raise"
    CALL = "Call"
    ADD_CHIPS = "Added Chips"
    SIT_DOWN = "Sits Down"
    STAND_UP = "Stands Up"
    ADD_TO_POT = "Add to Pot"
    ADJUSTMENT = "Player Adjustment"


def game_type(variant: Variant) -> str:
    """Variants that differ only in how many cards they deal share one."""
    return ("Holdem" if variant.from_hole is None else "Omaha") + ("HiLo" if variant.has_low else "")


class _Object(Struct, kw_only=True, omit_defaults=True):
    """A field that is None is not written."""


class BetLimit(_Object, kw_only=True):
    bet_type: str
    bet_cap: Decimal | None = None


class Player(_Object, kw_only=True):
    id: int
    seat: int
    name: str
    starting_stack: Decimal
    is_sitting_out: bool | None = None


class Action(_Object, kw_only=True):
    action_number: int | None = None
    player_id: int | None = None
    action: str
    amount: Decimal | None = None  # What it adds, in a raise too.
    is_allin: bool | None = None
    cards: Cards = None


class Round(_Object, kw_only=True):
    id: int | None = None
    street: str
    cards: Cards = None
    actions: list[Action] | None = None


class Win(_Object, kw_only=True):
    player_id: int
    win_amount: Decimal
    cashout_amount: Decimal | None = None


class Pot(_Object, kw_only=True):
    number: int | None = None
    amount: Decimal  # With the rake.
    rake: Decimal | None = None
    jackpot: Decimal | None = None
    player_wins: list[Win]


class Tournament(_Object, kw_only=True):
    tournament_number: str | int | None = None
    currency: str | None = None
    buyin_amount: Decimal | None = None
    fee_amount: Decimal | None = None


class Answer(_Object, kw_only=True):
    player_id: int
    agrees: bool


class Rabbit(_Object, kw_only=True):
    player_id: int | None = None
    boards: list[list[str]]


class Net(_Object, kw_only=True):
    player_id: int
    amount: Decimal


class SevenDeuce(_Object, kw_only=True):
    amount: Decimal
    suited: bool
    nets: list[Net] = []


class Hand(_Object, kw_only=True):
    spec_version: Any = None
    site_name: str | None = None
    network_name: str | None = None
    internal_version: Any = None
    tournament: bool | None = None
    tournament_info: Tournament | None = None
    game_number: str | int | None = None
    start_date_utc: str | None = None
    table_name: str | int | None = None
    game_type: str
    bet_limit: BetLimit
    table_size: int | None = None
    currency: str | None = None
    dealer_seat: int
    small_blind_amount: Decimal
    big_blind_amount: Decimal
    ante_amount: Decimal | None = None
    hero_player_id: int | None = None
    flags: list[str] | None = None
    players: list[Player]
    rounds: list[Round]
    pots: list[Pot]
    decimals: int | None = field(default=None, name="_decimals")
    hole_cards: int | None = field(default=None, name="_hole_cards")
    double_board: bool = field(default=False, name="_double_board")
    answers: list[Answer] = field(default_factory=list, name="_run_twice_answers")
    rabbit: Rabbit | None = field(default=None, name="_rabbit")
    seven_deuce: SevenDeuce | None = field(default=None, name="_seven_deuce")


class Document(Struct):
    ohh: Hand
