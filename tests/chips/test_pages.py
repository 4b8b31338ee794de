from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.template import Context, Template
from django.urls import reverse

from accounts.errors import Refused
from accounts.rows import change
from tests.blinds.test_editor import fields
from tests.chips.test_rules import blinds
from tests.room.host import Host
from tournaments.blinds.editor import ScheduleEditor
from tournaments.chips import plans, services
from tournaments.chips.models import chip_set
from tournaments.models import Extra
from tournaments.room import steps
from tournaments.rules import chip_plan
from tournaments.rules.chips import Chip
from tournaments.rules.structures import PRESETS, from_preset


@pytest.fixture
def post(client_for, organizer, club):
    return lambda data: client_for(organizer).post(reverse("chips:set", args=[club.pk]), data)


@pytest.fixture
def case(organizer):
    services.save(actor=organizer, chips=services.CASES["300"])


def panel(tournament, member):
    page = Template("{% load chips %}{% chip_plan tournament %}")
    return " ".join(page.render(Context({"tournament": tournament, "member": member})).split())


def test_a_case_is_one_tap_and_typed_rows_replace_it(post, club):
    post({"case": "500"})
    assert sum(chip_set(club.pk).values()) == 500

    post({"light_blue-value": "1k", "light_blue-count": "40", "red-value": "5", "red-count": "0"})
    assert chip_set(club.pk) == {Chip(1000, "light blue"): 40}


@pytest.mark.parametrize(
    ("value", "count", "words"),
    [
        ("25", "10", "White is worth this too"),
        ("123", "10", "Enter a round value"),
        ("", "10", "what one of these is worth"),
        ("50", "", "how many you have"),
        ("50", "10001", "less than or equal to 10000"),
        ("5\0", "9" * 5000, "errorlist"),
    ],
    ids=["twin", "odd", "no value", "no count", "too many", "nonsense"],
)
def test_a_faulty_row_is_refused_and_stays_as_typed(post, club, case, value, count, words):
    page = post({"white-value": "25", "white-count": "77", "pink-value": value, "pink-count": count}).text

    assert words in page
    assert 'value="77"' in page
    assert chip_set(club.pk) == services.CASES["300"]


def test_without_a_set_only_organizers_see_a_panel(make_tournament, organizer, make_member):
    tournament = make_tournament(real_cards=True)

    assert "Enter the chip set" in panel(tournament, organizer)
    assert panel(tournament, make_member("Pat")) == ""
    assert plans.colour_ups(tournament) == {}


def test_the_panel_plans_for_the_seat_limit_and_warns_only_organizers(make_tournament, organizer, make_member):
    rebuy = Extra(kind="rebuy", last_level=2, chips=10_000)
    tournament = make_tournament(real_cards=True, structure=blinds(25, 0, 100, 500, 10_000), extras=[rebuy])
    change(tournament.game, seat_limit=14)
    services.save(actor=organizer, chips=services.CASES["500"])
    for_player = panel(tournament, make_member("Pat"))

    assert "too small for 28 rebuys" in panel(tournament, organizer)
    assert "too small" not in for_player
    assert "for 14 players" in for_player
    assert "White 25 into red 100 <small> In the break after level 1 · takes up to 28 from" in for_player
    assert plans.colour_ups(tournament)[1] == [Chip(25, "white")]
    assert panel(make_tournament(), organizer) == ""


def test_a_late_entry_leaves_the_stacks_as_they_were_handed_out(case, start_tournament, organizer, make_member):
    guests = [make_member(f"Guest {number}") for number in range(11)]
    host = Host(start_tournament(guests[:10], real_cards=True, structure=blinds(25, 100, 500)), organizer)

    def handouts():
        return chip_plan.plan(plans.evening_of(host.field.tournament)).handouts

    [at_the_start] = handouts()
    late = steps.enter(host.tap(), member=guests[10], anyway=True)
    first, second = handouts()
    assert first == at_the_start
    assert (second.name, second.times, second.amount) == ("Late entry", 1, at_the_start.amount)

    host.undo(late)
    steps.refund(host.tap(), entry_id=host.entry("Guest 0").pk)
    assert handouts() == [at_the_start]


def test_with_real_cards_a_preset_has_a_break_every_hour_unless_the_host_removes_them():
    editor = ScheduleEditor.of([], stack=10_000, real_cards=True)
    editor.fit(10_000, "home")
    levels = editor.structure(stack=10_000)
    without = [level for level in levels if not level.is_break]

    assert [index for index, level in enumerate(levels) if level.is_break] == [4, 9, 14]
    assert ScheduleEditor.of(without, stack=10_000, real_cards=True).structure(stack=10_000) == without


def test_with_real_cards_the_default_the_presets_and_the_builder_use_the_chips(case, club):
    def strays(editor):
        return [level for level in editor.structure(stack=editor.stack) if level.small_blind % 25 or level.ante % 25]

    def pressed(button, **typed):
        data = QueryDict(urlencode(fields(blinds(30, 60, 5000), fitted_to=2000, **typed), doseq=True))
        editor = ScheduleEditor.from_post(data, club=club, real_cards=True)
        editor.press(button, stack=2000)
        return editor

    usual = from_preset(PRESETS["standard"], stack=2000)
    wishes = {"players": 6, "minutes": 180, "level_minutes": 15, "antes": "each", "break_every": 0, "break_minutes": 5}
    default = ScheduleEditor.of([], stack=2000, club=club, real_cards=True)
    default.fit(2000, "standard")

    assert strays(ScheduleEditor.of(usual, stack=2000, club=club))
    assert (strays(default), default.preset) == ([], "standard")
    assert not strays(pressed("preset:deep"))
    assert not strays(pressed("build", **{f"build-{name}": wish for name, wish in wishes.items()}))
    assert "Level 1 (30/60) cannot be paid" in pressed("estimate").chip_warnings()[0]
    assert pressed("chips").structure(stack=2000) == blinds(25, 50, 5000)


def test_a_player_is_told_who_can_change_the_chip_set(players):
    with pytest.raises(Refused, match="Only an organizer"):
        services.save(actor=players[0], chips={})


def test_the_form_checks_the_set_for_those_who_will_play(case, make_tournament, organizer, client_for):
    tournament = make_tournament(real_cards=True, structure=blinds(50, 100, 500, 10_000))
    client, url = client_for(organizer), reverse("tournaments:edit", args=[tournament.pk])
    assert "too small" not in client.get(url).text

    change(tournament.game, seat_limit=14)
    assert "too small for 14 players" in client.get(url).text


def test_the_printed_sheet_has_the_stack_of_the_plan(case, make_tournament, organizer, client_for):
    tournament = make_tournament(real_cards=True, structure=blinds(25, 100, 500, 10_000))
    change(tournament.game, seat_limit=6)

    assert "8 × white 25, 3 × red 100" in client_for(organizer).get(reverse("tv:structure", args=[tournament.pk])).text
