"""All that a release offered to other programs is still offered, and each kind of loss would be noticed."""

import json

import msgspec
from django.urls import path

from accounts import urls
from accounts.models import Club, Member
from config.celery import app as celery
from config.commands import backup
from tables import engine
from tables.protocol import messages, snapshot
from tables.services import timers
from tests.upgrade import frames, surface


def losses(release, **sections):
    released = json.loads((release / "surface.json").read_text(encoding="utf-8"))
    present = {f"{part}: {name}": terms for part, name, terms in surface.flat(sections)}
    return surface.broken({name: terms for name, terms in released.items() if name.split(":")[0] in sections}, present)


def test_everything_is_still_offered(release, db, request):
    assert losses(release, **surface.gather(frames.sent(request.getfixturevalue))) == []


def test_a_route_may_be_added_but_not_moved_or_renamed(release, monkeypatch):
    kept = [each for each in urls.urlpatterns if each.name not in ("login", "logout")]
    view = kept[0].callback
    changed = [*kept, path("log-in/", view, name="login"), path("logout/", view, name="bye"), path("new/", view)]
    [resolver] = [each for each in surface.get_resolver().url_patterns if getattr(each, "namespace", "") == "accounts"]
    monkeypatch.setattr(resolver, "url_patterns", changed)
    assert losses(release, route=surface.routes()) == [
        "route: /login/ is gone",
        "route: /logout/ names has lost accounts:logout",
    ]


def test_a_flag_may_be_added_but_not_dropped_or_demanded(release, monkeypatch):
    def add_arguments(parser):
        parser.add_argument("file")
        parser.add_argument("--quiet", action="store_true")
        parser.add_argument("--why", required=True)

    monkeypatch.setattr(backup, "add_arguments", add_arguments)
    assert losses(release, command=surface.commands()) == [
        "command: backup needs --why now",
        "command: backup --data-dir is gone",
    ]


def test_a_variable_that_is_ignored_is_noticed(release, monkeypatch):
    monkeypatch.setattr("environ.Env.list", lambda _env, _name, default: default)
    assert losses(release, variable=surface.variables()) == ["variable: BURNCARD_ALLOWED_HOSTS is gone"]


def test_a_clients_frame_may_take_more_but_not_less(release, monkeypatch):
    fields = [("hand", messages.Count), ("note", int), ("about", str), ("urgent", bool, False)]
    monkeypatch.setitem(messages._FRAMES, "flag", msgspec.defstruct("Flag", fields, bases=(messages.Request,)))
    monkeypatch.delitem(messages._FRAMES, "decline")
    assert losses(release, **{"client frame": surface.client_frames()}) == [
        "client frame: decline is gone",
        "client frame: decline.id is gone",
        "client frame: flag needs about now",
        "client frame: flag.note takes has lost StrType",
    ]


def test_a_state_may_gain_a_field_but_not_lose_or_change_one(release, db, monkeypatch, request):
    usual = snapshot._table

    def changed(table, *rest):
        fields = usual(table, *rest) | {"id": table.pk, "felt": "green"}
        del fields["size"]
        return fields

    monkeypatch.setattr(snapshot, "_table", changed)
    assert losses(release, **{"server frame": surface.server_frames(frames.sent(request.getfixturevalue))}) == [
        "server frame: state.table.id holds has lost str",
        "server frame: state.table.size is gone",
    ]


def test_a_task_keeps_its_name_and_the_order_of_its_arguments(release, monkeypatch):
    surface.tasks()
    monkeypatch.delitem(celery.tasks, "tables.tasks.sweep")
    monkeypatch.setattr(celery.tasks["tournaments.tasks.end_level"], "run", lambda index, game_id, late=False: None)
    assert losses(release, task=surface.tasks()) == [
        "task: tables.tasks.sweep is gone",
        "task: tournaments.tasks.end_level takes game_id place was 0, and is 1",
        "task: tournaments.tasks.end_level takes index place was 1, and is 0",
    ]


def test_a_field_may_widen_but_not_narrow_or_go(release, monkeypatch):
    monkeypatch.setattr(Member._meta.get_field("name"), "max_length", 500)
    monkeypatch.setattr(Club._meta.get_field("name"), "max_length", 5)
    others = [field for field in Club._meta.concrete_fields if field.name != "currency"]
    monkeypatch.setattr(Club._meta, "concrete_fields", others)
    assert losses(release, model=surface.models()) == [
        "model: accounts.Club.currency is gone",
        "model: accounts.Club.name at_most was 60, and is 5",
    ]


def test_a_migration_stays(release, settings):
    settings.MIGRATION_MODULES = {"tournaments": None}
    assert "migration: tournaments.0001_initial is gone" in losses(release, migration=surface.migrations())


def test_a_function_may_take_more_but_not_need_more_or_go(release, monkeypatch):
    def end_turn_or_pause(*, table_id, hand_number, why, quietly=False): ...

    end_turn_or_pause.__module__ = timers.__name__
    monkeypatch.setattr(timers, "end_turn_or_pause", end_turn_or_pause)
    monkeypatch.delattr(engine, "replay")
    assert losses(release, name=surface.names()) == [
        "name: tables.engine.replay is gone",
        "name: tables.services.timers.end_turn_or_pause takes turn is gone",
        "name: tables.services.timers.end_turn_or_pause needs why now",
    ]
