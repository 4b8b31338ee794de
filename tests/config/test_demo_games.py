"""`burncard demo --variant` and `--house`, with the real parser and the real club, but no server."""

import pytest

from config import cli
from config.commands import serve
from tables.models import CashGame, Table
from tournaments.models import Tournament


@pytest.fixture
def demo(room, monkeypatch):
    monkeypatch.setattr(serve, "serve", lambda args, prepare, ready: prepare() or 0)
    return lambda flags: cli.main(["demo", *flags.split()])


@pytest.mark.parametrize(
    ("flags", "dealt"),
    [
        ("", ("holdem", "no-limit", 9)),
        ("--variant omaha-hi-lo", ("omaha-hi-lo", "pot-limit", 9)),
        ("--variant omaha --limit fixed-limit --game cash", ("omaha", "fixed-limit", 9)),
        ("--variant omaha-5 --game cash --house double-board", ("omaha-5", "pot-limit", 8)),
    ],
)
def test_omaha_is_pot_limit_unless_told_otherwise_and_the_table_follows_the_deck(demo, room, flags, dealt):
    assert demo(flags) == 0

    table = room.state(Table.objects.get())["table"]
    assert (table["variant"], table["limit"], table["size"]) == dealt


def test_house_options_are_turned_on_by_name(demo):
    demo("--game cash --house show,seven-deuce,run-twice")

    cash = CashGame.objects.get()
    assert (cash.show, cash.seven_deuce, cash.run_twice, cash.rabbit, cash.double_board) == (
        True,
        200,
        True,
        False,
        False,
    )


def test_a_tournament_takes_showing_and_the_rabbit(demo):
    demo("--house show,rabbit")

    assert Tournament.objects.values_list("show", "rabbit").get() == (True, True)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--variant omaha-5 --table-size 10", "serves 9 seats in omaha-5: lower --table-size"),
        ("--variant omaha-5 --game cash --house double-board --bots 8", "serves 8 seats"),
        ("--variant omaha-5 --game cash --house double-board --table-size 9", "lower --table-size"),
        ("--house run-twice", "add --game cash"),
        ("--game real-cards --house show", "for online games"),
    ],
)
def test_what_cannot_be_is_refused_with_its_remedy(demo, capsys, flags, words):
    assert demo(flags) == 1
    assert words in capsys.readouterr().err
