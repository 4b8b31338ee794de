"""A game as an iCalendar file (RFC 5545)."""

import hashlib
from datetime import UTC, datetime, timedelta

from django.db import transaction
from icalendar import Calendar, Event

from accounts import clock
from accounts.attendance.models import CalendarEvent
from accounts.links import absolute
from accounts.models import Game
from accounts.rows import change, lock
from accounts.words.reader import ENGLISH
from accounts.words.readers import speaking_to

LENGTH = timedelta(hours=4)


@transaction.atomic
def issue(*, game: Game) -> bytes | None:
    """None for a game with no start time."""
    # Read afresh under the lock, or old details could go out with a newer sequence.
    game = lock(Game, game.pk)
    if game.starts_at is None:
        return None
    start = game.starts_at.astimezone(UTC)
    status = "CANCELLED" if game.status == Game.Status.CANCELLED else "CONFIRMED"
    known = _revise(game, start, status)
    link = absolute(game.get_absolute_url())

    event = Event()
    event.add("uid", str(known.uid))
    event.add("sequence", known.sequence)
    event.add("dtstamp", clock.now())
    event.add("dtstart", start)
    event.add("dtend", start + LENGTH)
    event.add("status", status)
    event.add("summary", game.name)
    with speaking_to(ENGLISH):
        event.add("description", f"{game.get_kind_display()} at {game.club}\n{link}")
    event.add("url", link)
    if game.place:
        event.add("location", game.place)
    calendar = Calendar()
    calendar.add("prodid", "-//Burncard//Burncard//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _revise(game: Game, start: datetime, status: str) -> CalendarEvent:
    """The sequence rises when a file differs from the last, so nothing that changes a game has to think of it."""
    digest = hashlib.sha256(f"{start.isoformat()}\n{status}\n{game.name}\n{game.place}".encode()).hexdigest()
    known, _ = CalendarEvent.objects.get_or_create(game=game, defaults={"digest": digest})
    if known.digest != digest:
        change(known, digest=digest, sequence=known.sequence + 1)
    return known
