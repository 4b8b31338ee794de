"""The secret key signs every session, and a guest has no other way in. So it is never replaced unasked."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core import signing
from django.db import connection

from config import data
from config.backups import archive, saving, schema
from config.commands import CommandError
from config.keeping import advice, aside

SESSIONS_TRIED = 50


def file() -> Path:
    return Path(settings.DATA_DIR, data.KEY)


def fits(key: str) -> bool:
    """Whether people signed in with it. That tells a key that was cut short, or is another folder's."""
    from django.contrib.sessions.backends.db import SessionStore

    if not key or not schema.has_rows("django_session"):
        return bool(key)
    store = SessionStore()
    with connection.cursor() as cursor:
        cursor.execute("SELECT session_data FROM django_session ORDER BY expire_date DESC LIMIT %s", [SESSIONS_TRIED])
        for (signed,) in cursor.fetchall():
            with suppress(signing.BadSignature):
                signing.Signer(key=key, salt=store.key_salt, fallback_keys=[]).unsign(signed)
                return True
    return False


def require() -> None:
    """Before anybody is signed in. A folder with no club has nobody to sign out, and just gets a new key."""
    key = saving.key_in_use()
    if fits(key):
        return
    if key and key == os.environ.get("SECRET_KEY"):
        print("SECRET_KEY is not the key that people signed in with, so they are all signed out.", file=sys.stderr)
    elif schema.has_club():
        raise CommandError(
            f"The secret key, {file()}, {_trouble()}. Without it everyone is signed out, so nothing was changed.\n"
            "To take just the key from any backup of this club, put the backup's name for FILE in:\n"
            f"  {advice.command('mend-key', 'FILE')}\n"
            "With no backup, make a new key. The club stays whole, but every guest will need a new sign-in link:\n"
            f"  {advice.command('mend-key', '--new')}{advice.newest_copy()}"
        )
    else:
        with data.key_lock(settings.DATA_DIR):
            if not data.stored_key(settings.DATA_DIR):
                put(data.new_key())
        settings.SECRET_KEY = data.stored_key(settings.DATA_DIR)


def _trouble() -> str:
    try:
        file().read_bytes()
    except FileNotFoundError:
        return "is missing"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    return "is damaged, or is not this club's"


def put(key: str) -> None:
    """A file that we cannot read may still hold the right key, so it is kept."""
    if not data.is_blank(file()) and not data.stored_key(settings.DATA_DIR):
        aside.move([file()], "unreadable-key")
    with archive.replacing(file()) as output:
        output.write(f"{key}\n".encode())
