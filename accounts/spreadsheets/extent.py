"""How much a workbook would come to, found before calamine, which has no limits, is let at it.

Calamine lays a sheet out as a full rectangle, so one value in a far corner would take all the memory. It also copies a
shared string into each cell that uses it. Rows and columns are counted here just as it counts them.
"""

import re
from xml.parsers import expat

from accounts.words.phrases import Phrase, phrase, plural_phrase

from .rows import ONE_TABLE, Limits, Unreadable, check_cells, check_limits

MAX_CHARACTERS = 5_000_000
MAX_SHEETS = 1_000

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")
# Each of these is gone through again for every style or sheet that names it. Excel's own are far shorter.
_LONGEST_ATTRIBUTE = {"numFmt": 1_000, "Relationship": 10_000}


def damaged() -> Phrase:
    return phrase("workbook_damaged", "This is not an Excel workbook, or it is damaged. Save it again as .xlsx or CSV.")


class Extent:
    """Give it every part, with the sheets last. With `every_sheet`, they are measured together."""

    def __init__(self, limits: Limits = ONE_TABLE, *, every_sheet: bool = False) -> None:
        self._limits, self._every_sheet = limits, every_sheet
        self._cells = 0
        self._sheet_parts: list[str] = []  # The id by which each sheet names its part.
        self._targets: dict[str, set[str]] = {}
        self._shared: list[int] = []  # The length of each shared string.
        self._longest_shared = self._characters = self._sheets = 0

    def check(self, xml: bytes, *, has_cells: bool, name: str = "") -> None:
        self._has_cells, self._lists_sheets = has_cells, name.lower().endswith("workbook.xml.rels")
        self._row, self._column = 1, 0
        self._height = self._width = self._next_shared = 0
        self._inside: str | None = None  # The tag of a cell, of its value or of a shared string.
        self._cell_row = 0
        self._is_shared = False
        self._text: list[str] = []
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.StartCdataSectionHandler = lambda: self._text.append(" ")  # Calamine may skip it in a string's number.
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(xml, True)
        if self._every_sheet:
            self._cells += self._height * self._width
            check_cells(self._cells)

    def check_sheets_differ(self) -> None:
        """A part was measured once, so it must not be read again for each of a thousand sheets."""
        seen: set[str] = set()
        for part in self._sheet_parts:
            targets = self._targets.get(part, set())
            if targets & seen:
                raise Unreadable(damaged())
            seen |= targets

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        match tag := name.rpartition(":")[2]:
            case _ if self._inside == "v":
                raise Unreadable(damaged())
            case "row" | "c" | "si" if self._inside:
                raise Unreadable(damaged())
            case "c" if self._has_cells:
                self._start_cell(attributes)
            case "v" | "is" if self._inside == "c":
                check_limits(row=self._cell_row, column=self._column, limits=self._limits)
                self._height, self._width = max(self._height, self._cell_row), max(self._width, self._column)
                self._inside = tag
                self._text.clear()
            case "row" if self._has_cells and "r" in attributes:
                self._row = int(attributes["r"])
                if self._row < 1:
                    raise Unreadable(damaged())
            case "si" if self._has_cells:
                raise Unreadable(damaged())
            case "si":
                self._inside = tag
                self._text.clear()
            case "sheet":
                self._sheets += 1
                self._sheet_parts += [value for key, value in attributes.items() if key.rpartition(":")[2] == "id"]
                if self._sheets > MAX_SHEETS:
                    raise Unreadable(
                        plural_phrase(
                            "workbook_too_many_sheets",
                            "A workbook can have at most {count} sheet. Save one as CSV.",
                            "A workbook can have at most {count} sheets. Save one as CSV.",
                            count=MAX_SHEETS,
                        )
                    )
            case "numFmt" | "Relationship" if any(len(each) > _LONGEST_ATTRIBUTE[tag] for each in attributes.values()):
                raise Unreadable(damaged())
            case "Relationship" if self._lists_sheets:
                file = re.split(r"[/\\]", attributes.get("Target", ""))[-1]
                self._targets.setdefault(attributes.get("Id", ""), set()).add(file.lower())

    def _start_cell(self, attributes: dict[str, str]) -> None:
        self._inside, self._is_shared = "c", attributes.get("t") == "s"
        if "r" not in attributes:
            self._cell_row, self._column = self._row, self._column + 1
        elif reference := _REFERENCE.fullmatch(attributes["r"]):
            letters = reversed(reference[1].upper())
            self._column = sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(letters))
            self._cell_row = int(reference[2])
        else:
            raise Unreadable(damaged())

    def _end(self, name: str) -> None:
        match tag := name.rpartition(":")[2]:
            case "v" | "is" if self._inside == tag:
                self._count("".join(self._text))
                self._inside = "c"
            case "c":
                self._inside = None
            case "row":
                self._row, self._column = self._row + 1, 0
            case "si":
                self._share(sum(map(len, self._text)))

    def _share(self, length: int) -> None:
        """Should several parts hold strings, the longest of each number counts."""
        place = self._next_shared
        self._shared[place : place + 1] = [max([length, *self._shared[place : place + 1]])]
        self._longest_shared = max(self._longest_shared, length)
        self._inside, self._next_shared = None, place + 1

    def _count(self, value: str) -> None:
        if not self._is_shared:
            self._characters += len(value)
        elif value.isascii() and value.isdigit() and int(value) < len(self._shared):
            self._characters += self._shared[int(value)]
        else:
            self._characters += self._longest_shared
        if self._characters > MAX_CHARACTERS:
            raise Unreadable(
                plural_phrase(
                    "workbook_too_much_text",
                    "A workbook's cells can hold at most {count} character in all.",
                    "A workbook's cells can hold at most {count} characters in all.",
                    count=MAX_CHARACTERS,
                )
            )

    def _doctype(self, *declaration: object) -> None:
        raise Unreadable(damaged())
