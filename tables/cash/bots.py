"""Bots at a cash table: seating them, and their making way for people."""

from collections.abc import Iterable

from accounts.models import Member
from accounts.rows import change
from accounts.services import bots
from tables.cash import cashier, frames, playing
from tables.cash.models import CashPlayer
from tables.history.statistics.afresh import count_without
from tables.models import Seat
from tables.services import seats
from tables.services.floor import Floor


def set_number(floor: Floor, by: Member, count: int) -> int:
    """Seat or remove bots until there are so many, or no seat is free. Returns how many there are."""
    bots.require_may_set(game=floor.game, by=by, count=count)
    floor.require_running()
    playing.require_more_hands(floor)
    staying = [seat for seat in _first_to_go(floor) if seat.member.is_house_bot]
    free = cashier.free_seats(floor) - floor.game.cash.players.exclude(waiting_since=None).count()
    if count > len(staying) and free <= 0:
        raise bots.no_room()
    more = min(count - len(staying), max(free, 0))
    if more > 0:
        if not floor.game.with_bots:
            change(floor.game, with_bots=True)
            count_without(floor.game.pk)
        seat_bots(floor, more)
    for seat in staying[: max(-more, 0)]:
        seats.start_leaving(floor, seat)
    bots.tell_of_change(floor.game, by, more)
    return len(staying) + more


def set_from_table(floor: Floor, by: Member, request: frames.SetBots) -> None:
    set_number(floor, by, request.count)


def seat_bots(floor: Floor, count: int) -> None:
    """Each buys in for the most, and plays from the next hand without waiting for the big blind."""
    taken = {seat.number for seat in floor.seats}
    free = [number for number in range(floor.tables[0].size, 0, -1) if number not in taken]
    for index, bot in enumerate(bots.others_for(floor.game, count, [seat.member for seat in floor.seats])):
        amount = max(floor.game.cash.max_buy_in, playing.player_of(floor, bot).least_buy_in(floor.now))
        playing.sit(floor, bot, frames.Sit("bot", seat=free[index * len(free) // count], amount=amount))
        floor.update(seats.seat_of(floor, bot), owes_big=False)


def make_way(floor: Floor, players: Iterable[CashPlayer]) -> None:
    """A bot leaves after the hand for each person on the waiting list who would get no seat otherwise."""
    if waiting := sum(1 for player in players if player.waiting_since):
        staying = sum(1 for seat in floor.seats if not seat.leaving)
        for seat in _first_to_go(floor)[: max(staying + waiting - floor.game.cash.capacity(floor.tables[0]), 0)]:
            seats.start_leaving(floor, seat)


def would_play_alone(floor: Floor) -> bool:
    people = (seat for seat in floor.seats if not seat.member.is_bot)
    return floor.game.with_bots and not any(seat.stack and not seat.sitting_out for seat in people)


def _first_to_go(floor: Floor) -> list[Seat]:
    """The bots that are not leaving yet, the shortest stack first."""
    return sorted((seat for seat in floor.seats if seat.member.is_bot and not seat.leaving), key=lambda s: s.stack)
