"""Bots in a tournament. They enter before the start, to fill its table, and make way for people until then."""

from accounts.errors import Refused
from accounts.models import Member
from accounts.services import bots
from accounts.words.phrases import phrase
from tables.services.floor import open_floor
from tournaments.services import setup


def set_number(*, game_id: int, by: Member, count: int) -> int:
    """Enter or remove bots until there are so many, or no seat is free. Returns how many there are."""
    with open_floor(game_id) as floor:
        game = floor.game
        bots.require_may_set(game=game, by=by, count=count)
        if game.started_at or game.is_over:
            raise Refused(phrase("bots_before_start", "Bots can be added or removed only before the start."), "stale")
        tournament = game.tournament
        entered = [entry.member for entry in tournament.entries.select_related("member").order_by("pk")]
        playing = [member for member in entered if member.is_house_bot]
        free = setup.free_seats(tournament, len(entered))
        if count > len(playing) and not free:
            raise bots.no_room()
        more = min(count - len(playing), free)
        if more > 0:
            setup.register_all(tournament=tournament, members=bots.others_for(game, more, playing))
        for bot in playing[count:]:
            setup.unregister(tournament=tournament, member=bot)
        bots.tell_of_change(game, by, more)
        return len(playing) + more
