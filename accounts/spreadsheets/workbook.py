"""Excel workbooks (.xlsx). Dates and times come out in ISO form, as `2026-03-06 19:02:11` or `00:20:00`."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from accounts.words.phrases import Phrase, phrase, plural_phrase

from .extent import Extent, damaged
from .rows import ARCHIVE, ONE_TABLE, Limits, Unreadable

MAX_UNPACKED_BYTES = ONE_TABLE.unpacked
SHEETS_TRIED = 10

_WANTED = re.compile(r"(xl|_rels)/.*\.(xml|rels)", re.IGNORECASE)
_SHEET_DATA = re.compile(rb"[<:]sheetData[\s/>]")


def grid(content: bytes) -> list[list[str]]:
    """The first visible sheet that holds anything."""
    with _failing_as(damaged()), CalamineWorkbook.from_filelike(_checked_copy(content, ONE_TABLE)) as book:
        names = _visible(book)
        for name in names[:SHEETS_TRIED]:
            if rows := _cells(book, name):
                return rows
    if len(names) > SHEETS_TRIED:
        raise Unreadable(
            plural_phrase(
                "workbook_sheets_empty",
                "Its first {count} sheet is empty. Move the one to read to the front.",
                "Its first {count} sheets are empty. Move the one to read to the front.",
                count=SHEETS_TRIED,
            )
        )
    return []


def grids(content: bytes) -> list[tuple[str, list[list[str]]]]:
    """Every visible sheet, with its name."""
    with (
        _failing_as(damaged()),
        CalamineWorkbook.from_filelike(_checked_copy(content, ARCHIVE, every_sheet=True)) as book,
    ):
        return [(name, _cells(book, name)) for name in dict.fromkeys(_visible(book))]


def _visible(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _cells(book: CalamineWorkbook, name: str) -> list[list[str]]:
    """A merged cell's value is in its first cell alone, as it is in CSV."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    with _failing_as(_out_of_range()):
        rows = sheet.to_python(skip_empty_area=False)
    return [[_text(value) for value in row] for row in rows]


def _out_of_range() -> Phrase:
    return phrase(
        "workbook_date_too_large",
        "A cell is formatted as a date or a time, but its number is too large to be one. Correct or clear it.",
    )


@contextmanager
def _failing_as(cause: str) -> Iterator[None]:
    """What the libraries raise depends on which byte is wrong. A panic of Rust's is not even an `Exception`."""
    try:
        yield
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        raise Unreadable(cause) from None


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that Excel shows: 0.3, not 0.30000000000000004.
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _checked_copy(content: bytes, limits: Limits, *, every_sheet: bool = False) -> io.BytesIO:
    """Only what has been measured. Given the other parts, calamine would go on to try them as .xlsb and .ods."""
    extent, copy = Extent(limits, every_sheet=every_sheet), io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, xml in sorted(_xml_parts(content, limits).items(), key=lambda part: _has_cells(part[1])):
            extent.check(xml, has_cells=_has_cells(xml), name=name)
            archive.writestr(name, xml)
    if every_sheet:
        extent.check_sheets_differ()
    copy.seek(0)
    return copy


def _has_cells(xml: bytes) -> bool:
    return _SHEET_DATA.search(xml) is not None


def _xml_parts(content: bytes, limits: Limits) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if _WANTED.fullmatch(part.filename)]
        # Excel knows no other compression, and zipfile would unpack those without a limit.
        is_plain = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
        if not is_plain or "xl/workbook.xml" not in archive.namelist():
            raise Unreadable(damaged())
        if sum(part.file_size for part in parts) > limits.unpacked:
            raise Unreadable(
                phrase(
                    "workbook_too_large",
                    "A workbook can unpack to at most {size} MB. Save it as CSV.",
                    size=limits.unpacked // 1000000,
                )
            )
        found = {}
        for part in parts:
            with archive.open(part) as file:
                found[part.filename] = file.read(part.file_size + 1)  # One that understates its size fails here.
        return found
