"""Opens a club's existing database for a command that may be running beside its server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from config import data, startup
from config.backups import schema
from config.commands import CommandError
from config.keeping import club


@contextmanager
def club_data(folder: Path | None, *, may_be_older: bool = False) -> Iterator[None]:
    """Models may be imported inside. It makes no club and migrates nothing."""
    chosen = startup.existing_data_folder(folder)
    club.refuse_lost_file(chosen)
    if not os.environ.get("DATABASE_URL") and data.is_blank(chosen / data.DATABASE):
        raise startup.no_data(chosen)  # Opening it would make an empty club, in which everything adds up.
    startup.set_up_django()
    with startup.database_errors():
        startup.reach_database()
        schema.refuse_newer_database()
        club.refuse_emptied()
        if schema.is_behind() and not (may_be_older and schema.applied()):
            raise CommandError("The database is empty or from an older version: start Burncard on it once first.")
        yield
