"""A merged duplicate does not come back, by its name or in a list."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.ledger.importing.plan import make_plan
from accounts.ledger.importing.poker_now import read_ledger
from accounts.models import EarlierName
from accounts.roster import merging, renaming
from accounts.services.members import by_name, remove_member
from accounts.spreadsheets import read
from tests.history.dealing import words_on
from tests.ledger.nights import night
from tests.ledger.test_import import SAMPLE


@pytest.fixture
def rob(typed, organizer):
    """He has taken in the duplicate "East"."""
    east, rob, cy = typed("East", "Rob", "Cy")
    night({east: 100, cy: -100})
    merging.merge(actor=organizer, duplicate=east, survivor=rob)
    return rob


def test_a_roster_brings_back_no_duplicate_and_doubts_the_renamed_and_the_removed(club, admin, rob, typed, client_for):
    misspelt, gone = typed("Anne", "Dev")
    renaming.rename(actor=admin, member=misspelt, name="Ann")
    remove_member(actor=admin, member=gone)
    client, url = client_for(admin), reverse("roster:import", args=[club.pk])
    form = {"pasted": "Name\nEAST\nAnne\nDev\nZoe"}
    page = client.post(url, form)
    assert [(line.is_new, line.note) for line in page.context["lines"]] == [
        (False, "Merged into Rob."),
        (True, "Ann used to be listed so."),
        (True, "Someone of this name was removed. An admin can restore them."),
        (True, ""),
    ]
    assert page.context["unticked"] == {1, 2}
    assert "Added 1 person." in client.post(url, form | {"confirmed": 1, "add": ["EAST", "Zoe"]}, follow=True).text


def test_a_typed_or_imported_name_means_the_member_who_stayed_until_it_is_taken(club, organizer, rob, typed):
    assert typed("east") == [rob]
    assert [each.member for each in make_plan(club, [("file", read_ledger(read(SAMPLE)))]).players].count(rob) == 1
    (newcomer,) = typed("East B")
    renaming.rename(actor=organizer, member=newcomer, name="East")
    assert typed("east") == [newcomer]


def test_no_list_offers_a_duplicate(club, admin, rob, client_for):
    client = client_for(admin)
    for route in "statistics:own", "history:hands", "ledger:payment", "ledger:correct", "accounts:members":
        words = words_on(client.get(reverse(route, args=[club.pk])))
        assert ("Duplicate" in words, "East" in words) == (False, False), route


def test_names_that_were_merged_before_the_upgrade_are_told_from_renamings(club, organizer, rob):
    renaming.rename(actor=organizer, member=rob, name="Robert")
    EarlierName.objects.update(merged=False)
    migration = import_module("accounts.migrations.0006_ways_back_in")
    migration.mark_merged_names(apps, connection.schema_editor())
    assert (by_name(club).get("east"), by_name(club).get("rob")) == (rob, None)
