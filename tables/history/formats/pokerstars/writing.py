"""Writes one finished hand as PokerStars text."""

import re
from collections.abc import Iterator
from typing import TypeVar
from zoneinfo import ZoneInfo

from accounts.words.phrases import phrase
from tables.engine import (
    Acted,
    Action,
    Board,
    Dealt,
    Ended,
    Limit,
    Mucked,
    Posted,
    PostKind,
    Returned,
    Shown,
    Started,
    Street,
    Won,
)
from tables.history.formats.exported import ExportedHand, Inexpressible
from tables.history.formats.pokerstars import blinds
from tables.history.formats.pokerstars.amounts import with_code, write_amount
from tables.history.formats.pokerstars.heading import LIMITS
from tables.history.formats.pokerstars.wording import hand_name, roman, safe_names

_Kind = TypeVar("_Kind")

_EASTERN = ZoneInfo("America/New_York")  # Trackers go by the time marked ET.
_LIMIT_NAMES = {limit: name for name, limit in LIMITS.items()}
_POSTS = {
    PostKind.ANTE: blinds.ANTE,
    PostKind.BIG_BLIND_ANTE: blinds.ANTE,
    PostKind.SMALL_BLIND: blinds.SMALL,
    PostKind.DEAD_SMALL_BLIND: blinds.SMALL,
    PostKind.BIG_BLIND: blinds.BIG,
    PostKind.LIVE_BIG_BLIND: blinds.BIG,
    PostKind.STRADDLE: blinds.STRADDLE,
}
_FOLDED = {
    Street.PREFLOP: "folded before Flop",
    Street.FLOP: "folded on the Flop",
    Street.TURN: "folded on the Turn",
    Street.RIVER: "folded on the River",
}


def write(hand: ExportedHand) -> str:
    """The hand's lines, and the blank ones that part it from the next."""
    return "\n".join(_Writer(hand).lines()) + "\n\n\n\n"


class _Writer:
    def __init__(self, hand: ExportedHand) -> None:
        started = hand.events[0]
        if not isinstance(started, Started) or not _events(hand, Ended):
            raise Inexpressible(
                "PokerStars text holds only whole, finished hands",
                phrase("pokerstars_unfinished", "PokerStars text holds only whole, finished hands."),
            )
        if hand.currency and hand.decimals > 2:
            raise Inexpressible(
                f"PokerStars text has no amounts finer than a hundredth, which {hand.currency} needs",
                phrase(
                    "pokerstars_too_fine",
                    "PokerStars text has no amounts finer than a hundredth, which {currency} needs.",
                    currency=str(hand.currency),
                ),
            )
        self.hand = hand
        self.setup = started.setup
        self.entrants = sorted(self.setup.entrants, key=lambda entrant: entrant.seat)
        self.names = safe_names(hand.names)
        self.known = {event.seat: event.cards for event in _events(hand, Dealt) if event.cards}
        self.shown = {event.seat: event.cards for event in _events(hand, Shown)}
        self.pots = _events(hand, Won)
        self.last_pot = max((won.pot for won in self.pots), default=0)
        streets = _events(hand, Board)
        first, second = ([card for street in streets if street.run == run for card in street.cards] for run in (0, 1))
        self.shared = len(first) - len(second)
        self.boards = [first, first[: self.shared] + second] if second else [first]
        self.runs = ["FIRST ", "SECOND "] if second else [""]
        self.folded: dict[int, Street] = {}  # Filled in as the betting is written.

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        # Trackers take the first hand dealt for their user's own.
        for seat in sorted(self.known, key=lambda seat: (seat != self.hand.viewer_seat, seat)):
            yield f"Dealt to {self.names[seat]} {_cards(self.known[seat])}"
        yield from self._betting()
        yield from self._showdown() if len(self.entrants) - len(self.folded) > 1 else self._uncontested()
        yield from self._summary()

    def _money(self, amount: int) -> str:
        return write_amount(amount, self.hand.currency, self.hand.decimals)

    def _heading(self) -> Iterator[str]:
        hand, stakes = self.hand, self.setup.stakes
        sizes = (stakes.small_blind, stakes.big_blind)
        if stakes.limit == Limit.FIXED_LIMIT:
            sizes = (stakes.big_blind, 2 * stakes.big_blind)
        with_cents = any(size % 100 for size in sizes)
        level = "/".join(write_amount(size, hand.currency, hand.decimals, with_cents=with_cents) for size in sizes)
        game = f"Hold'em {_LIMIT_NAMES[stakes.limit]}"
        if hand.tournament_id is None:
            title = f" {game} ({with_code(level, hand.currency)})"
            table = " ".join(re.findall(r"[\w&.,!-]+", hand.table_name)) or "Table"
        else:
            title = (
                f"Tournament #{hand.tournament_id}, {self._buy_in()} {game} - Level {roman(hand.level or 1)} ({level})"
            )
            digits = "".join(filter(str.isdecimal, hand.table_name))
            table = f"{hand.tournament_id} {int(digits or 1)}"
        time = hand.started_at.astimezone(_EASTERN)
        yield f"PokerStars Hand #{hand.id}: {title} - {time:%Y/%m/%d} {time.hour}:{time:%M:%S} ET"
        play_money = " (Play Money)" if hand.currency is None and hand.tournament_id is None else ""
        yield f"Table '{table}' {hand.table_size}-max{play_money} Seat #{self.setup.positions.button} is the button"
        for entrant in self.entrants:
            yield f"Seat {entrant.seat}: {self.names[entrant.seat]} ({self._money(entrant.stack)} in chips)"

    def _buy_in(self) -> str:
        buy_in, currency = self.hand.buy_in, self.hand.buy_in_currency
        if not buy_in:
            return "Freeroll "
        prize, fee = (write_amount(amount, currency, self.hand.decimals, with_cents=True) for amount in (buy_in, 0))
        return with_code(f"{prize}+{fee}", currency)

    def _posts(self) -> Iterator[str]:
        posts = _events(self.hand, Posted)
        live = {post.seat: post for post in posts if post.kind == PostKind.LIVE_BIG_BLIND}
        dead = {post.seat for post in posts if post.kind == PostKind.DEAD_SMALL_BLIND}
        for post in posts:
            what, amount = _POSTS[post.kind], post.amount
            if post.kind == PostKind.LIVE_BIG_BLIND and post.seat in dead:
                continue
            if post.kind == PostKind.DEAD_SMALL_BLIND and post.seat in live:
                what, amount = blinds.BOTH, amount + live[post.seat].amount
            yield f"{self.names[post.seat]}: posts {what} {self._money(amount)}{_all_in(post)}"

    def _betting(self) -> Iterator[str]:
        stakes = self.setup.stakes
        street, to_match = Street.PREFLOP, stakes.straddle if self.setup.straddled_by else stakes.big_blind
        for event in self.hand.events:
            if isinstance(event, Acted):
                yield f"{self.names[event.seat]}: {self._action(event, to_match)}{_all_in(event)}"
                to_match = max(to_match, event.to)
                if event.action == Action.FOLD:
                    self.folded[event.seat] = street
            elif isinstance(event, Returned):
                yield f"Uncalled bet ({self._money(event.amount)}) returned to {self.names[event.seat]}"
            elif isinstance(event, Board):
                street, to_match = event.street, 0
                yield self._street(event)

    def _action(self, event: Acted, to_match: int) -> str:
        if event.action == Action.FOLD:
            return "folds"
        if event.action == Action.CHECK:
            return "checks"
        if event.action == Action.CALL:
            return f"calls {self._money(event.amount)}"
        if event.opening:
            return f"bets {self._money(event.amount)}"
        return f"raises {self._money(event.to - to_match)} to {self._money(event.to)}"

    def _street(self, event: Board) -> str:
        board = self.boards[event.run]
        before = board[: board.index(event.cards[0])]
        run = self.runs[event.run] if len(before) >= self.shared else ""
        return f"*** {run}{event.street.upper()} *** {' '.join(_cards(part) for part in (before, event.cards) if part)}"

    def _showdown(self) -> Iterator[str]:
        for run, board in enumerate(self.boards):
            yield f"*** {self.runs[run]}SHOW DOWN ***"
            for event in self.hand.events:
                if isinstance(event, Shown):
                    yield f"{self.names[event.seat]}: shows {_cards(event.cards)} ({hand_name(event.cards + board)})"
                elif isinstance(event, Mucked):
                    yield f"{self.names[event.seat]}: mucks hand"
            yield from self._collections(run)

    def _uncontested(self) -> Iterator[str]:
        yield from self._collections(run=0)
        winner = next(entrant.seat for entrant in self.entrants if entrant.seat not in self.folded)
        yield f"{self.names[winner]}: " + (f"shows {_cards(self.shown[winner])}" if self.shown else "doesn't show hand")

    def _collections(self, run: int) -> Iterator[str]:
        for won in reversed(self.pots):
            for share in won.shares:
                if won.run == run and share.amount:
                    yield f"{self.names[share.seat]} collected {self._money(share.amount)} from {self._pot(won.pot)}"

    def _pot(self, number: int) -> str:
        if number == 0:
            return "main pot" if self.last_pot else "pot"
        return f"side pot-{number}" if self.last_pot > 1 else "side pot"

    def _summary(self) -> Iterator[str]:
        yield "*** SUMMARY ***"
        sizes = [sum(won.amount for won in self.pots if won.pot == number) for number in range(self.last_pot + 1)]
        parts = "".join(f" {self._pot(number).capitalize()} {self._money(size)}." for number, size in enumerate(sizes))
        yield f"Total pot {self._money(sum(sizes))}{parts if self.last_pot else ''} | Rake {self._money(0)}"
        if len(self.boards) > 1:
            yield "Hand was run twice"
        yield from (f"{run}Board {_cards(board)}" for run, board in zip(self.runs, self.boards, strict=True) if board)
        for seat in (entrant.seat for entrant in self.entrants):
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
        if len(self.entrants) - len(self.folded) == 1:
            return f"collected ({self._money(self._won(seat, run=0))})"
        if seat not in self.shown:
            return f"mucked {_cards(self.known[seat])}" if seat in self.known else "mucked"
        results = []
        for run, board in enumerate(self.boards):
            result = f"won ({self._money(won)})" if (won := self._won(seat, run)) else "lost"
            results.append(f"and {result} with {hand_name(self.shown[seat] + board)}")
        return f"showed {_cards(self.shown[seat])} {', '.join(results)}"

    def _has_bet(self, seat: int) -> bool:
        """Whether they saw the flop, or put in more than an ante."""
        posts = [post for post in _events(self.hand, Posted) if _POSTS[post.kind] != blinds.ANTE]
        bets: list[Posted | Acted] = [*posts, *_events(self.hand, Acted)]
        return self.folded[seat] != Street.PREFLOP or any(bet.seat == seat and bet.amount for bet in bets)

    def _won(self, seat: int, run: int) -> int:
        return sum(share.amount for won in self.pots if won.run == run for share in won.shares if share.seat == seat)


def _events(hand: ExportedHand, kind: type[_Kind]) -> list[_Kind]:
    return [event for event in hand.events if isinstance(event, kind)]


def _cards(cards: list[str]) -> str:
    return f"[{' '.join(cards)}]"


def _all_in(event: Posted | Acted) -> str:
    return " and is all-in" if event.all_in else ""
