"""Dates and money, which are never guessed in silence."""

import pytest

from tests.results.sheets import reading, told


def dated(*dates, title="", sheet="", **answers):
    return reading(f"{title}|Date;Player;Place|" + "|".join(f"{date};Ada;1|;Ben;2" for date in dates), sheet, **answers)


def days(found):
    assert found.fault is None
    return " ".join(str(game.day) for game in found.games)


@pytest.mark.parametrize(
    "date",
    [
        "2019-03-14",
        "2019/3/14",
        "2019.03.14",
        "20190314",
        "2019-03-14 19:30:00",
        "2019-03-14T19:30:00.000Z",
        "43538",
        "43538.8125",
        "14/03/2019",
        "3/14/19",
        "14.3.19",
        "14. 3. 2019",
        "14-03-2019",
        "3/14/2019 7:30 PM",
        "14-Mar-19",
        "14Mar2019",
        "Mar 14, 2019",
        "March 14th 2019",
        "Thursday, March 14, 2019",
        "Thu 14th of March '19",
        "Do., 14. Mrz. 2019",
        "14 mars 2019",
        "jueves, 14 de marzo de 2019",
        "2019-Mar-14",
        "Thu Mar 14 2019 19:30:00 GMT+0100",
        "'2019-03-14",
        "14/03/2019 (Ben's)",
        "2019年3月14日",
    ],
)
def test_a_date_is_read_however_it_is_written(date):
    assert days(dated(date)) == "2019-03-14"


def test_the_order_of_day_and_month_is_proved_or_asked():
    asked = dated("03/04/2019", "05/05/2019")
    assert (asked.asks, asked.example, asked.day_first) == ("day_first", "03/04/2019", None)
    assert days(dated("03/04/2019", day_first=False)) == "2019-03-04"
    assert days(dated("05/05/2019")) == "2019-05-05"
    assert days(dated("03.04.2019")) == "2019-04-03"
    assert days(dated("03.04.2019", day_first=False)) == "2019-03-04"
    proved = dated("03/04/2019", "25/04/2019", day_first=False)
    assert (days(proved), proved.day_first) == ("2019-04-03 2019-04-25", True)


def test_a_missing_year_comes_from_what_is_around_or_is_asked():
    assert (dated("14 Mar").asks, dated("14 Mar").example) == ("year", "14 Mar")
    for found in dated("14 Mar", year=2019), dated("3/14", sheet="2019"), dated("14.3.", title="League 2019"):
        assert days(found) == "2019-03-14"
        assert "from 2019-03-14 to 2019-03-14" in found.notes[0]
    assert days(dated("20 Dec", "10 Jan", sheet="2018-19")) == "2018-12-20 2019-01-10"
    assert days(dated("10 Jan", "20 Dec", sheet="2018/2019")) == "2018-12-20 2019-01-10"
    assert days(dated("10 Jan", sheet="2018-19")) == "2019-01-10"
    assert days(dated("10 Jan", "20 Dec", sheet="2019")) == "2019-01-10 2019-12-20"
    assert days(dated("20 Dec 2018", "10 Jan")) == "2018-12-20 2019-01-10"


@pytest.mark.parametrize("sheet", ["2019-03-14", "14 Mar 19", "Game 7 (14.03.2019)", "Poker 3-14-19"])
def test_a_sheets_name_gives_the_date(sheet):
    assert days(reading("1/2 NLH|Name;Net|Ada;5|Ben;-5", sheet)) == "2019-03-14"


@pytest.mark.parametrize(
    ("dates", "fault"),
    [
        (["25/03/2019", "03/26/2019"], "Row 5: “25/03/2019” and “03/26/2019” have the day and the month in different"),
        (["31/02/2019"], "Row 3: “31/02/2019” is not a date"),
        (["March 2019"], "Row 3: “March 2019” is not a date"),
        (["Mar-19"], "Row 3: “Mar-19” has no year"),
        (["14/03/219"], "Row 3: “14/03/219” is not a date"),
        (["14 March 219"], "Row 3: “14 March 219” is not a date"),
        (["########"], "Row 3: “########” is not a date"),
        (["19-03-14", "19-03-21"], "Row 3: “19-03-14” could have the year first or last"),
    ],
)
def test_a_date_in_doubt_is_refused(dates, fault):
    assert dated(*dates).fault.startswith(fault)


def test_dates_that_a_spreadsheet_may_have_swapped_are_pointed_out():
    assert "may have swapped" in dated("2019-07-03", "14/03/2019", "2019-04-04").notes[0]


@pytest.mark.parametrize(
    "cell",
    ["-1234.50", "−1234,5", "($1,234.50)", "-1.234,50 €", "$ -1 234.5", "1'234.50-", "–USD 1234.499999", "$(1,234.50)"],
)
def test_an_amount_is_read_however_it_is_written(cell):
    assert reading(f"Date;Name;Net|2019-03-14;Ada;{cell}").games[0].players[0].net == -123450


def night(headings, ada, ben, **answers):
    return reading(f"Date;Name;Place;{headings}|2019-03-14;Ada;1;{ada}|;Ben;2;{ben}", **answers)


@pytest.mark.parametrize(
    ("headings", "ada", "ben", "lost"),
    [
        ("Buy-in;Prize", "20;40", ";", 20),
        ("Buy-in;Prize", "-20;40", "-20;-", 20),
        ("Buy-in;Rebuys;Prize", "20;;80", "20;2;", 60),
        ("Buy-in;Rebuys;Prize", "20;0;80", "20;40;", 60),
        ("Buy-in;Rebuys;Prize", "20;;43", "20;$3;", 23),
        ("Buy-in;Rebuys;Prize", "1;;7", "1;5;", 6),
        ("Buy-in;Rebuy;Prize", "20;no;60", "20;yes;", 40),
        ("Buy-in;Rebuys ($10);Prize", "20;;60", "20;2;", 40),
        ("Buy-in;Rebuys;Rebuy cost;Prize", "20;0;10;60", "20;2;10;", 40),
        ("Buy-in;Rebuys;Rebuy cost;Prize", "20;0;0;60", "20;2;20;", 40),
        ("Buy-in;Rebuy 1;Rebuy 2;Prize", "20;;;80", "20;x;x;", 60),
        ("Buy-in;Add-on;Prize", "20;;50", "20;10;", 30),
        ("Buy-in;Add-on;Prize", "20;0;60", "20;1;", 40),
        ("Buy-in;Buy-ins;Prize", "20;1;80", "20;3;", 60),
        ("Buy-ins;Cash out", "20;80", "60;0", 60),
        ("Buy-in;Bounty;Prize", "25;10;40", "25;;", 25),
        ("Buy-in;Rebuys;Total paid;Won", "20;0;20;50", "20;1;30;0", 30),
        ("Buy-in;Paid;Prize", "20;yes;40", "20;no;", 20),
        ("Buy-in;Paid", "20;40", "20;", 20),
        ("Einsatz (€);Gewinn", "1.250;2.500", "1.250;0", 1250),
        ("Winnings", "20", "-20", 20),
        ("+/-;Balance", "20;300", "-20;-45", 20),
    ],
)
def test_money_columns_come_to_a_net(headings, ada, ben, lost):
    assert told(night(headings, ada, ben).games) == f"2019-03-14 Ada 1 +{lost}, Ben 2 -{lost}"


def test_what_was_paid_is_kept_beside_the_net():
    ben = night("Buy-in;Rebuys;Prize;Net", "20;;60;40", "20;1;;-40").games[0].players[1]
    assert (ben.buy_in, ben.paid, ben.net) == (2000, 4000, -4000)


@pytest.mark.parametrize(
    ("headings", "ada", "ben", "nets", "note"),
    [
        ("Buy-in;Prize", "20;35", "20;", [1500, -2000], "the winnings are 5.00 less than was paid in"),
        ("Prize", "40", "", [None, None], "prizes but no buy-ins"),
        ("Buy-in;Prize", "20;", "20;", [None, None], "buy-ins but no prizes"),
        ("Buy-in;Prize;Net", "20;40;25", "20;0;-25", [2500, -2500], "The net of Ada is not what they won less"),
    ],
)
def test_money_that_does_not_add_up_is_noted(headings, ada, ben, nets, note):
    found = night(headings, ada, ben)
    assert [player.net for player in found.games[0].players] == nets
    assert note in found.notes[0]


@pytest.mark.parametrize(
    ("headings", "ada", "ben", "fault"),
    [
        ("Net", "33.125", "-33.125", "Row 2: “33.125” could have thousands or three decimals"),
        ("Net", "1,250", "-12,5", "Row 2: “1,250” could have thousands or three decimals"),
        ("Net", "$20", "-20 €", "Row 3: “-20 €” is not in $"),
        ("Net", "#REF!", "-20", "Row 2: “#REF!” is not an amount"),
        ("Net", "9" * 12, "-20", "Row 2: “999999999999” is too large"),
        ("Buy-in;Prize", ";40", "20;", "Row 2: Ada has no buy-in"),
        ("Buy-in;Rebuys;Prize", "22;1;90", "22;22;", "Row 3: “22” under “Rebuys” is too many for a count"),
    ],
)
def test_money_in_doubt_is_refused(headings, ada, ben, fault):
    assert night(headings, ada, ben).fault.startswith(fault)
