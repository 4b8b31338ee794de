"""Sheets that are easily misread: orders of going out, nights called off, and money that does not add up."""

import pytest

from tests.results.sheets import reading, told

OUT = "2019-03-14 Ada 3, Ben 2, Cy 1"
ORDER_NOTE = "The order of going out gives the places: the last one left is 1st."


@pytest.mark.parametrize("heading", ["Order out", "Elimination order", "Bust order", "Out", "Out #", "Eliminated"])
@pytest.mark.parametrize("winner", ["3", "", "-", "Winner"])
def test_the_last_one_left_wins(heading, winner):
    found = reading(f"Date;Player;{heading}|2019-03-14;Ada;1|;Ben;2|;Cy;{winner}")
    assert (told(found.games), found.notes) == (OUT, (ORDER_NOTE,))


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Date;1st out;2nd out;3rd out;4th out|2019-03-14;Ada;Ben;Cy", OUT),
        ("Date;First out;Second out;Third out;Winner|2019-03-14;Ada;Ben;;Cy", OUT),
        ("Order out;2019-03-14;2019-03-21|1;Ada;Ada|2;Ben;Ben|3;Cy;Cy", f"{OUT} | {OUT.replace('-14', '-21')}"),
        ("Date;Player;Place|2019-03-14;Ada;1st out|;Ben;2nd out|;Cy;Winner", OUT),
        ("Date;Player;Place;Order out|2019-03-14;Ada;;1|;Ben;2;2|;Cy;1", OUT),
        ("Date;Player;Order out;KOs|2019-03-14;Ada;1;0|;Ben;2;0|;Cy;;2|;Di;;0|;Ed;DNP", OUT),
        ("Date;Player;Order out|2019-03-14;Ada;1|;Ben;2|;Cy|;Ada;1|;Ben;2|;Cy", f"{OUT} | {OUT}"),
        ("Date;Player;Buy-in;Out;Won|2019-03-14;Ada;5;1|;Ben;5;;10", "2019-03-14 Ada 2 -5, Ben 1 +5"),
        ("Date;Player;In;Out|2019-03-14;Ada;2;1|;Ben;1;2", "2019-03-14 Ada -1, Ben +1"),
    ],
)
def test_an_order_of_going_out_in_any_shape(text, games):
    found = reading(text)
    assert (found.fault, told(found.games)) == (None, games)
    assert reading(text, roles={column.index: column.role for column in found.columns}).games == found.games


def test_an_order_of_going_out_can_be_chosen():
    text = "Date;Player;Turn|2019-03-14;Ada;1|;Ben;2|;Cy;3"
    assert reading(text).notes == ("The column “Turn” is read as “Finishing place”.",)
    assert told(reading(text, roles={2: "out_order"}).games) == OUT
    assert told(reading("Date;A;B;C|2019-03-14;Ada;Ben;Cy", roles=dict.fromkeys((1, 2, 3), "went_out")).games) == OUT


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Date;Player;Order out|2019-03-14;Ada;1|;Ben|;Cy", "Row 3: Neither Ben nor Cy went out"),
        ("Date;Player;Order out|2019-03-14;Ada;3|;Ben;2|;Cy", "Row 2: Nobody in this game went out first"),
        ("Date;Player;Order out|2019-03-14;Ada;1|;Ben;late", "Row 3: “late” does not say when"),
        ("Date;1st out;2nd out;Winner|2019-03-14;Ada;Ben", "Row 2: Nobody is first"),
    ],
)
def test_an_order_in_doubt_is_refused(text, fault):
    assert reading(text).fault.startswith(fault)


@pytest.mark.parametrize("remark", ["Cancelled - snow", "No game", "Holiday", "Dave ill"])
@pytest.mark.parametrize(
    "text",
    [
        "Date;1st;2nd|2019-03-14;Ada;Ben|2019-03-21;{}|2019-03-28;Ben;Ada",
        "Date;Ada;Ben|2019-03-14;1;2|2019-03-21;{}|2019-03-28;2;1",
        "Date;Ada;Ben|2019-03-14;5;-5|2019-03-21;{}|2019-03-28;-5;5",
        "Date;Name;Place|2019-03-14;Ada;1|;Ben;2|2019-03-21;{}|2019-03-28;Ben;1|;Ada;2",
        "Name;2019-03-14;2019-03-21;2019-03-28|Ada;1;{};2|Ben;2;;1",
        "Place;2019-03-14;2019-03-21;2019-03-28|1;Ada;{};Ben|2;Ben;;Ada",
    ],
)
def test_a_night_called_off_is_left_out_with_a_note(text, remark):
    found = reading(text.format(remark))
    assert [game.day.day for game in found.games] == [14, 28]
    (note,) = found.notes
    assert note.startswith(("Row ", "Column C"))


def test_a_sheet_may_name_only_winners():
    found = reading("Date;Winner|2019-03-14;Ada|2019-03-21;Cancelled - snow|2019-03-28;Ben & Cy")
    assert told(found.games) == "2019-03-14 Ada 1 | 2019-03-28 Ben 1, Cy 1"


@pytest.mark.parametrize(
    ("heading", "buy_in", "cell", "lost", "role"),
    [
        ("Rebuy", 2, 2, 4, "Paid for rebuys"),
        ("Add-on", 4, 3, 7, "Paid for add-ons"),
        ("Rebuys", 22, 22, 44, "Paid for rebuys"),
        ("Rebuys", 10, 5, 60, "Number of rebuys"),
    ],
)
def test_a_bare_purchase_is_read_so_that_the_money_adds_up(heading, buy_in, cell, lost, role):
    text = f"Date;Name;Buy-in;{heading};Won|2019-03-14;Ada;{buy_in};;{buy_in + lost}|;Ben;{buy_in};{cell}"
    found = reading(text)
    assert told(found.games) == f"2019-03-14 Ada +{lost}, Ben -{lost}"
    assert found.notes == (f"The column “{heading}” is read as “{role}”, since the money then adds up.",)


def test_a_chosen_role_stands_though_the_money_does_not_add_up():
    found = reading("Date;Name;Buy-in;Rebuy;Won|2019-03-14;Ada;2;;6|;Ben;2;2", roles={3: "rebuys"})
    assert told(found.games) == "2019-03-14 Ada +4, Ben -6"


@pytest.mark.parametrize(
    ("nets", "note"),
    [
        ((0, 0, 0), "In 3 games the winnings are 10.00 less than was paid in, as with a rake. The first is in row 2."),
        ((10, 11), "In 1 game the winnings are 1.00 more than was paid in. It is in row 4."),
        ((10, 11, 5), "In 2 games the winnings differ from what was paid in, by up to 5.00. The first is in row 4."),
    ],
)
def test_money_that_does_not_add_up_is_noted_once(nets, note):
    nights = "|".join(f"2019-03-1{day};Ada;{net}|;Ben;-10" for day, net in enumerate(nets))
    assert reading(f"Date;Name;Net|{nights}").notes == (note,)


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("Date;Ada;Ben|2019-03-14;5;-5|2019-03-21;-30;31|2019-03-28;-5;5", "row 3"),
        ("Name;2019-03-14;2019-03-21;2019-03-28|Ada;5;-30;-5|Ben;-5;31;5", "column C"),
    ],
)
def test_the_other_nights_show_that_a_grid_holds_nets(text, where):
    found = reading(text)
    assert told(found.games[1:2]) == "2019-03-21 Ada -30, Ben +31"
    assert found.notes == (f"In 1 game the winnings are 1.00 more than was paid in. It is in {where}.",)


def test_confirming_the_columns_accepts_a_difference():
    text = "Date;Ada;Ben|2019-03-14;5;-5|2019-03-21;-30;31"
    found = reading(text)
    assert found.fault.endswith("confirm what the columns are to accept the difference.")
    assert len(reading(text, roles={column.index: column.role for column in found.columns}).games) == 2
