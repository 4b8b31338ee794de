"""Tells a hand for its page: who sat where, what happened on each street, and where each pot went.

It is given only the events that the reader may see, so nothing here decides what is hidden.
"""

from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from accounts.models import Member
from accounts.words.phrases import listed
from tables import engine
from tables.engine import UNKNOWN, Action, Cause, Half, PostKind
from tables.engine.names import RUNS_APART
from tables.history import explaining
from tables.history.story_parts import STREETS, Line, Pot, Run, Seat, Share, Street, pot_name
from tables.history.unknown_cards import faces, with_known_holes

__all__ = ["RUNS", "STREETS", "Line", "Pot", "Run", "Seat", "Share", "Story", "Street", "pot_name"]

RUNS = (gettext_lazy("First run"), gettext_lazy("Second run"))
_BOARDS = (gettext_lazy("First board"), gettext_lazy("Second board"))
_FOLDED = {
    engine.Street.PREFLOP: gettext_lazy("Folded pre-flop"),
    engine.Street.FLOP: gettext_lazy("Folded on the flop"),
    engine.Street.TURN: gettext_lazy("Folded on the turn"),
    engine.Street.RIVER: gettext_lazy("Folded on the river"),
}
_FORCED_BETS = {
    PostKind.ANTE: gettext_lazy("{name} posts an ante of {amount}"),
    PostKind.SMALL_BLIND: gettext_lazy("{name} posts the small blind of {amount}"),
    PostKind.BIG_BLIND: gettext_lazy("{name} posts the big blind of {amount}"),
    PostKind.BIG_BLIND_ANTE: gettext_lazy("{name} posts the big-blind ante of {amount}"),
    PostKind.STRADDLE: gettext_lazy("{name} posts a straddle of {amount}"),
    PostKind.LIVE_BIG_BLIND: gettext_lazy("{name} posts a live big blind of {amount}"),
    PostKind.DEAD_SMALL_BLIND: gettext_lazy("{name} posts a dead small blind of {amount}"),
}
# An action chosen in advance looked like a tap at the table, so it does here too.
_CAUSES = {Cause.TIMEOUT: gettext_lazy("Timed out"), Cause.ABSENT: gettext_lazy("Away")}


class Story:
    def __init__(self, events: Sequence[engine.Event], members: Mapping[int, Member]) -> None:
        """`members` says who had each seat."""
        self._members = members
        self._seats: dict[int, Seat] = {}
        self._put_in = 0
        self._antes = 0
        self._over = False
        self.bomb_pot = 0
        self.streets = [Street(engine.Street.PREFLOP)]
        self.runs = [Run()]
        self.afterwards: list[Line] = []  # Cards shown by choice, the rabbit and the bounty.
        self.lines: dict[int, Line] = {}  # By the place in `events` of the one that each tells.
        self.events = with_known_holes(events)
        for place, event in enumerate(self.events):
            self._place = place
            self._read(event)

    @property
    def seats(self) -> list[Seat]:
        return [self._seats[number] for number in sorted(self._seats)]

    @property
    def has_hidden_cards(self) -> bool:
        return any(None in seat.cards for seat in self.seats)

    @property
    def has_side_pots(self) -> bool:
        return any(pot.number for pot in self.runs[0].pots)

    def _read(self, event: engine.Event) -> None:
        match event:
            case engine.Started():
                self._seat_players(event.setup)
            case engine.Posted():
                self._post(event)
            case engine.Dealt() if event.cards:
                self._seats[event.seat].cards = faces(event.cards, self.setup.variant.hole_cards)
            case engine.Acted():
                self._act(event)
            case engine.Returned():
                self._put_in -= event.amount
                self._say(Line(self._seats[event.seat], _("{name} takes back an uncalled {amount}"), event.amount))
            case engine.Board():
                self._deal_street(event)
            case engine.Asked() | engine.Answered():
                self._say(self._on_running_twice(event))
            case engine.Shown():
                self._show(event)
            case engine.Mucked():
                self._seats[event.seat].outcome = _("Mucked")
                self._say(Line(self._seats[event.seat], _("{name} mucks")))
            case engine.Won():
                self._award(event)
            case engine.Ended():
                self._end(event)
            case engine.Rabbit():
                self._hunt(event)
            case engine.Bounty():
                self._pay_bounty(event)

    def _say(self, line: Line) -> None:
        (self.afterwards if self._over else self.streets[-1].lines).append(line)
        self.lines[self._place] = line

    def _seat_players(self, setup: engine.Setup) -> None:
        self.setup, self.bomb_pot = setup, setup.bomb_pot
        at = setup.positions
        blinds = [
            (_("Small blind"), at.small_blind),
            (_("Big blind"), at.big_blind),
            (_("Straddle"), setup.straddled_by),
        ]
        positions = [(pgettext("position", "Button"), at.button), *([] if setup.bomb_pot else blinds)]
        for entrant in setup.entrants:
            held = [name for name, seat in positions if seat == entrant.seat]
            member, backs = self._members[entrant.seat], [None] * setup.variant.hole_cards
            self._seats[entrant.seat] = Seat(entrant.seat, member, held, entrant.stack, cards=backs)

    def _post(self, event: engine.Posted) -> None:
        self._put_in += event.amount
        pattern = _("{name} posts a bomb-pot ante of {amount}") if self.bomb_pot else str(_FORCED_BETS[event.kind])
        line = Line(self._seats[event.seat], pattern, event.amount, all_in=event.all_in)
        if event.kind != PostKind.ANTE or event.all_in:
            self._say(line)
            return
        # Full antes share the first line. One that takes a player's last chip is worth its own.
        self._antes += 1
        lines = self.streets[0].lines
        if self._antes == 1:
            lines.insert(0, line)
        else:
            lines[0] = Line(None, self._shared_antes(), event.amount, players=self._antes)

    def _shared_antes(self) -> str:
        if self.bomb_pot:
            return ngettext(
                "{count} player posts a bomb-pot ante of {amount}",
                "{count} players each post a bomb-pot ante of {amount}",
                self._antes,
            )
        return ngettext(
            "{count} player posts an ante of {amount}", "{count} players each post an ante of {amount}", self._antes
        )

    def _act(self, event: engine.Acted) -> None:
        self._put_in += event.amount
        seat = self._seats[event.seat]
        match event.action:
            case Action.FOLD:
                line = Line(seat, _("{name} folds"))
                seat.outcome = str(_FOLDED[self.streets[-1].street])
            case Action.CHECK:
                line = Line(seat, _("{name} checks"))
            case Action.CALL:
                line = Line(seat, _("{name} calls {amount}"), event.amount, _("{name} calls {amount}, all-in"))
            case Action.RAISE if event.opening:
                line = Line(seat, _("{name} bets {amount}"), event.to, _("{name} bets {amount}, all-in"))
            case Action.RAISE:
                line = Line(seat, _("{name} raises to {amount}"), event.to, _("{name} raises to {amount}, all-in"))
        line.all_in, line.cause, line.offline = event.all_in, str(_CAUSES.get(event.cause, "")), event.offline
        self._say(line)

    def _on_running_twice(self, event: engine.Asked | engine.Answered) -> Line:
        if isinstance(event, engine.Asked):
            names = [self._members[seat].name for seat in event.seats]
            pattern = ngettext(
                "{names} is asked whether to run it twice", "{names} are asked whether to run it twice", len(names)
            )
            return Line(None, pattern, players=len(names), names=listed(names))
        if event.on:
            pattern = _("{name} agrees to run it twice")
        elif event.cause in _CAUSES:
            pattern = _("{name} does not answer, so it is run once")
        else:
            pattern = _("{name} says no, so it is run once")
        return Line(self._seats[event.seat], pattern, cause=str(_CAUSES.get(event.cause, "")))

    def _deal_street(self, event: engine.Board) -> None:
        double = self.setup.double_board
        if event.run == len(self.runs):
            if double:
                self.runs.append(Run())
            else:
                self._begin_second_run(event)
        run = self.runs[event.run]
        street = Street(event.street, self._put_in, run.board, event.cards, run=run.name)
        if double and event.run:
            self.streets[-1].second_board = street
        else:
            self.streets.append(street)
        run.board = run.board + event.cards

    def _begin_second_run(self, event: engine.Board) -> None:
        first_run = self.streets[list(engine.Street).index(event.street) :]
        for street in first_run:
            street.run = self.runs[0].name = str(RUNS[0])
        self.runs.append(Run(str(RUNS[1]), list(first_run[0].earlier_cards)))

    def _show(self, event: engine.Shown) -> None:
        seat = self._seats[event.seat]
        seat.public_cards = [*seat.public_cards, *event.cards]
        hidden = len(seat.cards) - len(seat.public_cards)
        if None in seat.cards:
            seen = dict.fromkeys([*seat.public_cards, *filter(None, seat.cards)])
            seat.cards = faces(seen, len(seat.cards))
        seat.shown, seat.shown_down = not hidden, not self._over
        if self._over and any(pot.eligible == [seat] for pot in self.runs[0].pots[:1]):
            seat.outcome = _("Won uncalled, and showed") if seat.shown else _("Won uncalled")
        self._say(Line(seat, _("{name} shows"), cards=event.cards))

    def _award(self, event: engine.Won) -> None:
        shares = [Share(self._seats[share.seat], share.amount, share.made, share.best) for share in event.shares]
        eligible = [self._seats[seat] for seat in event.eligible]
        self.runs[event.run].pots.append(Pot(event.pot, "", event.amount, eligible, shares, event.half))

    def _end(self, event: engine.Ended) -> None:
        self._over = True
        if self.setup.double_board and len(self.runs) > 1:
            self._name_boards()
        variant = self.setup.variant
        for run in self.runs:
            for pot in run.pots:
                pot.name = self._name_of(pot)
                if variant.has_low:
                    pot.note = explaining.how_shared(pot, run.pots, two_boards=len(self.runs) > 1)
        for final in event.stacks:
            seat = self._seats[final.seat]
            seat.net = final.stack - seat.starting_stack
            if seat.shown and not any(UNKNOWN in run.board for run in self.runs):
                cards, boards = seat.public_cards, [run.board for run in self.runs]
                seat.outcome = _on_each_board(engine.made_hand(variant.high(cards, board)) for board in boards)
                if variant.has_low:
                    seat.low = _on_each_board(engine.made_low(variant.low(cards, board)) for board in boards)
            elif not seat.outcome:
                seat.outcome = _("Stayed to the end") if seat.public_cards else _("Won without showing")

    def _name_boards(self) -> None:
        if self.runs[1].pots or any(seat.shown_down for seat in self.seats):
            for run, name in zip(self.runs, _BOARDS, strict=True):
                run.name = str(name)
        else:
            self.runs[0].second_board = self.runs.pop().board

    def _name_of(self, pot: Pot) -> str:
        high = pot.half == Half.HIGH
        if self.has_side_pots:
            if not pot.half:
                return pot_name(pot.number)
            return (_("{pot}, high half") if high else _("{pot}, low half")).format(pot=pot_name(pot.number))
        if pot.half:
            return _("High half") if high else _("Low half")
        return _("Half the pot") if len(self.runs) > 1 else _("Pot")

    def _hunt(self, event: engine.Rabbit) -> None:
        if event.seat == engine.NOBODY:
            pattern = _("The second board would have had") if event.run else _("The cards that would have come")
        elif not self.setup.double_board:
            pattern = _("{name} hunts the rabbit, to see what would have come")
        elif event.run:
            pattern = _("{name} hunts the rabbit on the second board")
        else:
            pattern = _("{name} hunts the rabbit on the first board")
        self._say(Line(self._seats.get(event.seat), pattern, cards=event.cards))

    def _pay_bounty(self, event: engine.Bounty) -> None:
        winner = self._seats[event.seat]
        if not event.payments:
            self._say(Line(winner, _("{name} wins with 7-2, but nobody has chips left for the bounty")))
            return
        self._say(Line(winner, _("{name} collects a 7-2 bounty of {amount}"), event.amount))
        winner.bounty = event.amount
        for payment in event.payments:
            payer = self._seats[payment.seat]
            payer.bounty = -payment.amount
            self.afterwards.append(Line(payer, _("{name} pays {amount} of it"), payment.amount))
        for seat in self.seats:
            seat.net += seat.bounty


def _on_each_board(codes: Iterable[str]) -> str:
    return engine.hand_name(RUNS_APART.join(dict.fromkeys(codes)))
