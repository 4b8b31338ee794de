from urllib.parse import urlsplit

import pytest

from tests.config.commands import refused, run
from tests.support.server import MIGRATE
from tests.support.services import wait_until


def test_one_person_plays_five_labelled_bots_at_once(serve, open_socket):
    server = serve("--fast", "--stack", 5000, command="demo", seed=2)
    (person,) = server.demo["players"]

    state = open_socket(server, person).until_state(lambda state: state["you"]["options"])

    assert sorted(seat["bot"] for seat in state["seats"]) == [False] + [True] * 5
    assert (state["table"]["big_blind"], state["table"]["size"]) == (50, 9)
    assert sum(seat["stack"] + seat["bet"] for seat in state["seats"]) + state["hand"]["pot"] == 30_000


def test_a_real_cards_demo_has_a_running_clock_that_needs_no_sign_in(serve):
    server = serve("--game", "real-cards", "--players", 2, "--level-seconds", 1, command="demo")

    assert [person["table"] for person in server.demo["players"]] == [None, None]
    page = urlsplit(server.demo["clock"]).path
    assert b'role="timer"' in server.get(page).body
    wait_until(lambda: b">Level 1<" not in server.get(page).body, "the second level")


def test_a_demo_refuses_a_real_club(tmp_path):
    make_club = f"{MIGRATE}; from accounts.services.clubs import create_club; create_club(name='Real')"
    assert run(program=["-c", make_club], env={"BURNCARD_DATA_DIR": tmp_path}).returncode == 0

    assert "has a real club" in refused("demo", "--port", 0, "--data-dir", tmp_path)


@pytest.mark.parametrize(("flags", "words"), [("--players 1", "at least two"), ("--stack 5", "from 100")])
def test_an_impossible_demo_says_why(flags, words, tmp_path):
    demo = run("demo", *flags.split(), "--data-dir", tmp_path)

    assert demo.returncode
    assert words in demo.stderr
