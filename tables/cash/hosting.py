"""What an organizer does to a cash game. All but opening it happens on an open floor, from the table or its page."""

from datetime import datetime

from django.db import transaction

from accounts import clock
from accounts.attendance.terms import fund_terms_of
from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.facts.statements import Who, who
from accounts.facts.telling import tell
from accounts.messaging import news
from accounts.models import Game, Member, Transfer
from accounts.names import clean_name
from accounts.rows import change
from accounts.services import audit, games
from accounts.words.phrases import phrase
from tables.cash import cashier, facts, frames, playing
from tables.cash.models import CashGame
from tables.models import Table
from tables.services import seats, timing
from tables.services.floor import Floor


@transaction.atomic
def open_game(
    *, by: Member, name: str, money: bool, settings: CashGame, starts_at: datetime | None = None, **table: object
) -> CashGame:
    """`settings` is an unsaved game, and `table` has the table's own: its size and turn time."""
    settings.game = new_game(by=by, name=name, money=money, starts_at=starts_at)
    settings.save(force_insert=True)
    floor = Floor(settings.pk)  # Nobody else can see it yet, so there is no outage to repay and no lock to wait for.
    settings.require_dealable(floor.add_table(**table).size)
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
        news.started(game)
    else:
        news.made(game)
    return game


def start(floor: Floor, by: Member | None) -> None:
    """Start a scheduled game. With nobody, its time has come."""
    if by:
        by.require_organizer()
    require_unfinished(floor.game)
    if floor.game.status == Game.Status.SCHEDULED:
        change(floor.game, status=Game.Status.RUNNING, started_at=floor.now)
        tell(facts.Started(by=who(by)) if by else facts.OpenedOnTime(), floor.game)
        news.started(floor.game)


def cancel(floor: Floor, by: Member) -> None:
    by.require_organizer()
    game = floor.game
    require_unfinished(game)
    if not can_be_cancelled(game):
        raise Refused(phrase("under_way", "This game is under way, so end it instead."))
    game.participants.all().delete()
    game.final_counts.all().delete()
    change(game, status=Game.Status.CANCELLED, finished_at=floor.now)
    tell(facts.Cancelled(by=who(by)), game)
    news.called_off(game)


def can_be_cancelled(game: Game) -> bool:
    if game.real_cards and game.status == Game.Status.RUNNING:
        return not Transfer.objects.filter(game=game).standing().exists()
    return game.status == Game.Status.SCHEDULED


def require_unfinished(game: Game) -> None:
    if game.is_over:
        raise Refused(phrase("game_over", "This game is over."), code="over")


def edit(
    floor: Floor,
    by: Member,
    *,
    name: str,
    turn_seconds: int,
    seen: str = "",
    untimed: bool | None = None,
    **settings: object,
) -> None:
    """New settings count from the next hand. `seen` is the fingerprint of those that the host was shown."""
    require_unfinished(floor.game)
    before = fingerprint(floor.game.cash, floor.tables[0])
    if seen not in ("", before):
        why = phrase(
            "cash_settings_changed", "Nothing was saved: the settings had changed. Here they are as they stand."
        )
        raise Refused(why, code="stale")
    change(floor.game, name=clean_name(name, Game.NAME_LENGTH))
    floor.tables[0].turn_seconds = turn_seconds
    Table.objects.filter(game=floor.game).update(turn_seconds=turn_seconds)
    cash = floor.game.cash
    with news.replanning(floor.game):
        change(cash, **settings)
    cash.require_dealable(floor.tables[0].size)
    if not cash.approval:
        cash.players.update(needs_approval=False)
    for seat in floor.seats:
        floor.update(seat, straddles=seat.straddles and cash.straddle, runs_twice=seat.runs_twice and cash.run_twice)
    if fingerprint(cash, floor.tables[0]) != before:
        tell(facts.Edited(by=who(by)), floor.game)
    if untimed is not None:
        timing.set_untimed(floor, by, untimed=untimed)


def fingerprint(cash: CashGame, table: Table) -> str:
    """Of all that a host can edit."""
    game = cash.game
    settings = [str(getattr(cash, name)) for name in ("variant", "mix", "mix_games", *CashGame.SETTINGS)]
    settings += map(str, fund_terms_of(game) or ())
    settings.append(str(table.untimed))
    return checksum((game.name, game.starts_at, game.place, game.seat_limit, table.turn_seconds, settings))


def approve(floor: Floor, by: Member, request: frames.Approve) -> None:
    by.require_organizer()
    player = floor.game.cash.players.filter(member_id=request.member, needs_approval=True).first()
    if player is None or request.amount not in (None, player.queued) or request.buy_ins not in (None, player.buy_ins):
        raise Refused(phrase("request_changed", "That request has been answered or changed."), code="stale")
    if request.on:
        change(player, needs_approval=False)
        if seat := floor.seat_of(player.member_id):
            cashier.add_chips(floor, seat, player)
    else:
        playing.drop_queued(floor, player)
        tell(facts.BuyInDeclined(by=who(by), player=Who(player.member_id)), floor.game)


def pause(floor: Floor, by: Member, request: frames.Pause) -> None:
    by.require_organizer()
    if floor.game.cash.paused != request.on:
        playing.require_more_hands(floor)
        tell((facts.Paused if request.on else facts.Resumed)(by=who(by)), floor.game)
        change(floor.game.cash, paused=request.on)


def bomb_pot(floor: Floor, by: Member, request: frames.BombPot) -> None:
    by.require_organizer()
    cash, hand = floor.game.cash, floor.tables[0].hand_number + 1
    if not cash.bomb_pots:
        raise Refused(phrase("no_bomb_pots", "Bomb pots are off in this game."))
    playing.require_more_hands(floor)
    if request.hand not in (None, hand):
        raise Refused(phrase("hand_already_dealt", "Too late: that hand has been dealt."), code="stale")
    if cash.is_bomb_pot(hand) != request.on:
        change(cash, bomb_hand=hand if request.on else 0, bomb_off_hand=0 if request.on else hand)
        tell((facts.BombPotCalled if request.on else facts.BombPotCalledOff)(by=who(by)), floor.game)


def remove(floor: Floor, by: Member, request: frames.Remove) -> None:
    by.require_organizer()
    seat = next((seat for seat in floor.seats if seat.number == request.seat), None)
    if seat is None or request.name not in (None, seat.member.name):
        raise Refused(phrase("seat_left", "They have already left that seat."), code="stale")
    player = playing.player_of(floor, seat.member)
    if not player.removed:
        tell(facts.Removed(by=who(by), player=who(seat.member)), floor.game)
        change(player, removed=True, queued=0, needs_approval=False)
        seats.start_leaving(floor, seat)


def end(floor: Floor, by: Member, _request: frames.End) -> None:
    by.require_organizer()
    if not floor.game.cash.ending:
        ended = facts.Ended if floor.between_hands(floor.tables[0]) else facts.LastHandCalled
        tell(ended(by=who(by)), floor.game)
        change(floor.game.cash, ending=True)
        floor.game.cash.players.update(queued=0, needs_approval=False)  # No more chips will be sold.


def log(game: Game, by: Member | None, text: str, subject: Member | None = None) -> None:
    """Released, for other programs' own texts."""
    audit.record(club=game.club, actor=by, action="cash.hosted", text=text, game=game, subject=subject)
