"""`burncard hands check`: its answers, its output and its exit code."""

import codecs
import json
import random
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from config.cli import main
from tables.history.check import check_file
from tables.history.formats.phh.sections import MAX_HAND_CHARACTERS
from tables.history.formats.text import MAX_FILE_MEGABYTES

RULES_FILE = Path(__file__).parent / "data" / "rules.phhs"
RULES = tomllib.loads(RULES_FILE.read_text())

DEAL = "d dh p1 AsAh, d dh p2 KsKh, d dh p3 QsQh"
UNSEEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
TO_THE_FLOP = "p3 f, p1 cc, p2 cc"
CHECKED_DOWN = f"{TO_THE_FLOP}, d db 2c7dJh, p1 cc, p2 cc, d db 9c, p1 cc, p2 cc, d db 3d, p1 cc, p2 cc"
ALL_IN = "p3 f, p1 cbr 100, p2 cc"
FOLDED = f"{DEAL}, p3 f, p1 f"
FOLDED_STACKS = [95, 105, 100]
FOUR_HANDED = {"antes": [0] * 4, "starting_stacks": [100] * 4}


def phh(played=FOLDED, **changes):
    fields = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [5, 10, 0],
        "min_bet": 10,
        "starting_stacks": [100, 100, 100],
        "actions": json.dumps(played.split(", ") if played else []),
    }
    return "".join(f"{key} = {value}\n" for key, value in (fields | changes).items() if value is not None)


@pytest.fixture
def check_all(tmp_path):
    def check_all(content):
        path = tmp_path / "night.phhs"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [verdict.to_json() for verdict in check_file(path)]

    return check_all


@pytest.fixture
def check(check_all):
    def check(content):
        (verdict,) = check_all(content)
        return verdict

    return check


@pytest.fixture(scope="module")
def rule_verdicts():
    return {verdict.hand: verdict.to_json() for verdict in check_file(RULES_FILE)}


@pytest.mark.parametrize("key", RULES, ids=lambda key: RULES[key]["_name"])
def test_rule_case(key, rule_verdicts):
    case, verdict = RULES[key], rule_verdicts[key]
    if "_illegal" in case:
        assert verdict["status"] == "illegal"
        assert verdict["message"].startswith(case["_illegal"] + ": ")
    elif "_to_act" in case:
        assert verdict == {"hand": key, "status": "unfinished", "to_act": case["_to_act"]}
    else:
        assert verdict == {"hand": key, "status": "ok", "stacks": case["finishing_stacks"]}


@pytest.mark.parametrize(
    ("name", "count"), [("pluribus.phhs", 5012), ("wsop-2023.phhs", 10), ("wsop-2023-omaha.phhs", 21)]
)
def test_real_hands_reach_their_recorded_stacks_without_being_told_them(hands_dir, check_all, name, count):
    text = (hands_dir / name).read_text()
    recorded = [json.loads(line.partition("=")[2]) for line in text.splitlines() if line.startswith("finishing_")]
    verdicts = check_all(text.replace("finishing_stacks", "_withheld"))
    assert len(verdicts) == count
    assert [(verdict["status"], verdict["stacks"]) for verdict in verdicts] == [("ok", stacks) for stacks in recorded]


def test_a_wrong_result_is_a_mismatch_with_the_engines_own_stacks(check):
    assert check(phh(finishing_stacks=[95, 104, 100])) == {
        "hand": "1",
        "status": "mismatch",
        "stacks": FOLDED_STACKS,
        "message": "player 2 ends with 105, not the recorded 104",
    }


@pytest.mark.parametrize(
    ("played", "stacks"),
    [
        (f"{DEAL}, {CHECKED_DOWN}, p1 sm -, p2 sm -", [110, 90, 100]),
        (f"{DEAL}, {CHECKED_DOWN}, p2 sm KhKs, p1 sm AhAs, p3 sm -", [110, 90, 100]),
        (f"{DEAL}, {CHECKED_DOWN}, p1 sm, p2 sm KsKh", [90, 110, 100]),
        (f"{DEAL}, {CHECKED_DOWN}, p1 sm, p2 sm", [90, 110, 100]),
        (f"{UNSEEN}, {CHECKED_DOWN}, p1 sm 4s5s, p2 sm JsJd", [90, 110, 100]),
        (f"{UNSEEN}, {CHECKED_DOWN}, p1 sm 4s5s, p2 sm", [110, 90, 100]),
        (f"{UNSEEN}, {CHECKED_DOWN}, p1 sm 4s5s, p2 sm ??Js", [110, 90, 100]),
        (f"{UNSEEN}, {CHECKED_DOWN}, p1 sm", [90, 110, 100]),
        (f"{UNSEEN}, {ALL_IN}, p1 sm As??, p2 sm KsKh, d db 2c7dJh, d db 9c, d db 3d, p1 sm AsAh", [200, 0, 100]),
        (f"{DEAL}, {ALL_IN}, d db 2c7dKd, d db 9c, d db 3d", [0, 200, 100]),
        (f"{DEAL}, {ALL_IN}, p1 sm", [0, 200, 100]),
        (f"{FOLDED}, p2 sm Ks??", FOLDED_STACKS),
        (f"{DEAL}, # p3 cbr 0.5, ,   p3   f  # tanks , p1 f#", FOLDED_STACKS),
    ],
)
def test_shows_mucks_and_comments_are_followed(check, played, stacks):
    assert check(phh(played)) == {"hand": "1", "status": "ok", "stacks": stacks}


def test_a_side_pot_that_both_muck_goes_to_the_later_one(check):
    played = f"{DEAL}, p3 cbr 50, p1 cbr 100, p2 cc, d db 2c7dJh, d db 9c, d db 3d, p3 sm -, p1 sm, p2 sm"
    assert check(phh(played, starting_stacks=[100, 100, 50]))["stacks"] == [0, 100, 150]


def test_a_recorded_result_stands_for_a_showdown_of_known_cards(check):
    assert check(phh(f"{DEAL}, {CHECKED_DOWN}", finishing_stacks=[110, 90, 100]))["status"] == "ok"


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        ("", "player 1 has not been dealt"),
        (f"{DEAL}, {TO_THE_FLOP}", "the flop has not been dealt"),
        (f"{DEAL}, {ALL_IN}, p1 sm -, p2 sm -, d db 2c7dJh, d db 9c", "the river has not been dealt"),
        (f"{DEAL}, {CHECKED_DOWN}", "before the showdown"),
        (f"{DEAL}, {CHECKED_DOWN}, p1 sm -", "before the showdown"),
        (f"{UNSEEN}, {ALL_IN}, p1 sm AsAh, d db 2c7dJh, d db 9c, d db 3d", "not known"),
        (f"{UNSEEN}, {CHECKED_DOWN}, p1 sm As??, p2 sm ????", "not known"),
        (f"{DEAL}, {ALL_IN}, d db 2c7dJh, d db ??, d db 3d", "not known"),
    ],
)
def test_no_card_is_invented_to_finish_a_hand(check, played, cause):
    verdict = check(phh(played))
    assert cause in verdict.pop("message")
    assert verdict == {"hand": "1", "status": "unfinished"}


@pytest.mark.parametrize(
    ("before", "move", "cause"),
    [
        ("d dh p1 AsAh", "d dh p2 KsAs", "As is dealt twice"),
        ("d dh p1 AsAh", "d dh p2 KsKs", "Ks is dealt twice"),
        ("d dh p1 AsAh", "d dh p1 KsKh", "player 1 already has cards"),
        ("d dh p1 AsAh", "d dh p2 KsKhKd", "a player is dealt two cards"),
        ("d dh p1 AsAh", "p3 f", "player 2 has not been dealt cards"),
        (DEAL, "d db 2c7dJh", "player 3 is still to act"),
        (DEAL, "p3 cbr 101", "the maximum raise is to 100"),
        (DEAL, "p3 sm -", "cards are shown or mucked only once the betting is over"),
        (f"{DEAL}, {TO_THE_FLOP}", "d db 2c7d", "the flop is three cards"),
        (f"{DEAL}, {TO_THE_FLOP}", "d db 2c7dQs", "Qs is dealt twice"),
        (f"{DEAL}, {TO_THE_FLOP}", "p1 cc", "the flop has not been dealt"),
        (f"{DEAL}, {ALL_IN}, d db 2c7dJh", "d db 9c3d", "the turn is one card"),
        (f"{DEAL}, {ALL_IN}", "p1 cc", "no more betting is possible"),
        (FOLDED, "p2 cc", "the hand is over"),
        (FOLDED, "d db 2c7dJh", "the hand is over"),
        (FOLDED, "p1 sm", "player 1 has already folded"),
        (f"{DEAL}, {CHECKED_DOWN}", "d db 4d", "the hand is over"),
        (f"{DEAL}, {CHECKED_DOWN}", "p1 sm AsAd", "player 1 was dealt AsAh"),
        (f"{DEAL}, {CHECKED_DOWN}, p1 sm", "p1 sm -", "player 1 has already mucked"),
        (f"{UNSEEN}, {CHECKED_DOWN}", "p1 sm As2c", "2c is dealt twice"),
        (f"{UNSEEN}, {CHECKED_DOWN}", "p1 sm AsAs", "As is dealt twice"),
        (f"{UNSEEN}, {CHECKED_DOWN}", "p1 sm AsAhAd", "a player holds two cards"),
    ],
)
def test_an_illegal_move_is_named_with_its_cause(check, before, move, cause):
    assert check(phh(f"{before}, {move}")) == {"hand": "1", "status": "illegal", "message": f"{move}: {cause}"}


def test_a_hand_with_fractions_is_played_in_cents(check):
    text = phh(
        f"{DEAL}, p3 cbr 0.30000000000000004, p1 f, p2 f",
        blinds_or_straddles=[0.05, 0.1, 0],
        min_bet=0.1,
        starting_stacks=[10, 1.15, 8.2],
    )
    assert check(text) == {"hand": "1", "status": "ok", "stacks": [995, 105, 835], "unit": "cents"}


def test_whole_amounts_are_chips_however_they_are_written(check):
    assert check(phh(min_bet=10.0, starting_stacks="[1e2, 100.00, 1_00]")) == check(phh())


def test_heads_up_the_big_blind_ante_is_the_first_players(check):
    text = phh(
        "d dh p1 ????, d dh p2 ????, p2 cbr 30, p1 f",
        antes=[0, 7],
        blinds_or_straddles=[5, 10],
        starting_stacks=[100, 100],
    )
    assert check(text)["stacks"] == [83, 117]


def test_with_a_dead_small_blind_the_first_player_pays_the_big_blind_and_its_ante(check):
    text = phh(f"{DEAL}, p2 cbr 30, p3 f, p1 f", antes=[7, 0, 0], blinds_or_straddles=[10, 0, 0])
    assert check(text)["stacks"] == [83, 117, 100]


def test_a_straddler_acts_last_and_plays_to_a_showdown(check):
    straddled = {"blinds_or_straddles": [5, 10, 20]}
    option = {"player": 3, "call_to": 20, "min_raise_to": 40, "max_raise_to": 100}
    assert check(phh(f"{DEAL}, p1 cc, p2 f", **straddled))["to_act"] == option
    all_in = f"{DEAL}, p1 cc, p2 f, p3 cbr 100, p1 cc, d db 2c7dJh, d db 9c, d db 3d"
    assert check(phh(all_in, **straddled))["stacks"] == [210, 90, 0]


def test_the_records_own_limit_cap_and_bet_sizes_are_taken(check):
    raises = ", ".join(f"p{1 + turn % 2} cbr {20 + 10 * turn}" for turn in range(6))
    text = phh(
        f"{DEAL}, p3 f, {raises}, p1 cc, d db 2c7dJh, p1 cc, p2 cc, d db 9c", variant="'FT'", small_bet=10, big_bet=25
    )
    assert check(text)["to_act"] == {"player": 1, "call_to": 0, "min_raise_to": 25, "max_raise_to": 25}


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"variant": "'NS'"}, "unsupported", "NS is not Texas Hold'em or Omaha"),
        ({"variant": "'NT/8'"}, "unsupported", "NT/8 is not"),
        ({"variant": "'F7S'", "blinds_or_straddles": None}, "unsupported", "F7S"),
        ({"blinds_or_straddles": [5, 10, 30]}, "unsupported", "two big blinds"),
        ({"blinds_or_straddles": [10, 0, 20]}, "unsupported", "two big blinds"),
        ({"blinds_or_straddles": [5, 10, 20], "starting_stacks": [100, 100, 20]}, "unsupported", "all-in"),
        (FOUR_HANDED | {"blinds_or_straddles": [5, 10, 20, 40]}, "unsupported", "straddle"),
        (FOUR_HANDED | {"blinds_or_straddles": [5, 10, 0, 20]}, "unsupported", "straddle"),
        ({"blinds_or_straddles": [5, 10, -5]}, "unsupported", "out of position"),
        ({"antes": [0, 0, 3], "_dead_blinds": [0, 0, 3]}, "unsupported", "one small blind"),
        ({"_dead_blinds": [0, 0, 5]}, "unreadable", "antes must include"),
        ({"_bomb_pot": "true"}, "unreadable", "no blinds"),
        ({"_big_blind_player": 4}, "unreadable", "from 1 to 3"),
        ({"_decimals": 99}, "unreadable", "from 0 to 3"),
        ({"blinds_or_straddles": [0, 0, 0]}, "unsupported", "without blinds"),
        ({"antes": [0, 0, 10]}, "unsupported", "antes"),
        ({"starting_stacks": "[inf, 100, 100]"}, "unsupported", "unknown stack"),
        ({"starting_stacks": [100.125, 100, 100]}, "unsupported", "finer than a cent"),
        ({"starting_stacks": [100] * 11}, "unsupported", "11 players"),
        ({"variant": None}, "unreadable", "variant is missing"),
        ({"variant": 7}, "unreadable", "variant"),
        ({"min_bet": None}, "unreadable", "min_bet is missing"),
        ({"min_bet": 0}, "unreadable", "above zero"),
        ({"min_bet": "true"}, "unreadable", "must be a number"),
        ({"min_bet": "nan"}, "unreadable", "must be a number"),
        ({"min_bet": "1e999999999"}, "unreadable", "must be from 0"),
        ({"min_bet": "9" * 5000}, "unreadable", "too long"),
        ({"antes": 0}, "unreadable", "must be a list"),
        ({"antes": [0, 0]}, "unreadable", "antes has 2 amounts"),
        ({"antes": [-1, -1, -1]}, "unreadable", "must be from 0"),
        ({"blinds_or_straddles": [10, 5, 0]}, "unreadable", "small blind is above"),
        ({"starting_stacks": [0, 100, 100]}, "unreadable", "start with chips"),
        ({"starting_stacks": [100]}, "unreadable", "two players"),
        ({"actions": [1]}, "unreadable", "in quotes"),
        ({"actions": ["p4 f"]}, "unreadable", "p4 f: the players are p1 to p3"),
        ({"actions": ["p1 dances"]}, "unreadable", "not a hold'em action"),
        ({"actions": ["p3 cbr 1,000"]}, "unreadable", "digits and a point"),
        ({"actions": ["d dh p1 10hAs"]}, "unreadable", "a rank and a suit"),
        ({"variant": "“NT”"}, "unreadable", "curly quotes"),
        ({"_deep": "[" * 5000 + "]" * 5000}, "unreadable", "nested deeper"),
        ({"_deep" + ".a" * 5000: 1}, "unreadable", "nested deeper"),
        ({"_long": repr("a" * MAX_HAND_CHARACTERS)}, "unreadable", "over the limit"),
    ],
)
def test_a_hand_that_cannot_be_replayed_says_why_and_spoils_no_other(check_all, changes, status, cause):
    first, bad, last = check_all(f"[1]\n{phh()}[2]\n{phh(**changes)}[3]\n{phh()}")
    assert (bad["hand"], bad["status"]) == ("2", status)
    assert cause in bad["message"]
    assert first["stacks"] == last["stacks"] == FOLDED_STACKS


def test_broken_toml_is_reported_with_its_line_in_the_file(check_all):
    _, bad = check_all(f"[1]\n{phh()}\n[2]\n{phh(min_bet='ten')}")
    assert bad["message"].startswith("line 13 ")
    assert bad["message"].endswith(": min_bet = ten")


def test_hands_keep_their_keys_and_order_even_when_a_key_repeats(check_all):
    verdicts = check_all(f'[9]\n{phh()}[ "night 2" ] # late\n{phh()}[9]\n{phh()}')
    assert [(verdict["hand"], verdict["status"]) for verdict in verdicts] == [
        ("9", "ok"),
        ("night 2", "ok"),
        ("9", "ok"),
    ]


@pytest.mark.parametrize(
    "extra", ["_note = '''\n[2]\n'''", "[_source]\nsite = 'home'", f"_note = '{'[.' * 99}' # {'{' * 99}"]
)
def test_extensions_are_ignored(check, extra):
    assert check(phh() + extra)["stacks"] == FOLDED_STACKS


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(check, encoding, line_end):
    text = f"['Zoë']\n{phh()}".replace("\n", line_end)
    assert check(text.encode(encoding)) == {"hand": "Zoë", "status": "ok", "stacks": FOLDED_STACKS}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no hands"), (codecs.BOM_UTF8 + b"# Friday\n\n", "no hands"), (b"PK\3\4\x14\0\0\0", "not a text file")],
)
def test_a_file_without_hands_is_unreadable(check, content, cause):
    verdict = check(content)
    assert (verdict["hand"], verdict["status"]) == (None, "unreadable")
    assert cause in verdict["message"]


def test_pasted_and_joined_files_read_as_clean_ones(check_all):
    clean = f"[1]\n{phh()}"
    pasted = "\ufeff" + clean.replace(" ", "\xa0")
    assert check_all(pasted * 2) == check_all(clean) * 2


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    path = tmp_path / "huge.phhs"
    with path.open("wb") as file:
        file.truncate(MAX_FILE_MEGABYTES * 2**20 + 1)
    (verdict,) = check_file(path)
    assert verdict.status == "unreadable"
    assert f"{MAX_FILE_MEGABYTES} MB" in verdict.message


def test_a_damaged_hand_always_gets_a_verdict_and_never_makes_chips(check_all):
    rng = random.Random(3)
    statuses = set()
    for _ in range(600):
        case = dict(rng.choice(list(RULES.values())))
        moves = case["actions"] = list(case["actions"])
        moves.insert(rng.randrange(len(moves) + 1), rng.choice([*moves, "p1 sm", "p2 sm ??2c", "p1 f", ""]))
        del moves[rng.randrange(2 * len(moves)) :]
        text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in case.items() if key[0] != "_")
        place = rng.randrange(2 * len(text))
        (verdict,) = check_all(text[:place] + rng.choice('019 #.-["?') * (place < len(text)) + text[place:])
        statuses.add(verdict["status"])
        if verdict["status"] == "ok" and "finishing_stacks" in case:
            assert sum(verdict["stacks"]) == sum(case["starting_stacks"])
    assert statuses >= {"ok", "unfinished", "illegal", "unreadable"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (phh(), 0),
        (phh(DEAL), 0),
        (phh(variant="'FR'"), 0),
        (phh(finishing_stacks=[100, 100, 100]), 1),
        (phh(f"{DEAL}, p1 f"), 1),
        ("Friday night", 1),
    ],
    ids=["ok", "unfinished", "unsupported", "mismatch", "illegal", "unreadable"],
)
def test_the_exit_code_is_one_only_for_a_fault(tmp_path, text, code):
    (tmp_path / "hand.phh").write_text(text)
    assert main(["hands", "check", str(tmp_path / "hand.phh")]) == code


def test_json_has_a_line_a_hand_and_a_missing_file_stops_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("hand.phh").write_text(phh())
    assert main(["hands", "check", "lost.phh", "hand.phh", "--json"]) == 1
    lost, found = capsys.readouterr().out.splitlines()
    assert json.loads(lost)["status"] == "unreadable"
    assert found == '{"file": "hand.phh", "hand": "1", "status": "ok", "stacks": [95, 105, 100]}'


def test_the_readable_form_lists_what_is_not_ok_and_escapes_control_characters(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    escape = '"\\u001b[2J"'
    Path("night.phhs").write_text(f"[1]\n{phh()}[2]\n{phh(DEAL)}[3]\n{phh(variant=escape)}")
    main(["hands", "check", "night.phhs"])
    assert capsys.readouterr().out.splitlines() == [
        "night.phhs, hand 2: unfinished: player 3 to act, call to 10, raise to between 20 and 100",
        "night.phhs, hand 3: unsupported: the variant \\x1b[2J is not Texas Hold'em or Omaha"
        " (NT, PT, FT, NO, PO, FO, NO/8, PO/8, FO/8)",
        "Checked 3: 1 ok, 1 unfinished, 1 unsupported.",
    ]


def test_checking_does_not_load_django():
    code = "import sys, config.cli; config.cli.main(sys.argv[1:]); print('django' in sys.modules)"
    command = [sys.executable, "-c", code, "hands", "check", str(RULES_FILE)]
    result = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2])
    assert result.stdout.splitlines()[-2:] == ["Checked 37: 26 unfinished, 8 ok, 3 illegal.", "False"]
