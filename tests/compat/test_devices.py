"""The table, the remote and the TV, on old browsers and on devices with their own ideas of sleep, sound and time."""

import re
from functools import partial
from mimetypes import guess_type
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from tests.compat.older import as_chromium_76, as_safari_15
from tests.compat.phone import set_clock_by, set_hidden
from tests.support.scripted_table import NOW, ScriptedTable, cash_state, state
from tests.support.server import PLAIN_HOST, ROOT
from tests.support.services import wait_until
from tournaments.rules.structures import Level

HOUR = 3_600_000
SCRIPTS = "[...document.scripts].filter((script) => script.src).map((script) => new URL(script.src).pathname)"
# It grants a wake lock only during a gesture, and lets it go when the page is hidden.
IPHONE = """
window.locks = [];
navigator.audioSession = { type: "auto" };
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
    if (!["click", "touchend"].includes(window.event?.type)) throw new DOMException("", "NotAllowedError");
    return locks[locks.push({ released: false, async release() { this.released = true; } }) - 1];
} } });
document.addEventListener("visibilitychange", () => document.hidden && locks.forEach((lock) => lock.release()));
"""


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    return page


def serve_static(page, change=lambda path, text: text):
    def answer(route):
        path = ROOT / urlsplit(route.request.url).path[1:]
        route.fulfill(body=change(path.name, path.read_text()), content_type=guess_type(path)[0])

    page.route(re.compile(r"/static/.*\.(js|css|svg|json)$"), answer)


@pytest.fixture
def open_table(open_cash_game, players, organizer, client_for):
    response = client_for(organizer).get(f"/tables/{open_cash_game(players).pk}/", headers={"Host": PLAIN_HOST})
    return lambda page, first: ScriptedTable(page, response).open(first)


@pytest.fixture(autouse=True)
def plain_host(settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, PLAIN_HOST]


@pytest.fixture
def open_tv(start_tournament, players):
    """The page's `answer` is what its server says. It begins with 15:00 left."""
    tournament = start_tournament(players, real_cards=True, structure=[Level(50, 100, 0, 900)])
    clock, source = (reverse(route, args=[tournament.clock_token]) for route in ["tv:clock", "tv:state"])
    html, answer = Client().get(clock).text, Client().get(source).json()

    def open_on(page, **options):
        page.answer = dict(answer)
        page.route(f"**{clock}", lambda route: route.fulfill(body=html, content_type="text/html"))
        page.route(f"**{source}", lambda route: route.fulfill(json=page.answer))
        serve_static(page, **options)
        page.goto(f"http://{PLAIN_HOST}{clock}")
        return page

    return open_on


def test_safari_15_takes_taps_on_the_remote_while_chromium_76_counts(serve, new_page):
    server = serve("--game", "real-cards", "--level-seconds", 1800, command="demo")
    tv, remote = as_chromium_76(new_page()), as_safari_15(new_page(phone=True))
    loaded = []
    tv.on("request", lambda request: loaded.append(urlsplit(request.url).path))
    tv.goto(server.demo["clock"])
    timer = tv.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^[23]\d:\d\d$"))
    expect(timer).not_to_have_text(timer.inner_text())
    expect(timer).to_be_visible()
    held_to_the_tv = (ROOT / "tests/compat/browsers.js").read_text()
    entries = [*(path for path in loaded if path.endswith(".css")), *tv.evaluate(SCRIPTS)]
    assert [path for path in entries if f'"{path[1:]}"' not in held_to_the_tv] == []

    remote.goto(server.demo["admin"]["sign_in"])
    remote.get_by_role("main").get_by_role("button").click()
    remote.wait_for_url("**/remote/")
    remote.get_by_role("button", name="Pause").tap()
    expect(tv.get_by_text("Paused")).to_be_visible()
    sheet, first = remote.get_by_role("dialog"), remote.locator("#players a").first
    name = first.get_attribute("data-name")
    first.tap()
    expect(sheet).to_be_in_viewport(ratio=0.99)
    remote.keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    first.tap()
    sheet.get_by_role("button", name="Out, by").first.tap()
    expect(remote.locator("#latest")).to_contain_text(f"{name} is out, by")
    expect(sheet).to_be_hidden()


def test_safari_15_has_the_tables_sheets_and_its_actions(open_table, new_page):
    table = open_table(as_safari_15(new_page(phone=True)), cash_state(hand={"to_act": 1}, you=state()["you"]))
    page, rankings = table.page, table.page.locator("#rankings")
    expect(page.locator("dialog:visible")).to_have_count(0)
    page.get_by_role("button", name="Hand rankings").tap()
    expect(rankings).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.elementFromPoint(1, innerHeight - 1).className") == "dialog-backdrop"
    table.part("fold").focus()
    expect(rankings).to_be_focused()
    rankings.get_by_role("button", name="Close").tap()
    table.wait_for_my_turn()
    table.amount.fill("3")
    table.amount.press("Enter")
    assert [(tap["action"], tap["to"]) for tap in table.sent()] == [("raise", 300)]


@pytest.mark.parametrize(
    ("host", "sources"),
    [
        ("localhost:81", "'self' ws://localhost:81 wss://poker.example"),
        ("[::1]:81", "'self' wss://poker.example"),
    ],
)
def test_the_policy_names_our_own_sockets_for_safari_15(db, settings, host, sources):
    settings.PUBLIC_URL = "https://poker.example"
    policy = Client().get(reverse("accounts:login"), headers={"Host": host})["Content-Security-Policy"]
    assert re.search("connect-src ([^;]*)", policy)[1] == sources


@pytest.mark.parametrize("is_old", [False, True])
def test_only_an_older_browser_is_told_so(db, new_page, is_old):
    page = new_page()
    page.route("**/login/", lambda route: route.fulfill(body=html, content_type="text/html"))
    serve_static(page, lambda _, text: text.replace("aspect-ratio", "unheard-of") if is_old else text)
    html = Client().get(reverse("accounts:login")).text.replace("django_htmx/htmx-2.min", "js/first-paint")
    page.goto(f"http://{PLAIN_HOST}/login/")
    expect(page.get_by_text("This browser is too old")).to_be_visible(visible=is_old)


def test_a_tv_whose_script_cannot_run_or_breaks_shows_no_time(open_tv, new_page):
    old = open_tv(new_page(allow=["Uncaught"]), change=lambda name, text: text + " ?!" * (name == "feed.js"))
    broken = open_tv(new_page(allow=["Uncaught"]))
    expect(broken.get_by_role("timer")).to_be_visible()
    expect(broken.get_by_text("The clock cannot run here")).to_be_hidden()
    broken.answer["levels"] = [{}]
    for tv in old, broken:
        expect(tv.get_by_text("The clock cannot run here")).to_be_visible()
        expect(tv.get_by_text("The clock cannot run here")).to_have_css("opacity", "1")
        expect(tv.locator("[role=timer]")).to_be_hidden()


@pytest.mark.parametrize("where", ["table", "tv"])
def test_an_iphone_stays_awake_after_a_tap_and_sounds_on_silent(where, request, new_page):
    page = new_page(phone=True)
    page.add_init_script(IPHONE)
    request.getfixturevalue(f"open_{where}")(page, *[cash_state()] * (where == "table"))

    def held():
        return page.evaluate("locks.filter((lock) => !lock.released).length")

    for _ in range(2):
        assert held() == 0
        page.touchscreen.tap(195, 350)
        page.touchscreen.tap(195, 350)
        assert held() == 1
        set_hidden(page, True)
        set_hidden(page, False)
    assert page.evaluate("navigator.audioSession.type") == "playback"


def test_a_table_without_sound_leaves_an_iphones_music_alone(open_table, new_page):
    page = new_page(phone=True)
    page.add_init_script(IPHONE)
    open_table(page, cash_state())
    page.locator("#settings [name=sound]").dispatch_event("click")
    assert page.evaluate("navigator.audioSession.type") == "auto"


def test_the_table_counts_on_when_either_clock_is_set(open_table, new_page):
    table = open_table(stop_the_clock(new_page()), cash_state())
    seconds = table.seat(4).locator(".seat-seconds")
    for step in -HOUR, HOUR:
        times = {"asked_at": NOW + step - 5_000, "deadline": NOW + step + 25_000}
        table.show(cash_state(now=NOW + step, hand=times))
        table.page.clock.run_for(1_500)
        expect(seconds).to_have_text("24")
        set_clock_by(table.page, step / 1000)
        table.page.clock.run_for(1_000)
        expect(seconds).to_have_text("23")


def test_the_tv_counts_on_when_either_clock_is_set(open_tv, new_page):
    tv = open_tv(stop_the_clock(new_page()))
    timer, first = tv.get_by_role("timer"), dict(tv.answer)

    def has_heard(name):
        tv.clock.run_for(200)
        return tv.locator("h1[data-part=name]").inner_text() == name

    expect(timer).to_have_text("15:00")
    for step, minutes in (-HOUR, 10), (HOUR, 5):
        now = first["now"] + step
        tv.answer = first | {"now": now, "ends_at": now + minutes * 60_000, "texts": {"name": str(step)}}
        wait_until(partial(has_heard, str(step)), "the TV to ask again")
        expect(timer).to_have_text(re.compile(rf"^({minutes}:00|{minutes - 1}:5\d)$"))
    tv.answer = {}
    for seconds in 3600, -7200:
        set_clock_by(tv, seconds)
        tv.clock.run_for(1000)
        expect(timer).to_have_text(re.compile(r"^4:[45]\d$"))
