"""What the club hears of a game. Each is called in the transaction that changes the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import msgspec
from django.db.models import QuerySet

from accounts import clock
from accounts.attendance.asking import asked_to
from accounts.attendance.models import Reply
from accounts.attendance.replacing import predecessor_of
from accounts.messaging.phones.sending import to_phones
from accounts.messaging.plans import plan_of
from accounts.messaging.sending import store, to_chat
from accounts.models import Game, Member, Message

NEW = "game.new"
BACK_ON = "game.back_on"
MOVED = "game.moved"
CALLED_OFF = "game.called_off"
REMINDER = "game.reminder"
NUDGE = "game.nudge"
START = "game.start"
RESULT = "game.result"
DEBT = "game.debt"

# A plan waits this long, so that a game made and then mended, or started at once, is one message.
SETTLING = timedelta(seconds=20)
TIME_TO_COMMIT = timedelta(seconds=5)
# With real cards the last tap may have been a slip.
TIME_TO_UNDO = timedelta(minutes=2)


def made(game: Game) -> None:
    if earlier := called_off_before(game):
        to_chat(BACK_ON, game, after=SETTLING)
        to_phones(BACK_ON, game, _expecting(earlier), after=SETTLING)
    else:
        to_chat(NEW, game, after=SETTLING)


def called_off_before(game: Game) -> Game | None:
    """The game whose place it takes, unless that was gone before the club could hear of it."""
    earlier = predecessor_of(game)
    return earlier if earlier and earlier.finished_at and earlier.finished_at - earlier.created_at >= SETTLING else None


@contextmanager
def replanning(game: Game) -> Iterator[None]:
    """Around whatever may change its time, its place or what it costs."""
    if game.status != Game.Status.SCHEDULED or _is_unsent(game.created_at):
        yield
        return
    was = plan_of(game)
    yield
    told = last_change(game)
    if plan_of(game) != was and not (told and _is_unsent(told.made_at)):
        values = {"was": msgspec.to_builtins(was)}
        # With no chat it is stored all the same, for an organizer to copy.
        if not to_chat(MOVED, game, after=SETTLING, values=values):
            store(MOVED, game, values=values)
        # Whoever said no may now be able to come.
        concerned = _expecting(game) | set(game.answers.values_list("member", flat=True))
        to_phones(MOVED, game, concerned, after=SETTLING, values=values)


def last_change(game: Game) -> Message | None:
    return Message.objects.filter(game=game, kind=MOVED, member=None).order_by("pk").last()


def called_off(game: Game) -> None:
    if not game.started_at and not _is_unsent(game.created_at):
        to_chat(CALLED_OFF, game, after=SETTLING)
        to_phones(CALLED_OFF, game, _expecting(game), after=SETTLING)


def draws_near(game: Game) -> None:
    to_chat(REMINDER, game, until=game.starts_at)
    to_phones(REMINDER, game, _not_declining(game), until=game.starts_at)


def started(game: Game) -> None:
    to_chat(START, game, once="start")
    to_phones(START, game, _not_declining(game), once="start")


def finished(game: Game) -> None:
    """A game that is reopened, and ends again, has a new result. One with bots has none."""
    if game.with_bots:
        return
    after = TIME_TO_UNDO if game.real_cards else timedelta()
    ending = ending_of(game)
    to_chat(RESULT, game, once=ending, after=after, values={"ending": ending})
    if game.money:
        players = game.participants.values_list("member", flat=True)
        to_phones(DEBT, game, players, once=ending, after=after, values={"ending": ending})


def ending_of(game: Game) -> str:
    """Empty unless it is finished."""
    return str(clock.millis(game.finished_at)) if game.finished_at and game.status == Game.Status.FINISHED else ""


def _is_unsent(made_at: datetime) -> bool:
    """A plan of that moment has yet to be worded, and so will say what has changed since."""
    return timedelta() <= clock.now() - made_at <= SETTLING - TIME_TO_COMMIT


def _not_declining(game: Game) -> QuerySet[Member]:
    return asked_to(game).exclude(pk__in=game.answers.filter(reply=Reply.NO).values("member"))


def _expecting(game: Game) -> set[int]:
    answered = game.answers.exclude(reply=Reply.NO).values_list("member", flat=True)
    return {*answered, *game.participants.values_list("member", flat=True)}
