"""Variants, rotations and rituals in tournaments."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.errors import Refused
from tests.tournaments.test_pages import FORM
from tournaments.models import Tournament
from tournaments.rules.structures import Level

ROTATION = {"mix": "rotation", "mix_games": ["holdem/no-limit", "omaha-hi-lo/pot-limit"]}
STRUCTURE = [Level(50, 100, 0, 20), Level(100, 200, 0, 20), Level.a_break(20), Level(200, 400, 0, 600)]


def test_a_rotation_changes_with_the_level_from_the_next_hand_and_skips_no_game_for_a_break(
    room, players, start_tournament
):
    table = start_tournament(players, structure=STRUCTURE, **ROTATION).game.tables.get()
    assert room.state(table)["game"]["mix"]["next"] == {"variant": "omaha-hi-lo", "limit": "pot-limit"}
    room.wait(20)
    assert room.state(table)["table"]["variant"] == "holdem"
    assert room.state(table)["notices"][-1]["text"] == "From the next hand, the game is Pot-limit Omaha high-low."

    dealt = []
    for pauses in [10], [10, 20]:
        room.play_hand(table)
        for seconds in pauses:
            room.wait(seconds)
        dealt.append(tuple(room.state(table)["table"][name] for name in ("variant", "limit", "big_blind")))

    assert dealt == [("omaha-hi-lo", "pot-limit", 200), ("holdem", "no-limit", 400)]


@pytest.mark.parametrize("allowed", [True, False])
def test_showing_and_the_rabbit_are_the_hosts_to_allow(room, players, start_tournament, allowed):
    table = start_tournament(players, show=allowed, rabbit=allowed).game.tables.get()
    folder = room.to_act(table)
    room.act(table, "fold")
    room.act(table, "fold")

    you = room.state(table, folder)["you"]

    assert (you.get("may_show", False), you.get("may_hunt", False)) == (allowed, allowed)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"variant": "omaha-5"}, "cards for 9 seats, and the table has 10"),
        (ROTATION | {"mix": "choice"}, "for cash games"),
        ({"variant": "stud"}, "does not deal"),
    ],
)
def test_a_tournament_that_cannot_be_dealt_is_refused(room, make_tournament, settings, words):
    with pytest.raises(Refused, match=words):
        make_tournament(**settings)

    assert not Tournament.objects.exists()


def test_the_form_saves_a_rotation_which_a_copy_remembers_and_an_older_post_leaves_alone(client_for, organizer):
    host, url = client_for(organizer), reverse("tournaments:create", args=[organizer.club_id])
    typed = {"variant": "rotation", "mix_games": ROTATION["mix_games"], "rabbit": "on"}
    assert "Pot-limit Omaha high-low" in host.post(url, FORM | typed, follow=True).text
    made = Tournament.objects.get()

    host.post(reverse("tournaments:edit", args=[made.pk]), FORM | {"turn_seconds": "45"})
    form = host.get(url, {"like": made.pk}).context["form"]

    shown = [form[name].value() for name in ("variant", "mix_games", "rabbit", "show", "turn_seconds")]
    assert shown == ["rotation", ROTATION["mix_games"], True, False, 45]
    blank = host.get(url).context["form"]
    assert [blank[name].value() for name in ("variant", "rabbit", "show")] == ["holdem", True, False]


@pytest.mark.parametrize(
    ("settings", "games"),
    [
        ({}, [""] * 4),
        ({"variant": "omaha", "limit": "pot-limit"}, ["Pot-limit Omaha"] * 4),
        (ROTATION, ["No-limit Hold'em", "Pot-limit Omaha high-low", "No-limit Hold'em", "No-limit Hold'em"]),
    ],
)
def test_the_tv_names_each_levels_game_unless_it_is_all_holdem(players, start_tournament, settings, games):
    tournament = start_tournament(players, structure=STRUCTURE, real_cards=True, **settings)

    levels = Client().get(reverse("tv:state", args=[tournament.clock_token])).json()["levels"]

    assert [level["texts"]["game"] for level in levels[:4]] == games
