"""What an organizer does to a cash game. All but opening it happens on an open floor, from the table or its page."""

from datetime import datetime

from django.db import transaction

from accounts import clock
from accounts.errors import Refused
from accounts.models import Game, Member, Transfer
from accounts.names import clean_name
from accounts.rows import change
from accounts.services import audit, games
from tables.cash import frames, playing
from tables.cash.models import CashGame
from tables.models import Table
from tables.services import seats
from tables.services.floor import Floor


@transaction.atomic
def open_game(
    *, by: Member, name: str, money: bool, settings: CashGame, starts_at: datetime | None = None, **table: object
) -> CashGame:
    """`settings` is an unsaved game, and `table` has the table's own: its size and turn time."""
    settings.game = new_game(by=by, name=name, money=money, starts_at=starts_at)
    settings.save(force_insert=True)
    floor = Floor(settings.pk)  # Nobody else can see it yet, so there is no outage to repay and no lock to wait for.
    floor.add_table(**table)
    floor.close()
    return settings


def new_game(*, by: Member, name: str, money: bool, starts_at: datetime | None, real_cards: bool = False) -> Game:
    """Without a time, it is running at once."""
    by.require_organizer()
    game = games.create_game(
        club=by.club,
        kind=Game.Kind.CASH,
        name=name,
        created_by=by,
        starts_at=starts_at,
        money=money,
        real_cards=real_cards,
    )
    if starts_at is None:
        change(game, status=Game.Status.RUNNING, started_at=clock.now())
    return game


def start(floor: Floor, by: Member | None) -> None:
    """Start a scheduled game. With nobody, its time has come."""
    if by:
        by.require_organizer()
    require_unfinished(floor.game)
    if floor.game.status == Game.Status.SCHEDULED:
        change(floor.game, status=Game.Status.RUNNING, started_at=floor.now)
        log(floor.game, by, "Started the game" if by else "The table opened on time")


def cancel(floor: Floor, by: Member) -> None:
    by.require_organizer()
    game = floor.game
    require_unfinished(game)
    if not can_be_cancelled(game):
        raise Refused("This game is under way, so end it instead.")
    game.participants.all().delete()
    game.final_counts.all().delete()
    change(game, status=Game.Status.CANCELLED, finished_at=floor.now)
    log(game, by, "Cancelled the game")


def can_be_cancelled(game: Game) -> bool:
    if game.real_cards and game.status == Game.Status.RUNNING:
        return not Transfer.objects.filter(game=game).standing().exists()
    return game.status == Game.Status.SCHEDULED


def require_unfinished(game: Game) -> None:
    if game.is_over:
        raise Refused("This game is over.", code="over")


def edit(floor: Floor, by: Member, *, name: str, turn_seconds: int, **settings: object) -> None:
    """New settings count from the next hand."""
    require_unfinished(floor.game)
    _proclaim(floor, by, "changed the game's settings")
    change(floor.game, name=clean_name(name, Game.NAME_LENGTH))
    floor.tables[0].turn_seconds = turn_seconds
    Table.objects.filter(game=floor.game).update(turn_seconds=turn_seconds)
    cash = floor.game.cash
    change(cash, **settings)
    if not cash.approval:
        cash.players.update(needs_approval=False)
    for seat in floor.seats:
        floor.update(seat, straddles=seat.straddles and cash.straddle, runs_twice=seat.runs_twice and cash.run_twice)


def approve(floor: Floor, by: Member, request: frames.Approve) -> None:
    by.require_organizer()
    player = floor.game.cash.players.filter(member_id=request.member, needs_approval=True).first()
    if player is None or request.amount not in (None, player.queued):
        raise Refused("That request has been answered or changed.", code="stale")
    if request.on:
        change(player, needs_approval=False)
    else:
        playing.drop_queued(floor, player)
        floor.announce(f"{by} declined {player}'s buy-in.")


def pause(floor: Floor, by: Member, request: frames.Pause) -> None:
    by.require_organizer()
    if floor.game.cash.paused != request.on:
        _proclaim(floor, by, "paused the game" if request.on else "resumed the game")
        change(floor.game.cash, paused=request.on)


def bomb_pot(floor: Floor, by: Member, request: frames.BombPot) -> None:
    by.require_organizer()
    if not floor.game.cash.bomb_pots:
        raise Refused("Bomb pots are off in this game.")
    change(floor.game.cash, bomb_hand=floor.tables[0].hand_number + 1 if request.on else 0)
    floor.announce("The next hand is a bomb pot." if request.on else "The bomb pot is called off.")


def remove(floor: Floor, by: Member, request: frames.Remove) -> None:
    by.require_organizer()
    seat = next((seat for seat in floor.seats if seat.number == request.seat), None)
    if seat is None or request.name not in (None, seat.member.name):
        raise Refused("They have already left that seat.", code="stale")
    _proclaim(floor, by, "removed a player from the table", subject=seat.member)
    change(playing.player_of(floor, seat.member), removed=True)
    seats.start_leaving(floor, seat)


def end(floor: Floor, by: Member, _request: frames.End) -> None:
    by.require_organizer()
    if not floor.game.cash.ending:
        _proclaim(
            floor, by, "made this the last hand" if not floor.between_hands(floor.tables[0]) else "ended the game"
        )
        change(floor.game.cash, ending=True)


def log(game: Game, by: Member | None, text: str, subject: Member | None = None) -> None:
    audit.record(club=game.club, actor=by, action="cash.hosted", text=text, game=game, subject=subject)


def _proclaim(floor: Floor, by: Member, deed: str, subject: Member | None = None) -> None:
    log(floor.game, by, deed.capitalize(), subject)
    floor.announce_deed(by, deed, subject)
