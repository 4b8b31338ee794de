"""A small workbook that would come to a huge one, or that breaks its reader, is refused by every importer."""

import html
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.spreadsheets import Unreadable, read
from accounts.spreadsheets import workbook as reader
from config.cli import main
from tests.accounts.test_spreadsheets import workbook

SAMPLES = Path(__file__).parents[1] / "data" / "workbooks"
CAUSES = {
    "huge-date.xlsx": "too large to be one",
    "huge-duration.xlsx": "too large to be one",
    "one-note-in-every-cell.xlsx": "at most 5,000,000 characters",
}
ONE = "<c><v>1</v></c>"
NOTE = f"<si><t>{'x' * 2000}</t></si>"


def shared(strings, value, cells):
    row = "<row>" + f'<c t="s"><v>{value}</v></c>' * 10 + "</row>"
    return workbook(row * (cells // 10), {"xl/sharedStrings.xml": f"<sst>{strings}</sst>"})


def sheets(count):
    listed = "".join(f'<sheet name="{number}" sheetId="{number}" r:id="a"/>' for number in range(count))
    return {"xl/workbook.xml": f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>'}


@pytest.mark.parametrize("name", CAUSES)
def test_the_command_gives_the_cause(name, capsys):
    assert main(["structure", "check", str(SAMPLES / name)]) == 1
    assert CAUSES[name] in capsys.readouterr().err


@pytest.mark.parametrize("route", ["roster:import", "ledger:import", "blinds:create"])
def test_each_page_gives_the_cause(route, client_for, organizer):
    client, url = client_for(organizer), reverse(route, args=[organizer.club_id])
    for name, cause in CAUSES.items():
        page = client.post(
            url, {"upload": SimpleUploadedFile(name, (SAMPLES / name).read_bytes()), "editor": "preview"}
        )
        assert (page.status_code, cause in html.unescape(page.text)) == (200, True)


TOO_MUCH = {
    "a string in many cells": (shared(NOTE, 0, 3000), "characters in all"),
    "a string of many runs": (shared(f"<si>{'<r><t>xxxxxxxxxx</t></r>' * 1000}</si>", 0, 600), "characters in all"),
    "a string after an empty one": (shared(f"<si/>{NOTE}", 1, 3000), "characters in all"),
    "a string by an odd number": (shared(f"{NOTE}<si/>", "0<![CDATA[1]]>", 3000), "characters in all"),
    "a value inside a value": (shared(f"<si/>{NOTE}", "1<v>0</v>", 3000), "damaged"),
    "a far row with a near cell": (workbook(f'<row>{ONE}</row><row r="900000"><c r="A2"/>{ONE}</row>'), "Row 900000"),
    "a far row by counting": (workbook(f"{'<row/>' * 6000}<row>{ONE}</row>"), "Row 6001"),
    "a far column by counting": (workbook(f'<row><c r="XFD1"/><row r="1">{ONE}</row></row>'), "100 columns"),
    "a compression with no limit": (workbook(f"<row>{ONE}</row>", compression=zipfile.ZIP_BZIP2), "damaged"),
    "many sheets": (workbook("", sheets(1001)), "1,000 sheets"),
    "a long format": (workbook("", {"xl/styles.xml": f'<s><numFmt formatCode="{"0" * 1001}"/></s>'}), "damaged"),
    "entities": (workbook("", {"xl/sharedStrings.xml": '<!DOCTYPE sst [<!ENTITY a "b">]><sst/>'}), "damaged"),
    "an unknown encoding": (workbook("", {"xl/styles.xml": '<?xml version="1.0" encoding="none"?><s/>'}), "damaged"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_what_would_grow_too_large_never_reaches_the_reader(case, monkeypatch):
    opened = []
    monkeypatch.setattr(reader, "CalamineWorkbook", type("Spy", (), {"from_filelike": opened.append}))
    content, cause = TOO_MUCH[case]
    with pytest.raises(Unreadable, match=cause):
        read(content)
    assert opened == []


def test_another_format_inside_a_broken_workbook_is_not_read_unmeasured():
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    table = f'<table:table table:name="A"><table:table-row>{cell}</table:table-row></table:table>'
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    parts |= {"content.xml": f"<content>{table}</content>", "xl/_rels/workbook.xml.rels": "<Relationships/>"}
    with pytest.raises(Unreadable, match="not an Excel workbook"):
        read(workbook("", parts))


def test_only_the_first_sheets_are_tried():
    with pytest.raises(Unreadable, match="first 10 sheets are empty"):
        read(workbook("", sheets(11)))


def test_a_long_note_beside_a_word_in_many_cells_is_read():
    rows = read(shared(f"{NOTE}<si><t>Yes</t></si>", 1, 20_000))
    assert (len(rows), rows[-1].cells) == (2000, ("Yes",) * 10)


def test_parts_that_hold_no_cells_may_be_anything():
    others = {"customXml/item1.xml": "", "xl/media/image1.png": "x" * 11_000_000}
    assert read(workbook(f"<row>{ONE}</row>", others))[0].cells == ("1",)
