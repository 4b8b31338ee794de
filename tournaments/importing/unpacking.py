"""Opens the zips among an import's files."""

import shutil
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from msgspec import Struct

from accounts.errors import Refused
from accounts.words.phrases import phrase
from tournaments.importing.folder import Folder

UNPACKED_BYTES = 1_000_000_000
DEEPEST = 2  # A zip of each year's zips.
NAME_LENGTH = 120

_ZIP = b"PK\x03\x04", b"PK\x05\x06"
_OF_A_DOCUMENT = {"[Content_Types].xml", "mimetype"}  # A workbook is a zip too.
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_HAS_PASSWORD = 0x1


class Brought(Struct):
    name: str
    stored_as: str
    fault: str | None = None


def is_archive(path: Path) -> bool:
    """A damaged one counts too."""
    with path.open("rb") as file:
        if not file.read(4).startswith(_ZIP):
            return False
    try:
        with ZipFile(path) as archive:
            return _OF_A_DOCUMENT.isdisjoint(archive.namelist())
    except (BadZipFile, NotImplementedError, ValueError):
        return True


def unpack(folder: Folder, names: Sequence[str]) -> list[Brought]:
    """The uploads, with each zip's files in its place. Raises `Refused` before unpacking what would pass a limit."""
    unpacking = _Unpacking(folder)
    return [each for number, name in enumerate(names) for each in unpacking.open(name, folder.upload(number), 0)]


class _Unpacking:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.files = self.bytes = self.written = 0

    def open(self, name: str, path: Path, depth: int) -> Iterator[Brought]:
        name = "".join(filter(str.isprintable, name))[-NAME_LENGTH:]
        if not is_archive(path):
            yield Brought(name, path.name)
        elif depth == DEEPEST:
            yield Brought(name, path.name, phrase("zip_too_deep", "This zip is inside two others. Unpack it first."))
        else:
            try:
                yield from list(self._files_in(name, path, depth))
            except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error):
                yield Brought(name, path.name, phrase("zip_damaged", "It is damaged, or was not copied whole."))

    def _files_in(self, name: str, path: Path, depth: int) -> Iterator[Brought]:
        with ZipFile(path) as archive:
            entries = sorted(filter(_is_wanted, archive.infolist()), key=lambda entry: entry.filename)
            if fault := _fault_in(entries):
                yield Brought(name, path.name, fault)
                return
            self._count(entries)
            for entry in entries:
                self.written += 1
                target = self.folder.unpacked(self.written)
                with archive.open(entry) as packed, target.open("wb") as unpacked:  # It gives no more than it states.
                    shutil.copyfileobj(packed, unpacked)
                yield from self.open(entry.filename, target, depth + 1)

    def _count(self, entries: Sequence[ZipInfo]) -> None:
        self.files += len(entries)
        self.bytes += sum(entry.file_size for entry in entries)
        if self.files > (most := settings.DATA_UPLOAD_MAX_NUMBER_FILES):
            raise Refused(
                phrase("zips_too_many", "The files in zips can number at most {most}.", most=most), "too_many"
            )
        if self.bytes > UNPACKED_BYTES:
            size = UNPACKED_BYTES // 1_000_000
            raise Refused(phrase("zips_too_large", "The zips can unpack to at most {size} MB.", size=size), "too_large")


def _is_wanted(entry: ZipInfo) -> bool:
    parts = PurePosixPath(entry.filename).parts
    return bool(parts) and not entry.is_dir() and _CLUTTER.isdisjoint(parts) and not parts[-1].startswith((".", "~$"))


def _fault_in(entries: Sequence[ZipInfo]) -> str | None:
    if not entries:
        return phrase("file_empty", "There is nothing in it.")
    if any(entry.flag_bits & _HAS_PASSWORD for entry in entries):
        return phrase("zip_has_password", "This zip has a password. Unpack it, and bring its files.")
    # Python unpacks the other kinds without a bound on memory.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        return phrase("zip_unusual", "This zip is packed in an unusual way. Unpack it, and bring its files.")
    return None
