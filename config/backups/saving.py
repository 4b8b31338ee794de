"""Making a backup, at whatever schema the database has. It only reads, so a server may be running."""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from config.backups import archive, rows, schema
from config.backups.snapshot import snapshot
from config.commands import CommandError

# These belong to one installation. A restored club must not send old messages again, nor prune the copies that it left.
NEVER_SAVED = {"accounts_errand", "config_automaticcopy"}
# What signs someone in, or reaches their phone or a chat, and the record of wrong passwords, with its addresses.
NOT_DOWNLOADED = {
    "django_session",
    "accounts_signinlink",
    "accounts_phonelink",
    "accounts_setuplink",
    "accounts_returnrequest",
    "accounts_destination",
    "accounts_device",
    "accounts_pushkey",
    "axes_accessattempt",
    "axes_accessattemptexpiration",
    "axes_accessfailurelog",
    "axes_accesslog",
}


class GameIsOn(Exception):
    """A download would hold live cards."""


def save(path: Path, *, for_download: bool = False) -> None:
    """A download has no sessions, and so needs no key: nothing else that lasts is signed with it."""
    left_out, key = (NEVER_SAVED | NOT_DOWNLOADED, "") if for_download else (NEVER_SAVED, key_in_use())
    try:
        with snapshot():
            schema.refuse_newer_database()
            steps = schema.applied()
            if for_download and is_online_game_on():
                raise GameIsOn
            manifest = archive.Manifest(archive.FORMAT, datetime.now(UTC), key, steps, {})
            with archive.writing(path, manifest) as backup:
                for table, model in sorted(schema.models_after(steps).items()):
                    backup.add(table, rows.columns(model), () if table in left_out else rows.read(model))
    except OSError as error:
        raise CommandError(f"Cannot write the backup {path} ({error.strerror}).") from None


def save_checked(path: Path, *, for_download: bool) -> None:
    """Then read all of it back."""
    save(path, for_download=for_download)
    try:
        with archive.reading(path) as backup:
            if not backup.manifest.tables[schema.CLUBS].rows:
                raise CommandError("The database holds no club.")
    except archive.Damaged:
        raise CommandError(f"{path} did not read back as it was written. Its disk may be failing.") from None


def is_online_game_on() -> bool:
    from accounts.models import Game

    return Game.objects.of_the_club().filter(status=Game.Status.RUNNING, real_cards=False).exists()


def key_in_use() -> str:
    """Empty if it is lost, which must not keep the club from being saved."""
    try:
        return settings.SECRET_KEY
    except ImproperlyConfigured:
        return ""


def kept(name: str) -> Path:
    """Where to put a copy that Burncard makes by itself."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / name
