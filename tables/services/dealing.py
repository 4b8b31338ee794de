"""Starting a hand at a locked table: who is in, who posts, and who has missed a blind."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from accounts import clock
from tables import chance, engine
from tables.hosts import Deal
from tables.models import Seat, Table
from tables.protocol.snapshot import Occupant
from tables.services import hands, turns


def deal(table: Table, seats: Sequence[Seat], stakes: engine.Stakes, order: Deal, now: datetime) -> engine.Step | None:
    """Returns None if fewer than two can play."""
    line_up = engine.line_up(table.last_positions, [_candidate(seat) for seat in seats], rng=chance.source())
    if line_up is None:
        return None
    playing = [seat for seat in seats if seat.number in line_up.dealt_in]
    entrants = [engine.Entrant(seat.number, seat.member_id, seat.stack) for seat in playing]
    setup = _with_house_options(engine.Setup(stakes, line_up.positions, entrants), order, playing)
    if order.bomb_pot:
        # There are no blinds, so nobody pays or misses one, and they stay where they were.
        setup = replace(setup, bomb_pot=order.bomb_pot)
    else:
        setup = _with_posts(setup, line_up, playing)
        positions = line_up.positions
        table.positions = f"{positions.button} {positions.small_blind} {positions.big_blind}"
        for seat in seats:
            _note_blinds(seat, line_up)
    turns.refill_banks(playing)
    table.hand_number += 1
    table.level = order.level
    table.explain("")
    return engine.deal(setup, chance.shuffled_deck(), at=clock.millis(now))


def begin(table: Table, seats: Sequence[Seat], step: engine.Step, now: datetime) -> None:
    """Store and publish the hand that `deal` gave."""
    hands.go_on(table, step, [Occupant.of(seat) for seat in seats], now)


def _candidate(seat: Seat) -> engine.Candidate:
    return engine.Candidate(
        seat.number,
        new=seat.new,
        owes_small=seat.owes_small,
        owes_big=seat.owes_big,
        will_post=seat.will_post,
        sitting_out=seat.sitting_out or not seat.stack,
    )


def _with_house_options(setup: engine.Setup, order: Deal, playing: Sequence[Seat]) -> engine.Setup:
    if setup.variant is engine.HOLDEM:
        setup = replace(setup, seven_deuce=order.seven_deuce)
    if order.double_board:
        return replace(setup, double_board=True)
    asked = [seat for seat in playing if order.run_twice and not (seat.runs_twice or seat.never_twice)]
    agreed = [seat for seat in playing if seat.runs_twice or (seat in asked and seat.member.is_bot)]
    return replace(
        setup,
        run_twice=[seat.number for seat in agreed],
        ask_twice=[seat.number for seat in asked if seat not in agreed],
    )


def _with_posts(setup: engine.Setup, line_up: engine.LineUp, playing: Sequence[Seat]) -> engine.Setup:
    setup = replace(setup, posts=tuple(line_up.posts))
    straddler = engine.straddler(setup)
    if straddler and any(seat.straddles and seat.number == straddler for seat in playing):
        return replace(setup, posts=(*setup.posts, (straddler, engine.PostKind.STRADDLE)))
    return setup


def _note_blinds(seat: Seat, line_up: engine.LineUp) -> None:
    if seat.number in line_up.dealt_in:
        wanted = dict.fromkeys(("new", "owes_small", "owes_big", "will_post"), False)
    else:
        wanted = {
            "owes_small": seat.owes_small or seat.number in line_up.missed_small,
            "owes_big": seat.owes_big or seat.number in line_up.missed_big,
        }
    if changed := [name for name, value in wanted.items() if getattr(seat, name) != value]:
        for name in changed:
            setattr(seat, name, wanted[name])
        seat.save(update_fields=changed)
