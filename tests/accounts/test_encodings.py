"""A file that is not Unicode and has accents: every preview and command says how it was read, and takes another way."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import Member
from accounts.spreadsheets.decoding import decode
from config.cli import main
from tests.history.test_check import phh
from tests.ledger.test_import import SAMPLE

POLISH = (Path(__file__).parents[1] / "data" / "rosters" / "polish-excel.csv").read_bytes()
BLINDS = "Small;Big;Ante\n25;50;50\nŁyk kawy\n50;100;100\n"
SAID = "read as Western European (Windows-1252)"


class Page(HTMLParser):
    """A page whose fields are sent on as a browser would send them."""

    def __init__(self, client, url, response):
        super().__init__()
        self.client, self.url, self.response, self.fields = client, url, response, {}
        self.text = " ".join(response.text.split())
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        if tag == "select":
            self.select = field["name"]
        elif tag == "option" and "selected" in field:
            self.fields[self.select] = [field["value"]]
        elif tag == "input" and ("checked" in field or field["type"] in ("hidden", "text", "number")):
            self.fields.setdefault(field["name"], []).append(field.get("value", "on" if "checked" in field else ""))

    def send(self, **changes):
        return Page(self.client, self.url, self.client.post(self.url, self.fields | changes))


@pytest.fixture
def bring(client_for, organizer):
    def bring(route, *contents, **fields):
        client, url = client_for(organizer), reverse(route, args=[organizer.club_id])
        files = [SimpleUploadedFile(f"{place}.csv", content) for place, content in enumerate(contents, 1)]
        return Page(client, url, client.get(url)).send(upload=files, **fields)

    return bring


def added():
    return set(Member.objects.without_account().values_list("name", flat=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Name\nAnn Lee\n", "Name\nMuñoz\n", "Name\nJosé", "Name\n" * 60_000 + "Zoë\n"], ids=len
)
def test_only_accents_that_are_not_unicode_are_in_doubt(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.in_doubt) == (text, encoding == "cp1252" and not text.isascii())


def test_a_roster_is_read_again_with_its_ticks_as_they_were(bring):
    page = bring("roster:import", POLISH + "Żaneta\r\n".encode("cp1250"))
    assert SAID in page.text
    assert "Łukasz · Central European" in page.text
    page = page.send(encoding="cp1250", reread=1, add=page.fields["add"][:2])
    assert "read as Central European (Windows-1250)" in page.text
    assert added() == set()
    page.send()
    assert added() == {"Łukasz Wójcik", "Jiří Dvořák"}


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "rot13", ""])
def test_nothing_is_saved_in_an_encoding_that_was_not_previewed(bring, encoding):
    page = bring("roster:import", POLISH).send(encoding=encoding)
    assert (page.response.status_code, added()) == (200, set())
    assert "Łukasz Wójcik" in page.send(encoding="cp1250", reread=1).text


def test_a_choice_does_not_outlive_its_file(bring):
    page = bring("roster:import", "Name\nMuñoz\n".encode("cp1252"), encoding="cp1250")
    assert (page.fields["add"], page.fields["encoding"]) == (["Muñoz"], ["cp1252"])


@pytest.mark.parametrize(("text", "encoding"), [("Šťastný\nAnn\n", "cp1250"), ("BMW Dave\nAnn\n", "cp1252")])
def test_a_file_that_cannot_be_told_is_kept_while_the_page_asks(bring, text, encoding):
    page = bring("roster:import", text.encode(encoding))
    if "add" not in page.fields:
        assert "Choose the encoding" in page.text
        page = page.send(encoding=encoding, reread=1)
    page.send()
    assert added() == set(text.splitlines())


def test_unicode_and_pasted_text_raise_no_question(bring):
    for page in bring("roster:import", "Łukasz\nAnn".encode()), bring("roster:import", pasted="BM\nŁukasz"):
        assert "Łukasz" in page.fields["add"]
        assert "encoding" not in page.fields


def test_ledgers_are_read_again_with_the_answers_so_far_and_unicode_ones_left_alone(bring, organizer):
    polish = SAMPLE.replace("north", "Łukasz").replace("east", "Jiří").encode("cp1250")
    unicode = SAMPLE.replace("03-06", "03-13").replace("north", "Zoë").replace("a" * 10, "z" * 10).encode()
    page = bring("ledger:import", polish, unicode)
    assert f"1.csv was {SAID}" in page.text
    answers = {f"name-{(b'b' * 10).hex()}": "George", f"member-{(b'c' * 10).hex()}": organizer.pk}
    page = page.send(encoding="cp1251", reread=1, reading="hundredths", unpaid="on", **answers)
    page = page.send(encoding="cp1250", reread=1)
    assert (added(), page.fields["unpaid"]) == (set(), ["on"])
    assert page.send().response.status_code == 302
    assert added() == {"Łukasz", "George", "Zoë"}


def test_a_structure_is_read_again_with_the_answers_so_far(bring):
    page = bring("blinds:create", BLINDS.encode("cp1250"), editor="preview", name="Friday")
    assert SAID in page.text
    page = page.send(editor="import", encoding="cp1250", **{"import-minutes": "15"})
    assert "Łyk kawy" in page.text
    assert (page.fields["name"], page.fields["import-minutes"]) == (["Friday"], ["15"])
    assert "The imported levels are in place." in page.send(editor="import").text


@pytest.fixture(params=["structure", "hands"])
def check(request, tmp_path, capsys):
    """Runs the command on a file that has Łyk kawy in it."""

    def check(saved_as, *flags):
        path = tmp_path / "file"
        path.write_bytes((BLINDS if request.param == "structure" else f"['Łyk kawy']\n{phh()}").encode(saved_as))
        code, (out, err) = main([request.param, "check", str(path), "--json", *flags]), capsys.readouterr()
        return code, "".join(str(json.loads(line)) for line in out.splitlines()) + err, err

    return check


def test_a_command_says_how_it_read_a_file_in_doubt(check):
    code, said, errors = check("cp1250")
    assert (code, "£yk kawy" in said, "Windows-1252" in errors, "--encoding" in errors) == (0, True, True, True)
    for code, said, errors in check("cp1250", "--encoding", "cp1250"), check("utf-8"):
        assert (code, "Łyk kawy" in said, "encoding" in errors) == (0, True, False)


@pytest.mark.parametrize("name", ["polish", "rot13", "hex", "idna", "a\0", ""])
def test_a_command_refuses_an_unknown_encoding(check, name):
    code, said, _ = check("cp1250", "--encoding", name)
    assert (code, said.startswith("There is no encoding called")) == (1, True)


def test_a_command_refuses_bytes_that_do_not_fit(check):
    code, said, _ = check("cp1250", "--encoding", "utf-8")
    assert (code, "is not text in the encoding utf-8" in said) == (1, True)
