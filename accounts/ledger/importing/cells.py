"""A ledger file's amounts and times, also after a spreadsheet has written them its own way."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from accounts.spreadsheets import Unreadable
from accounts.words.phrases import phrase

MAX_AMOUNT = 10**10

_GROUPED = re.compile(r"[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d{1,2}))?")
_PLAIN = re.compile(r"(\d{1,15})(?:[.,](\d{1,2})0*)?")
_SCIENTIFIC = re.compile(r"\d([.,]\d{1,15})?[eE][+-]?\d{1,2}")
_NUMERIC_DATE = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d{2})\b,? ?(.*)")
_TIME_FORMATS = ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M:%S %p", "%I:%M %p", "")
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


def amount(cell: str, column: str = "") -> Decimal:
    """No amount has three decimals, so `2,000` and `2.000` are both two thousand. An empty cell is nothing."""
    text = re.sub(r"[$€£¥]", "", cell).replace("−", "-").strip("' ")
    if text in ("", "-"):
        return Decimal(0)
    sign = 1
    if signed := re.fullmatch(r"-(.+)|(.+)-|\((.+)\)", text):
        sign, text = -1, signed[1] or signed[2] or signed[3]
    text = text.removeprefix("+").strip()
    if grouped := _GROUPED.fullmatch(text):
        whole = text[: grouped.start(2) - 1] if grouped[2] else text
        value = Decimal(f"{whole.replace(grouped[1], '')}.{grouped[2] or 0}")
    elif plain := _PLAIN.fullmatch(text):
        value = Decimal(f"{plain[1]}.{plain[2] or 0}")
    elif _SCIENTIFIC.fullmatch(text):
        value = Decimal(text.replace(",", "."))
    else:
        raise Unreadable(
            phrase("cell_not_an_amount", "{column} “{cell}” is not an amount.", column=column, cell=cell[:40])
        )
    if value > MAX_AMOUNT:
        raise Unreadable(
            phrase(
                "cell_too_large",
                "{column} “{cell}” is more than {most}.",
                column=column,
                cell=cell[:40],
                most=MAX_AMOUNT,
            )
        )
    if value != round(value, 2):
        raise Unreadable(
            phrase("cell_too_fine", "{column} “{cell}” has more than two decimals.", column=column, cell=cell[:40])
        )
    return sign * value


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What a file's dates show of their order: 25/03 does, 06.03. does by custom, and 06/03 does not."""
    for date in filter(None, map(_NUMERIC_DATE.fullmatch, cells)):
        if int(date[1]) > 12 or date[2] == ".":
            return True
        if int(date[3]) > 12:
            return False
    return None


def moment(cell: str, column: str = "", *, day_first: bool | None) -> datetime | None:
    """Poker Now writes its times in UTC, so one that has lost its zone is taken as that."""
    if not cell:
        return None
    date = _NUMERIC_DATE.fullmatch(cell)
    if date and day_first is None and int(date[1]) != int(date[3]):
        raise Unreadable(
            phrase(
                "cell_date_in_doubt",
                "{column} “{cell}” could have the day or the month first. Bring the file as Poker Now wrote it.",
                column=column,
                cell=cell[:40],
            )
        )
    try:
        if date:
            day, month = (date[1], date[3]) if day_first else (date[3], date[1])
            found = _at(int(date[4]) % 100 + 2000, int(month), int(day), date[5])
        elif re.fullmatch(r"\d{5}([.,]\d+)?", cell):  # Excel's own count of days.
            found = _EXCEL_EPOCH + timedelta(seconds=round(float(cell.replace(",", ".")) * 86_400))
        else:
            found = datetime.fromisoformat(cell.upper().replace("/", "-").removesuffix(" UTC"))
        if not 2000 <= found.year < 2200:
            raise ValueError
    except ValueError:
        raise Unreadable(
            phrase(
                "cell_not_a_time",
                "{column} “{cell}” is not a time such as 2026-03-06T19:02:11Z.",
                column=column,
                cell=cell[:40],
            )
        ) from None
    return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)


def _at(year: int, month: int, day: int, time: str) -> datetime:
    for pattern in _TIME_FORMATS:
        try:
            return datetime.strptime(time.removesuffix("Z"), pattern).replace(year, month, day, tzinfo=UTC)
        except ValueError:
            continue
    raise ValueError
