"""The one reader of tabular files, and the form that asks for one."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from accounts.spreadsheets import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Row, Unreadable, read, records
from accounts.spreadsheets.forms import SpreadsheetForm

TEXT = 'name,paid\nZoë,"12,50"\n\n=Four,3\n'
ROWS = [Row(1, ("name", "paid")), Row(2, ("Zoë", "12,50")), Row(4, ("=Four", "3"))]
COLUMNS = {"name": ["player"], "small_blind": ["sb"]}


def workbook(rows, others=None, compression=zipfile.ZIP_DEFLATED):
    """Cell style 1 is a date with a time, and 2 a time alone. `others` are more parts, or replace these."""
    parts = {
        "_rels/.rels": '<Relationships><Relationship Id="r" Target="xl/workbook.xml" Type="http://schemas.'
        'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Target="worksheets/a.xml" Type="http://'
        'schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>',
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="21"/></cellXfs>'
        "</styleSheet>",
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, xml in (parts | (others or {})).items():
            archive.writestr(name, xml)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_make_no_difference(encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "name;paid\nZoë;12,50\n;\n=Four;3",
        "name\tpaid\t\nZoë\t12,50\t\n\t\t\n=Four\t3\t",
        "name|paid\nZoë|12,50\n\n=Four|3",
        "sep=:\r\nname:paid\nZoë:12,50\n\n=Four:3",
        'name, paid\n\u00a0Zoë\u200b , "12,50"\n\u00a0\n=Four, 3',
    ],
)
def test_separators_and_stray_spaces_make_no_difference(text):
    assert read(text) == ROWS


def test_a_workbook_keeps_its_row_numbers_dates_and_times():
    cells = '<c r="B3"><v>2000</v></c><c r="C3" s="1"><v>46087.75</v></c><c r="D3" s="2"><v>0.0625</v></c>'
    content = workbook(f'<row r="3">{cells}</row><row r="900000"><c r="A900000" s="1"/></row>')
    assert read(content) == [Row(3, ("", "2000", "2026-03-06 18:00:00", "01:30:00"))]


REFUSED = {
    "nothing in it": b" \n,,\n",
    "at most 1 MB": b"a" * (MAX_BYTES + 1),
    "Row 5001: .* at most 5,000 rows": b"a\n" * (MAX_ROWS + 1),
    "Row 1: .* at most 100 columns": b"a," * (MAX_COLUMNS + 1),
    "Row 2: A quotation mark is never closed": b'a,b\n"c,d\ne,f\n',
    "not a table": b"%PDF-1.7\n",
    "old Excel file": b"\xd0\xcf\x11\xe0",
    "damaged": workbook("")[:-30],
    "unpack to at most": workbook(" " * 11_000_000),
    "Row 1048576: .* rows": workbook('<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSED[cause])


def test_the_header_is_found_below_titles_by_any_of_its_names():
    (record,) = records(read("Name\nFriday, late\n\nNotes;S.B.;PLAYER\nx;25;Ann\nNotes;S.B.;PLAYER"), COLUMNS)
    assert (record.row.number, record["name"], record["small_blind"]) == (5, "Ann", "25")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,b", "No row names"), ("x\nsb,y", "Row 2: .* no column for name"), ("name,player", "Two columns give name")],
)
def test_a_header_that_falls_short_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        records(read(text), COLUMNS, required=["name"])


def test_the_form_carries_an_upload_to_the_next_step():
    first = SpreadsheetForm(QueryDict(), MultiValueDict({"upload": [SimpleUploadedFile("a", TEXT.encode("utf-16"))]}))
    assert first.is_valid()
    carried = QueryDict(mutable=True)
    carried["kept"] = first["kept"].value()
    second = SpreadsheetForm(carried)
    assert second.is_valid()
    assert [(source.name, source.rows()) for source in second.sources] == [("a", ROWS)]


@pytest.mark.parametrize("query", ["", "pasted=+", "kept=nonsense"])
def test_the_form_asks_again_when_nothing_was_brought(query):
    assert SpreadsheetForm(QueryDict(query)).errors == {"upload": ["Choose a file, or paste its rows."]}
