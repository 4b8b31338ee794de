"""The rules of Texas Hold'em, with no clock, shuffle or database: the caller brings the time and the deck.

`line_up` seats a hand, `deal` starts it, `step` plays it and `view` shows it. docs/rules.md has the rules in words.
"""

from .advance import Advance, Choice
from .betting import Options, call_to, default_action, options
from .button import Candidate, LineUp, line_up, next_big_blind
from .cards import DECK, RANKS, SUITS, UNKNOWN
from .errors import BrokenInvariant, Refusal, UnknownCards
from .events import (
    Act,
    Acted,
    Action,
    Board,
    Cause,
    Dealt,
    Ended,
    Event,
    FinalStack,
    Mucked,
    Posted,
    Returned,
    Share,
    Shown,
    Started,
    Street,
    Won,
)
from .hand import deal, stacked_deck, step
from .history import replay, same_events
from .names import hand_name, rank_name
from .pots import Pot
from .projection import HandView, PlayerView, PrivateView, private_view, view, visible_events
from .ranking import Category, best_five, category, describe, made_hand, rank
from .setup import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    AnteKind,
    Entrant,
    Limit,
    Positions,
    Post,
    PostKind,
    Recorded,
    Setup,
    Stakes,
    straddler,
)
from .showdown import may_show, show
from .state import Hand, Player, Step, check_chips
from .storage import decode, decode_events, encode, encode_events

__all__ = [
    "DECK",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "RANKS",
    "SUITS",
    "UNKNOWN",
    "Act",
    "Acted",
    "Action",
    "Advance",
    "AnteKind",
    "Board",
    "BrokenInvariant",
    "Candidate",
    "Category",
    "Cause",
    "Choice",
    "Dealt",
    "Ended",
    "Entrant",
    "Event",
    "FinalStack",
    "Hand",
    "HandView",
    "Limit",
    "LineUp",
    "Mucked",
    "Options",
    "Player",
    "PlayerView",
    "Positions",
    "Post",
    "PostKind",
    "Posted",
    "Pot",
    "PrivateView",
    "Recorded",
    "Refusal",
    "Returned",
    "Setup",
    "Share",
    "Shown",
    "Stakes",
    "Started",
    "Step",
    "Street",
    "UnknownCards",
    "Won",
    "best_five",
    "call_to",
    "category",
    "check_chips",
    "deal",
    "decode",
    "decode_events",
    "default_action",
    "describe",
    "encode",
    "encode_events",
    "hand_name",
    "line_up",
    "made_hand",
    "may_show",
    "next_big_blind",
    "options",
    "private_view",
    "rank",
    "rank_name",
    "replay",
    "same_events",
    "show",
    "stacked_deck",
    "step",
    "straddler",
    "view",
    "visible_events",
]
