"""The two requests that may be larger than any other, and who may send them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from config.backups import uploads
from tournaments.importing import receiving


@dataclass(frozen=True, slots=True)
class Large:
    most_bytes: int
    objection: Callable[[], str | None]  # It reads the database.
    too_large: str
    cannot_check: str


def at(path: str, cookies: Mapping[str, str]) -> Large | None:
    if token := uploads.token_in(path):
        return Large(
            uploads.BACKUP_BYTES,
            partial(uploads.objection_to, token),
            f"That is too large: this page restores a backup of at most {uploads.BACKUP_BYTES // 1_000_000} MB. "
            "For a larger one, use the command `burncard restore`.",
            "The set-up link could not be checked. Go back and try again.",
        )
    if club := receiving.club_sent_to(path):
        return Large(
            receiving.UPLOAD_BYTES,
            lambda: None if receiving.may_send(cookies, club) else "Only an organizer can import. Go back and log in.",
            f"That is too large: an import takes at most {receiving.UPLOAD_BYTES // 1_000_000} MB. "
            "Go back and send the files as a zip, which is about a tenth of the size.",
            "Your sign-in could not be checked. Go back and try again.",
        )
    return None
