"""Three friends around one screen, on a real server."""

import json

from playwright.sync_api import expect

from tables.screen.links import screen_of
from tests.browser.test_every_page import add_checks  # noqa: F401
from tests.support.services import wait_until
from tests.support.table_page import TablePage

CARDS = {"1": "As Ah", "2": "Ks Kh", "3": "Qs Qh", "board": "2c 7d 9h Js 3c"}
TV = {"width": 960, "height": 540}  # What many a TV's browser takes itself for.
COUNT_SOUNDS = """window.sounds = 0;
for (const {prototype} of [OscillatorNode, AudioBufferSourceNode]) prototype.start = prototype.stop = () => sounds++;"""
JUST_CARDS = 'localStorage.setItem("settings", JSON.stringify({just_cards: true}))'


def test_a_hand_on_three_phones_and_a_screen(serve, new_page, add_checks):  # noqa: F811
    env = {"BURNCARD_TEST_CARDS": json.dumps(CARDS), "BURNCARD_TEST_BRISK": "1"}
    server = serve("--players", 3, "--table-size", 3, command="demo", env=env, seed=1)

    def browser_of(person, **options):
        page = new_page(reduced_motion="reduce", **options)
        name, value = person["cookie"].split("=")
        page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        page.add_init_script(f"{COUNT_SOUNDS}\n{JUST_CARDS}")
        return page

    # The screen is a player's own laptop, which is signed in and set up as his phone is.
    screen = TablePage(browser_of(server.demo["players"][0], viewport=TV, allow=["status of 404"]))
    tv, turn, sockets = screen.page, screen.part("turn-text"), []
    tv.on("websocket", lambda socket: sockets.append(socket))
    tv.goto(server.demo["screen"])
    expect(turn).to_have_text("Play begins when everyone is here.")
    tv.get_by_role("button", name="Tap for sound").click()
    expect(screen.part("sound")).to_be_hidden()

    phones = {}
    for player in server.demo["players"]:
        phones[player["name"]] = phone = TablePage(browser_of(player, phone=True))
        phone.page.goto(f"{server.url}/tables/{player['table']}/")
        phone.wait_until_live()

    def next_to_act():
        wait_until(lambda: any(phone.is_my_turn() for phone in phones.values()), "a turn", timeout=30)
        name = next(name for name, phone in phones.items() if phone.is_my_turn())
        expect(turn).to_have_text(f"{name} to act")
        return phones[name]

    for _ in phones:
        next_to_act().check_or_call()
    expect(tv.locator(".card[data-rank]")).to_have_count(3)
    assert screen.board() == ["2c", "7d", "9h"]
    expect(screen.part("level")).to_have_text("Level 1")

    host = browser_of(server.demo["admin"])
    host.goto(f"{server.url}/games/1/screen/")
    expect(screen.part("join")).to_be_hidden()
    host.get_by_role("button", name="Show the code").click()
    expect(tv.get_by_role("img", name="QR code of the invitation")).to_be_visible()
    add_checks(tv)
    assert tv.evaluate('async () => [...checks.smallTargets(), ...await checks.axe("light")]') == []

    for _ in phones:
        next_to_act().all_in()
    expect(tv.get_by_role("list", name="Podium").get_by_role("listitem")).to_have_count(3)
    assert [screen.face_up(seat) for seat in (1, 2, 3)] == [CARDS[seat].split() for seat in "123"]
    assert tv.evaluate("sounds") > 0
    assert [phone.page.evaluate("sounds") for phone in phones.values()] == [0, 0, 0]

    host.get_by_role("button", name="Replace the link").click()
    host.get_by_role("dialog").get_by_role("button").last.click()
    expect(tv.get_by_role("alert")).to_contain_text("This link has been replaced")
    expect(tv.locator(".tabletop")).to_have_count(0)
    tv.evaluate("dispatchEvent(new Event('online'))")
    assert tv.reload().status == 404
    assert [socket.is_closed() for socket in sockets] == [True]


def test_a_wrong_link_and_a_tv_that_cannot_draw_the_felt_say_so(visit, make_tournament):
    path = screen_of(make_tournament().game).get_absolute_url()
    tv = visit(None, "/screen/mistyped/", allow=["status of 404", "too old"])
    expect(tv.get_by_role("heading")).to_have_text("This link does not work")
    tv.add_init_script("CSS.supports = () => false")
    tv.goto(tv.url.replace("/screen/mistyped/", path))
    expect(tv.get_by_role("heading")).to_have_text("The table cannot be shown here")
