"""A hand's whole state, as plain data. It holds hidden cards: viewers get `projection`, never this."""

from msgspec import Struct
from msgspec.structs import replace

from .errors import BrokenInvariant
from .events import Action, Event, Street
from .setup import Setup

FORMAT = 1


class Player(Struct, omit_defaults=True):
    seat: int
    member: int
    stack: int
    cards: list[str]
    bet: int = 0  # In front of the player on this street.
    in_pot: int = 0  # Their own ante and earlier streets' bets: what they can win from each opponent.
    folded: bool = False
    shown: bool = False  # All their cards.
    mucked: bool = False
    won: int = 0
    last_action: Action | None = None  # On this street.
    opening: bool = False  # That action was the street's first bet.
    acted_at: int | None = None  # The bet to match when they last acted on this street.
    showing: list[str] = []  # The cards that they have shown a few at a time, in that order.

    def put_in(self, amount: int) -> int:
        """Take `amount` from the stack, or all of a shorter stack, and say how much that was."""
        paid = min(amount, self.stack)
        self.stack -= paid
        return paid

    def __repr__(self) -> str:
        return f"Player(seat={self.seat}, stack={self.stack}, bet={self.bet}, folded={self.folded})"


class Hand(Struct, kw_only=True):
    format: int = FORMAT
    setup: Setup
    players: list[Player]  # Clockwise from the button's left.
    deck: list[str]  # The cards not yet dealt.
    boards: list[list[str]]  # Two for a double board, or when it is run twice: then each has the cards they share.
    events: list[Event]
    street: Street = Street.PREFLOP
    to_act: int | None = None
    finished: bool = False
    dead_money: int = 0  # A big-blind ante and dead small blinds, which go to the main pot.
    # This street's betting:
    current_bet: int = 0
    increment: int = 0  # The least that a full raise adds.
    full_bet: int = 0  # In fixed-limit, the last total that counted as a bet.
    bet_count: int = 0  # In fixed-limit, how many have counted.
    aggressor: int | None = None
    blinds_short: int = 0  # What dead and short blinds left unposted.
    # House options:
    asking: list[int] = []  # The seats that have yet to say whether to run it twice. Meanwhile nobody is to act.
    will_show: dict[int, list[str]] = {}  # By seat. As secret as the cards, so no event tells of it.
    rabbits: list[list[str]] = []  # For each board, once somebody has asked.

    @property
    def board(self) -> list[str]:
        return self.boards[0]

    @property
    def pot(self) -> int:
        """The chips in the middle, without the bets in front of the players."""
        return self.dead_money + sum(player.in_pot for player in self.players)

    def player(self, seat: int) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise KeyError(f"seat {seat} is not in this hand")

    def live(self) -> list[Player]:
        """Those who have not folded, from the button's left."""
        return [player for player in self.players if not player.folded]

    def copy(self) -> "Hand":
        """A copy that is safe to play on. Card lists are shared, so they are replaced and never changed."""
        return replace(self, players=list(map(replace, self.players)), events=self.events.copy())

    def __repr__(self) -> str:
        return f"Hand(street={self.street}, to_act={self.to_act}, finished={self.finished}, players={self.players})"


class Step(Struct, frozen=True):
    """A hand after a command, and the events that the command added to it."""

    state: Hand
    events: list[Event]

    @classmethod
    def since(cls, before: Hand, after: Hand) -> "Step":
        return cls(after, after.events[len(before.events) :])


def check_chips(state: Hand) -> None:
    """Raise BrokenInvariant unless stacks, bets and pots add up to what the players brought."""
    if state.dead_money < 0 or any(min(player.stack, player.bet, player.in_pot) < 0 for player in state.players):
        raise BrokenInvariant("a stack, bet or pot is negative")
    brought = sum(entrant.stack for entrant in state.setup.entrants)
    stacks = sum(player.stack for player in state.players)
    at_stake = state.pot + sum(player.bet for player in state.players)
    if stacks + at_stake != brought:
        raise BrokenInvariant(f"the hand began with {brought} chips and now has {stacks + at_stake}")
    if state.finished and at_stake:
        raise BrokenInvariant(f"the hand is over with {at_stake} chips unpaid")
