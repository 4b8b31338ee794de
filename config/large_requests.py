"""The few requests that may be larger than any other, and who may send them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from django.urls import Resolver404, resolve

from accounts.access import browsers_viewer
from accounts.faces import limits as photos
from config.backups import uploads
from tournaments.importing import receiving

_UNCHECKED = "Your sign-in could not be checked. Go back and try again."


@dataclass(frozen=True, slots=True)
class Large:
    most_bytes: int
    objection: Callable[[], str | None]  # It reads the database.
    too_large: str
    cannot_check: str


def at(path: str, cookies: Mapping[str, str]) -> Large | None:
    path = path.partition("?")[0]
    if token := uploads.token_in(path):
        return Large(
            uploads.BACKUP_BYTES,
            partial(uploads.objection_to, token),
            f"That is too large: this page restores a backup of at most {uploads.BACKUP_BYTES // 1_000_000} MB. "
            "For a larger one, use the command `burncard restore`.",
            "The set-up link could not be checked. Go back and try again.",
        )
    if club := _club_at(path, "imports:start"):
        return Large(
            receiving.UPLOAD_BYTES,
            lambda: None if receiving.may_send(cookies, club) else "Only an organizer can import. Go back and log in.",
            f"That is too large: an import takes at most {receiving.UPLOAD_BYTES // 1_000_000} MB. "
            "Go back and send the files as a zip, which is about a tenth of the size.",
            _UNCHECKED,
        )
    if own := _club_at(path, "faces:choose"):
        return Large(
            photos.REQUEST_BYTES,
            lambda: None if browsers_viewer(cookies, own) else "Only a member can send a photo. Go back and log in.",
            f"That is too large: a photo can be at most {photos.PHOTO_BYTES // 1_000_000} MB. "
            "Go back and send a smaller one.",
            _UNCHECKED,
        )
    return None


def _club_at(path: str, route: str) -> int | None:
    """If the path is of that route."""
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return int(match.kwargs["club_id"]) if match.view_name == route else None
