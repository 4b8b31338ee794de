"""Tells a hand for its page: who sat where, what happened on each street, and where each pot went.

It is given only the events that the reader may see, so nothing here decides what is hidden.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from accounts.models import Member
from tables import engine
from tables.engine import Action, Cause, PostKind
from tables.engine.names import RUNS_APART

STREETS = {
    engine.Street.PREFLOP: pgettext_lazy("street", "Pre-flop"),
    engine.Street.FLOP: pgettext_lazy("street", "Flop"),
    engine.Street.TURN: pgettext_lazy("street", "Turn"),
    engine.Street.RIVER: pgettext_lazy("street", "River"),
}
RUNS = (gettext_lazy("First run"), gettext_lazy("Second run"))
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


@dataclass
class Seat:
    number: int
    member: Member
    positions: list[str]
    starting_stack: int
    net: int = 0
    cards: Sequence[str | None] = (None, None)
    shown: bool = False
    outcome: str = ""  # "Folded on the turn", or the name of a shown hand.

    @property
    def final_stack(self) -> int:
        return self.starting_stack + self.net

    @property
    def seen_privately(self) -> bool:
        """Whether the reader sees cards here that the table did not."""
        return not self.shown and None not in self.cards


@dataclass
class Line:
    seat: Seat | None  # None when it speaks of several `players`.
    pattern: str  # In the reader's language, with {name} or {count}, and perhaps {amount}.
    amount: int = 0
    all_in_pattern: str = ""  # For a caption, which has no badge to say that it was all-in.
    players: int = 1
    cards: Sequence[str] = ()
    all_in: bool = False
    cause: str = ""
    offline: bool = False


@dataclass
class Street:
    street: engine.Street
    pot: int = 0  # As the street begins.
    earlier_cards: Sequence[str] = ()
    new_cards: Sequence[str] = ()
    lines: list[Line] = field(default_factory=list)
    run: str = ""  # Named only for a street that was dealt twice.

    @property
    def name(self) -> str:
        return str(STREETS[self.street])


@dataclass
class Share:
    seat: Seat
    amount: int
    made: str | None
    best: Sequence[str] | None

    @property
    def hand(self) -> str | None:
        return self.made and engine.hand_name(self.made)


@dataclass
class Pot:
    number: int  # 0 is the main pot.
    name: str
    amount: int
    eligible: list[Seat]
    shares: list[Share]

    @property
    def eligible_names(self) -> list[str]:
        return [seat.member.name for seat in self.eligible]


@dataclass
class Run:
    """A board and the pots that it decided. A hand that was run twice has two, each with half of every pot."""

    name: str = ""
    board: list[str] = field(default_factory=list)
    pots: list[Pot] = field(default_factory=list)


def pot_name(number: int) -> str:
    return _("Side pot {number}").format(number=number) if number else _("Main pot")


class Story:
    def __init__(self, events: Sequence[engine.Event], members: Mapping[int, Member]) -> None:
        """`members` says who had each seat."""
        self._members = members
        self._seats: dict[int, Seat] = {}
        self._put_in = 0
        self._antes = 0
        self.bomb_pot = 0
        self.streets = [Street(engine.Street.PREFLOP)]
        self.runs = [Run()]
        self.lines: dict[int, Line] = {}  # By the place of the event that each one tells.
        for place, event in enumerate(events):
            self._place = place
            self._read(event)

    @property
    def seats(self) -> list[Seat]:
        return [self._seats[number] for number in sorted(self._seats)]

    @property
    def has_hidden_cards(self) -> bool:
        return any(None in seat.cards for seat in self.seats)

    def _read(self, event: engine.Event) -> None:
        match event:
            case engine.Started():
                self._seat_players(event.setup)
            case engine.Posted():
                self._post(event)
            case engine.Dealt() if event.cards:
                self._seats[event.seat].cards = event.cards
            case engine.Acted():
                self._act(event)
            case engine.Returned():
                self._put_in -= event.amount
                self._say(Line(self._seats[event.seat], _("{name} takes back an uncalled {amount}"), event.amount))
            case engine.Board():
                self._deal_street(event)
            case engine.Shown():
                self._show(event)
            case engine.Mucked():
                self._seats[event.seat].outcome = _("Mucked")
                self._say(Line(self._seats[event.seat], _("{name} mucks")))
            case engine.Won():
                self._award(event)
            case engine.Ended():
                self._end(event)

    def _say(self, line: Line) -> None:
        self.streets[-1].lines.append(line)
        self.lines[self._place] = line

    def _seat_players(self, setup: engine.Setup) -> None:
        self.bomb_pot = setup.bomb_pot
        at = setup.positions
        blinds = [
            (_("Small blind"), at.small_blind),
            (_("Big blind"), at.big_blind),
            (_("Straddle"), setup.straddled_by),
        ]
        positions = [(pgettext("position", "Button"), at.button), *([] if setup.bomb_pot else blinds)]
        for entrant in setup.entrants:
            held = [name for name, seat in positions if seat == entrant.seat]
            self._seats[entrant.seat] = Seat(entrant.seat, self._members[entrant.seat], held, entrant.stack)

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

    def _deal_street(self, event: engine.Board) -> None:
        if event.run == len(self.runs):
            self._begin_second_run(event)
        run = self.runs[event.run]
        self.streets.append(Street(event.street, self._put_in, run.board, event.cards, run=run.name))
        run.board = run.board + event.cards

    def _begin_second_run(self, event: engine.Board) -> None:
        first_run = self.streets[list(engine.Street).index(event.street) :]
        for street in first_run:
            street.run = self.runs[0].name = str(RUNS[0])
        self.runs.append(Run(str(RUNS[1]), list(first_run[0].earlier_cards)))

    def _show(self, event: engine.Shown) -> None:
        seat = self._seats[event.seat]
        seat.cards, seat.shown = event.cards, True
        if self.runs[0].pots:  # The hand is paid, so this is the winner's own choice.
            seat.outcome = _("Won uncalled, and showed")
        self._say(Line(seat, _("{name} shows"), cards=event.cards))

    def _award(self, event: engine.Won) -> None:
        name = pot_name(event.pot)
        shares = [Share(self._seats[share.seat], share.amount, share.made, share.best) for share in event.shares]
        eligible = [self._seats[seat] for seat in event.eligible]
        self.runs[event.run].pots.append(Pot(event.pot, name, event.amount, eligible, shares))

    def _end(self, event: engine.Ended) -> None:
        if len(self.runs[0].pots) == 1:
            for run in self.runs:
                for pot in run.pots:
                    pot.name = _("Half the pot") if run.name else _("Pot")
        for final in event.stacks:
            seat = self._seats[final.seat]
            seat.net = final.stack - seat.starting_stack
            if seat.shown:
                made = (engine.made_hand([*filter(None, seat.cards), *run.board]) for run in self.runs)
                seat.outcome = engine.hand_name(RUNS_APART.join(dict.fromkeys(made)))
            elif not seat.outcome:
                seat.outcome = _("Won without showing")
