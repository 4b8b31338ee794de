"""A folder that has held a club is never used without it, or it would offer a new club and back up an empty one."""

import os
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from config import data
from config.backups import schema
from config.commands import CommandError
from config.keeping import advice


def mark() -> None:
    data.create_private(settings.CLUB_MARKER)


def mark_if_there() -> None:
    if schema.has_club():
        mark()


def refuse_lost_file(folder: Path) -> None:
    """Comes before SQLite is opened, which would make a new file and throw away the old one's write-ahead log."""
    database = folder / data.DATABASE
    if not os.environ.get("DATABASE_URL") and data.is_blank(database) and data.may_have_held_a_club(folder):
        raise _lost(f"its database, {data.DATABASE}, is {'empty' if database.exists() else 'missing'}")


def refuse_emptied() -> None:
    folder = settings.DATA_DIR
    if schema.has_club() or not data.may_have_held_a_club(folder):
        return
    # Where version 0.1 served and was never set up, its set-up link is still stored.
    if settings.CLUB_MARKER.exists() or not schema.has_rows("accounts_setuplink"):
        raise _lost(f"the database {'in it' if connection.vendor == 'sqlite' else 'at DATABASE_URL'} has none")


def _lost(how: str) -> CommandError:
    folder = data.chosen_folder()
    if os.environ.get("DATABASE_URL"):
        elsewhere = "If the club is in another database, correct DATABASE_URL, or leave it out to use the folder's own."
    else:
        elsewhere = "If you moved the file, put it back. If the club is in PostgreSQL, set DATABASE_URL."
    return CommandError(
        f"{folder} has held a club, but {how}. Nothing was changed.\n{elsewhere}\n"
        f"To bring the club back, put your backup's name for FILE in:\n"
        f"  {advice.command('restore', 'FILE', '--replace')}\n"
        f"To begin a new club, keeping whatever is left of the old one:\n"
        f"  {advice.command('start-afresh')}{advice.newest_copy()}"
    )


def damage() -> str | None:
    """Reads every page of a SQLite file. PostgreSQL has no such check."""
    if connection.vendor != "sqlite":
        return None
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            return None if cursor.fetchone() == ("ok",) else "a page of it is unreadable"
    except DatabaseError as error:
        if type(error) is not DatabaseError:  # A full disk or a lock is no damage.
            raise
        return str(error)


def refuse_damaged() -> None:
    if cause := damage():
        raise damaged(cause)


def damaged(cause: str) -> CommandError:
    return CommandError(
        f"{connection.settings_dict['NAME']} is damaged ({cause}). With no backup, see `burncard start-afresh`. "
        f"With one, put its name for FILE in: {advice.command('restore', 'FILE', '--replace')}"
    )
