"""A tournament with real cards, as a host. People make the rulings, which leaves it the clock and the places."""

from datetime import timedelta

from django.db.models import F

from tables.hosts import Orders, RoomHost
from tables.services.floor import Floor
from tournaments.room import chairs
from tournaments.room.models import Step
from tournaments.services import levels, results
from tournaments.services.desk import Desk


class TournamentRoomHost(RoomHost):
    def direct(self, floor: Floor) -> dict[int, Orders]:
        if floor.game.started_at:
            mind(Desk(floor))
        return {}

    def shift(self, floor: Floor, step: timedelta) -> None:
        desk = Desk(floor)
        desk.set_clock(desk.tournament.clock.repaid(step))
        # Undoing a jump to a level takes off the time since.
        desk.tournament.steps.filter(kind=Step.Kind.LEVEL).update(at=F("at") + step)


def mind(desk: Desk) -> None:
    if not desk.game.is_over:
        levels.catch_up(desk)
        results.take_stock(desk)
    chairs.keep_call(desk)
    levels.keep_time(desk)
