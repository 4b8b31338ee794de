"""Filling in a past game's form, as a browser would."""

from django.urls import reverse

from tests.past.games import DAY


def outline(client, club, **typed):
    """Returns the second step."""
    typed = {"day": DAY, "kind": "tournament", "players": "Ann\nBob\nCy", "money": "none", "next": ""} | typed
    return client.post(reverse("league:record_past", args=[club.pk]), typed)


def fields_of(page, **changes):
    """What the page would send. A change named for a column has a value for each player."""
    context, form = page.context, page.context["form"]
    sent = {field.name: field.value() for field in (*context["outline"], *form)} | {"seen": context["seen"]}
    sent |= {"twin": context.get("twin") and context["twin"].pk, "total": context.get("total")}
    for name, value in changes.items():
        sent |= (
            dict(zip((f"{name}-{key}" for key in form.names), value, strict=True))
            if isinstance(value, list)
            else {name: value}
        )
    return {name: value for name, value in sent.items() if value is not False} | {
        name: "" for name, value in sent.items() if value is None
    }


def send(page, **changes):
    return page.client.post(page.request["PATH_INFO"], fields_of(page, **changes))
