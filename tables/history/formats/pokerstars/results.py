"""Writes what follows a hand's betting in PokerStars text: the showdown, the payment, the rituals and the summary."""

from collections.abc import Callable, Iterator, Mapping

from tables.engine import Acted, Action, Board, Mucked, Posted, PostKind, Rabbit, Setup, Shown, Street, Won
from tables.history.formats.exported import ExportedHand
from tables.history.formats.pokerstars import house
from tables.history.formats.pokerstars.wording import holding, write_cards

_FOLDED = {
    Street.PREFLOP: "folded before Flop",
    Street.FLOP: "folded on the Flop",
    Street.TURN: "folded on the Turn",
    Street.RIVER: "folded on the River",
}


class Results:
    def __init__(self, hand: ExportedHand, setup: Setup, names: Mapping[int, str], money: Callable[[int], str]) -> None:
        self.hand = hand
        self.setup = setup
        self.names = names
        self.money = money
        self.seats = sorted(entrant.seat for entrant in setup.entrants)
        self.folded = _folds(hand)
        self.live = [seat for seat in self.seats if seat not in self.folded]
        self.known = hand.known_hole_cards()
        self.showdown = [event for event in hand.until_the_end() if isinstance(event, Shown | Mucked)]
        self.shown = {event.seat: event.cards for event in self.showdown if isinstance(event, Shown)}
        self.pots = hand.events_of(Won)
        self.last_pot = max((won.pot for won in self.pots), default=0)
        first, second = hand.own_board_cards(run=0), hand.own_board_cards(run=1)
        self.shared = len(first) - len(second)
        self.boards = [first, first[: self.shared] + second] if second else [first]
        self.runs = ["FIRST ", "SECOND "] if second else [""]

    def lines(self) -> Iterator[str]:
        yield from self._showdown() if len(self.live) > 1 else self._uncontested()
        yield from self._rituals()
        yield from self._summary()

    def _showdown(self) -> Iterator[str]:
        variant = self.setup.variant
        for run, board in enumerate(self.boards):
            yield f"*** {self.runs[run]}SHOW DOWN ***"
            for event in self.showdown:
                name = self.names[event.seat]
                if isinstance(event, Shown):
                    yield f"{name}: shows {write_cards(event.cards)} ({holding(variant, event.cards, board)})"
                else:
                    yield f"{name}: mucks hand"
            yield from self._collections(run)
            if variant.has_low and not any(variant.low(cards, board) for cards in self.shown.values()):
                yield "No low hand qualified"

    def _uncontested(self) -> Iterator[str]:
        yield from self._collections(run=0)
        if (winner := self.live[0]) not in self.hand.shown_after():
            yield f"{self.names[winner]}: doesn't show hand"

    def _collections(self, run: int) -> Iterator[str]:
        """The last side pot first, and each pot's high before its low."""
        for won in sorted(self.pots, key=lambda won: -won.pot):
            for share in won.shares:
                if won.run == run and share.amount:
                    yield f"{self.names[share.seat]} collected {self.money(share.amount)} from {self._pot(won.pot)}"

    def _pot(self, number: int) -> str:
        if number == 0:
            return "main pot" if self.last_pot else "pot"
        return f"side pot-{number}" if self.last_pot > 1 else "side pot"

    def _rituals(self) -> Iterator[str]:
        for seat, cards in self.hand.shown_after().items():
            yield f"{self.names[seat]}: shows {write_cards(cards)}"
        for seat, net in self.hand.bounty_nets().items():
            yield house.bounty(self.names[seat], self.money(abs(net)), won=net > 0)
        if rabbits := self.hand.events_of(Rabbit):
            yield house.rabbit(self.names.get(rabbits[0].seat, "The table"), [rabbit.cards for rabbit in rabbits])

    def _summary(self) -> Iterator[str]:
        yield "*** SUMMARY ***"
        sizes = [sum(won.amount for won in self.pots if won.pot == number) for number in range(self.last_pot + 1)]
        parts = "".join(f" {self._pot(number).capitalize()} {self.money(size)}." for number, size in enumerate(sizes))
        yield f"Total pot {self.money(sum(sizes))}{parts if self.last_pot else ''} | Rake {self.money(0)}"
        if len(self.boards) > 1:
            yield house.DOUBLE_BOARD if self.setup.double_board else "Hand was run twice"
        for run, board in zip(self.runs, self.boards, strict=True):
            if board:
                yield f"{run}Board {write_cards(board)}"
        for seat in self.seats:
            yield f"Seat {seat}: {self.names[seat]}{self._position(seat)} {self._outcome(seat)}"

    def _position(self, seat: int) -> str:
        positions = self.setup.positions
        held = {"button": positions.button}
        if not self.setup.bomb_pot:
            held |= {"small blind": positions.small_blind, "big blind": positions.big_blind}
        return "".join(f" ({name})" for name, holder in held.items() if holder == seat)

    def _outcome(self, seat: int) -> str:
        if seat in self.folded:
            return _FOLDED[self.folded[seat]] + ("" if self._has_bet(seat) else " (didn't bet)")
        if len(self.live) == 1:
            return f"collected ({self.money(self._won(seat, run=0))})"
        if seat not in self.shown:
            return f"mucked {write_cards(self.known[seat])}" if seat in self.known else "mucked"
        results = []
        for run, board in enumerate(self.boards):
            result = f"won ({self.money(won)})" if (won := self._won(seat, run)) else "lost"
            results.append(f"and {result} with {holding(self.setup.variant, self.shown[seat], board)}")
        return f"showed {write_cards(self.shown[seat])} {', '.join(results)}"

    def _has_bet(self, seat: int) -> bool:
        """Whether they saw the flop, or put in more than an ante."""
        antes = (PostKind.ANTE, PostKind.BIG_BLIND_ANTE)
        posts = [post for post in self.hand.events_of(Posted) if post.kind not in antes]
        bets: list[Posted | Acted] = [*posts, *self.hand.events_of(Acted)]
        return self.folded[seat] != Street.PREFLOP or any(bet.seat == seat and bet.amount for bet in bets)

    def _won(self, seat: int, run: int) -> int:
        return sum(share.amount for won in self.pots if won.run == run for share in won.shares if share.seat == seat)


def _folds(hand: ExportedHand) -> dict[int, Street]:
    street, folds = Street.PREFLOP, {}
    for event in hand.events:
        if isinstance(event, Board):
            street = event.street
        elif isinstance(event, Acted) and event.action == Action.FOLD:
            folds[event.seat] = street
    return folds
