"""A tournament is not ended by silence alone: with one player left, it waits a little for those whose offer ran out."""

from datetime import timedelta

from accounts.rows import change
from tournaments.services.desk import Desk

LASTS = timedelta(minutes=2)


def keep_time(desk: Desk) -> None:
    """A pause holds the wait. An empty table does not, since the winner need not stay for it."""
    awaited = desk.awaited
    for entry in desk.entries.values():
        if entry.lapsed_knockout is not None:
            runs = entry in awaited and not desk.tournament.paused
            change(entry, offer_ends_at=(entry.offer_ends_at or desk.now + LASTS) if runs else None)
    if (ends_at := desk.reprieve_ends_at) and ends_at <= desk.now:
        end(desk)


def end(desk: Desk) -> None:
    for entry in desk.awaited:
        change(entry, lapsed_knockout=None, offer_ends_at=None)
