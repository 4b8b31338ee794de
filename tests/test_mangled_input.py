"""Whatever is sent, typed or brought in a file gets a result or a clear refusal. Blind structures: tests/blinds.

Each test damages good samples from a fixed seed. BURNCARD_TEST_MANGLINGS multiplies the rounds, for a longer hunt.
"""

import io
import json
import os
import random
import re
import zipfile
from contextlib import contextmanager
from pathlib import Path

import msgspec
import pytest
from django.db import transaction
from django.urls import reverse

from accounts import spreadsheets
from accounts.amounts import parse_chips
from accounts.errors import Refused
from accounts.ledger.importing.poker_now import read_ledger
from accounts.ledger.money import CURRENCIES, format_number, parse_amount
from tables.history.check import check_file
from tables.models import Table
from tables.protocol import messages
from tables.services import requests
from tests.history.test_pokerstars import HAND, SPLIT
from tournaments.rules.payouts import WHOLE, parse_shares

TESTS = Path(__file__).parent
TIMES = int(os.environ.get("BURNCARD_TEST_MANGLINGS", "1"))
LEDGER = (TESTS / "data/poker-now.csv").read_text(encoding="utf-8")
ODD = [
    *("", " ", "0", "-1", "1", "2", "11", "0.001", "1e999", "1e-999", "nan", "inf", "9" * 19, "9" * 400, "9" * 5000),
    *("²", "٣", "½", "１", "\0", "\n", "\t", "\u202e", "🂠", "%", ",", ".", ";", '"', "'", "\\", "[", "]", "{", "??"),
    *("true", "null", "[]", "{}", "[" * 2000, "As", "p0", "p99", "0000-00-00", "9999-12-31", "0001-01-01", "a" * 3000),
]


def mangled(samples, rounds):
    """Samples with a few words or marks replaced, dropped, doubled or swapped, or with their end cut off."""
    chance = random.Random(7)
    for _ in range(rounds * TIMES):
        parts = re.findall(r"(?s)\d+|\w+|.", chance.choice(samples))
        for _ in range(chance.randint(1, 3)):
            words = [index for index, part in enumerate(parts) if part.isalnum()] or [0]
            at = chance.choice(words) if chance.random() < 0.7 else chance.randrange(len(parts) + 1)
            odd, here, other = chance.choice(ODD), parts[at : at + 1], chance.choice(parts or [""])
            parts[at : at + 1] = chance.choice([[odd], [odd], [odd, *here], [], here * 2, [other]])
            if chance.random() < 0.03:
                del parts[at:]
        yield "".join(parts)


@contextmanager
def result_or(refusal, given):
    """Only this refusal may be raised, and in our own words: Python's messages begin in lower case."""
    try:
        yield
    except refusal as error:
        if not re.match(r"(?!Exceeds the limit)[^a-z]|\w+_\w+ ", str(error)):
            pytest.fail(f"Given {given!r:.3000}, the refusal is: {error}")
    except Exception as error:
        error.add_note(f"Given {given!r:.3000}")
        raise


def test_a_mangled_amount_is_refused_or_reads_back():
    for text in mangled(["1,500", "1.5k", "$12.50", "1 250,00 €", "2m", "CHF 1'000.05"], 1500):
        with result_or(ValueError, text):
            assert parse_chips(text) >= 0
        for unit in None, CURRENCIES["USD"], CURRENCIES["JPY"]:
            with result_or(ValueError, text):
                amount = parse_amount(text, unit)
                assert parse_amount(format_number(amount, unit), unit) == amount


def test_mangled_payout_shares_are_refused_or_make_a_whole():
    for text in mangled(["50, 30, 20", "62,5% / 37,5%", "1st 70%\n2nd 30%", "100"], 1500):
        with result_or(ValueError, text):
            assert sum(parse_shares(text)) == WHOLE


def test_a_mangled_poker_now_ledger_is_refused_or_sums_to_zero():
    for text in mangled([LEDGER, LEDGER.replace(",", ";"), LEDGER.replace(",", "\t")], 600):
        with result_or(spreadsheets.Unreadable, text):
            assert sum(sitting.net for sitting in read_ledger(spreadsheets.read(text.encode()))) == 0


WORKBOOK = {
    "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.xml" Type="http://schemas.openxmlformats'
    '.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
    "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Target="worksheets/a.xml" Type="http://schemas'
    '.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>',
}
SHEET = (
    '<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>Blinds</t></is></c><c r="B1"><v>25</v></c></row>'
    '<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" t="d"><v>2030-01-04</v></c></row></sheetData></worksheet>'
)


def workbook(sheet):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        strings = "<sst><si><t>Ante</t></si></sst>"
        for name, text in (WORKBOOK | {"xl/sharedStrings.xml": strings, "xl/worksheets/a.xml": sheet}).items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def test_a_damaged_spreadsheet_is_refused_or_gives_rows():
    assert spreadsheets.read(workbook(SHEET))[0].cells == ("Blinds", "25")
    chance = random.Random(7)
    files = [workbook(sheet) for sheet in mangled([SHEET], 200)]
    for whole in [workbook(SHEET), LEDGER.encode("utf-16"), LEDGER.encode()] * 100 * TIMES:
        at = chance.randrange(len(whole))
        files.append(whole[:at] + chance.randbytes(chance.randint(0, 3)) + whole[at + chance.choice([1, 2, 9999]) :])
    for content in files:
        with result_or(spreadsheets.Unreadable, content):
            assert spreadsheets.read(content)


@pytest.mark.parametrize("kind", ["phh", "pokerstars"])
def test_a_mangled_hand_history_gets_a_verdict(kind, tmp_path):
    rules = re.sub(r"(?m)^#.*\n", "", (TESTS / "history/data/rules.phhs").read_text(encoding="utf-8"))
    samples = re.split(r"(?m)^(?=\[)", rules)[1:] if kind == "phh" else [HAND, SPLIT]
    path, statuses = tmp_path / "hands.txt", set()
    for text in mangled(samples, 400):
        path.write_text(text, encoding="utf-8")
        with result_or((), text):
            verdicts = list(check_file(path))
            assert verdicts
            assert all(json.dumps(each.to_json()) and (each.passed or each.message) for each in verdicts)
            statuses |= {each.status for each in verdicts}
    assert statuses >= {"ok", "unreadable", "illegal"}


def test_a_mangled_search_shows_hands_or_says_what_is_wrong(admin, client_for, room, players, start_tournament):
    game = start_tournament(players).game
    room.play_hand(game.tables.get())
    client, url = client_for(admin), reverse("history:hands", args=[admin.club_id])
    filters = {"game": game.pk, "player": players[0].pk, "since": "2030-01-01", "until": "2030-02-01", "min_pot": 1}
    filters |= {"max_pot": 40.5, "showdown": "yes", "won_with": "pair", "flag": "open", "before": 9, "after": 0}
    chance = random.Random(7)
    for text in mangled([str(value) for value in filters.values()], 30):
        query = {chance.choice(list(filters)): text}
        with result_or((), query):
            assert client.get(url, query).status_code == 200


def any_frame(chance, table):
    """A frame of any type, whose fields mostly have the right kind of value."""
    kind, frame = chance.choice(sorted(messages._FRAMES.items()))
    fields = {"type": kind, "id": f"{chance.random()}"}
    for field in msgspec.inspect.type_info(frame).fields[1:]:
        about = getattr(field.type, "types", [field.type])[0]
        values = {
            "IntType": [0, 1, 2, 3, 7, 40, 500, 2**15, 2**31, 2**53],
            "BoolType": [True, False],
            "EnumType": list(getattr(about, "cls", [])),
            "LiteralType": getattr(about, "values", []),
        }.get(type(about).__name__, ODD)
        now = {"hand": table.hand_number, "turn": table.turn}.get(field.name)
        fields[field.name] = now if now and chance.random() < 0.7 else chance.choice(values)
    return json.dumps(fields)


def test_a_mangled_frame_is_refused_in_json_or_parsed():
    chance = random.Random(7)
    samples = [any_frame(chance, Table(hand_number=1, turn=1)) for _ in range(100)]
    for text in [*mangled(samples, 2000), '{"id": "\\ud800"}', '{"type": "say", "id": "a", "text": "\\udfff"}']:
        try:
            assert messages.parse(text).id
        except messages.Malformed as error:
            answer = json.loads(messages.refused(error.command_id, "malformed", error.message))
            assert answer["message"]


@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_any_frame_from_anyone_is_met_or_refused_and_stops_no_table(
    kind, room, players, organizer, open_cash_game, start_tournament
):
    table = open_cash_game(players) if kind == "cash" else start_tournament(players).game.tables.get()
    room.play_hand(table)
    room.next_hand()
    chance, met = random.Random(7), 0
    for _ in range(8 * TIMES):
        with transaction.atomic():
            for _ in range(25):
                table.refresh_from_db()
                text, member = any_frame(chance, table), chance.choice([*players, organizer, organizer])
                with result_or((Refused, messages.Malformed), text):
                    requests.meet(table_id=table.pk, member_id=member.pk, command=messages.parse(text))
                    met += 1
            room.next_hand()
            assert Table.objects.get(pk=table.pk).fault == ""
            transaction.set_rollback(True)
    assert met > 4
