"""Being called to the table from another page."""

import json

from playwright.sync_api import expect

from tests.browser.test_every_page import add_checks, serve_files  # noqa: F401
from tests.support.server import PLAIN_HOST
from tests.support.services import wait_until
from tests.support.table_page import TablePage

COUNT_NOTES = "window.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++"


def test_a_player_on_another_page_is_called_to_their_turn(serve, new_page, add_checks):  # noqa: F811
    server = serve("--game", "cash", "--players", 2, "--fast", command="demo", seed=1)
    links = [player["sign_in"] for player in server.demo["players"]]
    tables = [TablePage.sign_in(new_page(phone=True, reduced_motion="reduce"), link) for link in links]
    wait_until(lambda: any(table.is_my_turn() for table in tables), "the first turn")
    first, second = sorted(tables, key=TablePage.is_my_turn, reverse=True)
    page, bar = second.page, second.part("alert-bar")
    page.add_init_script(COUNT_NOTES)
    with page.expect_response("**/tables/alerts/"):
        page.goto(page.locator(".live-menu a", has_text="About this game").evaluate("link => link.href"))
    page.get_by_role("heading", level=1).click()
    title, link = page.title(), page.locator("#to-table").bounding_box()
    expect(bar).to_be_hidden()

    first.check_or_call()

    expect(bar).to_contain_text("Your turn")
    expect(second.part("alert-time")).to_contain_text(":")
    expect(page.get_by_role("alert")).to_contain_text("Your turn. Go to the table of")
    with page.expect_response(lambda response: "status=running" in response.url):
        assert page.locator("#to-table").bounding_box() == link
    expect(page).to_have_title(f"Your turn · {title}")
    assert page.evaluate("notes") == 4
    expect(first.page.locator(".seat.is-acting.is-offline")).to_be_visible()
    add_checks(page)
    assert not page.evaluate('async () => [...checks.smallTargets(), ...await checks.axe("light")]')
    second.part("alert-link").click()
    second.wait_for_my_turn()


def test_an_alert_is_above_a_dialog_and_ends_by_its_clock_or_a_tap(new_page, players, open_cash_game, client_for):
    open_cash_game(players)
    profile = client_for(players[0]).get("/profile/")
    rebuy = {"key": "1:rebuy", "kind": "rebuy", "ends_at": 600_000, "game": "<b>Cash", "url": "/tables/1/"}
    seat = rebuy | {"key": "2:seat", "kind": "seat", "ends_at": None}
    page = new_page(phone=True)
    page.clock.install()
    page.route("**/profile/", lambda route: route.fulfill(body=profile.content, headers=dict(profile.headers)))
    page.route("**/static/**", serve_files)
    answer = json.dumps({"now": 0, "alerts": [rebuy, seat], "again_in": None})
    page.route("**/tables/alerts/", lambda route: route.fulfill(body=answer))
    page.goto(f"http://{PLAIN_HOST}/profile/")
    bar = page.get_by_role("complementary", name="At your table")
    expect(bar).to_contain_text("Buy back in? <b>Cash")

    page.evaluate("import('/static/js/lib/forms.js').then(forms => void forms.ask('Sure?', 'Yes'))")
    page.clock.fast_forward(600_000)
    expect(bar).to_contain_text("Seat held")
    expect(bar.get_by_role("timer")).to_be_hidden()
    bar.get_by_role("button", name="Dismiss").click()

    expect(bar).to_be_hidden()
    expect(page).to_have_title("Your profile · Burncard")
