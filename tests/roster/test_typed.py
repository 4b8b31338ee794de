"""Lists of names as people type them: in the command, in the import's preview and in a box for names."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError

from accounts.roster.reading import read_roster
from accounts.roster.typing import MAX_NAMES, NamesField
from accounts.spreadsheets import Ambiguous, read
from config.cli import main
from tests.roster.test_names import FOUR, ROSTERS

TYPED = Path(__file__).parent / "typed"
EXPECTED = json.loads((TYPED / "expected.json").read_text())


def imported(text, *meant):
    return [name for _, name in read_roster(read(text), meant).names]


def typed_in(text):
    return NamesField().clean(text)


@pytest.fixture
def check(capsys):
    def run(path, *flags):
        status = main(["roster", "check", str(path), "--json", *flags])
        out, errors = capsys.readouterr()
        return status, json.loads(out or "null"), errors

    return run


@pytest.mark.parametrize("name", EXPECTED)
def test_the_command_and_the_box_read_each_sample_as_expected(name, check):
    assert check(TYPED / name)[:2] == (0, EXPECTED[name])
    assert typed_in((TYPED / name).read_text()) == EXPECTED[name]


def test_the_command_names_the_encoding_as_the_doubt_and_takes_another(check):
    assert "Windows-1252" in check(TYPED / "polish-excel.csv")[2]
    assert check(TYPED / "polish-excel.csv", "--encoding", "cp1250") == (0, ["Łukasz Wójcik", "Jiří Dvořák"], "")


def test_the_command_lists_each_person_once_and_says_what_it_left_out(check):
    status, names, notes = check(ROSTERS / "excel-unicode.txt")

    assert (status, names) == (0, FOUR)
    assert "Row 8 is a duplicate" in notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Lee,Ann\nRay,Bob", "one person or several"), ("x" * 25, "at most 24"), ("a@example.com", "no names")],
)
def test_the_command_refuses_with_the_cause(text, cause, check, tmp_path):
    (tmp_path / "list").write_text(text)
    status, names, errors = check(tmp_path / "list")

    assert (status, names, cause in errors) == (1, None, True)


def test_the_command_loads_no_django():
    script = "import sys; from config.cli import main; main(sys.argv[1:]); assert 'django' not in sys.modules"
    command = [sys.executable, "-c", script, "roster", "check", TYPED / "mail-addresses.txt"]

    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "Ann Lee\nBob Ray\n"


@pytest.mark.parametrize(
    "text",
    [
        "1.Ann Lee\n2.Bob Ray\n3.\n4.",
        "1 Ann Lee\n2 Bob Ray",
        "1 - Ann Lee\n2: Bob Ray",
        "1-Ann Lee\n2-Bob Ray",
        "(1) Ann Lee\n#2 Bob Ray",
        "1️⃣ Ann Lee\n② Bob Ray",
        "1.\tAnn Lee\n2.\tBob Ray",
        "•\tAnn Lee\n•\tBob Ray",
        "1. \u2060Ann Lee\n2. \u2060Bob Ray",
        "Seat 1: Ann Lee\n２．Bob Ray",
        "Poker Fri 8pm\nAnn Lee: yes\nBob Ray $20",
        "Ann Lee <ann@example.com> Bob Ray <bob@example.com>",
        "Timestamp,What name shall we put down?,Team name\n3/1/2026,Ann Lee,Aces\n3/1/2026,Bob Ray,Kings",
        "Date,Guest name,Paid\n3/1,Ann Lee,Yes\n3/2,Bob Ray,No",
        "a) Ann Lee\nb) Bob Ray",
        "a. Ann Lee\nb. Bob Ray",
        "A. Ann Lee\nB. Bob Ray",
        "(A) Ann Lee\n(B) Bob Ray",
        "a - Ann Lee\nb - Bob Ray",
        "I. Ann Lee\nII. Bob Ray",
        "i) Ann Lee\nii) Bob Ray",
        "1st Ann Lee\n2nd Bob Ray",
        "1/ Ann Lee\n2/ Bob Ray",
        "o Ann Lee\no Bob Ray",
        "Ann Lee $20 paid\nBob Ray owes 20",
        "Ann Lee (late, 8pm)\nBob Ray - Bringing beer",
        "1. Ann Lee\n2. Bob Ray\n3. ?\n4. TBD",
        "Hi all,\nAnn Lee\nBob Ray",
        "Going (2)\nAnn Lee\nBob Ray",
        "-Ann Lee\n-Bob Ray",
        "@Ann Lee\n@Bob Ray",
        "*Ann Lee*\n*Bob Ray*",
        "♠️ Ann Lee\n♥️ Bob Ray",
        "- [x] Ann Lee\n- [ ] Bob Ray",
        "✅ Ann Lee\nBob Ray ✔️",
        "1. Ann Lee 2. Bob Ray",
        "1) Ann Lee, 2) Bob Ray",
        "1. Ann Lee (paid)\n2. Bob Ray +1",
        "1. Ann Lee - bringing chips\n2. Bob Ray, maybe",
        "Who's in for Friday?\n1. Ann Lee\n2. Bob Ray\nSee you there!",
        "Poker at Dan's, 8pm\n\n- Ann Lee\n- Bob Ray",
        "Friday poker night\n-----\nAnn Lee\nBob Ray\nTotal: 2",
        "Players:\nAnn Lee, Bob Ray",
        "Players (2):\n1. Ann Lee\n2. Bob Ray",
        "Players: Ann Lee, Bob Ray",
        "Ann Lee,\nBob Ray,",
        "Ann Lee, and Bob Ray.",
        "[19:02, 3/1/2026] Ann Lee: I'm in\n[19:05, 3/1/2026] Bob Ray: me too, thanks",
        "Ann Lee <ann@example.com>, Bob Ray <bob@example.com>",
        "To: \"Ann Lee\" <ann@example.com>; 'Bob Ray' <bob@example.com>;",
        "Ann Lee <ann@example.com>,\nBob Ray<bob@example.com>",
        "Ann Lee (ann@example.com)\nBob Ray - bob@example.com",
        "ann@example.com (Ann Lee)\nBob Ray [mailto:bob@example.com]",
        "1. Ann Lee ann@example.com\n2. Bob Ray, bob@example.com",
        "Ann Lee +44 7700 900123\nBob Ray: (555) 010-9999",
        "Timestamp,What's your name?,Your guest's name\n3/1/2026 10:00,Ann Lee,Cy\n3/1/2026 11:00,Bob Ray,",
        "Timestamp,Username,Name (first and last) *\n3/1/2026,a@example.com,Ann Lee\n3/1/2026,b@example.com,Bob Ray",
        "ID\tEmail\tName\tPlease enter your name\n1\tanonymous\t\tAnn Lee\n2\tanonymous\t\tBob Ray",
        "Zeitstempel;Dein Vorname;Dein Nachname\n1.3.2026;Ann;Lee\n1.3.2026;Bob;Ray",
        "Team name,1. Your full name\nAces,Ann Lee\nKings,Bob Ray\nTotal,2",
        "RSVP,Name / nickname\nYes,1. Ann Lee\nYes,Bob Ray <bob@example.com>",
        "2026/03/01 10:00 AM,Ann Lee,Yes\n2026/03/01 11:00 AM,Bob Ray,Yes",
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(text):
    assert imported(text) == typed_in(text) == ["Ann Lee", "Bob Ray"]


@pytest.mark.parametrize(
    "names",
    [
        ["50 Cent", "2Pac", "Ann"],
        ["A. Smith", "B. Jones", "J.R."],
        ["A. Smith", "C. Jones", "J. Ray"],
        ["I. Khan", "V. Rao", "X. Li"],
        ["A. J. Smith", "K. C. Jones"],
        ["=Four", "+Five", "-Six", "@Seven"],
        ["Dave (tall)", "Dave 2", "Ann-Marie", "Zoë 🂡", "Bo ❤️"],
        ["Poker Pete", "Player 1", "Guest 2", "Tom and Jerry", "007", "Sunday", "CC"],
    ],
)
def test_what_only_looks_like_a_mark_or_a_remark_stays_in_the_name(names):
    assert imported("\n".join(names)) == typed_in("\n".join(names)) == names


@pytest.mark.parametrize("marks", ["A. B. C. D. E.", "I. II. III. IV. V.", "i. ii. iii. iv. v."])
def test_letters_that_count_the_lines_are_no_initials(marks):
    names = ["Ann", "Bob", "Cy", "Di", "Ed"]
    text = "\n".join(f"{mark} {name}" for mark, name in zip(marks.split(), names, strict=True))

    assert imported(text) == typed_in(text) == names


def test_initials_after_a_number_stay():
    assert imported("1. A. Smith\n2. B. Jones\n3. C. Ray") == ["A. Smith", "B. Jones", "C. Ray"]


def test_a_lone_address_with_the_surname_first_is_one_person():
    assert imported("Lee, Ann <ann@example.com>") == typed_in("Lee, Ann <ann@example.com>") == ["Lee, Ann"]
    assert imported("Lee, Ann (ann@example.com)") == ["Lee, Ann"]
    assert imported("Ann Lee, Bob Ray <bob@example.com>") == ["Ann Lee", "Bob Ray"]


def test_an_import_names_the_lines_that_are_not_one_person():
    roster = read_roster(read("Ann & Bob\nCy ❌\nMaybe (1)\nDi\nThanks\nSent from my phone"))

    assert [name for _, name in roster.names] == ["Ann & Bob", "Cy", "Di"]
    assert roster.notes == [
        "Read as one person each: “Ann & Bob”.",
        "Not read as names: “Maybe (1)”, “Thanks”, “Sent from my phone”.",
        "Listed, though they seem not to be coming: “Cy ❌”.",
    ]


def test_between_commas_in_the_box_every_word_is_a_person():
    assert typed_in("Ann, Guest, X, 007") == ["Ann", "Guest", "X", "007"]


@pytest.mark.parametrize(
    "text",
    [
        '"Lee, Ann" <ann@example.com>, "Ray, Bob" <bob@example.com>',
        "Lee, Ann <ann@example.com>; Ray, Bob <bob@example.com>",
        "Lee, Ann <ann@example.com>\nRay, Bob <bob@example.com>",
    ],
)
def test_an_address_shows_where_a_name_with_a_comma_ends(text):
    assert imported(text) == typed_in(text) == ["Lee, Ann", "Ray, Bob"]


@pytest.mark.parametrize(
    ("text", "meant", "names"),
    [
        ("Lee, Ann\nRay, Bob", "reversed", ["Ann Lee", "Bob Ray"]),
        ("Ann,Lee\nBob,Ray", "joined", ["Ann Lee", "Bob Ray"]),
        ("Ann,Bob\nCy", "each", ["Ann", "Bob", "Cy"]),
        ("1,Leeds,Ann\n2,York,Bob", "column-2", ["Ann", "Bob"]),
        ("Timestamp,Alias\n3/1/2026,Ann", "heading-1", ["Ann"]),
    ],
)
def test_what_can_be_read_in_two_ways_is_asked_and_then_read_as_meant(text, meant, names):
    with pytest.raises(Ambiguous) as question:
        imported(text)

    assert meant in question.value.choices
    assert imported(text, meant) == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dave, dave", "“Dave” is there twice"),
        ("1. Dave\n2. Ann\n3. DAVE", "“Dave” is there twice"),
        ("Olga\n1. Ann\n2. Bob", "“Olga” may be a name or a heading"),
        ("Ann\nWaiting list:\nBob", "“Waiting list:” may be"),
        ("1. Ann\n2. Bob - can't make it", "not coming"),
        ("Name,Coming?\nAnn,Yes\nBob,No", "not coming"),
        ("Ann\nMaybe\nBob", "“Maybe” may be"),
        ("Ann\nDeclined: Bob", "“Declined: Bob” may be"),
        ("Ann\nOut: Bob", "“Out: Bob” may be"),
        ("Ann\nPlayers\nBob", "“Players” may be"),
        ("Ann\nbob@example.com", "no name in “bob@example.com”"),
        ("Ann, bob@example.com, Cy", "no name in"),
        ("Ann <ann@example.com>, bob@example.com, Cy <cy@example.com>", "no name in"),
        ("Ann\tLee\nBob\tRay", "one person or several"),
        (", ".join(f"Guest {number}" for number in range(MAX_NAMES + 1)), "at most 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_the_box_leaves_nobody_out_in_silence(text, cause):
    with pytest.raises(ValidationError, match=cause):
        typed_in(text)
