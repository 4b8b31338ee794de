"""The owner's download: who gets it, when, and what it leaves out."""

import re
import zipfile

import pytest
from django.apps import apps
from django.conf import settings
from django.urls import reverse

from accounts.conf import LOGIN_ATTEMPTS
from accounts.models import AuditEntry, Game
from accounts.services.clubs import create_club
from config.backups import apart, archive, saving
from tests.backups.conftest import PASSWORD

# Their links are shown to every member, are sent to group chats, and sign nobody in as a member who exists.
KEPT_WITH_THEIR_TOKENS = {"accounts_invitation", "accounts_standinglink", "tables_sharedhand", "tournaments_tournament"}
# These only show what every member sees, and should go on working after a restore.
KEPT_WITH_THEIR_TOKENS |= {"accounts_calendarfeed", "accounts_photo", "tournaments_publiclink", "tables_screen"}


def download(client, password=PASSWORD):
    return client.post(reverse("backups:download"), {"password": password})


def logged():
    return list(AuditEntry.objects.filter(action="backup.downloaded").order_by("club").values_list("club", "actor"))


def test_every_table_that_holds_a_token_has_been_considered():
    """One that signs somebody in belongs in `saving.NOT_DOWNLOADED`."""
    fields = [(model._meta.db_table, field) for model in apps.get_models() for field in model._meta.concrete_fields]
    holding = {table for table, field in fields if re.search("token|secret|session_key|address|private", field.name)}
    assert holding - saving.NOT_DOWNLOADED - KEPT_WITH_THEIR_TOKENS == set()
    left_out = saving.NOT_DOWNLOADED | saving.NEVER_SAVED
    needed = {
        field.related_model._meta.db_table for table, field in fields if field.is_relation and table not in left_out
    }
    assert needed & left_out == set()


def test_a_download_has_no_way_in_and_is_logged_in_every_club(owner, client_for, here, tmp_path):
    other, client = create_club(name="Sunday Club"), client_for(owner)
    client.get(reverse("accounts:to_phone"))
    assert "guests who have none will have to come back" in client.get(reverse("backups:page")).text
    response = download(client)
    (path := tmp_path / "got.zip").write_bytes(response.getvalue())

    assert re.fullmatch(r'attachment; filename="burncard-[\d-]{10}\.zip"', response["Content-Disposition"])
    assert int(response["Content-Length"]) == path.stat().st_size
    with archive.reading(path) as backup, zipfile.ZipFile(path) as file:
        filled = {table for table, contents in backup.manifest.tables.items() if contents.rows}
        everything = b"".join(map(file.read, file.namelist())).decode()
    assert {"accounts_club", "accounts_user", "accounts_ownership"} <= filled
    assert filled & saving.NOT_DOWNLOADED == set()
    assert settings.SECRET_KEY not in everything
    assert client.cookies[settings.SESSION_COOKIE_NAME].value not in everything
    assert logged() == [(owner.club_id, owner.pk), (other.pk, None)]
    assert "Downloaded a backup" in client.get(reverse("accounts:audit_log", args=[owner.club_id])).text
    assert list(here.glob(".download-*")) == []


def test_wrong_passwords_are_limited_and_an_owner_with_none_is_led_to_set_one(owner, client_for):
    client = client_for(owner)
    for _ in range(LOGIN_ATTEMPTS):
        assert "not your current password" in download(client, "a guess").text
    assert "Too many wrong passwords" in download(client).text
    assert logged() == []

    owner.user.set_unusable_password()
    owner.user.save()
    page = client_for(owner).get(reverse("backups:page")).text
    assert f'href="{reverse("accounts:password")}">Set a password' in page


@pytest.mark.parametrize("starts", ["before", "as the backup begins"])
def test_it_is_refused_while_an_online_game_runs_in_any_club(owner, client_for, here, monkeypatch, starts):
    other, save = create_club(name="Sunday Club"), apart.save

    def start():
        Game.objects.create(club=other, kind=Game.Kind.CASH, status=Game.Status.RUNNING)

    if starts == "before":
        start()
    else:
        monkeypatch.setattr(apart, "save", lambda *args: (start(), save(*args)))
    assert "An online game is running" in download(client_for(owner)).text
    assert (logged(), list(here.glob(".download-*"))) == ([], [])

    monkeypatch.setattr(apart, "save", save)
    Game.objects.update(real_cards=True)
    assert download(client_for(owner)).getvalue().startswith(b"PK")
