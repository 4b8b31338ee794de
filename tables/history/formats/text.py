"""Turns a hand history file, however it was saved, into text with plain line ends."""

from collections.abc import Callable
from pathlib import Path

from accounts.spreadsheets.decoding import Undecodable, decode, decode_start
from tables.history.formats.record import UnreadableError

MAX_FILE_MEGABYTES = 64
START_BYTES = 2**17


def read_text(path: Path, *, encoding: str | None = None, on_doubt: Callable[[], object] | None = None) -> str:
    """Calls `on_doubt` if the file has accents, and its encoding is a guess."""
    limit = MAX_FILE_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UnreadableError(f"the file cannot be opened: {error.strerror}") from error
    if len(data) > limit:
        raise UnreadableError(f"the file is over the limit of {MAX_FILE_MEGABYTES} MB; split it between hands")
    try:
        decoded = decode(data, encoding)
    except Undecodable as error:
        raise UnreadableError(f"{error} Name its encoding with --encoding, or unpack it if it is an archive.") from None
    if "\0" in decoded.text[:32]:
        raise UnreadableError(f"this is not a text file in the encoding {decoded.encoding}")
    if decoded.in_doubt and on_doubt:
        on_doubt()
    return _plain(decoded.text)


def read_start(path: Path, encoding: str | None = None) -> str:
    """Enough of a file to tell what it is, whatever its accents become. Empty if it cannot be read as text."""
    try:
        with path.open("rb") as file:
            return _plain(decode_start(file.read(START_BYTES), encoding))
    except (OSError, Undecodable):
        return ""


def _plain(text: str) -> str:
    # Files joined with `cat` or `copy` keep each part's byte-order mark, and DOS tools end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    # Text pasted from a web page has no-break spaces.
    return text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
