"""Picking a face or uploading a photo, and where it then shows."""

import io
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from accounts.faces import darkroom, limits
from accounts.faces.addresses import ROBOT
from accounts.faces.drawings import DRAWINGS
from accounts.faces.prints import Cause, Spoilt
from accounts.faces.services import pick
from accounts.home.versions import of_records
from accounts.models import AuditEntry, Photo
from accounts.services.members import rename
from config import large_requests
from tables.models import Table
from tests.faces.pictures import give_photo, quartered, saved
from tests.history.dealing import open_table, record, steps_on

FOX = "/static/img/faces/fox.svg"


@pytest.fixture
def ann(players):
    return players[0]


@pytest.fixture
def picker(club):
    return reverse("faces:choose", args=[club.pk])


@pytest.fixture
def send(ann, picker, client_for):
    client = client_for(ann)

    def post(path=picker, **form):
        if "photo" in form:
            form["photo"] = SimpleUploadedFile("IMG_0001.JPG", form["photo"])
        response = client.post(path, form, follow=True)
        ann.refresh_from_db()
        return response

    return post


def test_each_drawing_is_a_small_file_of_its_own():
    files = {path.stem: path.read_bytes() for path in Path(finders.find("img/faces")).iterdir()}
    assert files.keys() == {*DRAWINGS, ROBOT}
    assert len(set(files.values())) == len(files)
    assert max(map(len, files.values())) < 900


def test_a_pick_leads_back_to_the_table_and_is_logged_once(ann, club, send, picker, open_cash_game):
    table, before = reverse("tables:table", args=[open_cash_game([ann]).pk]), of_records(club, [])
    assert ann.face_url is None
    for _tap in range(2):
        page = send(f"{picker}?next={table}", drawing="fox")
    assert (ann.face_url, page.redirect_chain) == (FOX, [(table, 302)])
    assert f'href="{picker}?next={table}"' in page.text
    assert AuditEntry.objects.filter(action="face.changed").count() == 1
    assert of_records(club, []) != before
    assert send(f"{picker}?next=//elsewhere.example/", drawing="").redirect_chain == [("/profile/", 302)]
    assert ann.face_url is None


def test_nobody_can_pick_the_robot_or_anothers_photo(ann, players, send, make_member):
    for drawing in ROBOT, give_photo(players[1]).face, "../logo":
        assert "Pick one of the faces" in send(drawing=drawing).text
        assert ann.face == ""
    assert make_member("Bo", is_bot=True).face_url == "/static/img/faces/robot.svg"


def test_an_upload_gets_a_new_address_that_needs_no_sign_in(ann, send):
    old = give_photo(ann).face_url
    assert "Your photo is saved" in send(photo=saved(quartered((900, 600)), "JPEG")).text
    small, large = (Client().get(ann.face_url + size) for size in ("", "?large"))
    assert [Image.open(io.BytesIO(each.content)).size for each in (small, large)] == [(128, 128), (384, 384)]
    assert small["Content-Type"] == "image/webp"
    assert set(small["Cache-Control"].split(", ")) == {"private", "max-age=3600"}
    gone = Client().get(old)
    assert (gone.status_code, "no-store" in gone["Cache-Control"]) == (404, True)
    send(drawing="fox")
    assert not Photo.objects.exists()


def test_a_refused_upload_says_why_and_leaves_the_face(ann, send, monkeypatch):
    send(drawing="fox")
    assert "in the HEIC format" in send(photo=b"\0\0\0\x18ftypheic" + bytes(99)).text
    assert "Choose a photo first" in send().text
    monkeypatch.setattr(limits, "SECONDS", 0)
    assert "took too long" in send(photo=saved(quartered(), "PNG")).text
    monkeypatch.setattr(limits, "PHOTO_BYTES", 1_000_000)
    assert "at most 1 MB" in send(photo=bytes(1_000_001)).text
    assert ann.face == "fox"


def test_uploads_are_limited_by_the_hour_before_any_is_read(send, clock, monkeypatch):
    read = []
    monkeypatch.setattr(darkroom, "_run", lambda upload: read.append(upload) or Spoilt(Cause.FORMAT))
    monkeypatch.setattr(limits, "UPLOADS_AN_HOUR", 2)
    assert ["2 photos an hour" in send(photo=b"x").text for _try in range(3)] == [False, False, True]
    assert len(read) == 2
    clock.advance(3600)
    assert "not a JPEG, PNG, WebP or GIF" in send(photo=b"x").text


def test_an_upload_is_turned_away_while_too_many_wait(send):
    for _other in range(limits.UPLOADS_AT_ONCE):
        assert darkroom._places.acquire(blocking=False)
    try:
        assert "Try again in a moment" in send(photo=b"x").text
    finally:
        darkroom._places.release(limits.UPLOADS_AT_ONCE)


def test_only_a_member_may_send_more_than_an_ordinary_request(ann, picker, client_for):
    cookies = {name: cookie.value for name, cookie in client_for(ann).cookies.items()}
    large = large_requests.at(f"{picker}?next=/tables/1/", cookies)
    assert (large.most_bytes, large.objection()) == (limits.REQUEST_BYTES, None)
    assert "Only a member" in large_requests.at(picker, {}).objection()


def test_a_new_face_or_name_is_published_at_once_and_the_hand_goes_on(
    room, players, ann, start_tournament, django_capture_on_commit_callbacks
):
    table = start_tournament(players).game.tables.get()
    with django_capture_on_commit_callbacks(execute=True):
        pick(member=ann, drawing="fox")
        rename(member=players[1], name="Rob")
    after = Table.objects.get()
    assert (after.version, after.turn, after.due_at) == (table.version + 2, table.turn, table.due_at)
    seats = {seat["member"]: (seat["name"], seat["face"]) for seat in room.state(table)["seats"]}
    assert [seats[each.pk] for each in players] == [("Ann", FOX), ("Rob", None), ("Cy", None)]


def test_a_list_of_members_shows_faces_with_no_more_queries(ann, club, players, client_for):
    def members_page():
        with CaptureQueriesContext(connection) as queries:
            return client.get(reverse("accounts:members", args=[club.pk])).text, len(queries)

    client = client_for(ann)
    members_page()
    _page, plain = members_page()
    addresses = [give_photo(each).face_url for each in players]
    page, queries = members_page()
    assert ([page.count(each) for each in addresses], queries) == ([2, 1, 1], plain)  # Hers is in the top bar too.


def test_the_replayer_shows_photos_to_members_but_not_by_a_public_link(ann, players, clock, client_for):
    hand = record(open_table(players))
    give_photo(ann)
    pick(member=players[1], drawing="fox")

    def faces(page):
        return {seat["name"]: seat["face"] for seat in steps_on(page)[0]["view"]["seats"]}

    own = client_for(ann).get(reverse("history:hand", args=[hand.pk]))
    assert faces(own) == {"Ann": ann.face_url, "Bob": FOX, "Cy": None}
    public = Client().get(hand.shares.create(member=ann, with_cards=True).get_absolute_url())
    assert faces(public) == {"Ann": None, "Bob": FOX, "Cy": None}
    assert ann.photo.token not in public.text
