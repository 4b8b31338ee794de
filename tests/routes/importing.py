"""Bringing a club's history."""

from django.urls import reverse

from accounts.models import Batch, Errand
from tests.importing.bringing import LEDGER, LOG, Desk, do_the_work
from tests.routes import ORGANIZER
from tests.routes.online import LONG_NAME

ROUTES = {
    "imports:start": (ORGANIZER, "GET POST"),
    "imports:batch": (ORGANIZER, "GET POST"),
    "imports:progress": (ORGANIZER, "GET"),
    "imports:sheet": (ORGANIZER, "GET POST"),
    "imports:discard": (ORGANIZER, "POST"),
    "imports:try_again": (ORGANIZER, "POST"),
    "imports:take_back": (ORGANIZER, "POST"),
}
NO_PAGE = {"imports:progress"}
SHEET = f"Date,Name,Place,Points\n3/4/2019,Ada,1,10\n3/4/2019,{LONG_NAME},2,7\n"


def values(get):
    return {"batch_id": Batch.objects.create(club=get("club"), by=get("admin"), stage="done").pk, "sheet_key": "0-0"}


def scenes(tour):
    admin = tour.get("admin")
    desk = Desk(tour.get("client_for")(admin), admin.club)
    other_ledger = LEDGER.replace("2130,130", "2230,230").replace("1940,-60", "1840,-160")
    files = (each.replace("Zoë folds", "Rita").replace(" @ home", "") for each in (LOG, other_ledger))
    tour.keep("sending", sent := desk.send(*files, b"%PDF-", pasted=SHEET))
    tour.keep("which is the day", preview := desk.follow(sent))
    tour.keep("preview", preview := desk.answer(preview, order="day"))
    tour.keep("imports:sheet", desk.answer(preview, sheet="3-0"))
    tour.keep("refused preview", desk.answer(preview, {"Ben": "Ada"}))
    batch = preview.context["batch"]
    desk.client.post(batch.get_absolute_url(), desk.fields(preview))
    tour.keep("at work", desk.client.get(batch.get_absolute_url()))
    Errand.objects.update(due_at=None)
    tour.keep("stopped", desk.client.get(batch.get_absolute_url()))
    desk.client.post(reverse("imports:try_again", args=[admin.club_id, batch.pk]))
    do_the_work()
    tour.visit("imported", desk.client, ["imports:batch"], batch_id=batch.pk)
    tour.keep("taken back", desk.take_back(batch))
    tour.keep("imports:start", desk.send())
