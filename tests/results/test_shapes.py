"""Sheets as home leagues keep them are read rightly, or refused with the row and the cause."""

import random

import pytest

from tests.results.sheets import reading, told
from tournaments.rules.result_files import ROLES

ONE = "2019-03-14 Ada 1, Ben 2"
TWO = f"{ONE} | 2019-03-21 Ben 1, Ada 2"
GRID = f"{ONE} | 2019-03-21 Ada 2, Ben 1"
SAME_DAY = f"{ONE} | 2019-03-14 Ben 1, Ada 2"
CASH = "2019-03-14 Ada +10, Ben -10 | 2019-03-21 Ada -5, Ben +5"
TIED = "2019-03-14 Ada 1, Ben 2, Cy 2, Di 4"
ROWS = "2019-03-14;Ada;1|2019-03-14;Ben;2|2019-03-21;Ben;1|2019-03-21;Ada;2"
HEAD = "Date;Player;Place"

SHEETS = {
    # A row for each result.
    "titles and notes": (f"League|Buy-in:;20|Started 1 Jan 2019||{HEAD}|{ROWS}|Ben owes for pizza", TWO),
    "a header in mid-game": (f"{HEAD}|2019-03-14;Ada;1|{HEAD}|;Ben;2", ONE),
    "later columns differ": (f"{HEAD}|2019-03-14;Ada;1|;Ben;2|Place;Date;Name|1;2019-03-21;Ben|2;;Ada", TWO),
    "a block a night": ("14 March 2019|Place;Name|1;Ada|2;Ben||21 March 2019|Place;Name|1;Ben|2;Ada", TWO),
    "blocks under one header": ("Name;Place|Game 1 - 14 Mar 2019|Ada;1|Ben;2|Game 2 - 21 Mar 2019|Ben;1|Ada;2", TWO),
    "labelled dates": ("Date:;2019-03-14|Name;Place|Ada;1|Ben;2|Date:;2019-03-21|Name;Place|Ben;1|Ada;2", TWO),
    "a date and a host": (
        "Date;2019-03-14;Host;Ada|Name;Place|Ada;1|Ben;2|Date;2019-03-21;Host;Ben|Name;Place|Ben;1|Ada;2",
        TWO,
    ),
    "blocks with no header": ("14 March 2019|1;Ada|2;Ben||21 March 2019|1;Ben|2;Ada", TWO),
    "a date among a title's cells": (
        "Poker;;14 March 2019|Pot;40|Name;Place|Ada;1|Ben;2||Poker;;21 March 2019|Pot;40|Name;Place|Ben;1|Ada;2",
        TWO,
    ),
    "a date in the corner": ("14 March 2019;Place|Ada;1|Ben;2||21 March 2019;Place|Ben;1|Ada;2", TWO),
    "a second table": ("14 March 2019|Name;Place|Ada;1|Ben;2||Name;Place|Ben;1|Ada;2", SAME_DAY),
    "typed places": ("14 March 2019|1. Ada|2nd Ben||21 March 2019|1) Ben|2) Ada", TWO),
    "typed nets": ("14 March 2019|Ada +10|Ben: -$10|21 March 2019|Ada -5|Ben +5", CASH),
    "a column of years": (
        "Year;Date;Name;Place|2019;14 Mar;Ada;1|;;Ben;2|2020;14 Mar;Ben;1|;;Ada;2",
        f"{ONE} | 2020-03-14 Ben 1, Ada 2",
    ),
    "units": (f"{HEAD}|;;(1-9)|{ROWS}", TWO),
    "a remark like a total": ("Date;Notes;Player;Place|2019-03-14;Total;Ada;1|;;Ben;2", ONE),
    "places of how many": (f"{HEAD}|2019-03-14;Ada;1/4|;Ben;2-3|;Cy;🥈|;Di;4 of 4", TIED),
    "cash after the tournament": (
        f"{HEAD};Net|2019-03-14;Ada;1;9|;Ben;2;-9|;Ada;;5|;Ben;;-5",
        "2019-03-14 Ada 1 +9, Ben 2 -9 | 2019-03-14 Ada +5, Ben -5",
    ),
    "a formula beside the absent": (
        "Date;Name;In;Out;Net|2019-03-14;Ada;5;9;4|;Ben;5;1;-4|;Cy;;;0",
        "2019-03-14 Ada +4, Ben -4",
    ),
    "a date on its own row": (f"{HEAD}|2019-03-14|;Ada;1|;Ben;2|2019-03-21|;Ben;1|;Ada;2", TWO),
    "side by side": ("14 Mar 2019;;;21 Mar 2019|Name;Place;;Name;Place|Ada;1;;Ben;1|Ben;2;;Ada;2", TWO),
    "standings beside": (f"{HEAD};;Rank;Player;Points|2019-03-14;Ada;1;;1;Ben;9|;Ben;2;;2;Ada;8|;;;;3;Cy;2", ONE),
    "standings below": (f"{HEAD}|{ROWS}||Standings|Rank;Player;Points|1;Ada;9|2;Ben;8", TWO),
    "untitled standings below": ("14 Mar 2019|Place;Name|1;Ada|2;Ben||Rank;Player;Points|1;Ben;9|2;Ada;8", ONE),
    "standings above": (f"Player;Games;Points|Ada;2;9|Ben;2;8||{HEAD}|{ROWS}", TWO),
    "a season's title": (
        f"{HEAD}|Season 2019|14 Mar;Ada;1|;Ben;2|Season 2020|14 Mar;Ben;1|;Ada;2",
        f"{ONE} | 2020-03-14 Ben 1, Ada 2",
    ),
    "totals": ("Date;Name;Net|2019-03-14;Ada;10|;Ben;-10|;Total;0|2019-03-21;Ada;-5|;Ben;5|;;0|Average;;0", CASH),
    "sorted by player": (f"{HEAD}|2019-03-21;Ada;2|2019-03-14;Ada;1|2019-03-21;Ben;1|2019-03-14;Ben;2", GRID),
    "no headings": (ROWS, TWO),
    "unknown headings": (f"Kiedy;Gracz;Miejsce|{ROWS}", TWO),
    "Spanish": ("Fecha;Jugador;Posición|14 de marzo de 2019;Ada;1º|;Ben;2º", ONE),
    "German": ("Datum;Vorname;Name;Platz|14. März 2019;Ada;Roth;1.|;Ben;;2.", "2019-03-14 Ada Roth 1, Ben 2"),
    "French": ("Date;Joueur;Classement|jeudi 14 mars 2019;Ada;1er|;Ben;2ème", ONE),
    "a name's case": (f"{HEAD}|2019-03-14;Ada;1|;Ben;2|2019-03-21; BEN ;1|;ada;2", TWO),
    "people called as headings are": (
        f"{HEAD}|2019-03-14;Max;1|;Nick;2|;Won;3|;May;4|;Sum Yi;5",
        "2019-03-14 Max 1, Nick 2, Won 3, May 4, Sum Yi 5",
    ),
    "a game column": ("Date;Game;Player;Place|2019-03-14;1;Ada;1|;2;Ben;1|;1;Ben;2|;2;Ada;2", SAME_DAY),
    "a game given once": ("Date;Event;Player;Place|2019-03-14;Main;Ada;1|;;Ben;2|;Turbo;Ben;1|;;Ada;2", SAME_DAY),
    "places start again": (f"{HEAD}|2019-03-14;Ada;1|;Ben;2|;Ben;1|;Ada;2", SAME_DAY),
    "last place first": (
        f"{HEAD}|2019-03-14;Ben;2|;Ada;1|;Cy;2|;Di;1",
        "2019-03-14 Ben 2, Ada 1 | 2019-03-14 Cy 2, Di 1",
    ),
    "two cash games": ("Date;Name;Net|2019-03-14;Ada;10|;Ben;-10|;Ada;-5|;Ben;5", CASH.replace("03-21", "03-14")),
    "marked ties": (f"{HEAD}|2019-03-14;Ada;1|;Ben;T2|;Cy;=2|;Di;4=", TIED),
    "ties with no gap": (f"{HEAD}|2019-03-14;Ada;1|;Ben;2|;Cy;2|;Di;3", TIED),
    "a chop": (f"{HEAD}|2019-03-14;Ada;1|;Ben;1|;Cy;3", "2019-03-14 Ada 1, Ben 1, Cy 3"),
    "absent": (f"{HEAD};Points|2019-03-14;Ada;1;5|;Ben;2;3|;Cy;DNP;0|;Di;-|;Ed;x|;Flo;;0|;Gus;0", ONE),
    "only the top known": (f"{HEAD}|2019-03-14;Ada;1|;Ben;|;Cy;", "2019-03-14 Ada 1, Ben 2, Cy 2"),
    "a list of members to fill in": (f"{HEAD}|2019-03-14;Ada;1|;Ben;2|;Ed|;Cy;T2|;Di;4", TIED),
    "a guest left out": (f"{HEAD}|2019-03-14;Ada;1|;Average Joe;3", "2019-03-14 Ada 1, Average Joe 3"),
    "only points": ("Date;Player;Points|2019-03-14;Ada;10|;Ben;7", ONE),
    "a rank beside the place": ("Date;Rank;Player;Finish|2019-03-14;7;Ada;1|;3;Ben;2", ONE),
    "numbered rows": ("#;Date;Name;Net|1;2019-03-14;Ada;10|2;;Ben;-10|3;2019-03-21;Ada;-5|4;;Ben;5", CASH),
    "a place called #": ("Date;#;Name|2019-03-14;1;Ada|;2;Ben|2019-03-21;1;Ben|;2;Ada", TWO),
    "a game called #": ("Game #;Date;Name;Pos|1;2019-03-14;Ada;1|1;2019-03-14;Ben;2", ONE),
    "a form's timestamp": (
        "Timestamp;Date;Name;Place|2019-03-15 09:01:00;2019-03-14;Ada;1|2019-03-16 10:00:00;2019-03-14;Ben;2",
        ONE,
    ),
    # Grids.
    "players across": (
        "Date;Host;Ada;Ben;Total|2019-03-14;Ada;1;2;3|2019-03-21;Ben;2;1;3|Average;;1.5;1.5|Wins;;1;1",
        GRID,
    ),
    "an empty corner": (";Ada;Ben|2019-03-14;10;-10|2019-03-21;-5;5|2019-03-28", CASH),
    "a total with no label": ("Date;Ada;Ben|2019-03-14;10;-10|2019-03-21;-5;5|;5;-5", CASH),
    "a totals row with no label above": ("Date;Ada;Ben|;5;-5|2019-03-14;10;-10|2019-03-21;-5;5", CASH),
    "a second game's row": ("Date;Ada;Ben|2019-03-14;1;2|;2;1", GRID.replace("03-21", "03-14")),
    "other players next year": (
        "Date;Ada;Ben|2019-03-14;1;2||2020|Date;Cy;Ada;Di|2020-03-21;1;2;3",
        f"{ONE} | 2020-03-21 Cy 1, Ada 2, Di 3",
    ),
    "other players under an empty corner": (
        ";Ada;Ben|2019-03-14;1;2||;Cy;Di|2020-03-21;1;2",
        f"{ONE} | 2020-03-21 Cy 1, Di 2",
    ),
    "Nick and Won": ("Date;Nick;Won;Max|2019-03-14;10;-4;-6", "2019-03-14 Nick +10, Won -4, Max -6"),
    "dates across": (
        "Rank;Player;3/14/19;3/21/19;3/28/19;Points;Avg|1;Ada;1st;2nd;;9;1.5|2;Ben;2nd;1st;;9;1.5|;Players;2;2",
        GRID,
    ),
    "years over dates": (
        ";2019;;2020|Player;14 Mar;21 Mar;12 Mar|Ada;1;2;1|Ben;2;1;2",
        f"{GRID} | 2020-03-12 Ada 1, Ben 2",
    ),
    "a night called off": ("Date;Ada;Ben|2019-03-14;1;2|2019-03-18;Cancelled|2019-03-21;2;1", GRID),
    "a column for pizza": ("Date;Ada;Ben;Pizza|2019-03-14;10;-15;5", "2019-03-14 Ada +10, Ben -15"),
    "a cent from rounding": (
        "Date;Ada;Ben;Cy|2019-03-14;33.33;-16.67;-16.67",
        "2019-03-14 Ada +33.33, Ben -16.67, Cy -16.67",
    ),
    "running totals below": (
        "Date;Ada;Ben|2019-03-14;10;-10|2019-03-21;-5;5||Running totals|Date;Ada;Ben|2019-03-14;10;-10|2019-03-21;5;-5",
        CASH,
    ),
    "one date across": ("Player;2019-03-14|Ada;1|Ben;2", ONE),
    "nets by date": (";14.03.2019;21.03.2019;2019 total|Ada;10;-5;5|Ben;-10;5;-5|Nick;;;0|Check;0;0", CASH),
    "Nick by date": (
        "Name;14.03.2019;21.03.2019|Nick;1;2|Won;2;1",
        "2019-03-14 Nick 1, Won 2 | 2019-03-21 Nick 2, Won 1",
    ),
    "serial numbers across": ("Player;43538;43545|Ada;1;2|Ben;2;1", GRID),
    "weeks over dates": ("Player;Week 1;Week 2|;2019-03-14;2019-03-21|Ada;1;2|Ben;2;1", GRID),
    "dates over weeks": (";2019-03-14;2019-03-21|Player;Week 1;Week 2|Ada;1;2|Ben;2;1", GRID),
    "hosts under dates": ("Player;2019-03-14;2019-03-21|Host;Ada;Ben|Ada;1;2|Ben;2;1", GRID),
    "a merged date": ("Player;2019-03-14;;Total|Ada;1;2;3|Ben;2;1;3", GRID.replace("03-21", "03-14")),
    "an unlabelled total column": ("Player;2019-03-14;2019-03-21|Ada;10;-5;5|Ben;-10;5;-5", CASH),
    "a grid a year": (
        "2019|Player;14 Mar;21 Mar|Ada;1;2|Ben;2;1||2020|Player;12 Mar;19 Mar|Ada;1|Cy;2",
        f"{GRID} | 2020-03-12 Ada 1, Cy 2",
    ),
    "places, then points": (
        "Player;2019-03-14;2019-03-21|Ada;1;2|Ben;2;1||Points|Player;2019-03-14;2019-03-21|Ada;10;7|Ben;7;10",
        GRID,
    ),
    "tournaments and cash": ("Date;Ada;Ben|2019-03-14;1;2|2019-03-21;-5;5", f"{ONE} | 2019-03-21 Ada -5, Ben +5"),
    "zero for absent": ("Date;Ada;Ben;Cy|2019-03-14;1;2;0", ONE),
    "x for unplaced or absent": ("Date;Ada;Ben;Cy|2019-03-14;1;2;x", ONE),
    "place and points by date": (
        ";2019-03-14;;2019-03-21;;Total|Player;Place;Pts;Place;Pts;Pts|Ada;1;9;2;5;14|Ben;2;5;1;9;14|Cy;;0;;0;0",
        GRID,
    ),
    "in and out by player": (
        ";Ada;;Ben|Date;In;Out;In;Out|2019-03-14;20;30;20;10|2019-03-21;5;0;5;10|Total;25;30;25;20",
        CASH,
    ),
    # Finishing orders.
    "winner and runner-up": (
        "Game;Date;Venue;Players;Winner;Runner-up|1;2019-03-14;Pub;9;Ada;Ben|2;2019-03-21;Pub;8;Ben;Ada",
        TWO,
    ),
    "numbered places": ("Date;1;2;3|2019-03-14;Ada;Ben;-|2019-03-21;Ben;Ada", TWO),
    "an order with no headings": ("2019-03-14;Ada;Ben|2019-03-21;Ben;Ada", TWO),
    "a tie in one cell": ("Date;1st;2nd;3rd;4th|2019-03-14;Ada;Ben & Cy;;Di", TIED),
    "orders downwards": ("Place;2019-03-14;2019-03-21|1st;Ada;Ben|2nd;Ben;Ada", TWO),
    "prizes beside": ("Date;Buy-in;1st;Prize;2nd;Prize|2019-03-14;10;Ada;20;Ben;0", "2019-03-14 Ada 1 +10, Ben 2 -10"),
    "prizes after": ("Date;Buy-in;1st;2nd;1st prize|2019-03-14;10;Ada;Ben;20", "2019-03-14 Ada 1 +10, Ben 2 -10"),
    "prizes in brackets": ("Date;Buy-in;1st;2nd|2019-03-14;10;Ada ($20);Ben", "2019-03-14 Ada 1 +10, Ben 2 -10"),
}


@pytest.mark.parametrize("case", SHEETS)
def test_a_sheet_is_read(case):
    text, games = SHEETS[case]
    found = reading(text)
    assert (found.fault, told(found.games)) == (None, games)
    # A form sends back every role that it showed.
    assert reading(text, roles={column.index: column.role for column in found.columns}).games == found.games


REFUSED = {
    f"{HEAD}|2019-03-14;Ada;1|;Ben;2|;ADA;3": "Row 4: ADA is in the game of 2019-03-14 twice, first in row 2",
    f"{HEAD}|2019-03-14;Ada;1|;Ben;good": "Row 3: “good” is not a place",
    f"{HEAD}|2019-03-14;Ada;1|2019-03-15;Ben;2": "Row 3: Nobody is first on 2019-03-15",
    f"{HEAD}|;Ada;1|2019-03-14;Ben;2": "Row 2: This result has no date",
    f"{HEAD};Net|2019-03-14;Ada;1;9|;;2;-4|;Cy;3;-5": "Row 3: This result has no name",
    f"{HEAD}|{ROWS}|Easter;Cy;1": "Row 6: “Easter” is not a date",
    "14 Mar 2019|Name;Place|Ada;1|Ben;2||21 Mrach 2019|Name;Place|Cy;1|Di;2": "Row 6: “21 Mrach 2019” is not a date",
    "Date;Ada;Ben|2019-03-14;10;-10|2019-03-21;-5;6": "Row 3: The wins and losses in row 3 differ by 1.00",
    "Date;Ada;Ben|2019-03-14;10;7|2019-03-21;7;10": "Row 2: The numbers of 2019-03-14 are not places",
    "Date;Ada;Ben|2019-03-14;10;-10|2019-03-21;-5;five": "Row 3: “five” is not an amount",
    "Player;2019-03-14;21 Mrach 2019|Ada;1;2|Ben;2;1": "Row 1: “21 Mrach 2019” is not a date",
    "14 March 2019|Name;Net|Ada;5|Ben;-5||Christmas|Name;Net|Cy;5|Di;-5": "Row 8: This result has no date",
    "2019|Player;Jan-19;Feb-19|Ada;1;2|Ben;2;1": "Row 2: “Jan-19” seems to be a month and a year",
    "Poker 2016-2023|Date;Name;Place|14 Mar;Ada;1": "Row 3: “14 Mar” has no year",
    "Player;Week 1;Week 2|Ada;1;2|Ben;2;1": "Row 1: Column B has no date",
    "Date;Player|2019-03-14;Ada|2019-03-14;Ben": "Row 1: No column is known to hold places or money",
    "Date;Name;Net|2019-03-14;Ada;12;50|;Ben;-12;50": "Row 2: Column D has a number but no heading",
    "Date;Name;Place;Net|2019-03-14;Ada;1;10|;Ben;2": "Row 3: Ben has no net",
    "Date;1st;Prize;2nd|2019-03-14;Ada & Ben;40": "Row 2: “Ada & Ben” share one prize",
}


@pytest.mark.parametrize("text", REFUSED)
def test_a_fault_has_its_row_and_cause_and_the_columns_remain(text):
    found = reading(text)
    assert (found.fault or "").startswith(REFUSED[text])
    assert (found.games, bool(found.columns), found.is_aside) == ((), True, False)


FORCED = [
    ("a;b;c|2019-03-14;7;2|2019-03-14;9;1", "date name place", "2019-03-14 7 2, 9 1"),
    ("Ada;10;2019-03-14|Ben;-9;2019-03-14", "name net date", "2019-03-14 Ada +10, Ben -9"),
    ("Date;Ada;Ben|2019-03-14;1;2", "date player_net player_net", "2019-03-14 Ada +1, Ben +2"),
    ("Date;Name;Place|2019-03-14;2;1", "date player_place player_place", "2019-03-14 Name 2, Place 1"),
    ("Wer;14.3.2019|Ada;10|Ben;-9", "name game_net", "2019-03-14 Ada +10, Ben -9"),
    ("Wer;14.3.2019;21.3.2019|Ada;1;9|Ben;2;9", "name game_place ignore", ONE),
    ("Kiedy;Złoto;Srebro|2019-03-14;Ada;Ben", "date finisher finisher", ONE),
    ("2019-03-14;2019-03-21|Ada;Ben|Ben;Ada", "game_order game_order", TWO),
]


@pytest.mark.parametrize(("text", "roles", "games"), FORCED)
def test_roles_alone_force_any_shape(text, roles, games):
    found = reading(text, roles=dict(enumerate(roles.split())))
    assert (found.fault, told(found.games)) == (None, games)
    assert [column.role for column in found.columns] == roles.split()


def test_what_was_supposed_is_noted_but_not_without_end():
    nights = "|".join(f"2019-03-{day:02};Ada;1|;Ben;3" for day in range(1, 11))
    assert reading(f"{HEAD}|{nights}").notes[2:] == (
        "Row 7: Nobody is 2nd on 2019-03-03. The places are kept as they are.",
        "There are 7 more like that.",
    )
    assert reading(f"{HEAD};Mood|2019-03-14;Ada;1;5").notes == ("The column “Mood” is left out.",)
    assert reading(f"{HEAD}|{ROWS}").notes == ()


def test_a_sheet_has_a_limit_of_results(monkeypatch):
    monkeypatch.setattr("tournaments.rules.result_files.reading.MAX_RESULTS", 3)
    assert reading(f"{HEAD}|{ROWS}").fault == "Row 5: A sheet can have at most 3 results."


def test_titles_points_and_knockouts_are_kept():
    (game,) = reading("Date;Game;Name;Place;KOs;Points;Bonus points|2019-03-14;3;Ada;1;1;12.345;2|;;Ben;2;;7.5").games
    assert game.title == "Game 3"
    assert [(player.knockouts, player.points) for player in game.players] == [(1, 1434), (0, 750)]


def test_no_sheet_and_no_answer_raises():
    chance = random.Random(16)
    pieces = [
        *sorted({cell for text, _ in SHEETS.values() for row in text.split("|") for cell in row.split(";")}),
        "²",
        "1e99",
    ]
    outcomes = set()
    for text, _games in [*SHEETS.values()] * 8:
        rows = [row.split(";") for row in text.split("|")]
        for row in chance.choices(rows, k=2):
            at = chance.randrange(len(row) + 1)
            row[at : at + chance.randrange(2)] = [chance.choice(pieces)]
        roles = {chance.randrange(-1, 6): chance.choice([*ROLES, "nonsense"]) for _ in range(chance.randrange(3))}
        found = reading("|".join(map(";".join, rows)), roles=roles, year=chance.choice([None, 2019, 10**20]))
        assert bool(found.fault) != bool(found.games)
        outcomes.add(bool(found.fault))
    assert outcomes == {True, False}
