"""A rotation or dealer's choice at a cash table: it applies the rule of `rounds.py`, waits, and tells the table."""

from datetime import timedelta

import msgspec
from msgspec.structs import replace

from accounts import clock
from accounts.errors import Refused
from accounts.facts.statements import Who
from accounts.facts.telling import tell
from accounts.models import Game, Member
from accounts.rows import change
from accounts.words.phrases import phrase
from tables import chance
from tables.cash import facts, frames, playing
from tables.cash.rounds import Dealer, Round
from tables.engine import MIN_PLAYERS, Discipline
from tables.hosts import Hold
from tables.mixes.facts import GameChanged, GameChosen, NamedGame, NoneChosen
from tables.mixes.models import MixKind
from tables.protocol.briefing import Chooser, Mix
from tables.services.floor import Floor

TIME_TO_CHOOSE = timedelta(seconds=15)


def keep_round(floor: Floor, *, may_deal: bool) -> Hold | None:
    """Begin the next round if it is due. Returns a hold while the table waits for a dealer's pick."""
    cash, table = floor.game.cash, floor.tables[0]
    if not cash.mix:
        if cash.mix_round:  # Its number runs on, so that a tap from an earlier mix misses.
            _store(floor, Round(cash.round.number))
            change(cash, choice_ends_at=None)
        return None
    hand, players = table.hand_number + 1, len(_ready(floor))
    # Where every hand is a bomb pot they must count, or the game would never change.
    bomb_pot = cash.is_bomb_pot(hand) and cash.bomb_every != 1
    now = _with_dealer(floor, cash.round)
    deals = may_deal and floor.between_hands(table) and players >= MIN_PLAYERS and not floor.absence
    due = deals and not _hands_left(floor, now) and not (bomb_pot and now.game in cash.games)

    hold = ends_at = None
    if due and now.dealer and not now.pick:
        running = cash.choice_ends_at if now.dealer == cash.round.dealer else None
        time_to_choose = TIME_TO_CHOOSE * table.patience
        if running is None or running > floor.now:
            hold, ends_at = Hold(facts.AwaitsChoice(Who(now.dealer.member))), running or floor.now + time_to_choose
    if due and not hold:
        now = _with_dealer(floor, _begin(floor, now, hand).before_hand(hand, players=players, bomb_pot=bomb_pot))
    elif deals:
        now = now.before_hand(hand, players=players, bomb_pot=bomb_pot)
    _store(floor, now)
    change(cash, choice_ends_at=ends_at)
    return hold


def choose_game(floor: Floor, member: Member, request: frames.ChooseGame) -> None:
    """A dealer may change their mind until the round begins."""
    playing.require_more_hands(floor)
    cash = floor.game.cash
    chooser, pick = _chooser(floor), Discipline(request.variant, request.limit)
    if request.round <= cash.round.number:
        raise Refused(phrase("round_begun", "Too late: that round has begun."), code="stale")
    if chooser is None or (chooser.name.member, chooser.round) != (member.pk, request.round):
        raise Refused(phrase("not_your_choice", "It is not your turn to choose the game."), code="stale")
    if pick not in cash.games:
        raise Refused(phrase("game_not_listed", "That game is not on the host's list."), code="stale")
    _store(floor, replace(cash.round, pick=pick))


def follow(floor: Floor, moves: dict[int, int]) -> None:
    """The choice stays with its player when the seats are arranged."""
    if moves and floor.game.cash.mix:
        _store(floor, floor.game.cash.round.reseated(moves))


def view(floor: Floor) -> Mix | None:
    cash = floor.game.cash
    if not cash.mix:
        return None
    now, games = cash.round, cash.games
    left = _hands_left(floor, now)
    if cash.mix == MixKind.ROTATION:
        return Mix("rotation", games, None if cash.ending else now.next_in_rotation(games), left)
    return Mix("choice", games, None if left or cash.ending else now.pick, left, _chooser(floor))


def _chooser(floor: Floor) -> Chooser | None:
    cash, ready = floor.game.cash, _ready(floor)
    now = cash.round
    is_open = floor.game.status == Game.Status.RUNNING and not cash.ending and len(ready) >= MIN_PLAYERS
    if not is_open or now.dealer is None or now.dealer not in ready or _hands_left(floor, now):
        return None
    ends_at = clock.millis(cash.choice_ends_at) if cash.choice_ends_at else None
    return Chooser(now.dealer.seat, Who(now.dealer.member), now.number + 1, ends_at)


def _ready(floor: Floor) -> list[Dealer]:
    """Someone who is not connected still counts: they may be on another page, where an alert reaches them."""
    staying = (seat for seat in floor.seats if seat.stack and not (seat.sitting_out or seat.away or seat.leaving))
    return [Dealer(seat.number, seat.member_id) for seat in staying]


def _hands_left(floor: Floor, now: Round) -> int:
    cash = floor.game.cash
    return now.hands_left(cash.games, cash.mix_hands, floor.tables[0].hand_number)


def _with_dealer(floor: Floor, now: Round) -> Round:
    """The dealer is named ahead of time, since no ruling follows the deal of a round's last hand."""
    cash = floor.game.cash
    if cash.mix != MixKind.CHOICE:
        return replace(now, dealer=None, pick=None)
    now = now.with_dealer(cash.games, _ready(floor), asked=not _hands_left(floor, now))
    seat = floor.seat_of(now.dealer.member) if now.dealer else None
    return (
        replace(now, pick=chance.source().choice(cash.games)) if seat and seat.member.is_bot and not now.pick else now
    )


def _begin(floor: Floor, last: Round, first_hand: int) -> Round:
    games = floor.game.cash.games
    if last.dealer:
        game = last.next_by_choice(games)
        tell((GameChosen if last.pick else NoneChosen)(NamedGame.of(game), player=Who(last.dealer.member)), floor.game)
    else:
        game = last.next_in_rotation(games)
        tell(GameChanged(NamedGame.of(game)), floor.game)
    return last.followed_by(game, first_hand)


def _store(floor: Floor, now: Round) -> None:
    change(floor.game.cash, mix_round=msgspec.json.encode(now).decode())
