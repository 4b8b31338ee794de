"""What site.js does for every page, in Chromium on plain HTTP."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.template import engines
from playwright.sync_api import expect

from tests.compat.older import as_safari_15
from tests.compat.phone import set_clock_by, set_hidden
from tests.support.server import PLAIN_HOST

ROOT = Path(__file__).parent.parent
FORM = '<form method="post" action="/sent" {}><button name="choice" value="end">End the game</button></form>'
COUNTDOWN = '<p id="left" data-countdown data-ends-at="{}" data-server-now="1000000"></p>'


@pytest.fixture
def show(new_page):
    """Opens a page with this body. Its `posts` are answered with no content, which leaves the page in place."""

    def open_page(body, old=False, **options):
        page = as_safari_15(new_page(**options)) if old else new_page(**options)
        page.posts = []

        def answer(route, request):
            path = urlsplit(request.url).path
            if request.method == "POST":
                page.posts.append(request.post_data)
            if path.startswith("/static/"):
                route.fulfill(path=ROOT / path.lstrip("/"))
            elif path == "/":
                html = '{% load design %}<!DOCTYPE html><script type="module" src="/static/js/site.js"></script>' + body
                route.fulfill(content_type="text/html", body=engines["django"].from_string(html).render())
            else:
                route.fulfill(status=204)

        page.route("**/*", answer)
        page.clock.install(time="2001-01-01")
        page.clock.pause_at("2001-01-02")
        page.goto(f"http://{PLAIN_HOST}/")
        return page

    return open_page


def test_copy_works_without_a_clipboard_api(show):
    page = show('{% include "parts/copy_field.html" with value="a link" %}<textarea id="message"></textarea>')
    assert page.evaluate("navigator.clipboard") is None
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button")).to_have_text("Copied")
    page.locator("#message").press("ControlOrMeta+v")
    expect(page.locator("#message")).to_have_value("a link")


@pytest.mark.parametrize("swapped_out", [False, True])
@pytest.mark.parametrize("old", [False, True], ids=["today", "Safari 15"])
def test_form_that_asks_is_sent_only_after_yes(show, swapped_out, old):
    page = show(FORM.format('data-confirm="Really?"'), old)
    page.get_by_role("button").click()
    page.get_by_role("button", name="Go back").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.get_by_role("button").click()
    if swapped_out:
        page.evaluate("document.forms[0].remove()")
    with page.expect_response("**/sent"):
        page.get_by_role("dialog", name="Really?").get_by_role("button", name="End the game").click()
    assert page.posts == ["choice=end"]


def test_second_tap_sends_nothing(show):
    page = show(FORM.format(""))
    with page.expect_response("**/sent"):
        page.get_by_role("button").click()
    page.get_by_role("button").click()
    page.evaluate("fetch('/settled').then(() => {})")
    assert page.posts == ["choice=end"]


def test_countdown_follows_the_server_on_a_wrong_clock_and_after_a_swap(show):
    page = show(COUNTDOWN.format(1_245_000))
    left = page.locator("#left")
    expect(left).to_have_text("4:05")
    page.clock.run_for(6000)
    expect(left).to_have_text("3:59")
    left.evaluate("(element, html) => { element.outerHTML = html }", COUNTDOWN.format(4_700_000))
    page.clock.run_for(250)
    expect(left).to_have_text("1:01:40")
    page.clock.fast_forward("02:00:00")
    expect(left).to_have_text("0:00")


def test_countdown_ignores_a_clock_that_is_set_but_counts_the_time_asleep(show):
    page = show(COUNTDOWN.format(1_245_000))
    left = page.locator("#left")
    expect(left).to_have_text("4:05")
    for seconds, then in (3600, "4:04"), (-7200, "4:03"):
        set_clock_by(page, seconds)
        page.clock.run_for(1000)
        expect(left).to_have_text(then)
    set_hidden(page, True)
    set_clock_by(page, 60)
    set_hidden(page, False)
    page.clock.run_for(1000)
    expect(left).to_have_text("3:02")


def test_time_is_shown_in_the_viewers_zone(show):
    page = show('<time datetime="2030-01-04T19:00:00+00:00"></time>', timezone_id="Asia/Tokyo", locale="en-GB")
    expect(page.locator("time")).to_have_text("5 Jan 2030, 04:00")


def test_script_and_template_draw_the_same_cards(show):
    page = show('{% cards "As Td 9h 2c" %}')
    drawn = page.evaluate(
        """import("/static/js/lib/cards.js").then(({ cardElement }) =>
            ["As", "Td", "9h", "2c"].map((code) => cardElement(code).outerHTML).join(""))"""
    )
    assert drawn == page.locator(".cards").inner_html()


SWAPS = """<link rel="stylesheet" href="/static/css/base.css">
<button id="first" style="position: fixed; inset: 0 auto auto 0; width: 9rem; height: 3rem">Accept</button>"""
# Returns what a tap in the corner would reach straight after the change.
REPLACE = """async ([label, events]) => {
    const fire = (name) => events && document.dispatchEvent(new CustomEvent(name, { detail }));
    const detail = { requestConfig: { elt: document.body } };
    fire("htmx:beforeSwap");
    first.replaceWith(Object.assign(first.cloneNode(), { textContent: label }));
    fire("htmx:afterSwap");
    await null;
    return document.elementFromPoint(20, 20).closest("button")?.textContent ?? null;
}"""


@pytest.mark.parametrize("cause", ["a tap", "a poll"])
def test_a_button_that_has_just_taken_anothers_place_takes_no_tap(show, cause):
    page = show(SWAPS)
    if cause == "a tap":
        page.mouse.click(20, 20)

    assert page.evaluate(REPLACE, ["Accept", cause == "a poll"]) == "Accept"
    assert page.evaluate(REPLACE, ["Reject", cause == "a poll"]) is None
    page.get_by_role("button", name="Reject").click()


def test_a_button_that_the_next_page_puts_under_the_finger_takes_no_tap(show):
    page = show(SWAPS)
    page.mouse.click(20, 20)
    page.add_init_script("""
        addEventListener("readystatechange", () => { first.textContent = "Reject" }, { capture: true, once: true });
        addEventListener("DOMContentLoaded", () => { window.reached = document.elementFromPoint(20, 20).tagName });
    """)

    page.reload()

    assert page.evaluate("reached") in ("HTML", "BODY")
    page.get_by_role("button", name="Reject").click()


@pytest.mark.parametrize("script", ["comes", "fails"])
def test_no_button_takes_a_tap_while_the_script_is_on_its_way(show, script):
    page = show(f'<script src="/static/js/first-paint.js"></script>{SWAPS}', allow=["ERR_FAILED"])
    held = []
    page.route("**/site.js", lambda route: held.append(route))
    with page.expect_request("**/site.js"):
        page.reload(wait_until="commit")
    expect(page.get_by_role("button")).to_have_css("pointer-events", "none")

    if script == "comes":
        held[0].fallback()
    else:
        held[0].abort()

    expect(page.get_by_role("button")).to_have_css("pointer-events", "auto")
