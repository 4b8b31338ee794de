"""A cash game with real cards on a real server, counted from two phones with Safari 15's means."""

from playwright.sync_api import expect

from tests.compat.older import as_safari_15


def test_two_phones_share_the_count_and_a_short_one_is_shared_out(serve, new_page):
    host = as_safari_15(new_page(phone=True))
    host.goto(serve().setup_link)
    host.get_by_label("Club name").fill("Friday Club")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("Password").fill("river rat 72")
    host.get_by_role("button", name="Start the club").click()
    host.locator('main a[href$="/cash/new/"]').first.click()
    host.get_by_role("link", name="Play with real cards instead").click()
    host.get_by_label("Usual buy-in").fill("20")
    host.get_by_label("Players").fill("Ada, Bob, Cy")
    host.get_by_role("button", name="Create the game").click()
    host.get_by_role("button", name="Buy all 3 in").click()
    host.get_by_role("dialog").get_by_role("button", name="Buy all 3 in").click()
    host.locator("#at-table").get_by_role("link", name="Bob").click()
    host.get_by_role("button", name="Buy in again for $20.00").click()
    host.get_by_role("link", name="Count and end").click()
    host.get_by_label("Ada", exact=True).wait_for()
    second = host.context.new_page()
    second.goto(host.url)

    host.get_by_label("Ada", exact=True).fill("50")
    second.get_by_label("Bob", exact=True).fill("0")
    expect(second.get_by_label("Ada", exact=True)).to_have_value("50.00")
    host.get_by_label("Cy", exact=True).fill("27,00")
    expect(host.locator("#tally")).to_contain_text("Counted $77.00 of $80.00 $3.00 short")
    second.close()
    host.get_by_role("button", name="Check the count").click()
    host.get_by_role("link", name="Share it equally").click()
    host.get_by_role("button", name="End the game").click()

    expect(host.get_by_label("Your result")).to_contain_text("Bob pays you $31.00")
