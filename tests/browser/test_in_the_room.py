"""The host's controls for one room, with the test in the place of the socket."""

from playwright.sync_api import expect

from tests.browser.test_cash_table import answer, open_table, real  # noqa: F401
from tests.support.scripted_table import cash_state, seat

SEATS = [seat(1, "Ada", member=11), seat(2, "Cy", member=12, connected=False), seat(4, "Bob", member=14)]


def test_the_host_taps_the_names_in_order_and_calls_the_clock_on_an_untimed_turn(open_table):  # noqa: F811
    untimed = cash_state(SEATS, table={"untimed": True, "next_seats": {1: 2, 2: 1}}, hand={"deadline": None})
    table = open_table(untimed, hosting=True)
    page, sheet = table.page, table.part("arranging")
    expect(page.get_by_text("Offline", exact=True)).to_have_count(0)
    table.part("host-button").click()
    page.get_by_role("button", name="Arrange seats").click()
    for name in "Bob", "Cy", "Ada", "Cy":
        sheet.get_by_role("button", name=name).click()
    expect(table.part("arranging-next")).to_have_text("Who is on the left of Ada?")
    expect(table.part("arranging-save")).to_be_disabled()
    sheet.get_by_role("button", name="Cy").click()
    table.part("arranging-save").click()
    assert answer(table, "Look again.") == {"type": "arrange", "order": [14, 11, 12], "seen": [12, 11, 14]}
    expect(sheet.get_by_role("alert")).to_have_text("Look again.")
    table.part("arranging-save").click()
    answer(table)
    expect(sheet).to_be_hidden()

    page.get_by_role("button", name="Call the clock").click()
    page.locator("dialog", has_text="Give Bob ten seconds").get_by_role("button", name="Call the clock").click()
    assert answer(table) == {"type": "call_clock", "hand": 7, "turn": 12}
    expect(table.part("host")).to_be_hidden()
    table.part("host-button").click()
    page.get_by_role("button", name="Turn timer on").click()
    assert answer(table) == {"type": "turn_timer", "on": True}
