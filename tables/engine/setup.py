"""What is fixed before a hand is dealt: the stakes, the positions and who plays."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from .variants import HOLDEM, VARIANTS, Variant

MIN_PLAYERS = 2
MAX_PLAYERS = 10


class Limit(StrEnum):
    NO_LIMIT = "no-limit"
    POT_LIMIT = "pot-limit"
    FIXED_LIMIT = "fixed-limit"


class AnteKind(StrEnum):
    EACH = "each"
    BIG_BLIND = "big-blind"


class PostKind(StrEnum):
    """The bets made before the deal. A bomb pot is paid as an ante."""

    ANTE = "ante"
    SMALL_BLIND = "small-blind"
    BIG_BLIND = "big-blind"
    BIG_BLIND_ANTE = "big-blind-ante"
    STRADDLE = "straddle"
    # What a cash player posts to come in out of position:
    LIVE_BIG_BLIND = "live-big-blind"
    DEAD_SMALL_BLIND = "dead-small-blind"


Post = tuple[int, PostKind]
"""A seat, and a bet that it posts besides the usual blinds and antes."""

_EXTRA_POSTS = (PostKind.LIVE_BIG_BLIND, PostKind.DEAD_SMALL_BLIND, PostKind.STRADDLE)


class Stakes(Struct, frozen=True, omit_defaults=True):
    small_blind: int
    big_blind: int
    ante: int = 0
    ante_kind: AnteKind = AnteKind.EACH
    limit: Limit = Limit.NO_LIMIT
    cap: int | None = 5  # Bets a street in fixed-limit, the big blind being the first.
    muck_beaten: bool = False
    # These follow from the big blind, unless a hand from another site says otherwise.
    small_bet: int | None = None
    big_bet: int | None = None
    min_bet: int | None = None
    variant: str = HOLDEM.name

    @property
    def straddle(self) -> int:
        return 2 * self.big_blind


class Positions(Struct, frozen=True):
    """Seat numbers. The button and the small blind may be empty seats; heads-up they are the same seat."""

    button: int
    small_blind: int
    big_blind: int


class Entrant(Struct, frozen=True):
    seat: int
    member: int
    stack: int


class Recorded(Struct, frozen=True):
    """Marks a hand played under another site's rules, which allow some raises and straddles that ours do not.

    `concede` lists the seats that gave up at showdown, in the order in which they did.
    """

    concede: Sequence[int] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "concede", tuple(self.concede))


class SevenDeuce(Struct, frozen=True):
    """What each player pays to someone who wins with a seven and a deuce, and shows them."""

    amount: int
    suited: bool = False  # Whether two of one suit count too.


class Setup(Struct, frozen=True, omit_defaults=True):
    stakes: Stakes
    positions: Positions
    entrants: Sequence[Entrant]
    posts: Sequence[Post] = ()
    recorded: Recorded | None = None
    bomb_pot: int = 0  # An ante from everyone, in place of all other forced bets and the betting before the flop.
    run_twice: Sequence[int] = ()  # The seats that have agreed to it.
    ask_twice: Sequence[int] = ()  # The seats to be asked at the all-in. Any other seat says no.
    double_board: bool = False
    seven_deuce: SevenDeuce | None = None

    def __post_init__(self) -> None:
        # Tuples whatever was passed, so that a stored setup equals the one it was made from.
        force_setattr(self, "entrants", tuple(self.entrants))
        force_setattr(self, "posts", tuple(self.posts))
        force_setattr(self, "run_twice", tuple(self.run_twice))
        force_setattr(self, "ask_twice", tuple(self.ask_twice))

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.stakes.variant]

    @property
    def board_count(self) -> int:
        """Those dealt from the flop on, so without a second run."""
        return 2 if self.double_board else 1

    @property
    def straddled_by(self) -> int | None:
        return next((seat for seat, kind in self.posts if kind == PostKind.STRADDLE), None)

    def dealing_order(self) -> list[Entrant]:
        """The entrants, clockwise from the button's left."""
        button = self.positions.button
        return sorted(self.entrants, key=lambda entrant: (entrant.seat <= button, entrant.seat))

    def validate(self) -> None:
        """Raise ValueError if no hand can be dealt from this."""
        stakes = self.stakes
        seats = {entrant.seat for entrant in self.entrants}
        if not MIN_PLAYERS <= len(self.entrants) <= MAX_PLAYERS:
            raise ValueError(f"a hand takes {MIN_PLAYERS} to {MAX_PLAYERS} players")
        if len(seats) != len(self.entrants) or min(seats) < 1:
            raise ValueError("each player needs a seat of their own, counting from 1")
        if any(entrant.stack <= 0 for entrant in self.entrants):
            raise ValueError("every player needs chips")
        if stakes.big_blind <= 0 or not 0 <= stakes.small_blind <= stakes.big_blind:
            raise ValueError("the big blind must be above zero, and the small blind between zero and the big blind")
        if stakes.ante < 0 or self.bomb_pot < 0:
            raise ValueError("the ante cannot be negative")
        if any(size is not None and size <= 0 for size in (stakes.small_bet, stakes.big_bet, stakes.min_bet)):
            raise ValueError("a bet size must be above zero")
        if self.positions.big_blind not in seats or self.positions.big_blind == self.positions.small_blind:
            raise ValueError("the big blind must be a player in the hand, and not the small blind")
        self._validate_game(seats)
        self._validate_posts(seats)

    def _validate_game(self, seats: set[int]) -> None:
        if self.stakes.variant not in VARIANTS:
            raise ValueError(f"the variant must be one of {', '.join(VARIANTS)}")
        if len(seats) > (most := self.variant.seats(self.board_count)):
            raise ValueError(f"the deck serves only {most} players in this game")
        if not seats.issuperset([*self.run_twice, *self.ask_twice]):
            raise ValueError("only a player in the hand can agree to run it twice")
        if self.double_board and (self.run_twice or self.ask_twice):
            raise ValueError("a double board is never also run twice")
        if self.seven_deuce and (self.variant is not HOLDEM or self.seven_deuce.amount <= 0):
            raise ValueError("the 7-2 bounty is for Hold'em, and must be above zero")

    def _validate_posts(self, seats: set[int]) -> None:
        if any(seat not in seats or kind not in _EXTRA_POSTS for seat, kind in self.posts):
            raise ValueError("an extra post is a missed blind or a straddle from a player in the hand")
        if self.bomb_pot and self.posts:
            raise ValueError("nobody posts or straddles in a bomb pot")
        if not self.straddle_is_allowed():
            raise ValueError("only the player under the gun can straddle, with chips to spare and no other post")

    def straddle_is_allowed(self) -> bool:
        """True if there is none. Another site may take one on top of a blind, as heads-up, or with the last chip."""
        if (seat := self.straddled_by) is None:
            return True
        others = list(self.posts)
        others.remove((seat, PostKind.STRADDLE))
        plain = replace(self, posts=others)
        if self.recorded is None or plain.straddled_by is not None:
            return seat == straddler(plain)
        first = _under_the_gun(self)
        return seat == first.seat and _after_the_ante(self, first) >= self.stakes.straddle


def straddler(setup: Setup) -> int | None:
    """The seat that could add a straddle to this hand, if any."""
    if len(setup.entrants) <= MIN_PLAYERS or setup.bomb_pot or setup.straddled_by is not None:
        return None
    first = _under_the_gun(setup)
    if first.seat in (setup.positions.small_blind, *(seat for seat, _ in setup.posts)):
        return None
    return first.seat if _after_the_ante(setup, first) > setup.stakes.straddle else None


def _under_the_gun(setup: Setup) -> Entrant:
    return min(setup.entrants, key=lambda entrant: (entrant.seat <= setup.positions.big_blind, entrant.seat))


def _after_the_ante(setup: Setup, entrant: Entrant) -> int:
    return entrant.stack - (setup.stakes.ante if setup.stakes.ante_kind == AnteKind.EACH else 0)
