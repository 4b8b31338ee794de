"""The data folder: the database, the secret key and the collected static files."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

DATABASE = "burncard.sqlite3"
KEY = "secret-key"
CLUB_MARKER = "has-a-club"
# Version 0.1 made no marker, but left this wherever it had served. The next collection of static files removes it.
OLD_STAMP = "collected-static/.fingerprint"


def chosen_folder() -> Path:
    chosen = os.environ.get("BURNCARD_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("burncard", appauthor=False)


def data_folder() -> Path:
    """The chosen folder, made if need be. Only its owner may enter a new one, since it holds live cards."""
    folder = chosen_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def may_have_held_a_club(folder: Path) -> bool:
    return (folder / CLUB_MARKER).exists() or (folder / OLD_STAMP).exists()


def create_private(path: Path) -> None:
    """An empty file for its owner alone. One that exists is not opened, since closing it would drop SQLite's locks."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def is_blank(path: Path) -> bool:
    return not (path.exists() and path.stat().st_size)


def journals(database: Path) -> list[Path]:
    return [database.with_name(f"{database.name}-{kind}") for kind in ("wal", "shm", "journal")]


def stored_key(folder: Path) -> str:
    """Empty if the file is missing or damaged."""
    try:
        key = (folder / KEY).read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError):
        return ""
    return "" if "\0" in key else key


def new_key() -> str:
    return secrets.token_urlsafe(48)


def key_lock(folder: Path) -> FileLock:
    return FileLock(folder / f"{KEY}.lock")


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use. Processes that start together get the same one.

    Empty if it is lost, since a new one would sign out every guest for good. Django signs nothing with an empty key.
    """
    path = folder / KEY
    with key_lock(folder):
        if is_blank(path) and not may_have_held_a_club(folder):
            path.touch(mode=0o600)
            with path.open("w", encoding="utf-8") as file:
                file.write(new_key() + "\n")
                file.flush()
                os.fsync(file.fileno())
        return stored_key(folder)
