"""`burncard mend-key`: replace a lost secret key, and leave the club as it is."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.db import connection

from config import data, startup
from config.backups import archive, saving
from config.commands import CommandError
from config.commands._club_data import club_data
from config.keeping import aside, key


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", type=Path, nargs="?", metavar="FILE", help="any backup of this club, however old")
    source.add_argument("--new", action="store_true", help="make a new key, which signs everyone out")
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder that holds the club's data")


def run(args: Namespace) -> int:
    with club_data(args.data_dir, may_be_older=True), startup.folder_lock(data.chosen_folder(), advice="stop it first"):
        if key.fits(saving.key_in_use()):
            raise CommandError("The secret key is in order, so nothing was changed.")
        if args.new:
            _make_new()
        else:
            _take_from(args.file.expanduser())
    return 0


def _take_from(path: Path) -> None:
    with archive.reading(path) as backup:
        if not key.fits(backup.manifest.secret_key):
            raise CommandError(f"{path} does not hold the key that people signed in with: try another backup.")
        key.put(backup.manifest.secret_key)
    print("The key is back, and people are still signed in. Start Burncard again.")


def _make_new() -> None:
    saving.save(kept := aside.unused("before-new-key", ".zip"))
    key.put(data.new_key())
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_session")
    print(f"There is a new key, and everyone is signed out. The club as it was is kept in {kept}")
    print("Start Burncard again. Passwords still work, and `burncard sign-in NAME` lets in an admin who has none.")
