"""`burncard results check`, on files of text and on workbooks."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from accounts.spreadsheets import Unreadable, read, read_sheets
from config.cli import main
from tests.accounts import test_workbooks
from tests.accounts.test_spreadsheets import workbook

SAMPLES = Path(__file__).parents[1] / "data" / "results"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
_WORKSHEET = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"


def book(sheets):
    """In a sheet's text, a bar ends a row, `@43538` is a date and a name in brackets is hidden."""
    parts, listed, related = {}, "", ""
    for number, (name, text) in enumerate(sheets.items()):
        state = "hidden" if name.startswith("(") else "visible"
        listed += f'<sheet name="{name}" sheetId="{number + 1}" state="{state}" r:id="s{number}"/>'
        related += f'<Relationship Id="s{number}" Target="worksheets/{number}.xml" Type="{_WORKSHEET}"/>'
        rows = (f"<row>{''.join(map(_cell, row.split(';')))}</row>" for row in text.split("|"))
        xml = text if text.startswith("<") else "".join(rows)
        parts[f"xl/worksheets/{number}.xml"] = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>'
    return workbook("", parts | {"xl/_rels/workbook.xml.rels": f"<Relationships>{related}</Relationships>"})


def _cell(text):
    if text.startswith("@"):
        return f'<c s="1"><v>{text[1:]}</v></c>'
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>' if text else "<c/>"


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, *flags):
        (tmp_path / "file").write_bytes(content)
        return main(["results", "check", str(tmp_path / "file"), *flags]), *capsys.readouterr()

    return run


def dates(out):
    return [game["date"] for game in json.loads(out)]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name, check):
    code, out, _err = check((SAMPLES / name).read_bytes(), "--json")
    assert (code, json.loads(out or "null")) == (int(EXPECTED[name] is None), EXPECTED[name])


def test_flags_answer_what_it_asks(check):
    content = (SAMPLES / "which-is-the-day.csv").read_bytes()
    assert "Row 2: “03/04/2019” could have the day or the month first. Say which, with --day" in check(content)[2]
    assert dates(check(content, "--json", "--day-first")[1]) == ["2019-04-03", "2019-06-05"]
    assert dates(check(content, "--json", "--month-first")[1]) == ["2019-03-04", "2019-05-06"]
    grid = "Date,Łucja,B\x1ben\n14 Mar,10,-9".replace("\x1b", "\x7f").encode("cp1250")
    assert "--year" in check(grid)[2]
    assert "read as A=date B=player_net C=player_net" in check(grid, "--year", "2019")[2]
    out = check(grid, "--year", "2019", "--column", "B-C=player_net", "--encoding", "cp1250")[1]
    assert out.split() == ["2019-03-14", "Łucja", "+10.00", "B\\x7fen", "-9.00"]


LEAGUE = {
    "Standings": "As of 21 March 2019|Rank;Player;Points|1;Ada;20|2;Ben;9",
    "Sheet2": "Player;Total;Wins|Ada;20;2|Ben;9;0",
    "Points": "Player;@43538;@43545|Ada;2;1|Ben;1;2",
    "Read me": "Buy-in is 20|Ben hosts on 14 March 2019",
    "Dates": "Date;Host|@43538;Ada|@43545;Ben",
    "Empty": "",
    "(Old)": "Date;Name;Place|@43000;Ada;1",
    "Spring": "Date;Name;Place|@43538.8;Ada;1|;Ben;2",
    "03-04-2019": "Name;Place|Ada;1|Ben;2",
    "25-04-2019": "Name;Place|Ada;1|Ben;2",
}


def test_each_sheet_is_read_and_one_settles_the_others_dates(check):
    code, out, err = check(book(LEAGUE), "--json")
    assert (code, dates(out)) == (0, ["2019-03-14", "2019-04-03", "2019-04-25"])
    assert err.splitlines() == [f"Sheet “{name}”: It has no games, and is left out." for name in list(LEAGUE)[:5]]
    assert dates(check(book(LEAGUE), "--json", "--sheet", "spring")[1]) == ["2019-03-14"]
    assert check(book(LEAGUE), "--sheet", "Standings")[0] == 1


@pytest.mark.parametrize("text", ["Name;Place|Ada;1|Ben;2", "Name;Net|Ada;5|Ben;-5", "Date;Name;Place|soon;Ada;1"])
def test_a_sheet_of_results_with_a_fault_is_not_passed_over(text, check):
    code, _out, err = check(book(LEAGUE | {"Final": text}))
    assert (code, err.startswith("Sheet “Final”: Row 2: ")) == (1, True)


def test_an_archive_is_within_the_limits_which_other_importers_keep():
    wide = ",".join("x" * 600).encode()
    long = b"\n" * 13_000 + b"x"
    assert (len(read_sheets(wide)[0][1][0].cells), read_sheets(long)[0][1][0].number) == (600, 13_001)
    assert len(read_sheets(book({str(night): "x" for night in range(500)}))) == 500
    for content in wide, long:
        with pytest.raises(Unreadable, match="at most"):
            read(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *(((test_workbooks.SAMPLES / name).read_bytes(), cause) for name, cause in test_workbooks.CAUSES.items()),
        (book(dict.fromkeys("abc", '<row><c r="SF1000"><v>1</v></c></row>')), "1,000,000 cells"),
        (workbook("<row><c><v>1</v></c></row>", test_workbooks.sheets(2)), "damaged"),
        (b"\n" * 50_000 + b"x", "50,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_past_the_limits_is_refused(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_sheets(content)


def test_it_does_not_load_django():
    script = "import sys; from config.cli import main; sys.exit(main(sys.argv[1:]) or 'django' in sys.modules)"
    command = [sys.executable, "-c", script, "results", "check", str(SAMPLES / "a-row-each.csv")]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
