"""Turns a hand's events into the steps of its replay, each with a whole view for the live table's felt.

It is given only the events that the reader may see, so nothing here decides what is hidden.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.ledger.money import Currency, format_amount
from accounts.models import Member
from tables import engine
from tables.engine.forced_bets import post_forced_bets
from tables.engine.pots import collect_bets
from tables.history import replay_pots
from tables.history.decimals import format_decimal
from tables.history.story import RUNS, STREETS, Story
from tables.history.unknown_cards import faces

Json = dict[str, Any]

# By run and street.
_DEALT = {
    (0, engine.Street.FLOP): gettext_lazy("The flop is dealt"),
    (0, engine.Street.TURN): gettext_lazy("The turn is dealt"),
    (0, engine.Street.RIVER): gettext_lazy("The river is dealt"),
    (1, engine.Street.FLOP): gettext_lazy("The second flop is dealt"),
    (1, engine.Street.TURN): gettext_lazy("The second turn is dealt"),
    (1, engine.Street.RIVER): gettext_lazy("The second river is dealt"),
}
_DEALT_ON_BOTH = {
    engine.Street.FLOP: gettext_lazy("Both flops are dealt"),
    engine.Street.TURN: gettext_lazy("Both turns are dealt"),
    engine.Street.RIVER: gettext_lazy("Both rivers are dealt"),
}


class Replay:
    def __init__(
        self,
        events: Sequence[engine.Event],
        members: Mapping[int, Member],
        *,
        unit: Currency | None,
        size: int,
        own_seat: int | None = None,
        imported: bool = False,
        with_photos: bool = False,
    ) -> None:
        """`members` says who had each seat, and `own_seat` is the one to draw as the reader's.

        An `imported` hand was not timed here, so its steps have no notes. A public page is not `with_photos`.
        """
        self.story = Story(events, members)
        self._events, self._members, self._own_seat = self.story.events, members, own_seat
        self._unit, self._size, self._imported = unit, size, imported
        self._faces = {seat: each.face_url for seat, each in members.items() if with_photos or not each.has_photo}
        self.steps: list[Json] = []
        self.marks = [{"name": str(STREETS[engine.Street.PREFLOP]), "step": 0}]
        self._known: dict[int, list[str]] = {}
        self._offline: set[int] = set()
        self._paid: list[engine.Won] = []
        self._bounty: engine.Bounty | None = None
        self._to_pay = replay_pots.awards(self.story, 0, unit)
        self._awarded = replay_pots.awards(self.story, len(self._to_pay), unit, imported=imported)
        for index in range(self._deal(), len(self._events)):
            self._read(index)

    def for_browser(self) -> Json:
        return {"currency": self._unit and asdict(self._unit), "steps": self.steps}

    def _deal(self) -> int:
        """The first step holds the forced bets and the hole cards. Returns how many events that is."""
        start = self._events[0]
        assert isinstance(start, engine.Started)
        setup = start.setup
        players = [engine.Player(each.seat, each.member, each.stack, []) for each in setup.dealing_order()]
        boards: list[list[str]] = [[] for _board in range(setup.board_count)]
        self._hand = engine.Hand(setup=setup, players=players, deck=[], boards=boards, events=[])
        post_forced_bets(self._hand, start.at)
        dealt = {index: event for index, event in enumerate(self._events) if isinstance(event, engine.Dealt)}
        self._known = {event.seat: event.cards for event in dealt.values() if event.cards}
        last = max(dealt)
        self._add(last, _("The forced bets are posted and the cards are dealt"), self._events[1 : last + 1])
        return last + 1

    def _read(self, index: int) -> None:
        hand, event = self._hand, self._events[index]
        if not isinstance(event, engine.Acted):
            collect_bets(hand, event.at)
        match event:
            case engine.Acted():
                self._act(event)
                self._add(index, self._told(index), [event], [] if self._imported else self._notes(index, event))
            case engine.Returned() | engine.Mucked():
                self._add(index, self._told(index), [event])
            case engine.Shown():
                self._show(event)
                self._add(index, self._told(index), [event])
            case engine.Asked():
                hand.asking = event.seats
                self._add(index, self._told(index), [event])
            case engine.Answered():
                hand.asking = [seat for seat in hand.asking if event.on and seat != event.seat]
                self._add(index, self._told(index), [event])
            case engine.Board():
                self._deal_street(index, event)
            case engine.Won():
                self._award(index, event)
            case engine.Rabbit():
                hand.rabbits = [*hand.rabbits, event.cards]
                self._add(index, self._told(index), [event])
            case engine.Bounty():
                self._pay_bounty(event)
                self._add(index, self._told(index), [event])

    def _act(self, event: engine.Acted) -> None:
        player = self._hand.player(event.seat)
        player.bet += player.put_in(event.amount)
        player.folded = event.action == engine.Action.FOLD
        player.last_action, player.opening = event.action, event.opening
        self._offline = self._offline | {event.seat} if event.offline else self._offline - {event.seat}

    def _show(self, event: engine.Shown) -> None:
        player = self._hand.player(event.seat)
        player.cards = player.showing = player.showing + event.cards
        player.shown = len(player.cards) == self._hand.setup.variant.hole_cards
        # The reader may know more of them than the table does.
        self._known[event.seat] = list(dict.fromkeys([*self._known.get(event.seat, []), *player.cards]))

    def _pay_bounty(self, event: engine.Bounty) -> None:
        self._bounty = event
        for payment in event.payments:
            self._hand.player(event.seat).stack += self._hand.player(payment.seat).put_in(payment.amount)

    def _deal_street(self, index: int, event: engine.Board) -> None:
        hand = self._hand
        if event.run == len(hand.boards):
            own = sum(len(each.cards) for each in self._events[index:] if isinstance(each, engine.Board))
            hand.boards.append(hand.board[:-own])
            self._mark(str(RUNS[1]))
        elif not event.run:
            self._mark(str(STREETS[event.street]))
        hand.street = event.street
        hand.boards[event.run] = hand.boards[event.run] + event.cards
        for player in hand.players:
            player.last_action = None
        if not hand.setup.double_board:
            self._add(index, str(_DEALT[event.run, event.street]), [event])
        elif event.run:
            self._add(index, str(_DEALT_ON_BOTH[event.street]), self._events[index - 1 : index + 1])

    def _award(self, index: int, event: engine.Won) -> None:
        if not self._paid:
            self._mark(_("Result"))
        self._paid.append(event)
        for share in event.shares:
            player = self._hand.player(share.seat)
            player.stack += share.amount
            player.won += share.amount
        self._hand.finished = isinstance(self._events[index + 1], engine.Ended)
        pot = self._pots()[len(self._paid) - 1]
        self._add(index, _("{pot}: {winners}").format(pot=pot["name"], winners=pot["winners"]), [event])

    def _mark(self, name: str) -> None:
        self.marks.append({"name": name, "step": len(self.steps)})

    def _told(self, index: int) -> str:
        line = self.story.lines[index]
        pattern = line.all_in_pattern if line.all_in else line.pattern
        name = line.seat and line.seat.member.name
        return pattern.format(name=name, names=line.names, amount=format_amount(line.amount, self._unit))

    def _notes(self, index: int, event: engine.Acted) -> list[Json]:
        line = self.story.lines[index]
        seconds = max(event.at - self._events[index - 1].at, 0) / 1000
        troubles = [text for text in (line.cause, line.offline and _("Offline")) if text]
        took = _("Took {seconds} s").format(seconds=format_decimal(seconds, ".1f"))
        return [{"text": took}, *({"text": text, "trouble": True} for text in troubles)]

    def _pots(self) -> list[Json]:
        if self._paid:
            return self._awarded[: len(self._paid)] + self._to_pay[len(self._paid) :]
        return replay_pots.in_play(self._hand, self._known, self._members, self._unit)

    def _add(self, index: int, text: str, events: Sequence[engine.Event], notes: Sequence[Json] = ()) -> None:
        following = self._events[index + 1 : index + 2]
        self._hand.to_act = next((event.seat for event in following if isinstance(event, engine.Acted)), None)
        step = {
            "text": text,
            "notes": notes,
            "view": self._view(),
            "events": list(map(_as_drawn, events)),
            "pots": self._pots(),
        }
        self.steps.append(msgspec.to_builtins(step))

    def _view(self) -> Json:
        """The shape of a live table's `state`, as far as the felt reads it."""
        view, setup = engine.view(self._hand), self._hand.setup
        own_cards = self._known.get(self._own_seat) if self._own_seat else None
        boards, rabbits = list(map(faces, view.boards)), list(map(faces, view.rabbits))
        seats = [
            {
                **msgspec.structs.asdict(player),
                "member": None,
                "name": self._members[player.seat].name,
                "face": self._faces.get(player.seat),
                "bot": self._members[player.seat].is_bot,
                # As on the socket, the reader's own seat has only what the table saw, which the felt marks as shown.
                "cards": player.cards if player.seat == self._own_seat else self._known.get(player.seat),
                "low": player.made_low and engine.english_name(player.made_low),
                "in_hand": True,
                "all_in": player.all_in and not player.won,
                "connected": player.seat not in self._offline,
            }
            for player in view.players
        ]
        return {
            "table": {
                "size": self._size,
                "big_blind": setup.stakes.big_blind,
                "limit": setup.stakes.limit,
                "variant": setup.variant.name,
                "hole_cards": setup.variant.hole_cards,
            },
            "hand": {
                "street": view.street,
                "board": boards[0],
                "boards": boards,
                "double_board": setup.double_board,
                "bomb_pot": bool(setup.bomb_pot),
                "straddle": setup.straddled_by,
                "asking": view.asking,
                "rabbit": rabbits[0] if rabbits else None,
                "rabbits": rabbits or None,
                "seven_deuce": setup.seven_deuce,
                "bounty": self._bounty,
                "pot": view.pot - sum(won.amount for won in self._paid),
                "pots": [] if view.finished else view.pots,
                "button": view.positions.button,
                "to_act": view.to_act,
                "asked_at": None,
                "deadline": None,
                "finished": view.finished,
                "results": self._paid,
            },
            "seats": seats,
            "you": {
                "seat": self._own_seat,
                "cards": own_cards and faces(own_cards, setup.variant.hole_cards),
                "best": None,
                "made": None,
                "best_low": None,
                "made_low": None,
            },
        }


def _as_drawn(event: engine.Event) -> engine.Event | Json:
    if isinstance(event, engine.Board | engine.Rabbit):
        return {**msgspec.to_builtins(event), "cards": faces(event.cards)}
    return event
