"""An import that is taken back leaves the club as it was."""

from datetime import date
from importlib import import_module
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.errors import Refused
from accounts.imports.taking_back import finish_taking_back, why_not_take_back
from accounts.ledger import plans, voiding
from accounts.ledger import services as ledger
from accounts.ledger.importing.plan import make_plan
from accounts.ledger.importing.poker_now import read_ledger
from accounts.ledger.importing.services import add_people, import_ledgers
from accounts.ledger.money import CURRENCIES
from accounts.models import Batch
from accounts.roster.merging import merge
from accounts.spreadsheets import read
from config.commands.audit import findings
from tests.league.nights import result_of
from tests.ledger.nights import night
from tests.past.games import DAY, nets, record
from tests.support.server import ROOT
from tests.support.snapshots import snapshot
from tournaments.league.past.services import make_seasons
from tournaments.league.past.taking_back import take_back_game
from tournaments.services import corrections

pytestmark = pytest.mark.usefixtures("clock")


def take_back(batch, by):
    assert why_not_take_back(batch) is None
    for _ in range(2):
        for part in batch.parts.filter(made=True):
            take_back_game(game=part.game, by=by)
        finish_taking_back(batch=batch, by=by)
    assert not list(findings())


def import_night(by, currency="USD", reading="hundredths", **options):
    ledgers = [("night.csv", read_ledger(read((ROOT / "tests/data/poker-now.csv").read_bytes())))]
    people = {each.player_id: each.member or each.nicknames[0] for each in make_plan(by.club, ledgers).players}
    unit = {"reading": reading, "currency": CURRENCIES[currency]}
    [game] = import_ledgers(by=by, ledgers=ledgers, people=people, **unit, **options)
    by.club.refresh_from_db()
    return game, Batch.objects.latest("pk")


def new_batch(by, *names):
    batch = Batch.objects.create(club=by.club, by=by, stage=Batch.Stage.DONE)
    return batch, add_people(batch, {name: name for name in names})


def test_the_club_is_as_it_was_whatever_was_done_to_the_games_since(admin, organizer, club, client_for):
    night({admin: 500, organizer: -500})
    client = client_for(admin)
    before = snapshot(client, club)

    poker_now, batch = import_night(admin)
    added = add_people(batch, {name: name for name in ("Xan", "Xander", "Yo")})
    unpaid = {"batch": batch, "settled": False}
    record(admin, Xan={"net": 700}, Xander={"net": 0}, Ada={"net": -700}, options=unpaid)
    voided = record(admin, Yo={"place": 1, "net": 100}, Olga={"place": 2, "net": -100}, options=unpaid)
    struck = record(admin, Ada={"place": 1, "net": 5, "points": 900}, Yo={}, options={"batch": batch})
    make_seasons(by=admin, batch=batch, years=[DAY.year, 2030], cash_games=True)
    reason = {"by": admin, "reason": "Wrong"}
    corrections.void(game_id=voided.pk, seen=result_of(voided).version, **reason)
    entry = admin.entries.get().pk
    corrections.strike(game_id=struck.pk, seen=result_of(struck).version, entry_id=entry, on=True, **reason)
    ledger.correct(club=club, game=poker_now, source=admin, target=added["Yo"], amount=3, author=admin, reason="Oops")
    voiding.void(game=poker_now, seen=voiding.version(poker_now), **reason)
    merge(actor=admin, duplicate=added["Xander"], survivor=added["Xan"])
    assert not list(findings())

    take_back(batch, admin)
    assert snapshot(client, club) == before
    assert club.audit_entries.filter(text="Took back an import of 4 games").count() == 1
    assert client.get(voided.get_absolute_url()).status_code == 410
    with pytest.raises(Refused):
        voiding.reinstate(game=poker_now, seen=voiding.version(poker_now), **reason)


def test_a_wrong_unit_has_a_way_back(admin, club, client_for):
    _, batch = import_night(admin, "JPY", "whole")
    wrong = nets(club)
    take_back(batch, admin)
    club.refresh_from_db()
    assert (club.currency, ledger.why_currency_is_fixed(club)) == ("USD", None)

    import_night(admin, "EUR")
    assert nets(club) == wrong  # Yen then, and cents now.
    entries = client_for(admin).get(reverse("ledger:entries", args=[club.pk]), {"format": "csv"}).getvalue()
    assert b'"JPY"' in entries
    assert b'"EUR"' in entries


def test_a_payment_that_was_really_made_is_owed_back_and_keeps_its_names(admin, club):
    batch, people = new_batch(admin, "Ann", "Bob", "Cy")
    game = record(admin, Ann={"net": 700}, Bob={"net": -700}, Cy={}, options={"batch": batch, "settled": False})
    ledger.record_payment(club=club, game=game, payer=people["Bob"], payee=people["Ann"], amount=700, author=admin)
    take_back(batch, admin)
    assert [(due.payer.name, due.payee.name, due.amount) for due in plans.for_club(club).dues] == [("Ann", "Bob", 700)]
    assert {each.name for each in club.members.on_record()} == {"Ada", "Ann", "Bob"}


def test_names_and_seasons_stay_while_something_else_uses_them(admin, club):
    batch, people = new_batch(admin, "Ann", "Bob", "Adi")
    record(admin, Ann={"place": 1}, Bob={"place": 2}, Adi={}, options={"batch": batch})
    make_seasons(by=admin, batch=batch, years=[DAY.year, 2020], cash_games=False)
    merge(actor=admin, duplicate=people["Adi"], survivor=admin)
    later, _ = new_batch(admin)
    later.aliases.create(member=people["Ann"], mark="ann")
    record(admin, date(2020, 5, 1), Ann={"place": 1}, Ada={"place": 2}, options={"batch": later})

    take_back(batch, admin)
    assert [each.name for each in (*club.members.on_record().order_by("pk"), *club.seasons.all())] == [
        *("Ada", "Ann", "2020 season")
    ]
    take_back(later, admin)
    assert [*club.members.on_record(), *club.seasons.all()] == [admin]


def test_an_import_that_a_later_one_added_to_waits_for_it(admin):
    game, batch = import_night(admin)
    later, _ = new_batch(admin)
    later.parts.create(game=game, made=False)
    assert f"has added to {game.name}. Take that one back first" in why_not_take_back(batch)
    take_back(later, admin)
    take_back(batch, admin)


def test_imports_from_before_batches_get_one_for_each_confirmation(admin, club, clock, make_member):
    make_member("south", with_user=False)
    clock.advance(60)
    first, _ = import_night(admin, "EUR")
    voiding.void(game=first, by=admin, seen=voiding.version(first), reason="Wrong")
    clock.advance(60)
    import_night(admin, "EUR")

    def batches():
        return [
            (each.by, each.currency_before, {*each.new_members.all()}, [part.game for part in each.parts.all()])
            for each in Batch.objects.order_by("pk")
        ]

    made_now = batches()
    Batch.objects.all().delete()
    import_module("accounts.migrations.0013_batches_for_old_imports").make_batches(apps, Mock(connection=connection))
    assert batches() == made_now
