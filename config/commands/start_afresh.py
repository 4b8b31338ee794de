"""`burncard start-afresh`: let a folder whose club is lost begin a new one. It deletes nothing of the old."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.db import connection

from config import data, startup
from config.backups import schema
from config.commands import CommandError
from config.keeping import aside, club


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder that held the club's data")


def run(args: Namespace) -> int:
    folder = startup.existing_data_folder(args.data_dir)
    with startup.folder_lock(folder, advice="stop it first"), startup.database_errors():
        startup.set_up_django()
        startup.reach_database()
        database, on_sqlite = folder / data.DATABASE, connection.vendor == "sqlite"
        unusable = on_sqlite and (data.is_blank(database) or club.damage())
        if not unusable and schema.has_club():
            raise CommandError(
                "The club is still here, so nothing was changed. For a new one, name another --data-dir."
            )
        connection.close()
        if on_sqlite and (kept := aside.move([database, *data.journals(database)], "before-afresh")):
            print(f"What was left of the database is kept in {kept}")
        settings.CLUB_MARKER.unlink(missing_ok=True)
        (folder / data.OLD_STAMP).unlink(missing_ok=True)
    print("Start Burncard again, and it prints the link that sets up a new club.")
    return 0
