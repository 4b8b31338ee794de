"""Where each frame from a socket goes."""

from django.db import transaction

from accounts.access import Viewer
from accounts.errors import Refused
from accounts.models import Member
from accounts.words.phrases import phrase
from tables import hosts
from tables.history.flags.services import raise_flag
from tables.models import Table
from tables.protocol.messages import (
    Act,
    Advance,
    Arrange,
    CallClock,
    Flag,
    Mute,
    Rabbit,
    React,
    Request,
    RunTwice,
    Say,
    Show,
    ShowAfter,
)
from tables.services import actions, arranging, chat, faults, rituals, timing
from tables.services.floor import open_floor


def meet(*, table_id: int, member_id: int, command: Request, viewer: Viewer | None = None) -> None:
    """Returns once the command is stored, now or earlier, and otherwise raises `Refused`.

    `viewer` is the member's sign-in, which may show only the cards that it may see.
    """
    match command:
        case Act():
            actions.act(table_id=table_id, member_id=member_id, command=command)
        case Advance():
            actions.choose_in_advance(table_id=table_id, member_id=member_id, command=command)
        case Say() | React():
            chat.say(table_id=table_id, member_id=member_id, command=command)
        case Flag():
            _flag(table_id, member_id, command)
        case Show():
            rituals.show(table_id=table_id, viewer=viewer or Viewer(member_id), command=command)
        case ShowAfter():
            rituals.show_after(table_id=table_id, viewer=viewer or Viewer(member_id), command=command)
        case Rabbit():
            rituals.hunt_rabbit(table_id=table_id, member_id=member_id, command=command)
        case RunTwice():
            actions.answer(table_id=table_id, member_id=member_id, command=command)
        case _:
            _on_the_floor(table_id, member_id, command)


@transaction.atomic
def _flag(table_id: int, member_id: int, command: Flag) -> None:
    table = Table.objects.select_for_update().only("pk").get(pk=table_id)
    if not actions.is_new(table_id, member_id, command):
        return
    hand = table.hands.filter(number=command.hand).first()
    if hand is None:
        raise Refused(phrase("flag_too_soon", "A hand can be flagged once it is over."), code="stale")
    raise_flag(hand=hand, member=Member.objects.get(pk=member_id), note=command.note)


def _on_the_floor(table_id: int, member_id: int, command: Request) -> None:
    game_id = Table.objects.values_list("game_id", flat=True).get(pk=table_id)
    with faults.contained_in_game(game_id), open_floor(game_id) as floor:
        if not actions.is_new(table_id, member_id, command):
            return
        if isinstance(command, Mute):
            chat.mute(floor, Member.objects.get(pk=member_id), command)
            return
        if isinstance(command, Arrange | CallClock):
            floor.require_running()
            table, by = next(each for each in floor.tables if each.pk == table_id), Member.objects.get(pk=member_id)
            if isinstance(command, Arrange):
                arranging.arrange(floor, table, by, command)
            else:
                timing.call_clock(floor, table, by, command)
            return
        service = hosts.host_of(floor.game).requests.get(type(command))
        if service is None:
            raise Refused(phrase("other_kind_of_game", "That is not part of this kind of game."))
        floor.require_running()
        service(floor, Member.objects.get(pk=member_id), command)
