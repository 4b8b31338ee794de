"""Writes one finished hand as PokerStars text: the title, the deal and the betting here, and then its `Results`."""

import re
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from accounts.words.phrases import phrase
from tables.engine import (
    UNKNOWN,
    Acted,
    Action,
    Answered,
    Board,
    Ended,
    Limit,
    Posted,
    PostKind,
    Rabbit,
    Returned,
    Shown,
    Started,
)
from tables.history.formats.exported import ExportedHand, Inexpressible
from tables.history.formats.pokerstars import blinds, house
from tables.history.formats.pokerstars.amounts import with_code, write_amount
from tables.history.formats.pokerstars.heading import LIMITS
from tables.history.formats.pokerstars.results import Results
from tables.history.formats.pokerstars.wording import game_name, roman, safe_names, write_cards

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


def write(hand: ExportedHand) -> str:
    """The hand's lines, and the blank ones that part it from the next."""
    return "\n".join(_Writer(hand).lines()) + "\n\n\n\n"


class _Writer:
    def __init__(self, hand: ExportedHand) -> None:
        started = hand.events[0]
        if not isinstance(started, Started) or not hand.events_of(Ended):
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
        if any(UNKNOWN in event.cards for event in hand.events if isinstance(event, Board | Shown | Rabbit)):
            raise Inexpressible(
                "PokerStars text has no way to write a card on the table that is not known",
                phrase(
                    "pokerstars_unknown_card",
                    "PokerStars text has no way to write a card on the table that is not known.",
                ),
            )
        self.hand = hand
        self.setup = started.setup
        self.entrants = sorted(self.setup.entrants, key=lambda entrant: entrant.seat)
        self.names = safe_names(hand.names)
        self.results = Results(hand, self.setup, self.names, self._money)

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        known = self.hand.known_hole_cards()
        # Trackers take the first hand dealt for their user's own.
        for seat in sorted(known, key=lambda seat: (seat != self.hand.viewer_seat, seat)):
            yield f"Dealt to {self.names[seat]} {write_cards(known[seat])}"
        yield from self._betting()
        yield from self.results.lines()

    def _money(self, amount: int) -> str:
        return write_amount(amount, self.hand.currency, self.hand.decimals)

    def _heading(self) -> Iterator[str]:
        hand, stakes = self.hand, self.setup.stakes
        sizes = (stakes.small_blind, stakes.big_blind)
        if stakes.limit == Limit.FIXED_LIMIT:
            sizes = (stakes.big_blind, 2 * stakes.big_blind)
        with_cents = any(size % 100 for size in sizes)
        level = "/".join(write_amount(size, hand.currency, hand.decimals, with_cents=with_cents) for size in sizes)
        game = f"{game_name(self.setup.variant)} {_LIMIT_NAMES[stakes.limit]}"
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
        posts = self.hand.events_of(Posted)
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
        to_match = stakes.straddle if self.setup.straddled_by else stakes.big_blind
        for event in self.hand.events:
            if isinstance(event, Acted):
                yield f"{self.names[event.seat]}: {self._action(event, to_match)}{_all_in(event)}"
                to_match = max(to_match, event.to)
            elif isinstance(event, Returned):
                yield f"Uncalled bet ({self._money(event.amount)}) returned to {self.names[event.seat]}"
            elif isinstance(event, Board):
                to_match = 0
                yield self._street(event)
            elif isinstance(event, Answered):
                yield house.answer(self.names[event.seat], on=event.on)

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
        board = self.results.boards[event.run]
        before = board[: board.index(event.cards[0])]
        run = self.results.runs[event.run] if len(before) >= self.results.shared else ""
        cards = " ".join(write_cards(part) for part in (before, event.cards) if part)
        return f"*** {run}{event.street.upper()} *** {cards}"


def _all_in(event: Posted | Acted) -> str:
    return " and is all-in" if event.all_in else ""
