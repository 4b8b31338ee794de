"""Turns a hand history file, however it was saved, into text with plain line ends."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from accounts.spreadsheets.decoding import Undecodable, decode_start, encoding_of
from tables.history.formats.record import UnreadableError

MAX_FILE_MEGABYTES = 500
MAX_WHOLE_MEGABYTES = 64  # For what must be in memory all at once.
START_BYTES = 2**17
PIECE_CHARACTERS = 2**17


def read_text(path: Path, *, encoding: str | None = None, on_doubt: Callable[[], object] | None = None) -> str:
    """Calls `on_doubt` if the file has accents, and its encoding is a guess."""
    return "".join(read_pieces(path, encoding=encoding, on_doubt=on_doubt, megabytes=MAX_WHOLE_MEGABYTES))


def read_pieces(
    path: Path,
    *,
    encoding: str | None = None,
    on_doubt: Callable[[], object] | None = None,
    on_progress: Callable[[float], object] | None = None,
    megabytes: int = MAX_FILE_MEGABYTES,
) -> Iterator[str]:
    """The text, a piece at a time. A file that is too large, or is not all text, is refused before the first."""
    try:
        with path.open("rb") as opened:
            file: BinaryIO = opened
            if not path.is_file():  # A pipe can be read only once.
                megabytes = min(megabytes, MAX_WHOLE_MEGABYTES)
                file = io.BytesIO(opened.read(megabytes * 2**20 + 1))
            size = file.seek(0, io.SEEK_END)
            if size > megabytes * 2**20:
                raise too_large(megabytes)
            with _as_text(file, encoding, on_doubt) as text:
                while piece := text.read(PIECE_CHARACTERS):
                    done = min(file.tell() / size, 1)
                    yield _plain(piece)
                    if on_progress:
                        on_progress(done)
    except OSError as error:
        raise UnreadableError(f"the file cannot be opened: {error.strerror}") from error
    except UnicodeError:
        raise UnreadableError("the file changed while it was being read") from None


def too_large(megabytes: int) -> UnreadableError:
    return UnreadableError(f"the file is over the limit of {megabytes} MB; split it between hands")


def read_start(path: Path, encoding: str | None = None) -> str:
    """Enough of a file to tell what it is, whatever its accents become. Empty if it cannot be read as text."""
    try:
        with path.open("rb") as file:
            start = decode_start(file.read(START_BYTES), encoding)
    except (OSError, Undecodable):
        return ""
    return _plain(io.StringIO(start, newline=None).read())


def _as_text(file: BinaryIO, encoding: str | None, on_doubt: Callable[[], object] | None) -> io.TextIOWrapper:
    try:
        used, in_doubt = encoding_of(file, encoding)
    except Undecodable as error:
        raise UnreadableError(f"{error} Name its encoding with --encoding, or unpack it if it is an archive.") from None
    file.seek(0)
    if "\0" in file.read(128).decode(used, "ignore")[:32]:
        raise UnreadableError(f"this is not a text file in the encoding {used}")
    if in_doubt and on_doubt:
        on_doubt()
    file.seek(0)
    return io.TextIOWrapper(file, used)


def _plain(text: str) -> str:
    # Files joined with `cat` or `copy` keep each part's byte-order mark, and DOS tools end a file with Ctrl-Z.
    # Text pasted from a web page has no-break spaces.
    return text.replace("\ufeff", "").replace("\x1a", "").replace("\xa0", " ")
