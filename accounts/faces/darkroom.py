"""Having an upload developed, one at a time and in a process of its own.

So the server never decodes what somebody sent: a photo takes no time from a tap, and its memory is given back.
"""

import logging
import os
import subprocess
import threading
from datetime import timedelta
from tempfile import TemporaryFile
from typing import Any

import msgspec
from django.core.cache import cache
from django.core.files import File

from accounts import clock, own_command
from accounts.errors import Refused
from accounts.faces import limits
from accounts.faces.prints import Cause, Prints, Spoilt
from accounts.words.phrases import Phrase, phrase

logger = logging.getLogger(__name__)

HOUR = 3600

_places = threading.BoundedSemaphore(limits.UPLOADS_AT_ONCE)
_counting, _working = threading.Lock(), threading.Lock()
_read = msgspec.json.Decoder(Prints | Spoilt).decode


def develop(upload: "File[Any]", *, member_id: int) -> Prints:
    """It may take seconds, so call it outside any transaction."""
    if upload.size > limits.PHOTO_BYTES:
        raise Refused(too_large(), "too_large")
    if not _places.acquire(blocking=False):
        raise Refused(phrase("photos_busy", "Other photos are being sent just now. Try again in a moment."), "busy")
    try:
        with _counting:
            _count(member_id)
        with _working:
            made = _run(upload)
    finally:
        _places.release()
    if isinstance(made, Spoilt):
        raise Refused(_why(made), made.cause)
    return made


def too_large() -> Phrase:
    return phrase("photo_too_large", "A photo can be at most {size} MB.", size=limits.PHOTO_BYTES // 1_000_000)


def _count(member_id: int) -> None:
    """A file that is then refused counts too, since it costs as much."""
    key, now = f"photos:{member_id}", clock.now().timestamp()
    recent = [at for at in cache.get(key, []) if 0 <= now - at < HOUR]
    if len(recent) >= limits.UPLOADS_AN_HOUR:
        why = phrase(
            "photos_too_often", "You can send {most} photos an hour. Try again later.", most=limits.UPLOADS_AN_HOUR
        )
        raise Refused(why, "too_fast")
    cache.set(key, [*recent, now], HOUR)


def _run(upload: "File[Any]") -> Prints | Spoilt:
    environment, limit = os.environ | {"JPEGMEM": limits.JPEG_MEMORY}, timedelta(seconds=limits.SECONDS)
    try:
        with TemporaryFile() as copy:
            copy.writelines(upload.chunks())
            copy.seek(0)
            done = own_command.run(
                limits.FLAG, environment=environment, limit=limit, gives_way=True, stdin=copy.fileno()
            )
    except subprocess.TimeoutExpired:
        raise Refused(
            phrase("photo_too_slow", "That photo took too long to read. Try a smaller one."), "slow"
        ) from None
    if done.returncode:
        logger.error("Reading a photo ended with %s:\n%s", done.returncode, done.stderr.strip())
        raise Refused(phrase("photo_unread", "That photo could not be read. Try a smaller one, or another."), "unread")
    made: Prints | Spoilt = _read(done.stdout)
    return made


def _why(spoilt: Spoilt) -> Phrase:
    match spoilt.cause:
        case Cause.HEIC:
            return phrase(
                "photo_is_heic",
                "That photo is in the HEIC format, which cannot be read here. Save it as a JPEG, or send a screenshot.",
            )
        case Cause.FORMAT:
            return phrase("photo_format", "That file is not a JPEG, PNG, WebP or GIF picture.")
        case Cause.PIXELS:
            return phrase(
                "photo_pixels",
                "A picture of that kind can have at most {most} megapixels. Send a smaller copy.",
                most=spoilt.most_megapixels,
            )
        case Cause.DAMAGED:
            return phrase("photo_damaged", "That picture is damaged or cut short. Try another copy.")
