"""Typing, importing and renaming people who have no account."""

import html
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.errors import Refused
from accounts.models import Member
from accounts.roster.reading import MAX_PEOPLE, read_roster
from accounts.spreadsheets import Unreadable, read
from tests.accounts.test_spreadsheets import workbook
from tests.ledger.nights import night
from tournaments.services import setup

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
FOUR = ["Player One", "Spieler Zwölf", "Three, Player", "=Four"]


def listed():
    return list(Member.objects.without_account().order_by("pk").values_list("name", flat=True))


@pytest.fixture
def post(client_for, organizer):
    client = client_for(organizer)
    return lambda route, *args, **data: client.post(reverse(route, args=[organizer.club_id, *args]), data, follow=True)


def confirm(post, preview):
    ticked = [html.unescape(name) for name in re.findall(r'name="add" value="(.*?)"', preview.text)]
    return post("roster:import", kept=preview.context["form"]["kept"].value(), confirmed=1, add=ticked)


def book():
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    rows = [("Name", "Role"), *((name, "admin") for name in FOUR)]
    return workbook("".join(f"<row>{cell(name)}{cell(role)}</row>" for name, role in rows))


def test_typed_names_are_added_once_and_members_are_found(post):
    page = post("roster:add", names='Ann, Bob\r\n"Lee, Cy"\n\nOLGA')
    assert listed() == ["Ann", "Bob", "Lee, Cy"]
    assert "Added 3 people. Already in the club: Olga." in page.text


@pytest.mark.parametrize(("bad", "why"), [("x" * 25, "at most 24"), ("a\0b", "invisible"), ("robo", "bots")])
def test_one_bad_name_adds_nobody_and_keeps_what_was_typed(post, make_member, bad, why):
    make_member("Robo", with_user=False, is_bot=True)
    page = post("roster:add", names=f"Annabel\n{bad}")
    assert why in page.text
    assert "Annabel" in page.text
    assert listed() == []


def test_someone_with_no_account_cannot_enter_an_online_game(typed, make_tournament):
    (ann,) = typed("Ann")
    with pytest.raises(Refused, match="Ann has no account"):
        setup.register(tournament=make_tournament(), member=ann)
    assert make_tournament([ann], real_cards=True).entries.count() == 1


def test_an_organizer_renames_only_those_with_no_account(post, typed, admin):
    (ann,) = typed("Anm")
    assert "already called" in post("roster:rename", ann.pk, name="ada").text
    post("roster:rename", ann.pk, name="Ann")
    assert listed() == ["Ann"]
    assert post("roster:rename", admin.pk, name="Eve").status_code == 404


@pytest.mark.parametrize("file", ["clean.csv", "excel-unicode.txt", "book.xlsx"])
def test_a_roster_is_previewed_and_then_adds_players_once(post, file):
    content = book() if file == "book.xlsx" else (ROSTERS / file).read_bytes()
    preview = post("roster:import", upload=SimpleUploadedFile(file, content))
    assert listed() == []
    assert "Ignored: " in preview.text
    assert ("Row 8 · The same name as in row 4" in preview.text) == (file == "excel-unicode.txt")
    confirm(post, preview)
    assert "Nobody new was added" in confirm(post, preview).text
    assert listed() == FOUR
    assert {each.role for each in Member.objects.without_account()} == {"player"}


def test_rows_that_cannot_be_added_are_named_and_the_rest_come_in(post):
    preview = post("roster:import", pasted=f"Name,Phone\nolga,1\n,2\n{'x' * 25},3\nAnn,4")
    verdicts = [(line.row, line.verdict) for line in preview.context["lines"]]
    assert verdicts == [(2, "In the club"), (3, "Left out"), (4, "Left out"), (5, "New")]
    confirm(post, preview)
    assert listed() == ["Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBob Ray",
        "Ann Lee, Bob Ray",
        "```csv\nName\nAnn Lee\nBob Ray\n```",
        "1;ann@example.com;Ann Lee\n2;;Bob Ray",
        "Last name,First name\nLee,Ann\nRay,Bob",
        "Name;Vorname\nLee;Ann\nRay;Bob",
        "Name,Surname\nAnn,Lee\nBob Ray,Ray",
        "Nickname,Name\nAce,Ann Lee\nBob Ray,",
    ],
)
def test_names_are_found_however_the_columns_are_laid_out(text):
    assert [name for _, name in read_roster(read(text)).names] == ["Ann Lee", "Bob Ray"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Name", "no names"),
        ("Who,Email\nAnn,", "Row 1: No column"),
        ("1,2\n3,4", "no names"),
        ("Ann\n" * (MAX_PEOPLE + 1), "at most 500"),
    ],
)
def test_a_file_with_no_names_or_too_many_is_refused(text, why):
    with pytest.raises(Unreadable, match=why):
        read_roster(read(text))


def test_a_name_like_a_formula_stays_text_in_exports(typed, organizer, client_for):
    (four,) = typed("=Four")
    game, client = night({four: 100, organizer: -100}), client_for(organizer)
    for url in reverse("ledger:sheet_csv", args=[game.pk]), reverse("ledger:entries", args=[game.club_id]):
        assert set(re.findall('..=Four"', client.get(url, {"format": "csv"}).text)) == {'"\'=Four"'}
