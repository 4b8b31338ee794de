"""An organizer lets a player back in without leaving the table."""

from playwright.sync_api import expect

from tests.browser.test_every_page import add_checks  # noqa: F401
from tests.support.table_page import TablePage

# Whether a tap on Approve, at the moment that it appears, is sent.
TAP_AS_IT_COMES = """tab => {
    const approve = document.querySelector("[value=approve]");
    tab.click();
    approve.click();
    return approve.disabled;
}"""


def test_an_approval_at_the_table_brings_a_player_back_to_their_seat(serve, new_page, add_checks):  # noqa: F811
    server = serve("--game", "cash", "--players", 2, command="demo", seed=1)
    player = server.demo["players"][0]
    host, guest = (new_page(phone=True, reduced_motion="reduce") for _ in range(2))
    name, value = server.demo["admin"]["cookie"].split("=")
    host.context.add_cookies([{"name": name, "value": value, "url": server.url}])
    host.goto(f"{server.url}/clubs/1/invitations/")
    guest.goto(host.get_by_label("The club's link").input_value())
    host.goto(f"{server.url}/tables/{player['table']}/")
    TablePage(host).wait_until_live().part("host-button").click()

    guest.get_by_label("Your name").fill(player["name"])
    guest.get_by_role("button", name="Join").click()
    guest.get_by_role("button", name="That's me").click()

    notice = host.get_by_role("complementary", name="Waiting for you")
    expect(notice).to_contain_text(guest.locator("[data-part=code]").inner_text())
    notice.get_by_role("button", name="Put aside").click()  # Above the host's open dialog.
    host.keyboard.press("Escape")
    assert not host.get_by_role("button", name="1 notice is waiting").evaluate(TAP_AS_IT_COMES)
    approve = notice.get_by_role("button", name="Approve")
    approve.click(trial=True)
    box = notice.bounding_box()
    assert box["y"] + box["height"] < host.locator(".dock").bounding_box()["y"]
    add_checks(host)
    assert not host.evaluate('async () => [...checks.smallTargets(), ...await checks.axe("light")]')
    approve.click()

    TablePage(guest).wait_until_live()
    expect(guest.locator(".seat.is-you")).to_contain_text(player["name"])
    expect(TablePage(host).part("notices")).to_contain_text(f"{player['name']} signed in on a new device, approved by")
