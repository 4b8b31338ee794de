"""What becomes of a photo when it is taken down, or its member leaves, is merged or asks for their data."""

import base64
import json

import pytest
from django.test import Client
from django.urls import reverse

from accounts.errors import Refused
from accounts.faces.services import pick
from accounts.models import AuditEntry, Photo
from accounts.privacy.services import anonymize
from accounts.roster import claims
from accounts.roster.merging import merge
from accounts.services.members import remove_member
from tests.faces.pictures import give_photo


@pytest.fixture
def ann(make_member):
    return give_photo(make_member("Ann"))


def is_gone(member):
    address = member.face_url
    member.refresh_from_db()
    return (Client().get(address).status_code, member.face_url, Photo.objects.count()) == (404, None, 0)


def test_an_organizer_removes_only_the_photo_that_they_saw(ann, organizer, client_for):
    def remove(seen):
        path = reverse("faces:remove_photo", args=[ann.club_id, ann.pk])
        return client_for(organizer).post(path, {"seen": seen}, follow=True).text

    earlier = ann.face
    give_photo(ann)
    assert f'name="seen" value="{ann.face}"' in (page := remove(earlier))
    assert "replaced or removed meanwhile" in page
    assert "The photo of Ann is removed" in remove(ann.face)
    assert "replaced or removed meanwhile" in remove(ann.face)
    assert is_gone(ann)
    logged = AuditEntry.objects.get(action="face.photo_removed")
    assert (logged.actor, logged.subject) == (organizer, ann)


def test_the_download_holds_the_photo(ann, client_for):
    about = json.loads(client_for(ann).get(reverse("accounts:my_data", args=[ann.club_id])).getvalue())["member"]
    kind, picture = about["photo"].split(",")
    assert (about["face"], kind) == ("photo", "data:image/webp;base64")
    assert base64.b64decode(picture) == Client().get(f"{ann.face_url}?large").content


def test_anonymizing_takes_any_face_and_one_on_its_way_is_refused(ann, admin, make_member):
    pick(member=(bob := make_member("Bob")), drawing="fox")
    assert anonymize(actor=admin, member=bob).face_url is None
    anonymize(actor=admin, member=ann)
    with pytest.raises(Refused, match="no longer in the club"):
        give_photo(ann)
    assert is_gone(ann)


def test_removal_takes_a_photo_and_leaves_a_drawing(ann, admin, make_member):
    pick(member=(bob := make_member("Bob")), drawing="fox")
    for each in ann, bob:
        remove_member(actor=admin, member=each)
    bob.refresh_from_db()
    assert (is_gone(ann), bob.face) == (True, "fox")


def test_a_newcomers_photo_goes_with_them_to_the_name_that_they_claim(ann, admin, make_member):
    named = make_member("Annie", with_user=False)
    survivor = claims.approve(actor=admin, claim_id=claims.claim(claimant=ann, named=named).pk)
    survivor.refresh_from_db()
    assert (survivor, survivor.face_url, Photo.objects.get().member) == (named, ann.face_url, named)
    ann.refresh_from_db()
    assert ann.face == ""


def test_whoever_stays_keeps_their_own_face_in_a_merge(ann, admin, make_member):
    pick(member=(old := make_member("Old Ann")), drawing="fox")
    remove_member(actor=admin, member=old)
    address = ann.face_url
    merge(actor=admin, duplicate=old, survivor=ann)
    ann.refresh_from_db()
    assert (ann.face_url, Client().get(address).status_code) == (address, 200)
