"""A large request: a backup, sent by the holder of a live set-up link."""

from django.urls import Resolver404, resolve

from accounts.errors import Refused
from accounts.services import setup

BACKUP_BYTES = 500_000_000


def token_in(path: str) -> str | None:
    """The set-up token, if this is where a backup is sent to be restored."""
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return str(match.kwargs["token"]) if match.view_name == "backups:restore" else None


def objection_to(token: str) -> str | None:
    """It reads the database, so keep it off the event loop."""
    try:
        setup.check_link(token=token)
    except Refused as refusal:
        return refusal.message
    return None
