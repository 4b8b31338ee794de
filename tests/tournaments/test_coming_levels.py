"""Editing the levels to come while the clock runs on."""

import pytest
from django.urls import reverse

from tournaments.blinds.rows import COLUMNS, row_of
from tournaments.models import Tournament
from tournaments.rules.coming_levels import without_begun
from tournaments.rules.structures import Level
from tournaments.services import controls

BREAK = Level.a_break(300)


def blinds(*bigs):
    return [Level(big // 2, big, 0, 600) if big else BREAK for big in bigs]


@pytest.mark.parametrize(
    ("typed", "begun", "left"),
    [
        ([0, 200, 300], [200], [0, 300]),
        ([150, 200, 300], [200], [300]),
        ([300, 400], [200], [300, 400]),
        ([200, 200, 300], [200], [200, 300]),
        ([200, 0, 300, 0, 400], [200, 0, 300], [0, 400]),
        ([200, 300], [0], [200, 300]),
    ],
)
def test_what_has_begun_is_left_out_of_an_edit_wherever_its_row_is(typed, begun, left):
    assert without_begun(blinds(*typed), blinds(*begun)) == blinds(*left)


@pytest.fixture
def form(start_tournament, players, organizer, client_for):
    class Form:
        tournament = start_tournament(players, real_cards=True)
        controls.edit_levels(game_id=tournament.pk, by=organizer, after=0, levels=blinds(1000, 2000))
        phone, url = client_for(organizer), reverse("tournaments:levels", args=[tournament.pk])
        page = phone.get(url)

        def save(self, levels=None):
            rows = [row_of(level) for level in levels] if levels else self.page.context["editor"].rows
            carried = {name: self.page.context[name] for name in ("after", "basis")}
            self.page = self.phone.post(self.url, carried | {name: [row[name] for row in rows] for name in COLUMNS})
            return self.page

        def stored(self):
            return Tournament.objects.get().structure()[1:]

    return Form()


def test_a_new_break_outlasts_the_end_of_a_level_and_the_running_level_is_not_doubled(form, room):
    room.wait(600)

    assert "began while you were editing" in form.save(blinds(0, 1000, 2000)).text
    assert form.save().status_code == 302

    assert form.stored() == blinds(1000, 0, 2000)


def test_blinds_below_the_present_ones_are_refused_and_stay_in_the_form(form, room):
    room.wait(600)
    form.page = form.phone.get(form.url)

    page = form.save(blinds(0, 800, 2000))

    assert "big blind, 800, is lower than the one before it" in page.text
    assert ('value="800"' in page.text, form.stored()) == (True, blinds(1000, 2000))


def test_another_hosts_edit_is_not_replaced_unawares(form, admin):
    controls.edit_levels(game_id=form.tournament.pk, by=admin, after=0, levels=blinds(1200))

    assert "Someone else has changed the levels" in form.save(blinds(1500)).text
    form.save()

    assert form.stored() == blinds(1500)
