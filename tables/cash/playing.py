"""What a player asks for. What must wait for a hand's end is noted, and the cashier carries it out then."""

from accounts.errors import Refused
from accounts.ledger.money import unit_of
from accounts.models import Member
from accounts.rows import change
from accounts.services import games
from accounts.words.phrases import Money, phrase
from tables.cash import cashier, frames
from tables.cash.models import CashPlayer
from tables.services import seats
from tables.services.floor import Floor


def player_of(floor: Floor, member: Member) -> CashPlayer:
    player, _ = CashPlayer.objects.get_or_create(cash=floor.game.cash, member=member)
    player.cash = floor.game.cash
    return player


def require_more_hands(floor: Floor) -> None:
    if floor.game.cash.ending:
        raise Refused(phrase("game_ending", "The game is ending."))


def _require_welcome(floor: Floor, member: Member) -> None:
    if floor.game.practice and not member.is_bot and member.pk != floor.game.created_by_id:
        why = phrase("practice_of_another", "This is someone's practice table. Open your own from the club's home.")
        raise Refused(why)


def sit(floor: Floor, member: Member, request: frames.Sit) -> None:
    table = floor.tables[0]
    _require_welcome(floor, member)
    player = player_of(floor, member)
    if floor.seat_of(member.pk):
        raise Refused(phrase("already_seated", "You already have a seat."), code="seated")
    if not 1 <= request.seat <= table.size:
        raise Refused(
            phrase("seat_range", "The seats are numbered from 1 to {size}.", size=table.size), code="no_such_seat"
        )
    if any(seat.number == request.seat for seat in floor.seats):
        raise Refused(phrase("seat_just_taken", "Somebody has just taken that seat."), code="seat_taken")
    if not (free := cashier.free_seats(floor)):
        raise Refused(phrase("seats_all_taken", "Every seat is taken."), code="full")
    if floor.game.cash.players.filter(seat_held=True).exclude(member=member).count() >= free:
        raise Refused(
            phrase("seat_held", "That seat is being held for someone on the waiting list."), code="seat_taken"
        )
    least = player.least_buy_in(floor.now)
    _queue(floor, player, request.amount, least, max(least, player.cash.max_buy_in))
    games.join_game(game=floor.game, member=member)
    seat = floor.sit(member, table, request.seat, 0, owes_big=table.hand_number > 0)
    cashier.leave_line(player)
    change(player, removed=False, absent_since=None)
    cashier.add_chips(floor, seat, player)


def add_chips(floor: Floor, member: Member, request: frames.AddChips) -> None:
    seat, player = seats.seat_of(floor, member), player_of(floor, member)
    if player.queued or request.buy_ins not in (None, player.buy_ins):
        raise Refused(phrase("chips_just_asked", "You have just asked for chips."), code="stale")
    if seat.leaving:
        raise Refused(phrase("leaving_table", "You are leaving the table."))
    # During a hand the limits go by what is left behind, so that someone all-in can queue a whole rebuy.
    hand = floor.tables[0].read_hand() if floor.in_hand(seat) else None
    stack = hand.player(seat.number).stack if hand else seat.stack
    if stack >= player.cash.max_buy_in:
        raise Refused(
            phrase("stack_at_most", "You already have as much as this table lets you buy."), code="illegal_amount"
        )
    _queue(floor, player, request.amount, 1 if stack else player.cash.min_buy_in, player.cash.max_buy_in - stack)
    cashier.add_chips(floor, seat, player)


def _queue(floor: Floor, player: CashPlayer, amount: int, least: int, most: int) -> None:
    require_more_hands(floor)
    if player.buy_ins and not player.cash.rebuys:
        raise Refused(phrase("no_rebuys", "This game has no rebuys."))
    if not least <= amount <= most:
        low, high = (Money(each, unit_of(floor.game)) for each in (least, most))
        if least < most:
            raise Refused(phrase("buy_in_range", "Choose from {low} to {high}.", low=low, high=high), "illegal_amount")
        raise Refused(phrase("buy_in_fixed", "It must be {amount}.", amount=low), "illegal_amount")
    trusted = player.member.can_organize or player.member.is_bot
    change(player, queued=amount, needs_approval=player.cash.approval and not trusted)


def cancel_chips(floor: Floor, member: Member, _request: frames.CancelChips) -> None:
    """The last argument keeps the name that it was released with."""
    player = player_of(floor, member)
    if _request.buy_ins not in (None, player.buy_ins):
        raise Refused(phrase("chips_already_added", "Too late: those chips have been added."), code="stale")
    drop_queued(floor, player)


def drop_queued(floor: Floor, player: CashPlayer) -> None:
    """Someone who has only just sat down has no seat without their buy-in."""
    seat = floor.seat_of(player.member_id)
    if seat and seat.new and not seat.stack:
        seats.start_leaving(floor, seat)
    change(player, queued=0, needs_approval=False)


def sit_out(floor: Floor, member: Member, _request: frames.SitOut) -> None:
    floor.update(seats.seat_of(floor, member), sitting_out=True)


def come_back(floor: Floor, member: Member, _request: object) -> None:
    seat = seats.seat_of(floor, member)
    if player_of(floor, member).removed:
        raise Refused(phrase("removed_from_table", "The host has removed you from the table."))
    if seat.leaving:
        floor.update(seat, leaving=False)
        floor.retime(seat)
    seats.come_back(floor, member)


def leave(floor: Floor, member: Member, _request: frames.Leave) -> None:
    seats.start_leaving(floor, seats.seat_of(floor, member))


def prefer(floor: Floor, member: Member, request: frames.Prefer) -> None:
    cash = floor.game.cash
    if (request.straddle and not cash.straddle) or (request.run_twice and not cash.run_twice):
        raise Refused(phrase("option_off", "That option is off in this game."))
    choices = {"will_post": request.post, "straddles": request.straddle}
    if (request.run_twice, request.never_twice) != (None, None):  # One choice of three: always, never or ask.
        never = bool(request.never_twice)
        choices |= {"runs_twice": bool(request.run_twice) and not never, "never_twice": never}
    floor.update(seats.seat_of(floor, member), **{name: on for name, on in choices.items() if on is not None})


def wait(floor: Floor, member: Member, request: frames.Wait) -> None:
    _require_welcome(floor, member)
    player = player_of(floor, member)
    if not request.on:
        cashier.leave_line(player)
    elif floor.seat_of(member.pk):
        raise Refused(phrase("already_seated", "You already have a seat."), code="seated")
    elif not player.waiting_since:
        require_more_hands(floor)
        change(player, waiting_since=floor.now)
