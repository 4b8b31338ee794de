"""Faces and photos."""

from accounts.models import Photo
from tests.faces.pictures import give_photo
from tests.routes import ANYONE, ORGANIZER, PLAYER

ROUTES = {
    "faces:photo": (ANYONE, "GET"),
    "faces:choose": (PLAYER, "GET POST"),
    "faces:remove_photo": (ORGANIZER, "POST"),
}
NO_PAGE = {"faces:photo"}


def values(get):
    return {("faces:photo", "token"): give_photo(get("organizer")).photo.token}


def scenes(tour):
    organizer = Photo.objects.get().member
    client = tour.get("client_for")(organizer)
    tour.visit("with a photo", client, ["faces:choose", "accounts:member"], member_id=organizer.pk)
