"""Fourteen players with real cards, run from a small phone with the TV on, and then a season that counts the night."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.sockets import whose_turn

CARDS = {"1": "As Ah", "2": "Kc Kd", "board": "2c 7d 9h Js 3c"}
GUESTS = ["Bob", "Cy", "Dee", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lou", "Max"]


class Remote:
    def __init__(self, page):
        self.page, self.sheet, self.latest = page, page.get_by_role("dialog"), page.locator("#latest")

    def player(self, name):
        return self.page.locator(f'#players [data-name="{name}"]')

    def open(self, name):
        link = self.page.get_by_role("link", name=name)
        link.wait_for()
        self.page.wait_for_load_state()  # Until the script has come, the link leads to a page and opens no sheet.
        link.tap()

    def press(self, name, *, expecting):
        self.sheet.get_by_role("button", name=name).tap()
        expect(self.latest).to_contain_text(expecting)

    def bust(self, *names, by):
        for name in names:
            self.player(name).tap()
            self.press(f"Out, by {by}", expecting=f"{name} is out, by {by}")


def confirm(page, name):
    page.get_by_role("button", name=name).tap()
    page.get_by_role("dialog").get_by_role("button", name=name).tap()


def set_up(host, setup_link):
    """Thirteen players at tables of five, for $20 with rebuys. Returns the club's address."""
    host.goto(setup_link)
    host.get_by_label("Club name").fill("Friday Club")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("Password").fill("river rat 72")
    host.get_by_role("button", name="Start the club").tap()
    host.wait_for_url(re.compile(r"/clubs/\d+/$"))
    club = host.url
    host.goto(f"{club}tournaments/new/?cards=real")
    host.get_by_label("Players' names").fill(", ".join(["Ada", *GUESTS]))
    for section in "Rebuys, re-entries", "Table size":
        host.locator("summary", has_text=section).tap()
    host.get_by_role("checkbox", name="Rebuys").check()
    for name, text in {"name": "Kitchen night", "table_size": "5", "buy_in": "20"}.items():
        host.locator(f"#id_{name}").fill(text)
    host.get_by_role("button", name="Create tournament").tap()
    host.get_by_role("button", name="Draw the seats").tap()
    expect(host.get_by_label("Seat draw").get_by_role("listitem")).to_have_count(13)
    return club


def play_online(server, club, host, guest, open_socket):
    """Ada and a new member go all in on the first hand."""
    host.goto(f"{club}tournaments/new/")
    host.locator("#id_name").fill("Online night")
    host.locator("#id_turn_seconds").fill("300")
    host.locator("summary", has_text="Table size").tap()
    host.locator("#id_table_size").fill("2")
    host.get_by_role("button", name="Create tournament").tap()
    host.get_by_role("button", name="Register").tap()
    host.get_by_role("link", name="Invite players").tap()
    host.get_by_role("button", name="Make an invitation").tap()
    guest.goto(host.get_by_label("Invitation link").input_value())
    guest.get_by_label("Your name").fill("Zoe")
    guest.get_by_role("button", name="Join").click()
    with guest.expect_navigation():
        guest.get_by_role("button", name="Register").click()
    host.get_by_role("link", name="Online night").first.tap()
    confirm(host, "Start the tournament")
    host.wait_for_url(re.compile(r"/tables/\d+/"))
    table = host.url.split("/")[-2]
    cookies = ["; ".join(f"{c['name']}={c['value']}" for c in page.context.cookies()) for page in (host, guest)]
    sockets = [open_socket(server, {"cookie": cookie}, table) for cookie in cookies]
    first = whose_turn(sockets)
    first.shove()
    (second,) = (each for each in sockets if each is not first)
    second.until_state(lambda state: state["you"]["options"])
    second.shove()
    expect(host.get_by_role("link", name="See the results")).to_be_visible()


@pytest.mark.timeout(300)
def test_a_night_of_fourteen_is_run_from_a_phone_and_counts_in_a_season_beside_an_online_game(
    serve, new_page, open_socket
):
    server = serve(seed=1, env={"BURNCARD_TEST_CARDS": json.dumps(CARDS), "BURNCARD_TEST_BRISK": "1"})
    small = {"width": 360, "height": 640}
    host = new_page(phone=True, viewport=small, reduced_motion="reduce", allow=["ERR_INTERNET_DISCONNECTED"])
    club = set_up(host, server.setup_link)
    tv = new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    tv.goto(server.url + host.get_by_role("link", name="Open the TV clock").get_attribute("href"))
    players, pool, board = (tv.locator(f"[data-part={part}]") for part in ("players", "pool", "board"))
    confirm(host, "Start the clock")
    remote = Remote(host)

    remote.open("Late entry")
    remote.sheet.get_by_label("Someone new").fill("Nell")
    remote.press("Enter", expecting="Nell enters")
    remote.player("Bob").tap()
    remote.press("Rebuy", expecting="Bob rebuys")
    expect(pool).to_contain_text("$300")
    expect(players).to_have_text("14")

    seat = remote.player("Cy").inner_text()
    remote.bust("Cy", by="Dee")
    expect(players).to_have_text("13")
    host.get_by_role("button", name="Undo").tap()
    expect(remote.player("Cy")).to_have_text(seat, use_inner_text=True)
    expect(players).to_have_text("14")

    remote.player("Max").tap()
    expect(remote.sheet).to_be_visible()
    host.context.set_offline(True)
    remote.sheet.get_by_role("button", name="Out, by Ada").tap()
    expect(host.get_by_role("alert")).to_contain_text("Not sent yet, and still trying: Max: Out, by Ada")
    host.context.set_offline(False)
    expect(remote.latest).to_contain_text("Max is out, by Ada")

    remote.bust("Lou", "Kit", "Jo", by="Ada")
    remote.open("Break up table")
    name, chair = remote.sheet.get_by_role("listitem").first.inner_text().split("\n")
    remote.press("They have moved", expecting="is broken up")
    expect(board).to_contain_text(f"{name} {chair.replace(', seat', ' Seat')}")
    expect(host.locator("#due")).to_have_text("10 left at 2 tables")

    remote.bust("Ivo", "Hana", "Gus", "Finn", "Eve", by="Nell")
    remote.open("Draw the final table")
    remote.press("They have moved", expecting="The final table is drawn")
    remote.open("Make a deal")
    for name, count in {"Ada": "60k", "Nell": "40k", "Bob": "25k", "Cy": "15k", "Dee": "10k"}.items():
        host.get_by_label(name, exact=True).fill(count)
    host.get_by_role("button", name="Work it out").tap()
    shares = host.locator(".deal-table td:nth-child(2)")
    expect(shares).to_have_count(5)
    agreed = sorted(shares.all_inner_texts(), key=lambda text: -float(text.lstrip("$")))
    assert round(sum(float(text.lstrip("$")) for text in agreed), 2) == 300
    host.get_by_role("button", name="Record ICM").tap()
    expect(host.locator(".standings b")).to_have_text(agreed)
    expect(tv.locator("[data-part=outcome]")).to_contain_text("Ada")
    tv.close()

    remote.open("Settle up")
    dues = host.get_by_role("list", name="Payments to make").last.get_by_role("button", name="Mark as paid")
    expect(dues.first).to_be_visible()
    for left in reversed(range(dues.count())):
        dues.first.tap()
        expect(dues).to_have_count(left)
    expect(host.get_by_text("This game is settled.")).to_be_visible()

    play_online(server, club, host, new_page(reduced_motion="reduce"), open_socket)
    host.goto(f"{club}seasons/new/")
    host.get_by_role("button", name="Create season").tap()
    expect(host.locator("#season-games a")).to_have_text(["Online night", "Kitchen night"])
    rows = host.locator("#standings tbody tr")
    expect(rows).to_have_count(15)
    expect(rows.first.locator("th, td").filter(visible=True)).to_contain_text(["1", "Ada", "2"])
    assert not any("Traceback" in line for line in server.errors)
