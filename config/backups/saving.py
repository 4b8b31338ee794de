"""Making a backup, at whatever schema the database has. It only reads, so a server may be running."""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from config.backups import archive, rows, schema
from config.backups.snapshot import snapshot
from config.commands import CommandError


def save(path: Path) -> None:
    try:
        with snapshot():
            schema.refuse_newer_database()
            steps = schema.applied()
            manifest = archive.Manifest(archive.FORMAT, datetime.now(UTC), key_in_use(), steps, {})
            with archive.writing(path, manifest) as backup:
                for table, model in sorted(schema.models_after(steps).items()):
                    backup.add(table, rows.columns(model), rows.read(model))
    except OSError as error:
        raise CommandError(f"Cannot write the backup {path} ({error.strerror}).") from None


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
