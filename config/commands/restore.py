"""`burncard restore FILE`: put a backup back, on SQLite or PostgreSQL, whichever it was made on."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.db import DatabaseError

from config import startup
from config.backups import archive, restoring, schema
from config.commands import CommandError
from config.keeping import migrating


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that `burncard backup` wrote")
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder to hold the club's data")
    parser.add_argument("--replace", action="store_true", help="restore over a database, and keep a copy of that one")


def run(args: Namespace) -> int:
    path = args.file.expanduser()
    with archive.reading(path) as backup:
        folder = startup.choose_data_folder(args.data_dir)
        with startup.folder_lock(folder, advice="stop it first"):
            startup.set_up_django()
            if schema.is_newer(backup.manifest.migrations):
                raise archive.too_new(path)
            try:
                if kept := restoring.restore(backup, replace=args.replace):
                    print(f"What was there before is kept in {kept}")
                migrating.migrate()
            except (DatabaseError, OSError) as error:
                raise CommandError(f"Cannot finish restoring: {str(error).splitlines()[0]}") from None
    print(f"Restored the club as it was on {backup.manifest.made_at.astimezone():%Y-%m-%d at %H:%M}. Start it again.")
    if backup.manifest.secret_key and os.environ.get("SECRET_KEY", "") not in ("", backup.manifest.secret_key):
        print(
            "SECRET_KEY is not the backup's, so everyone would be signed out. "
            f"Before you start, unset it, or set it to the key in {restoring.key_file()}",
            file=sys.stderr,
        )
    return 0
