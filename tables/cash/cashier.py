"""Carrying out what has been asked for, as soon as a seat is out of the hand: chips in, chips out, seats offered."""

from datetime import datetime, timedelta

from accounts.facts.statements import Who, who
from accounts.facts.telling import tell
from accounts.ledger import services as ledger
from accounts.ledger.money import unit_of
from accounts.rows import change
from accounts.services import games
from accounts.words.phrases import Money
from tables.cash import facts
from tables.cash.models import CashPlayer
from tables.models import Seat
from tables.services.floor import Floor

LONG_ABSENT = timedelta(minutes=15)
LONG_ABSENT_FROM_PRACTICE = timedelta(minutes=5)
OFFER_LASTS = timedelta(seconds=60)


def serve_seats(floor: Floor, players: dict[int, CashPlayer]) -> None:
    cash = floor.game.cash
    closing = cash.ending and floor.between_hands(floor.tables[0])
    for seat in list(floor.seats):
        player = players[seat.member_id]
        if not floor.in_hand(seat):
            long_absent = (due := cash_out_at(player)) is not None and floor.now >= due
            if seat.member.is_bot and not seat.stack and cash.rebuys and not cash.ending:
                change(player, queued=cash.max_buy_in)
            if closing or seat.leaving or long_absent or (seat.member.is_bot and not seat.stack and not player.queued):
                _cash_out(floor, seat, player, quietly=closing)
                continue
            add_chips(floor, seat, player)
            if seat.away:  # Unlike a tournament, a cash game does not deal in someone who is not there.
                floor.update(seat, away=False, sitting_out=True)
        # A game waits for people who are all cut off, but practice would then wait for ever.
        excused = (cash.paused or floor.absence or floor.untimed) and not floor.game.practice
        counts = _is_absent(seat, player) and not excused
        change(player, absent_since=(player.absent_since or floor.now) if counts else None)


def cash_out_at(player: CashPlayer) -> datetime | None:
    if player.absent_since is None:
        return None
    return player.absent_since + (LONG_ABSENT_FROM_PRACTICE if player.cash.game.practice else LONG_ABSENT)


def _is_absent(seat: Seat, player: CashPlayer) -> bool:
    """Someone with no chips who waits for the host's approval has done all that they can."""
    gone = not seat.connected and not seat.member.is_bot
    return gone or (seat.sitting_out if seat.stack else not player.needs_approval)


def add_chips(floor: Floor, seat: Seat, player: CashPlayer) -> None:
    """Sell what they have queued, unless it must wait for the host or for the hand's end."""
    cash, buyer = floor.game.cash, who(seat.member)
    if not player.queued or player.needs_approval or cash.ending or seat.leaving or floor.in_hand(seat):
        return
    # A pot won since they asked leaves less room. Someone bringing back a big stack may be over the limit already.
    amount = min(player.queued, cash.max_buy_in - seat.stack) if seat.stack else player.queued
    change(player, queued=0)
    if amount <= 0:
        tell(facts.NoRoomForChips(player=buyer), floor.game)
        return
    if not seat.stack and amount < cash.min_buy_in:
        tell(facts.TopUpDropped(player=buyer), floor.game)
        return
    ledger.buy_in(game=floor.game, member=seat.member, amount=amount)
    bought = facts.ToppedUp if seat.stack else facts.BoughtIn
    if not (seat.new and seat.member.is_house_bot):  # They come several at a time, which is told as one thing.
        tell(bought(player=buyer, amount=Money(amount, unit_of(floor.game))), floor.game)
    floor.update(seat, stack=seat.stack + amount)
    change(player, buy_ins=player.buy_ins + 1, absent_since=None)


def _cash_out(floor: Floor, seat: Seat, player: CashPlayer, *, quietly: bool) -> None:
    ledger.cash_out(game=floor.game, member=seat.member, amount=seat.stack)
    if seat.stack or not seat.new:  # Sitting down without ever getting chips must not wipe what they left with.
        change(player, left_at=floor.now, left_with=seat.stack)
        if not quietly:
            tell(facts.Left(player=who(seat.member), amount=Money(seat.stack, unit_of(floor.game))), floor.game)
    change(player, queued=0, needs_approval=False, absent_since=None, removed=False)
    floor.stand(seat)
    (games.stop_playing if player.buy_ins else games.withdraw)(game=floor.game, member=seat.member)


def offer_seats(floor: Floor, players: dict[int, CashPlayer]) -> list[CashPlayer]:
    """Hold each free seat for the next in line, and return the line. Whoever lets an offer run out leaves it.

    No offer runs out during a pause, and each starts afresh after it.
    """
    cash = floor.game.cash
    for player in players.values():
        if floor.game.is_over or cash.ending or (player.offer_ends_at and player.offer_ends_at <= floor.now):
            leave_line(player)
    line = sorted((each for each in players.values() if each.waiting_since), key=lambda p: (p.waiting_since, p.pk))
    free = free_seats(floor)
    for player in line[:free]:
        if not player.seat_held:
            tell(facts.SeatOffered(player=Who(player.member_id)), floor.game)
        ends_at = None if cash.paused else player.offer_ends_at or floor.now + OFFER_LASTS * floor.tables[0].patience
        change(player, seat_held=True, offer_ends_at=ends_at)
    for player in line[free:]:  # The host may have lowered the seat limit.
        change(player, seat_held=False, offer_ends_at=None)
    return line


def free_seats(floor: Floor) -> int:
    """Those that are held for the waiting list count as free."""
    return max(floor.game.cash.capacity(floor.tables[0]) - len(floor.seats), 0)


def leave_line(player: CashPlayer) -> None:
    change(player, waiting_since=None, seat_held=False, offer_ends_at=None)
