"""Bytes to text, for every reader of files."""

from dataclasses import dataclass

import chardet

from accounts.words.phrases import phrase

from .rows import Unreadable

# An old code page cannot be told from a few names: allowed to guess among them, chardet makes Muńoz of Muñoz.
WESTERN = "cp1252"
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


class Undecodable(Unreadable):
    """Another encoding may read it."""


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str
    in_doubt: bool  # Nobody named the encoding, and the accents would differ in another.


def decode(content: bytes, encoding: str | None = None) -> Decoded:
    """Raises `Undecodable`."""
    used = encoding or _detect(content)
    if used is None:
        raise Undecodable(phrase("file_not_text", "This is not a text file, or its encoding cannot be told."))
    try:
        text = content.decode(used)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(used, "replace").count("\n") + 1
        raise Undecodable(
            phrase(
                "file_line_undecodable", "Line {line} is not text in the encoding {encoding}.", line=line, encoding=used
            )
        ) from None
    except UnicodeError:  # UTF-16 without its mark, for one.
        raise Undecodable(
            phrase("file_undecodable", "This is not text in the encoding {encoding}.", encoding=used)
        ) from None
    return Decoded(text, used, in_doubt=encoding is None and used == WESTERN and not text.isascii())


def decode_start(content: bytes, encoding: str | None = None) -> str:
    """A file's first bytes, which may stop inside a character. Raises `Undecodable`."""
    used = encoding or _detect(content)
    if used is None:
        raise Undecodable(phrase("file_not_text", "This is not a text file, or its encoding cannot be told."))
    return content.decode(used, "replace")


def _detect(content: bytes) -> str | None:
    allowed = [*_UNICODE, WESTERN]
    return chardet.detect(content, max_bytes=len(content) or 1, include_encodings=allowed, compat_names=False)[
        "encoding"
    ]
