"""A table's `state` message: the public part encoded once, and a small private part for each member.

Every card in it comes out of the engine's projection. Nothing here reads a card from the hand itself.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from accounts import clock
from accounts.access import Viewer
from accounts.faces.addresses import address_of
from accounts.models import Member
from tables import engine
from tables.engine.chances import AllIn, all_in_of
from tables.models import Seat, Table, statements
from tables.protocol.briefing import Briefing, Finisher, read_briefing
from tables.protocol.messages import Act, Request
from tables.protocol.wording import Words, words_for

# Plain Hold'em is sent none of the fields that only a high-low game or a ritual has.
_NOBODY: dict[str, Any] = {
    "seat": None,
    "cards": None,
    "best": None,
    "made": None,
    "options": None,
    "moved_to": None,
    "place": None,
    "can_show": False,
    "run_twice_offer": None,
    "call_to": None,
    "advance": None,
    "time_bank": None,
    "starting_stack": None,
}
# Whatever tells of a player's cards, which some sign-ins may not see.
_OF_THE_CARDS = ("cards", "best", "made", "best_low", "made_low", "can_show", "may_show", "show_after", "bounty_due")

# A table's briefing stays the same through most of its actions.
_read_briefing = lru_cache(maxsize=256)(read_briefing)


class Occupant(NamedTuple):
    number: int
    member: int
    name: str
    bot: bool
    stack: int
    connected: bool
    timeouts: int
    bank_used: int
    away: bool
    leaving: bool
    sitting_out: bool
    owes_small: bool
    owes_big: bool
    will_post: bool
    face: str = ""

    @classmethod
    def of(cls, seat: Seat) -> "Occupant":
        member = seat.member
        own = {name: getattr(seat, name) for name in _SEAT_FIELDS}
        return cls(seat.number, member.pk, member.name, member.is_bot, **own, face=member.face)

    @property
    def skipped(self) -> bool:
        """Nobody waits for their turn, so it is not put to them."""
        return self.away or self.leaving

    def bank_left(self, table: Table) -> int:
        return max(table.turn_seconds - self.bank_used, 0)


_SEAT_FIELDS = Occupant._fields[4:-1]


def occupants_of(table: Table) -> list[Occupant]:
    """The seats as plain rows, because every action reads them and model instances cost several times more."""
    return [Occupant(*row) for row in statements.seat_rows(table.pk, _SEAT_FIELDS)]


def gone_since(hand: engine.Hand, occupants: Sequence[Occupant]) -> set[int]:
    """The seats whose players have taken chips away since this hand, as they can once the table holds."""
    stacks = {(each.number, each.member): each.stack for each in occupants}
    return {each.seat for each in hand.players if stacks.get((each.seat, each.member), -1) < each.stack}


class Offer(msgspec.Struct):
    """The open turn, so that a socket can exempt it from its rate limit without asking the database."""

    member: int
    hand: int
    turn: int
    options: engine.Options

    def allows(self, command: Request) -> bool:
        if not isinstance(command, Act) or (command.hand, command.turn) != (self.hand, self.turn):
            return False
        low, high = self.options.min_raise_to, self.options.max_raise_to
        return command.action != engine.Action.RAISE or bool(low and high and low <= (command.to or 0) <= high)


class Snapshot(msgspec.Struct):
    table: int
    version: int
    dealt_at: int
    public: str  # A JSON object that lacks its closing brace.
    private: dict[int, dict[str, Any]]
    offer: Offer | None
    call_link: str = ""  # For members, so not in `public`, which shared screens get.
    all_in: AllIn | None = None  # If this state has one to show.
    hand: int = 0  # Its number.
    fast: bool = False

    def __repr__(self) -> str:
        return f"<Snapshot of table {self.table}, version {self.version}>"

    def offer_to(self, viewer: Viewer) -> Offer | None:
        return self.offer if self.offer and self.offer.member == viewer.member_id else None

    def frame_for(self, viewer: Viewer) -> str:
        you = {**self.private.get(viewer.member_id, _NOBODY), "member": viewer.member_id}
        if self.call_link:
            you["call_link"] = self.call_link
        if viewer.owner_of(self.dealt_at) is None:
            you = _NOBODY | {name: value for name, value in you.items() if name not in _OF_THE_CARDS}
        return f'{self.public},"you":{msgspec.json.encode(you).decode()}}}'


def take(
    table: Table,
    hand: engine.Hand | None,
    occupants: Sequence[Occupant],
    events: Sequence[engine.Event] | None,
) -> Snapshot:
    """`events` are what has just happened. None asks for the whole hand, for someone who is catching up."""
    briefing = _read_briefing(table.briefing)
    words = words_for(table, briefing)
    view = engine.view(hand) if hand else None
    skips = hand is not None and any(each.skipped and each.number == hand.to_act for each in occupants)
    public: dict[str, Any] = {
        "type": "state",
        "version": table.version,
        "now": clock.millis(clock.now()),
        "table": _table(table, hand.setup.stakes if hand else briefing.stakes, briefing, words),
        "game": words.game,
        "hand": _hand(table, hand, view, skips) if hand and view else None,
        "seats": _seats(occupants, view),
        "notices": words.notices,
    }
    all_in = _all_in(hand, view, events or ()) if hand and view else None
    if briefing.podium:
        public |= _ending(briefing.podium, view, occupants)
    if events is None:
        public["catch_up"] = True
        events = hand.events if hand else []
    public["events"] = engine.visible_events(events, None)
    private = _private(table, hand, occupants, briefing, skips)
    asked = ((member, you["options"]) for member, you in private.items() if you["options"])
    return Snapshot(
        table=table.pk,
        version=table.version,
        dealt_at=hand.events[0].at if hand else 0,
        public=msgspec.json.encode(public)[:-1].decode(),
        private=private,
        offer=next((Offer(member, table.hand_number, table.turn, options) for member, options in asked), None),
        call_link=words.call_link,
        all_in=all_in,
        hand=table.hand_number,
        fast=table.fast,
    )


def _all_in(hand: engine.Hand, view: engine.HandView, news: Sequence[engine.Event]) -> AllIn | None:
    """Someone who catches up after the hand's end is shown its result, and no run-out."""
    if not view.asking and not any(isinstance(event, engine.Ended) for event in news):
        return None
    public = engine.visible_events(hand.events, None)
    return all_in_of(hand.setup.variant, view, public, double_board=hand.setup.double_board)


def _table(table: Table, stakes: engine.Stakes | None, briefing: Briefing, words: Words) -> dict[str, Any]:
    shown = {name: getattr(stakes, name, None) for name in ("limit", "small_blind", "big_blind", "ante", "ante_kind")}
    variant = engine.VARIANTS[stakes.variant] if stakes else engine.HOLDEM
    return {
        "id": str(table.pk),
        "number": table.number,
        "size": table.size,
        **shown,
        "variant": variant.name,
        "hole_cards": variant.hole_cards,
        "status": str(table.status),
        "message": words.message,
        "reason": words.reason,
        "untimed": table.untimed,
        "next_seats": briefing.next_seats,
    }


def _hand(table: Table, hand: engine.Hand, view: engine.HandView, skips: bool) -> dict[str, Any]:
    ends_when_due = view.asking or (skips and not table.untimed)
    deadline = table.due_at if ends_when_due and table.asked_at else table.deadline
    return {
        "number": table.hand_number,
        "turn": table.turn,
        "street": view.street,
        "board": view.board,
        "boards": view.boards,
        "double_board": hand.setup.double_board,
        "bomb_pot": bool(hand.setup.bomb_pot),
        "straddle": hand.setup.straddled_by,
        "asking": view.asking,
        "rabbit": view.rabbits[0] if view.rabbits else None,
        "rabbits": view.rabbits or None,
        "seven_deuce": hand.setup.seven_deuce,
        "bounty": view.bounty,
        "pot": view.pot,
        "pots": view.pots,
        "button": view.positions.button,
        "to_act": view.to_act,
        "asked_at": table.asked_at and clock.millis(table.asked_at),
        "deadline": deadline and clock.millis(deadline),
        "on_time_bank": bool(table.asked_at and table.bank_ends_at and not table.untimed),
        "finished": view.finished,
        "results": view.results,
    }


def _seats(occupants: Sequence[Occupant], view: engine.HandView | None) -> list[dict[str, Any]]:
    # Keyed by member too: whoever takes over a seat takes over nothing of its hand.
    players = {(player.seat, player.member): player for player in view.players} if view else {}
    running = view is not None and not view.finished
    seats = []
    for occupant in occupants:
        player = players.get((occupant.number, occupant.member))
        seats.append(
            {
                "seat": occupant.number,
                "member": occupant.member,
                "name": occupant.name,
                "face": address_of(occupant.face, occupant.bot),
                "stack": player.stack if player and running else occupant.stack,
                "bet": player.bet if player else 0,
                "cards": player.cards if player else None,
                "in_hand": player is not None,
                "folded": player.folded if player else False,
                "all_in": player.all_in if player else False,
                "last_action": player.last_action if player else None,
                "opening": player.opening if player else False,
                "hand": player.hand if player else None,
                "made": player.made if player else None,
                "won": player.won if player else 0,
                "bot": occupant.bot,
                "connected": occupant.connected or occupant.bot,
                "away": occupant.skipped,
                "sitting_out": occupant.sitting_out,
                "waiting": bool(occupant.stack and (occupant.owes_big or occupant.owes_small))
                and not (occupant.will_post or occupant.sitting_out),
            }
        )
        if player and player.made_low:
            seats[-1].update(low=engine.english_name(player.made_low), made_low=player.made_low)
    return seats


def _ending(
    podium: Sequence[Finisher], view: engine.HandView | None, occupants: Sequence[Occupant]
) -> dict[str, list[dict[str, Any]]]:
    """Nobody acts any more, so this may have a query of its own."""
    taken = {each.number for each in occupants}
    busted = [each for each in view.players if not each.stack and each.seat not in taken] if view and taken else []
    members = Member.objects.in_bulk({each.member for each in busted} | {each.member for each in podium})
    departed = [Seat(number=each.seat, member=members[each.member], stack=0, connected=True) for each in busted]
    people = {pk: {"name": each.name, "face": each.face_url, "bot": each.is_bot} for pk, each in members.items()}
    return {
        "podium": [asdict(each) | people[each.member] for each in podium],
        "departed": _seats([Occupant.of(seat) for seat in departed], view),
    }


def _private(
    table: Table, hand: engine.Hand | None, occupants: Sequence[Occupant], briefing: Briefing, skips: bool
) -> dict[int, dict[str, Any]]:
    private = {member: {**_NOBODY, **note} for member, note in briefing.notes_as_fields().items()}
    for occupant in occupants:
        private.setdefault(occupant.member, dict(_NOBODY)).update(
            seat=occupant.number, time_bank=occupant.bank_left(table)
        )
    if hand is None:
        return private
    advances = table.read_advances()
    for player in hand.players:
        if own := engine.private_view(hand, player.member):
            options = own.options if table.status == Table.Status.PLAYING and not skips else None
            you = private.setdefault(player.member, dict(_NOBODY))
            you.update(cards=own.cards, best=own.best, made=own.made)
            you.update(options=options, call_to=engine.call_to(hand, player.seat))
            if own.made_low:
                you.update(best_low=engine.english_name(own.made_low), made_low=own.made_low)
            if own.will_show:
                you["show_after"] = own.will_show
            if advance := advances.get(player.seat):
                you["advance"] = {"choice": advance.choice, "to": advance.to}
    for entrant in hand.setup.entrants:
        private[entrant.member]["starting_stack"] = entrant.stack
    if table.status not in Table.STILL:
        _offer_rituals(private, table, hand, occupants, briefing)
    return private


def _offer_rituals(
    private: dict[int, dict[str, Any]], table: Table, hand: engine.Hand, seated: Sequence[Occupant], briefing: Briefing
) -> None:
    for seat in hand.asking:
        private[hand.player(seat).member]["run_twice_offer"] = {"ends_at": table.due_at and clock.millis(table.due_at)}
    if not briefing.has_rituals(hand):
        return
    hunt = briefing.allows_rabbit and engine.may_hunt(hand)
    for player in hand.players:
        private[player.member].update(may_show=not player.shown and briefing.lets_show(hand, player), may_hunt=hunt)
    if uncalled := engine.may_show(hand):
        you = private[hand.player(uncalled).member]
        you["can_show"] = you["may_show"]
    if (winner := engine.bounty_winner(hand)) and winner.seat not in gone_since(hand, seated):
        private[winner.member]["bounty_due"] = True
