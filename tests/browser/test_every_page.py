"""Every page is accessible in both themes, fits a small phone and has targets that a finger can hit.

The pages come from the tables in tests/routes/, so a new route is checked without a line here.
With BURNCARD_TEST_SCREENSHOTS set to a folder, a picture of each page is left there.
"""

import json
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.db import transaction
from django.urls import get_resolver, reverse

from tests.support.server import PLAIN_HOST, ROOT
from tests.support.table_page import TablePage
from tests.test_routes import ROUTES, area, people, walk, world  # noqa: F401

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SMALL_PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
# Its script draws this page, so it is checked on a real server.
LIVE = {"tables:table"}
# The TV's script, which does not run here, would show it.
HIDDEN_FACE = re.compile(r'(<main class="tv-screen"[^>]*)hidden')


@pytest.fixture
def add_checks():
    if not AXE.exists():
        pytest.skip("Needs axe-core: run npm install.")

    def add(page):
        page.evaluate(f"() => {{ {AXE.read_text()}\n{Path(__file__).with_name('page_checks.js').read_text()} }}")

    return add


class Tour:
    """Collects the HTML of pages, by name."""

    def __init__(self, get):
        self.get, self.values, self.pages = get, get("world"), {}

    def keep(self, name, response):
        if response["Content-Type"].startswith("text/html") and "<html" in response.text:
            self.pages[name] = response.text
            if HIDDEN_FACE.search(response.text):
                running = HIDDEN_FACE.sub(r"\1", response.text)
                self.pages[f"{name} running"] = running.replace('data-part="stalled"', "hidden")

    def visit(self, scene, client, routes, **changes):
        for route, parameters in walk(get_resolver()):
            if route in routes and "GET" in ROUTES[route][1] and route not in LIVE:
                known = self.values | {(route, name): value for name, value in changes.items()}
                given = {name: known.get((route, name)) or known[name] for name in parameters}
                with transaction.atomic():
                    response = client.get(reverse(route, kwargs=given))
                    transaction.set_rollback(True)
                assert response.status_code < 500
                client.cookies.pop("messages", None)  # Or a redirect's message would show on the next page.
                if response.status_code in {200, 410}:
                    self.keep(f"{route} {scene}".strip(), response)


@pytest.fixture
def pages(request, settings, area, admin, client_for):  # noqa: F811
    settings.REACHABLE_BY_PHONES = True
    tour = Tour(request.getfixturevalue)
    tour.visit("", client_for(admin), area.ROUTES)
    if hasattr(area, "scenes"):
        area.scenes(tour)
    return tour.pages


def serve_files(route):
    path = urlsplit(route.request.url).path
    if path == "/":
        route.fulfill(body="<!DOCTYPE html><meta charset=utf-8><body>", content_type="text/html")
    else:  # An adopted style sheet looks for its ../img/ beside the page.
        route.fulfill(path=finders.find(path.removeprefix("/static").lstrip("/")))


def photograph(page, name):
    if folder := os.environ.get("BURNCARD_TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder, name.replace(":", "-").replace(" ", "_") + ".png"), full_page=True)


@pytest.fixture
def stage(new_page, add_checks):
    """A browser page in which `checks.show` puts one page after another."""
    page = new_page(viewport=SMALL_PHONE, reduced_motion="reduce")
    page.route("**/*", serve_files)
    page.goto(f"http://{PLAIN_HOST}/")
    add_checks(page)
    return page


def faults_of(page, html):
    return page.evaluate(
        """async (html) => {
            await checks.show(html);
            return [...checks.overflow(), ...checks.smallTargets(), ...await checks.axe("light")];
        }""",
        html,
    )


@pytest.mark.timeout(600)
def test_every_page_is_accessible_and_fits_a_small_phone(area, pages, stage):  # noqa: F811
    shown = {name.split()[0] for name in pages}
    assert {route for route, (_, methods) in area.ROUTES.items() if "GET" in methods} - shown - LIVE == area.NO_PAGE
    faults = []
    for name, html in pages.items():
        faults += [f"{name}: {fault}" for fault in faults_of(stage, html)]
        photograph(stage, f"phone/{name}")
    # The second theme takes the second layout, so that two runs of axe see both of each.
    stage.set_viewport_size(DESKTOP)
    for name, html in pages.items():
        found = stage.evaluate(
            'async (html) => (await checks.show(html), [...checks.overflow(), ...await checks.axe("dark")])', html
        )
        faults += [f"{name}, on a desktop: {fault}" for fault in found]
        photograph(stage, f"desktop/{name}")
    assert not faults, "\n".join(faults)


def test_the_checks_find_a_page_that_is_wrong(stage):
    faults = " ".join(faults_of(stage, f"<title>Wrong</title><pre>{'wide ' * 50}</pre><button></button>"))
    assert all(words in faults for words in ["px wide", "under 44 px", "button-name"])


@pytest.mark.parametrize("game", ["tournament", "cash"])
def test_the_table_is_accessible_and_loads_in_under_200_kb(game, serve, new_page, add_checks):
    server = serve("--game", game, "--fast", command="demo", seed=1)
    player = server.demo["players"][0]
    page = new_page(phone=True, reduced_motion="reduce")
    name, value = player["cookie"].split("=")
    page.context.add_cookies([{"name": name, "value": value, "url": server.plain_url}])
    received = []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
    page.goto(f"{server.plain_url}/tables/{player['table']}/")
    TablePage(page).wait_until_live().wait_for_my_turn()
    print(f"The first load of a {game} table: {sum(received):,.0f} bytes in {len(received)} responses")
    assert 20_000 < sum(received) < 200_000

    add_checks(page)
    faults = page.evaluate(
        'async () => [...checks.smallTargets(), ...await checks.axe("light"), ...await checks.axe("dark")]'
    )
    assert not faults, "\n".join(faults)

    manifest = json.loads(server.get(page.locator("link[rel=manifest]").get_attribute("href")).body)
    icons = [f"/static/{icon['src']}" for icon in manifest["icons"]]
    icons.append(page.locator("link[rel=apple-touch-icon]").get_attribute("href"))
    assert [server.get(icon).body[1:4] for icon in icons] == [b"PNG"] * 3
