"""What each viewer may see of a hand. Everything here is copied by name, so whatever is not named stays hidden."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from .betting import Options, options
from .cards import UNKNOWN
from .events import (
    Acted,
    Action,
    Answered,
    Asked,
    Board,
    Bounty,
    Cause,
    Dealt,
    Ended,
    Event,
    Mucked,
    Posted,
    Rabbit,
    Returned,
    Shown,
    Started,
    Street,
    Won,
)
from .lows import made_low
from .names import RUNS_APART, english_name
from .pots import Pot, pots
from .ranking import made_hand
from .setup import Positions
from .state import Hand, Player

Chosen = TypeVar("Chosen")

_PUBLIC_EVENTS = (Started, Posted, Acted, Returned, Board, Asked, Answered, Shown, Mucked, Won, Ended, Rabbit, Bounty)


class PlayerView(Struct, frozen=True):
    seat: int
    member: int
    stack: int
    bet: int
    folded: bool
    all_in: bool
    cards: list[str] | None  # Only those shown to the table.
    last_action: Action | None  # On this street.
    opening: bool  # That action was the street's first bet.
    hand: str | None  # The name of a shown hand, once there is a board. Two runs may give two, as "first / second".
    won: int
    made: str | None = None  # The code of `hand`, or the two codes, as "pair Q / flush A".
    made_low: str | None = None  # The same for its low, in a game that has one.


class HandView(Struct, frozen=True):
    street: Street
    board: list[str]
    boards: list[list[str]]
    pot: int  # Without the bets in front of the players, and 0 once paid.
    pots: list[Pot]
    to_act: int | None
    positions: Positions
    finished: bool
    results: list[Won]
    players: list[PlayerView]  # Clockwise from the button's left.
    asking: list[int] = []  # Who has yet to say whether to run it twice.
    rabbits: list[list[str]] = []
    bounty: Bounty | None = None


class PrivateView(Struct, frozen=True):
    seat: int
    cards: list[str]
    options: Options | None  # Only on this player's turn.
    best: str | None  # The name of their best hand so far.
    made: str | None = None  # The code of `best`.
    made_low: str | None = None  # The code of their best low, from the flop on in a game that has one.
    will_show: list[str] = []

    def __repr__(self) -> str:
        return f"PrivateView(seat={self.seat}, options={self.options})"


def view(state: Hand, member: int | None = None) -> HandView:
    """What the whole table sees. It is the same for every member, whose own cards are in `private_view`."""
    return HandView(
        street=state.street,
        board=state.board,
        boards=state.boards,
        pot=state.pot,
        pots=pots(state),
        to_act=state.to_act,
        positions=state.setup.positions,
        finished=state.finished,
        results=[event for event in state.events if isinstance(event, Won)] if state.finished else [],
        players=[_player_view(state, player) for player in state.players],
        asking=state.asking,
        rabbits=state.rabbits,
        bounty=next((event for event in state.events if isinstance(event, Bounty)), None) if state.finished else None,
    )


def private_view(state: Hand, member: int | None) -> PrivateView | None:
    """What only this member sees, or None if they were not dealt in. Cards belong to the member, not the seat."""
    for player in state.players:
        if player.member == member:
            allowed = options(state) if player.seat == state.to_act else None
            made = _made(state, player)
            low, plan = _made_low(state, player), state.will_show.get(player.seat, [])
            return PrivateView(player.seat, player.cards, allowed, made and english_name(made), made, low, plan)
    return None


def visible_events(events: Sequence[Event], member: int | None, *, reveal: bool = False) -> list[Event]:
    """The events as this member saw them. `reveal` is for an admin's logged review alone.

    Whose cards are whose is read from the `started` event, so without it every hole card stays hidden.
    """
    own_seat = None
    visible: list[Event] = []
    for event in events:
        if isinstance(event, Started):
            own_seat = next((entrant.seat for entrant in event.setup.entrants if entrant.member == member), None)
        if isinstance(event, Dealt):
            visible.append(event if reveal or event.seat == own_seat else Dealt(event.seat, None, at=event.at))
        elif isinstance(event, Acted) and event.cause == Cause.ADVANCE and event.seat != own_seat and not reveal:
            visible.append(replace(event, cause=Cause.TAP))
        elif isinstance(event, _PUBLIC_EVENTS):
            visible.append(event)
    return visible


def _player_view(state: Hand, player: Player) -> PlayerView:
    made = _made(state, player) if player.shown and state.board else None
    return PlayerView(
        seat=player.seat,
        member=player.member,
        stack=player.stack,
        bet=player.bet,
        folded=player.folded,
        all_in=not player.stack and not state.finished,
        cards=player.showing or (player.cards if player.shown else None),
        last_action=player.last_action,
        opening=player.opening,
        hand=made and english_name(made),
        won=player.won,
        made=made,
        made_low=made and _made_low(state, player),
    )


def _made(state: Hand, player: Player) -> str | None:
    return _on_each_board(state, player, state.setup.variant.high, made_hand)


def _made_low(state: Hand, player: Player) -> str | None:
    variant = state.setup.variant
    return _on_each_board(state, player, variant.low, made_low) if variant.has_low and state.board else None


def _on_each_board(
    state: Hand, player: Player, choose: Callable[[list[str], list[str]], Chosen], code: Callable[[Chosen], str]
) -> str | None:
    codes = []
    for board in state.boards:
        if UNKNOWN in player.cards or UNKNOWN in board:
            return None
        codes.append(code(choose(player.cards, board)))
    return RUNS_APART.join(dict.fromkeys(codes))
