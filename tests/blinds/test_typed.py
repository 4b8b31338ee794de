"""Structures as people type them into a chat, or copy them from a PDF."""

import json
import random
from pathlib import Path

import pytest

from accounts.spreadsheets import Ambiguous, Unreadable
from config.cli import main
from tests.blinds.test_reading import brief
from tournaments.rules.structure_files import read_structure

TYPED = Path(__file__).parent / "typed"
EXPECTED = json.loads((TYPED / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_command_reads_each_typed_sample_or_names_the_cause(name, capsys):
    status = main(["structure", "check", str(TYPED / name), "--json"])
    out, errors = capsys.readouterr()

    if EXPECTED[name]:
        assert (status, json.loads(out)) == (0, EXPECTED[name])
    else:
        assert (status, out) == (1, "")
        assert "running total" in errors


LABELS = [
    "", "Level {} - ", "Level {}: ", "LEVEL {} ", "Level {}-", "L{} ", "Lvl {} – ", "{}. ", "{}) ", "{} - ", "{}: ",
    "{} ", "{}\t", "#{} ", "Round {}, ", "- ", "• ", "Level {} - Blinds: ", "Poziom {}: ", "({}) ", "Level #{} = ",
]  # fmt: skip
BLINDS = [
    "{}/{}", "{:,}/{:,}", "{} / {}", "{:,}-{:,}", "{} - {}", "${:,}/${:,}", "SB {:,} BB {:,}", "{} SB / {} BB",
    "Small blind: {:,}, Big blind: {:,}",
]  # fmt: skip
ANTES = [" ante {:,}", " (ante {})", ", {:,} ante", " - Ante: {}", " ({} BB ante)", " BBA {}", " + {}", " ({:,})"]
LENGTHS = [
    " ({}m)", " ({} min)", " [{} mins]", " - {} minutes", ", {} min", " {}m", " for {} minutes", " @ {}'", " ({}:00)",
    "\t{} Min.", " ({} M)", " - Duration: {}",
]  # fmt: skip
BREAKS = [
    "15 Minute Break - End of Rebuys, Color up the 25 chips", "Break (15m)", "*** BREAK 15 mins ***", "Break - 15",
    "15-minute break, remove 25s, 100s", "Break, 15 min, color up 25/100 chips", "15 min break (add-on 5,000 for $10)",
    "Break 2: 15 minutes; no rebuys after the break", "Color up, 15 min", "15 min break - level 3 is next",
    "15 min break until 9pm", "Break 15 min, 25/100 chips removed",
]  # fmt: skip
TITLES = [
    "", "Friday poker 12/3\n", "Blinds\n\n", "Rebuys in levels 1-4, 10,000 chips\n", "12/03/2026\n", "Blind Levels\n",
    "Buy-in $20, starts at 7pm\n", "Breaks every 60 minutes\n", "Starting chips: 10,000\n", "2026 Spring Open\n",
]  # fmt: skip


def test_any_mix_of_the_usual_ways_to_type_a_level_reads_the_same():
    rng = random.Random(1)
    levels = [(25, 50, 0, 20), (100, 200, 200, 20), (500, 1000, 1000, 15), (1500, 3000, 3000, 15)]
    wrong = []
    for _ in range(400):
        label, blinds, ante, length = map(rng.choice, (LABELS, BLINDS, ["", *ANTES], ["", *LENGTHS]))
        lines, due = [], []
        for number, (small, big, chips, minutes) in enumerate(levels, start=1):
            paid = chips if ante else 0
            lines.append(label.format(number) + blinds.format(small, big) + ante.format(paid) * bool(paid))
            lines[-1] += length.format(minutes)
            due.append(f"{small}/{big}/{paid}:{minutes if length else None}")
        lines.insert(2, rng.choice(BREAKS))
        due.insert(2, "break:15")
        text = rng.choice(TITLES) + "\n".join(lines)
        try:
            read = brief(text)
        except Unreadable as refusal:
            read = str(refusal)
        if read != " ".join(due):
            wrong.append((text, read))
    assert wrong == []


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("20 min: 25/50, 15 min: 50/100", "25/50/0:20 50/100/0:15"),
        ("25/50 (20m), 50/100 (20m), break (10m), 100/200 (1h)", "25/50/0:20 50/100/0:20 break:10 100/200/0:60"),
        ("1. 25/50 2. 50/100", "25/50/0:None 50/100/0:None"),
        ("100/200/25 (20m)\n200/400 (ante 50, 20m)", "100/200/25:20 200/400/50:20"),
        ("25/50/20m\n50/100/20m", "25/50/0:20 50/100/0:20"),
        ("500k/1m (1m) 20m\n1M/2M (2M) (20m)", "500000/1000000/1000000:20 1000000/2000000/2000000:20"),
        ("100/200 BB ante\n200/400 no ante", "100/200/200:None 200/400/0:None"),
        ("100/200 20 min, then a 10 min break\n200/400 20 min", "100/200/0:20 break:10 200/400/0:20"),
        ("100/200 20 min (last before the break)\n200/400 20 min", "100/200/0:20 200/400/0:20"),
        ("7:00 PM 25/50 20 min\n7:20 PM 50/100 20 min", "25/50/0:20 50/100/0:20"),
        ("Blinds 25/50 Limits 50/100\nBlinds 50/100 Limits 100/200", "25/50/0:None 50/100/0:None"),
        ("1 000/2 000\n1 500/3 000", "1000/2000/0:None 1500/3000/0:None"),
        ("1,100/200,,20\n2,200/400,400,20", "100/200/0:20 200/400/400:20"),
        ("1 200 100-200\n2 300 200-300", "100/200/200:None 200/300/300:None"),
        ("Level One: 5/10\nLevel II 10/20", "5/10/0:None 10/20/0:None"),
        ("Buy-in $20/$40\n25/50\nPayouts 50/30/20\n1st: $100\n2nd: 30%", "25/50/0:None"),
        ("Blinds,Min\n25/50,20\n15 Minute Break, 25 chips off\n100/200,20", "25/50/0:20 break:15 100/200/0:20"),
        ("a. 25 50\nb. 50 100", "25/50/0:None 50/100/0:None"),
        ("A. 5/10\nB. 10/20", "5/10/0:None 10/20/0:None"),
        ("i) 1/2\nii) 2/4", "1/2/0:None 2/4/0:None"),
        ("25/50 ½ hour\n50/100 1/2 hour\n75/150 1½ hours", "25/50/0:30 50/100/0:30 75/150/0:90"),
        ("25/50\nNo break tonight\n50/100", "25/50/0:None 50/100/0:None"),
        ("25/50\n50/100\n10 minute break after level 1", "25/50/0:None break:10 50/100/0:None"),
        ("Break after level 1\n25/50\nBreak 10 min\n50/100", "25/50/0:None break:10 50/100/0:None"),
        ("L4 25/50\nBreak after level 4\nL5 50/100", "25/50/0:None break:None 50/100/0:None"),
        ("25/50\n50/100\nBreak (rebuys end after level 1)", "25/50/0:None 50/100/0:None break:None"),
        ("25/50 1 hr 15\n50/100 1 hr", "25/50/0:75 50/100/0:60"),
        ("SB,BB,Elapsed\n25,50,20\nBreak,,30\n50,100,45", "25/50/0:20 break:10 50/100/0:15"),
        ("Level Elapsed Small Big\n1 0:00 25 50\n2 0:20 50 100", "25/50/0:20 50/100/0:20"),
        ("Start time,Blinds\n7:00 PM,25/50\n7:20 PM,50/100", "25/50/0:20 50/100/0:20"),
        ("Start,Blinds\n1940,25/50\n2000,50/100", "25/50/0:None 50/100/0:None"),
        ("Total,Blinds\n75,25/50\n150,50/100", "25/50/0:None 50/100/0:None"),
        ("Elapsed,Time,Blinds\n20,20,25/50\n35,15,50/100", "25/50/0:20 50/100/0:15"),
        ("Level 1 - 1/2\nLevel 2 - 2/4", "1/2/0:None 2/4/0:None"),
        ("Levels 1-2: 20 minutes\n25/50\n50/100", "25/50/0:None 50/100/0:None"),
        ("Level,Blinds\n1,25/50 (20m)\n2,Break (10m)\n3,50/100 (25) - 15 min", "25/50/0:20 break:10 50/100/25:15"),
        ("SB,BB,Time (min),Duration\n25,50,20,20\n50,100,40,20\n75,150,60,20", "25/50/0:20 50/100/0:20 75/150/0:20"),
        ("SB,BB,Time (min)\n25,50,15\n50,100,20\n75,150,30", "25/50/0:15 50/100/0:20 75/150/0:30"),
    ],
)  # fmt: skip
def test_a_typed_line_is_read_by_what_its_pieces_say(text, read):
    assert brief(text) == read


@pytest.mark.parametrize(
    "text",
    [
        "LEVEL BB ANTE BLINDS MINUTES\n1 - 100-200 20\n2 1,000 500-1,000 20",
        "LEVEL BB ANTE BLINDS MINUTES\n1 100-200 20\n2 1,000 500 - 1,000 20",
        "Level Big Blind Ante Blinds Level Length\nLevel 1 0 100/200 20 min\nLevel 2 1k 500/1k 20 min",
        "Level SB BB Ante Time (min)\n1 100 200 20\n2 500 1000 1000 20",
        "Level SB BB BB Ante Min\n1 100 200 - 20\n2 500 1,000 1,000 20",
        "Level Ante Small Blind Big Blind Duration Notes\n1 0 100 200 20 rebuys, add-ons\n2 1000 500 1000 20",
        "Spring Open\n# Time Small Blind Big Blind Big Blind Ante\n1 20:00 100 200\n2 20:00 500 1,000 1,000",
        "Level Blinds Ante Time\n1 100 - 200 - 20m\nLevel Blinds Ante Time\n2 500 - 1,000 1,000 20m",
        "Level Start Time Ante Blinds Duration\n1 7:00 PM n/a 100/200 20\n2 7:20 PM 1000 500/1000 20",
        "Minutes Ante Blinds\n20 - 100/200\n20 1000 500/1000",
        "Level - Blinds - Ante - Minutes\n1 - 100/200 - 0 - 20\n2 - 500/1000 - 1000 - 20",
    ],
)
def test_columns_with_only_spaces_between_them_follow_their_headings(text):
    assert brief(text) == "100/200/0:20 500/1000/1000:20"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("25/50 x2\n50/100", 'The end of row 1 is left out: "x2".'),
        ("Elapsed,Blinds\n20,25/50\n40,50/100", 'The minutes are worked out from "Elapsed".'),
        ("Elapsed,Blinds\n20,25/50\nlate,50/100", 'Columns that are left out: "Elapsed".'),
        ("25/50\nBreak after level 4", 'Row 2 has no blinds, and is left out: "Break after level 4".'),
    ],
)
def test_no_figure_is_dropped_or_worked_out_in_silence(text, note):
    assert read_structure(text).notes == [note]


def timed(heading, *times):
    rows = [f"Break,,{time[1:]}" if time[0] == "b" else f"25,50,{time}" for time in times]
    return "\n".join([f"SB,BB,{heading}", *rows])


@pytest.mark.parametrize(
    ("text", "meant", "minutes"),
    [
        (timed("Minutes", "20", "40", "60"), "ends", [20, 20, 20]),
        (timed("Minutes", "20", "40", "60"), "lengths", [20, 40, 60]),
        (timed("Time (min)", "20", "40"), "ends", [20, 20]),
        (timed("Duration", "0", "20", "b40", "50"), "starts", [20, 20, 10, 20]),
        (timed("Time", "60", "120", "b130", "190", "220"), "ends", [60, 60, 10, 60, 30]),
        (timed("Min", "20", "40", "b10", "70"), "ends", [20, 20, 10, 20]),
        (timed("Min", "20", "40", "b10", "60"), "ends", [20, 20, 10, 20]),
        (timed("Length", "0:20", "0:40", "1:00"), "ends", [20, 20, 20]),
        (timed("Length", "20:00", "40:00", "60:00"), "ends", [20, 20, 20]),
        (timed("Time", "23:20", "23:40", "0:00", "0:15"), "starts", [20, 20, 15, 15]),
        ("25/50 (7:00 - 7:20)\n50/100 (7:20 - 7:40)", "starts", [20, 20]),
        (timed("Time", "7pm", "7:20 PM", "7.40pm"), "starts", [20, 20, 20]),
        (timed("Min", "30", "45", "60", "75", "90"), "ends", [30, 15, 15, 15, 15]),
        (timed("Min", "20", "40", "60", "b10", "20", "40"), "ends", [20, 20, 20, 10, 20, 20]),
        ("0-20 min 25/50\n20-40 min 50/100\n40-60 min 75/150", "starts", [20, 20, 20]),
        (timed("Time", "3:00"), "seconds", [3]),
        ("25/50 (20m)\n50/100 (40m)\n75/150 (1h)", "ends", [20, 20, 20]),
        ("19:00 25/50\n19:20 50/100\n19:40 75/150", "starts", [20, 20, 20]),
        ("25/50 (20)\n50/100 (20)\n100/200 (15)", "minutes", [20, 20, 15]),
        ("25/50/20, 50/100/20", "antes", [None, None]),
        ("25/50 20\n50/100 20", "minutes", [20, 20]),
        ("100 200 25 20\n200 400 50 20", "antes", [20, 20]),
        ("1 2 4\n2 4 8", "counts", [None, None]),
    ],
)
def test_what_can_be_read_in_two_ways_is_asked_and_then_read_as_meant(text, meant, minutes):
    with pytest.raises(Ambiguous) as question:
        read_structure(text)

    assert meant in question.value.choices
    assert [line.minutes for line in read_structure(text, meant=[meant]).lines] == minutes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("25/50 20 min 30 min", "two lengths"),
        ("Level 1 - 25/50\nLevel 2 - 100", "small/big"),
        ("25/50 20 min 5 7", "which numbers"),
        pytest.param(("25/50 " * 300 + "\n") * 12, "at most 20,000 characters", id="too long"),
        ("2-Jan\n25/50", "into a date"),
        ("Blinds,Ante\n25/50,20m", "The ante reads as 20,000,000"),
        ("Level SB BB Ante Min\n1 100 200 25 20\n2 200 400 50", "no minutes"),
    ],
)
def test_a_typed_line_that_makes_no_sense_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_structure(text)


@pytest.mark.parametrize("text", ["SB 25 50 100\nBB 50 100 200", "Level,1,2,3\nSmall blind,25,50,100\nBB,50,100,200"])
def test_levels_that_run_across_the_page_are_refused(text):
    with pytest.raises(Unreadable, match="run across"):
        read_structure(text)
