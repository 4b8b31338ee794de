"""What an import needs of a file: its format, and each hand's line, people, place and time."""

import pickle
from datetime import UTC, datetime

import pytest

from tables.history.export.files import FORMATS, write_many
from tables.history.formats import format_of, format_of_file, read_hands
from tables.history.formats.record import SkippedHand

from .random_hands import exported, random_hand

STATE = random_hand(4)[0]
NAMES = {player.seat: f"Zoë {player.seat}" for player in STATE.players}


def export(name, **changes):
    hands = [exported(STATE, names=NAMES, id=id, table_name="Kitchen", **changes) for id in (1, 2)]
    return "".join(write_many(hands, FORMATS[name]))


def read(tmp_path, text):
    (tmp_path / "hands").write_text(text, encoding="utf-8")
    return list(read_hands(tmp_path / "hands"))


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_says_who_played_where_and_when(name, tmp_path):
    text = export(name, currency="EUR")
    first, second = (hand.setting for hand in read(tmp_path, text))
    assert (first.source, first.table, first.tournament, first.currency) == (name, "Kitchen", None, "EUR")
    assert (first.line, second.line) == (1, 1 + text.count("\n") // 2)
    assert first.started_at == datetime(2026, 3, 6, 20, 15, 30, tzinfo=UTC)
    assert dict(zip(first.seats, first.people, strict=True)) == {seat: (f"name:{n}", n) for seat, n in NAMES.items()}

    setting = read(tmp_path, export(name, tournament_id=31, buy_in=500, buy_in_currency="EUR"))[0].setting
    assert (setting.tournament, setting.currency) == ("31", None)


@pytest.mark.parametrize(
    ("written", "hour"),
    [
        ("2026/03/06 21:15:30 CET [2026/03/06 15:15:30 ET]", 20),
        ("2026/03/06 21:15:30 CET", 20),
        ("2026/03/06 - 3:15:30 (ET)", 8),
        ("2026/03/06 21:15:30", 21),
        ("2026/13/06 21:15:30 ET", None),
    ],
)
def test_a_titles_time_is_read_in_its_zone(written, hour, tmp_path):
    hand = read(tmp_path, export("pokerstars").replace("2026/03/06 15:15:30 ET", written))[0]
    assert hand.setting.started_at == (hour and datetime(2026, 3, 6, hour, 15, 30, tzinfo=UTC))


def test_descriptive_fields_that_make_no_sense_spoil_no_phh_hand(tmp_path):
    text = export("phh").replace("month = 3", 'month = "March"').replace("Zoë", '", "').replace('"UTC"', '"../x"')
    setting = read(tmp_path, text)[0].setting
    assert (setting.people, setting.started_at) == ((), None)


@pytest.mark.parametrize(("name", "word"), [("phh", "antes"), ("pokerstars", "Total pot")])
def test_a_skipped_hand_has_its_line_and_is_still_three_fields(name, word, tmp_path):
    text = export(name)
    first, second = read(tmp_path, text.replace(word, "oops"))
    assert (first.line, second.line) == (1, 1 + text.count("\n") // 2)
    assert second == SkippedHand(*second)
    assert SkippedHand(*second).line is None
    assert pickle.loads(pickle.dumps(second)).line == second.line


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_files_format_is_told_from_its_start(name, encoding, tmp_path):
    (tmp_path / "file.csv").write_text(export(name) * 100, encoding=encoding, newline="\r\n")
    assert format_of_file(tmp_path / "file.csv") == name


@pytest.mark.parametrize(
    "text",
    ["", "Date,Player,Place\n2020-01-03,Ann,1\n", "player_nickname,player_id,buy_in,net\n", '{"a": 1}', "[a]\nb = 1\n"],
)
def test_other_text_is_no_format(text):
    assert format_of(text) is None


def test_a_file_that_is_missing_or_not_text_is_no_format(tmp_path):
    (tmp_path / "zip").write_bytes(b"PK\x03\x04" + bytes(range(256)))
    assert [format_of_file(tmp_path / name) for name in ("zip", "missing")] == [None, None]
