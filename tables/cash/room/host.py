"""A cash game with real cards, as a host: it has no table to order, and no deadline of its own."""

from tables.cash.room.books import summarize
from tables.hosts import Orders, RoomHost
from tables.services.floor import Floor


class CashRoomHost(RoomHost):
    def direct(self, floor: Floor) -> dict[int, Orders]:
        summarize(floor.game)
        return {}
