"""`hands check` on PokerStars text."""

import json
import re

import pytest

from config.cli import main
from tables.history.check import check_file

HAND = """\
PokerStars Hand #501:  Hold'em No Limit (€0.05/€0.10 EUR) - 2025/03/01 9:05:09 ET
Table 'Kitchen' 6-max Seat #1 is the button
Seat 1: Zoë: folds (€3 in chips)
Seat 2: Zoë (€10 in chips)
Seat 4: [Cy] (1) (€8.25 in chips)
Seat 5: Di (€4 in chips) out of hand (moved from another table into small blind)
Zoë: posts small blind €0.05
[Cy] (1): posts big blind €0.10
*** HOLE CARDS ***
Dealt to Zoë [Ks Kh]
Zoë said, "Zoë: raises €1 to €2"
Zoë: folds: raises €2.90 to €3 and is all-in
Zoë: raises €7 to €10 and is all-in
Ed joins the table at seat #6
[Cy] (1): calls €8.15 and is all-in
Uncalled bet (€1.75) returned to Zoë
*** FLOP *** [2c 7d 9c]
*** TURN *** [2c 7d 9c] [Jd]
*** RIVER *** [2c 7d 9c Jd] [3h]
*** SHOW DOWN ***
Zoë: shows [Ks Kh] (a pair of Kings)
[Cy] (1): shows [6s 6h] (a pair of Sixes)
Zoë collected €10.30 from side pot
Zoë: folds: shows [As Ah] (a pair of Aces)
Zoë: folds collected €8.80 from main pot
*** SUMMARY ***
Total pot €19.50 Main pot €8.80. Side pot €10.30. | Rake €0.40
Board [2c 7d 9c Jd 3h]"""
STACKS = (900, 1225, 0)

SPLIT = """\
PokerStars Hand #502: Tournament #9, 100+10 Hold'em No Limit - Level I (5/10) - 2025/03/01 9:05:09 ET
Table '9 1' 9-max Seat #1 is the button
Seat 1: Ann (100 in chips)
Seat 2: Bo (100 in chips)
Seat 3: Cy (7 in chips) is sitting out
Bo: posts small blind 5
Cy: posts big blind 7 and is all-in
*** HOLE CARDS ***
Ann: raises 90 to 100 and is all-in
Bo: calls 95 and is all-in
Cy: folds
*** FLOP *** [As Ks Qs]
*** TURN *** [As Ks Qs] [Js]
*** RIVER *** [As Ks Qs Js] [Ts]
*** SHOW DOWN ***
Ann: shows [2c 2d] (a Royal Flush)
Bo: shows [3c 3d] (a Royal Flush)
Ann collected 93 from side pot
Bo collected 93 from side pot
Ann collected 11 from main pot
Bo collected 10 from main pot
*** SUMMARY ***
Total pot 207 | Rake 0"""


@pytest.fixture
def check(tmp_path):
    def check(text, encoding="utf-8"):
        path = tmp_path / "hands.txt"
        path.write_bytes(text.encode(encoding))
        return list(check_file(path))

    return check


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def test_every_real_hand_gets_its_known_status(hands_dir):
    exceptions = {"InValidHand.txt": "unreadable", "AnteTable.txt": "mismatch", "CancelledHand.txt": "unsupported"}
    files = sorted((hands_dir / "pokerstars").glob("*/*.txt"))
    assert files
    for path in files:
        titles = re.findall(r"PokerStars (?:Hand|Game) #(\d+):(.*)", path.read_text("utf-8-sig"))
        expected = [
            (number, exceptions.get(path.name, "unsupported" if " Cap " in title else "ok")) for number, title in titles
        ]
        verdicts = list(check_file(path))
        assert [(verdict.hand, verdict.status) for verdict in verdicts] == expected, path.name
        assert all(re.match(r"line \d+: ", verdict.message) for verdict in verdicts if verdict.status != "ok")


def test_the_command_gives_the_engines_stacks_in_cents_before_rake(tmp_path, capsys):
    path = tmp_path / "night.txt"
    path.write_text(HAND, "utf-8")
    assert main(["hands", "check", "--json", str(path)]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "file": str(path), "hand": "501", "status": "ok", "stacks": list(STACKS), "unit": "cents",
    }  # fmt: skip


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \r\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(check, encoding, line_end):
    [verdict] = check(HAND.replace("\n", line_end), encoding)
    assert (verdict.status, verdict.stacks) == ("ok", STACKS)


@pytest.mark.parametrize("between", ["", "\n", "\ufeff", "\n\n*********** # 2 **************\n"])
def test_hands_are_told_apart_however_they_were_joined(check, between):
    verdicts = check("Your hands, as asked for\n\n" + HAND + between + SPLIT)
    assert [(verdict.hand, verdict.status) for verdict in verdicts] == [("501", "ok"), ("502", "ok")]


def test_chat_cannot_start_a_hand_or_end_one(check):
    chat = 'Ed said, "PokerStars Hand #7: *** SUMMARY ***"\nEd said, "Hand cancelled"\nEd said, "Zoë: folds"'
    assert [verdict.status for verdict in check(changed(HAND, "Ed joins the table at seat #6", chat))] == ["ok"]


def test_an_older_file_needs_no_line_for_an_uncalled_bet(check):
    assert check(changed(HAND, "Uncalled bet (€1.75) returned to Zoë\n", ""))[0].stacks == STACKS


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("calls €8.15", "calls €8", "illegal", "line 15: [Cy] (1): calls €8 and is all-in: it is 8.15 to call"),
        (
            "€7 to €10 and is all-in",
            "€1 to €4",
            "illegal",
            "line 13: Zoë: raises €1 to €4: the minimum raise is to 590",
        ),
        ("Zoë: raises €7 to €10 and is all-in\n", "", "illegal", "out of turn: Zoë is to act"),
        ("small blind €0.05", "small blind €0.04", "illegal", "line 7: Zoë: posts small blind €0.04: Zoë owes 0.05"),
        ("[6s 6h]", "[6s 9c]", "illegal", "9c is dealt twice"),
        ("*** RIVER *** [2c 7d 9c Jd] [3h]\n", "", "illegal", "the river has not been dealt"),
        (
            "[6s 6h]",
            "[7s 7h]",
            "mismatch",
            "line 25: Zoë: folds collected €8.80 from main pot: Zoë: folds wins nothing",
        ),
        ("Zoë: folds: shows [As Ah] (a pair of Aces)", "Zoë: folds: mucks hand", "mismatch", "wins nothing"),
        ("shows [As Ah] (a pair of Aces)", "shows [As]", "mismatch", "wins nothing"),
        ("Rake €0.40", "Rake €0.30", "mismatch", "do not add up to 19.50"),
        ("pot €19.50", "pot €19", "mismatch", "19.50 went into the pot, not 19.00"),
        ("(€1.75)", "(€1.50)", "mismatch", "1.75 was not called"),
        ("calls €8.15", "calls €8,15", "unreadable", "line 15: [Cy] (1): calls €8,15 and is all-in: €8,15 is not"),
        ("calls €8.15", "dances", "unreadable", "not an action"),
        ("[Cy] (1): calls", "Di: calls", "unreadable", "no player who was dealt in"),
        ("calls €8.15", "\x1b[31mdances\x07", "unreadable", "line 15: [Cy] (1): dances and is all-in: "),
        ("[Jd]", "[1d]", "unreadable", "line 18: "),
        ("*** SUMMARY ***", "", "unreadable", "cut off"),
        ("Hand #501", "Hand 501", "unreadable", "line 2: "),
        ("Ed joins", "x" * 1001, "unreadable", "limit of 1,000 characters"),
        ("Ed joins", "x\n" * 50_001, "unreadable", "limit of 100,000 characters"),
        ("Hold'em", "Omaha", "illegal", "a player is dealt four cards"),
        ("Hold'em", "6 Card Omaha", "unsupported", "6 Card Omaha is not a game that Burncard plays"),
        ("Hold'em", "Showtime Omaha", "unsupported", "Showtime"),
        ("Hold'em", "Courchevel Hi/Lo", "unsupported", "Courchevel"),
        ("Hold'em", "6+ Hold'em", "unsupported", "not Texas Hold'em"),
        ("Ed joins the table at seat #6", "Hand cancelled", "unsupported", "line 14: the hand was cancelled"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_hand_is_reported_with_its_line_and_the_next_is_still_checked(check, old, new, status, message):
    bad, good = check(changed(HAND, old, new) + "\n\n" + SPLIT)
    assert (bad.status, good.status) == (status, "ok")
    assert message in bad.message
    assert bad.message.startswith("line ")


def test_lines_count_from_the_top_of_the_file(check):
    assert check(SPLIT + "\n\n" + changed(HAND, "[Jd]", "[1d]"))[1].message.startswith("line 42: ")


def test_the_site_chooses_who_gets_an_odd_chip_and_no_more(check):
    def paying(ann, bo):
        text = changed(SPLIT, "Ann collected 11", f"Ann collected {ann}")
        return check(changed(text, "Bo collected 10", f"Bo collected {bo}"))[0]

    assert [paying(*shares).status for shares in ((11, 10), (10, 11), (12, 9))] == ["ok", "ok", "mismatch"]


def test_a_hand_with_any_line_missing_gets_a_verdict(check):
    lines = HAND.splitlines()
    for place in range(len(lines)):
        assert len(check("\n".join(lines[:place] + lines[place + 1 :]))) == 1
        assert len(check("\n".join(lines[: place + 1]))) == 1
