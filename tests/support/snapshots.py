"""What a club's pages and downloads say, to compare before and after something that should leave no trace."""

import json
import re
from html.parser import HTMLParser

from django.urls import reverse

from accounts.models import Game

_OF_THE_CLUB = [
    *("accounts:club", "accounts:members", "ledger:balances", "ledger:payment", "ledger:correct", "ledger:settings"),
    *("league:seasons", "tournaments:create", "cash:create", "history:hands"),
]
# Like "Every entry" and the log's page, these never forget.
_EVERLASTING = ("ledger", "log")


class _Words(HTMLParser):
    """The text of a page, where its links lead, and what its fields hold."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "a":
            self.found.append(attributes.get("href"))
        elif tag == "input" and attributes.get("type") != "hidden":
            self.found.append(attributes.get("value"))
        self.found += [name for name in ("selected", "checked", "disabled") if name in attributes]

    def handle_data(self, data):
        if data.strip():
            self.found.append(re.sub(r"\s+", " ", data.strip()))


def snapshot(client, club):
    """By address. `client` is an admin's. The clock should stand still between two that are compared."""
    client.get(club.get_absolute_url())  # Takes any message that is waiting.
    pages = {path: _read(client.get(path, follow=True)) for path in _paths(club)}
    data = json.loads(client.get(f"{club.get_absolute_url()}my-data/").getvalue())
    return pages | {"my data": {name: rows for name, rows in data.items() if name not in _EVERLASTING}}


def _paths(club):
    yield from (reverse(route, args=[club.pk]) for route in _OF_THE_CLUB)
    for member in club.members.on_record():
        yield from (reverse(route, args=[club.pk, member.pk]) for route in ("accounts:member", "ledger:results"))
    for season in club.seasons.all():
        for route in "league:season", "league:export", "league:pick":
            yield reverse(route, args=[club.pk, season.pk])
    for game in club.games.exclude(status=Game.Status.TAKEN_BACK):
        yield from (reverse(route, args=[game.pk]) for route in ("ledger:sheet", "ledger:sheet_csv"))


def _read(response):
    assert response.status_code == 200, response.request["PATH_INFO"]
    text = response.getvalue().decode()
    return _Words(text).found if response["Content-Type"].startswith("text/html") else text
