"""A walk through the pages and scenes of tests/routes/."""

import re

from django.db import transaction
from django.template.loader import render_to_string
from django.urls import get_resolver, reverse

from accounts.models import Ownership
from tests.test_routes import ROUTES, walk

# Their scripts draw these pages, so they are checked on a real server.
LIVE = {"tables:table", "screen:page"}
# The TV's script, which does not run here, would show it.
HIDDEN_FACE = re.compile(r'(<main class="tv-screen"[^>]*)hidden')


class Tour:
    """Collects the HTML of pages, by name."""

    left_out = LIVE

    def __init__(self, get):
        self.get, self.values, self.pages = get, get("world"), {}

    def begin(self, area):
        self.get("settings").REACHABLE_BY_PHONES = True
        Ownership.objects.update_or_create(pk=Ownership.ONLY, defaults={"user": self.get("admin").user})
        self.visit("", self.get("client_for")(self.get("admin")), area.ROUTES)

    def play_scenes(self, area):
        if hasattr(area, "scenes"):
            area.scenes(self)

    def keep(self, name, response):
        if response["Content-Type"].startswith("text/html") and "<html" in response.text:
            self.pages[name] = response.text
            if HIDDEN_FACE.search(response.text):
                running = HIDDEN_FACE.sub(r"\1", response.text)
                self.pages[f"{name} running"] = running.replace('data-part="stalled"', "hidden")

    def render(self, name, template, **context):
        """For a page that no address leads to in a club that works."""
        self.pages[name] = render_to_string(template, context)

    def paths(self, routes, method, **changes):
        for route, parameters in walk(get_resolver()):
            if route in routes and method in ROUTES[route][1] and route not in self.left_out:
                known = self.values | {(route, name): value for name, value in changes.items()}
                yield (
                    route,
                    reverse(route, kwargs={name: known.get((route, name)) or known[name] for name in parameters}),
                )

    def visit(self, scene, client, routes, **changes):
        for route, path in self.paths(routes, "GET", **changes):
            with transaction.atomic():
                response = client.get(path)
                transaction.set_rollback(True)
            assert response.status_code < 500
            client.cookies.pop("messages", None)  # Or a redirect's message would show on the next page.
            if response.status_code in {200, 410}:
                self.keep(f"{route} {scene}".strip(), response)
