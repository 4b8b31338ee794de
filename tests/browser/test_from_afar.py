"""From an empty folder to a far-away guest's first hand, and back to their seat after the tunnel has died."""

import re

from playwright.sync_api import expect

from tests.support.services import wait_until
from tests.support.table_page import TablePage

LOST_TUNNEL = ["WebSocket", "net::ERR_"]


def link_in(message):
    return re.search(r"https://\S+", message.get_attribute("data-copy"))[0]


def play_until_after(guest, host):
    while wait_until(lambda: next((each for each in (guest, host) if each.is_my_turn()), None), "a turn") is host:
        host.check_or_call()
    guest.check_or_call()


def test_a_guest_plays_through_a_tunnel_and_is_back_after_one_approval(serve, tunnels, from_afar, new_page, tmp_path):
    server = serve(data_dir=tmp_path / "empty", env=tunnels.env)
    host = new_page(reduced_motion="reduce")
    guest = new_page(phone=True, reduced_motion="reduce", allow=LOST_TUNNEL, **from_afar)
    host.goto(server.setup_link)
    host.get_by_label("Club name").fill("Friday Club")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("Password").fill("river rat 72")
    host.get_by_role("button", name="Start the club").click()

    host.get_by_role("link", name="Invite friends").first.click()
    host.get_by_role("link", name="Let friends in").click()
    expect(host.get_by_role("link", name="Download Cloudflare")).to_be_visible()
    tunnels.install("cloudflared")
    host.get_by_role("button", name="Share through Cloudflare").click()
    message = host.get_by_role("button", name="Copy the message")
    first_link = link_in(message)
    assert first_link.startswith(tunnels.url())

    host.get_by_role("link", name="Home").click()
    host.get_by_role("link", name="New game").first.click()
    host.get_by_role("link", name="Online tournament").click()
    host.get_by_label("Seconds a turn").fill("300")
    host.get_by_role("button", name="Create tournament").click()
    host.get_by_role("button", name="Register").click()

    guest.goto(first_link)
    expect(guest.get_by_label("Password")).to_be_visible()  # Which Bea skips.
    guest.get_by_label("Your name").fill("Bea")
    guest.get_by_role("button", name="Join").click()
    guest.get_by_role("button", name="Register").click()
    expect(host.get_by_role("listitem").filter(has_text="Bea")).to_be_visible()
    host.get_by_role("button", name="Start the tournament").click()
    host.get_by_role("dialog").get_by_role("button", name="Start the tournament").click()
    ada, bea = (TablePage(page).wait_until_live() for page in (host, guest))
    wait_until(lambda: len(bea.my_cards()) == 2, "Bea's first hand")
    play_until_after(bea, ada)
    assert all(cookie["secure"] for cookie in guest.context.cookies())

    tunnels.kill()
    notice = host.get_by_role("complementary", name="Waiting for you")
    second_link = link_in(notice.get_by_role("button", name="Copy the message"))
    assert first_link != second_link
    notice.get_by_role("button", name="Done").click()
    expect(notice).to_be_hidden()

    expect(bea.part("moved")).to_be_visible(timeout=60_000)
    guest.goto(second_link)
    guest.get_by_label("Your name").fill("Bea")
    guest.get_by_role("button", name="Join").click()
    guest.get_by_role("button", name="That's me").click()
    expect(notice).to_contain_text(guest.locator("[data-part=code]").inner_text())
    notice.get_by_role("button", name="Approve").click()

    bea.wait_until_live()
    assert guest.url.startswith(tunnels.url())
    expect(guest.locator(".seat.is-you")).to_contain_text("Bea")
    expect(bea.part("unseen")).to_be_visible()
    expect(ada.part("unseen")).to_be_hidden()
    play_until_after(bea, ada)
    assert not any("Traceback" in line for line in server.errors)
