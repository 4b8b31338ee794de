"""`hands check` on Open Hand History."""

import json
from datetime import UTC, datetime

import pytest

from tables import engine
from tables.history.check import check_file, check_hand, play_hand
from tables.history.formats import ohh
from tables.history.formats.record import RecordedHand

BLINDS = ["1 Post SB 0.05", "2 Post BB 0.1"]
PREFLOP = [*BLINDS, "1 Dealt Cards Ks Kh", "0 Raise 0.3", "1 Raise 0.95", "2 Fold", "0 Call 0.7"]
CHECKS = ["1 Check", "0 Check"]
STACKS = (1110, 900, 990)


def action(words):
    """Such as "1 Raise 0.95" or "0 Shows Cards As Ah"."""
    player, *rest = words.split()
    cards = [word for word in rest if word in engine.DECK]
    amount = {"amount": float(rest.pop())} if rest[-1][0].isdigit() and not cards else {}
    verb = " ".join(word for word in rest if word not in cards)
    return {"player_id": int(player), "action": verb, **amount, **({"cards": cards} if cards else {})}


def street(name, cards="", actions=()):
    return {"street": name, "cards": cards.split(), "actions": list(map(action, actions))}


def pot(amount, wins, **more):
    wins = [{"player_id": player, "win_amount": won} for player, won in wins.items()]
    return [{"amount": amount, "player_wins": wins, **more}]


def hand(preflop=PREFLOP, showdown=("0 Shows Cards As Ah",), **changes):
    fields = {
        "game_number": "7",
        "start_date_utc": "2025-03-01T09:05:09",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "currency": "EUR",
        "dealer_seat": 2,
        "small_blind_amount": 0.05,
        "big_blind_amount": 0.1,
        "players": [
            {"id": id, "seat": 2 * id + 2, "name": name, "starting_stack": 10}
            for id, name in enumerate(["Zoë", 'Bo {"ohh": [', "Cy", "Di"])
        ],
        "rounds": [
            street("Preflop", "", preflop),
            street("Flop", "2c 7d 9c", CHECKS),
            street("Turn", "Jd", CHECKS),
            street("River", "3h", CHECKS),
            street("Showdown", "", showdown),
        ],
        "pots": pot(2.1, {0: 2.1}),
    }
    return {"ohh": fields | changes}


def one_street(actions, pots, **changes):
    return hand(rounds=[street("Preflop", "", actions)], pots=pots, **changes)


def read(document):
    (record,) = ohh.read(json.dumps(document))
    return record


def check(document):
    record = read(document)
    return check_hand(record) if isinstance(record, RecordedHand) else record


def result(document):
    verdict = check(document)
    assert verdict.status == "ok", verdict
    return verdict.stacks


def test_every_real_hand_reaches_its_answer(hands_dir):
    for name, answers in json.loads((hands_dir / "ohh/expected.json").read_text()).items():
        verdicts = list(check_file(hands_dir / "ohh" / name))
        assert [verdict for verdict in verdicts if verdict.status != "ok"] == []
        assert {verdict.hand: list(verdict.stacks) for verdict in verdicts if verdict.hand in answers} == answers


@pytest.mark.parametrize(
    "layout",
    [
        lambda hands: "\n\n".join(map(json.dumps, hands)),
        lambda hands: "".join(map(json.dumps, hands)),
        lambda hands: "\n".join(json.dumps(each, indent=4, sort_keys=True) for each in hands),
        lambda hands: json.dumps(hands).replace('"seat": 4', '"seat": 4.0'),
        lambda hands: json.dumps(hands, indent="\t", ensure_ascii=False),
        lambda hands: "\n".join(json.dumps({"id": "a-1", **each}) for each in hands),
    ],
)
def test_hands_are_found_however_they_are_laid_out(layout, tmp_path):
    (tmp_path / "hands").write_text(layout([hand(), hand(game_number=8)]), encoding="utf-16", newline="\r\n")
    verdicts = [(each.hand, each.status, each.stacks) for each in check_file(tmp_path / "hands")]
    assert verdicts == [("7", "ok", STACKS), ("8", "ok", STACKS)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Holdem",', '"Holdem"', "not valid JSON (Expecting ',' delimiter) on line 3"),
        ('"Holdem"', "“Holdem”", "curly quotes"),
        ("]}]}}", "", "cut off"),
        ('{"ohh": {', '{"oh": {', 'must start with {"ohh":'),
        ('"pots"', '"pans"', "missing required field `pots`"),
        ('"Fold"', '"Flod"', "Flod is not an action"),
        ('"Turn"', '"Fourth"', "Fourth is not Preflop"),
        ('"Jd"', '"Jx"', "Jx is not a card"),
        ('"seat": 4', '"seat": 2', "the same seat"),
        ('"player_id": 0, "win', '"player_id": 9, "win', "has the id 9"),
        ("0.95", "NaN", "must be a number"),
        ("0.95", "-1", "from 0 to"),
        ("0.95", "1e999999", "from 0 to"),
        ("0.95", "9" * 5000, "too long"),
        ('"Holdem"', "[" * 5000, "nested deeper than the limit of 32"),
        ('"Cy"', f'"{"y" * 100_000}"', "over the limit of 100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_hand_is_reported_with_its_line_and_the_rest_are_read(old, new, cause):
    sound = json.dumps(hand())
    assert old in sound
    first, broken, last = ohh.read("\n\n".join([sound, sound.replace(old, new), sound]))
    assert (first.setting.line, broken.line, last.setting.line) == (1, 3, 5)
    assert (broken.name, broken.status) == ("7", "unreadable")
    assert broken.message.startswith("line 3: ")
    assert cause in broken.message


@pytest.mark.parametrize(
    "document",
    [
        hand(game_type="Stud"),
        hand(bet_limit={"bet_type": "NL", "bet_cap": 2}),
        hand([*PREFLOP, "0 Add to Pot 1"]),
        hand(game_type="Omaha", showdown=["0 Shows Cards As Ah 4s 4h 5s 5h"]),
        hand(pots=[{"amount": 2.1, "player_wins": [{"player_id": 0, "win_amount": 0, "cashout_amount": 1.5}]}]),
        hand(small_blind_amount=0.005),
    ],
)
def test_what_burncard_does_not_play_is_unsupported(document):
    assert check(document).status == "unsupported"


@pytest.mark.parametrize(
    "document",
    [
        hand(pots=pot(2.1, {1: 2.1})),
        hand(pots=pot(2.1, {2: 2.1})),
        hand(pots=pot(2.1, {0: 1.05, 1: 1.05})),
        hand(pots=pot(2.2, {0: 2.2})),
        hand(pots=pot(2.1, {0: 2})),
        hand([each for each in PREFLOP if "Dealt" not in each], pots=pot(2.1, {1: 2.1})),
    ],
)
def test_a_wrong_winner_or_pot_is_a_mismatch(document):
    assert check(document).status == "mismatch"


def test_an_illegal_action_is_named():
    verdict = check(one_street([*BLINDS, "0 Raise 0.15"], pot(0.25, {0: 0.25})))
    assert verdict.status == "illegal"
    assert verdict.message.startswith("line 1: Preflop, Zoë: Raise 0.15: the minimum raise")


def test_stacks_are_before_the_rake():
    assert result(hand(pots=pot(2.1, {0: 1.95}, rake=0.1, jackpot=0.05))) == STACKS


def test_those_who_only_sit_down_stand_up_or_add_chips_are_not_in_the_hand():
    assert result(hand(["3 Sits Down", "3 Added Chips 5", *PREFLOP, "2 Added Chips 5", "2 Stands Up"])) == STACKS


@pytest.mark.parametrize("total", [0.25, 0.45])
def test_a_pot_may_count_the_uncalled_bet_or_not(total):
    assert result(one_street([*BLINDS, "0 Raise 0.3", "1 Fold", "2 Fold"], pot(total, {0: total}))) == (1015, 995, 990)


@pytest.mark.parametrize(
    ("actions", "won", "stacks"),
    [
        (["0 Post Ante 0.02", "1 Post Ante 0.02", "2 Post Ante 0.02", "0 Fold"], {2: 0.16}, (998, 993, 1009)),
        (["2 Post Ante 0.1", "0 Fold"], {2: 0.2}, (1000, 995, 1005)),
        (["3 Straddle 0.2", "0 Fold"], {3: 0.25}, (1000, 995, 990, 1015)),
        (["0 Post Dead 0.05", "0 Post Extra Blind 0.1", "0 Check"], {0: 0.3}, (1015, 995, 990)),
        (["0 Post Dead 0.15", "0 Check"], {0: 0.3}, (1015, 995, 990)),
    ],
)
def test_every_forced_bet(actions, won, stacks):
    folds = ["1 Fold"] if 2 in won else ["1 Fold", "2 Fold"]
    assert result(one_street([*BLINDS, *actions, *folds], pot(*won.values(), won))) == stacks


def test_a_tournament_is_in_chips_whatever_its_buy_in_is_in():
    document = one_street(
        ["1 Post SB 1", "2 Post BB 2", "0 Fold", "1 Fold"],
        pot(2, {2: 2}),
        **{"tournament": True, "tournament_info": {"tournament_number": 44}},
        **{"small_blind_amount": 1, "big_blind_amount": "2"},
    )
    setting = read(document).setting
    assert result(document) == (10, 9, 11)
    assert (setting.tournament, setting.currency, setting.seats) == ("44", None, (2, 4, 6))
    assert setting.started_at == datetime(2025, 3, 1, 9, 5, 9, tzinfo=UTC)


@pytest.mark.parametrize("last", [[], ["1 Mucks Cards"], ["1 Mucks Cards Ks Kh"]])
def test_the_heros_cards_stay_theirs_unless_they_are_shown(last):
    _, events = play_hand(read(hand(showdown=["0 Shows Cards As Ah", *last])))
    assert "Ks" not in str(engine.visible_events(events, 1))
    assert ["Ks", "Kh"] in [getattr(event, "cards", None) for event in engine.visible_events(events, 2)]


def test_a_street_that_comes_again_is_a_second_run():
    rounds = [
        street("Preflop", "", [*BLINDS, "0 Call 0.1", "1 Call 0.05", "2 Fold"]),
        street("Flop", "2c 7d 9c", ["1 Bet 9.9", "0 Call 9.9"]),
        street("Showdown", "", ["0 Shows Cards As Ah", "1 Shows Cards Ks Kh"]),
        *(street(*each) for each in [("Turn", "Jd"), ("River", "3h"), ("Turn", "2c 7d 9c Kd"), ("River", "4h")]),
    ]
    assert result(hand(rounds=rounds, pots=pot(20.1, {0: 10.05, 1: 10.05}))) == (1005, 1005, 990)
