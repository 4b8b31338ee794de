"""Two hosts' phones on one night, with stale sheets, a Wi-Fi that drops, and mistakes to mend."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_real_cards_night import Remote, confirm, set_up

PHONE = {"phone": True, "reduced_motion": "reduce", "allow": ["ERR_INTERNET_DISCONNECTED"]}


@pytest.fixture
def hosts(serve, new_page):
    first = new_page(**PHONE)
    set_up(first, serve(seed=1).setup_link)
    confirm(first, "Start the clock")
    first.wait_for_url("**/remote/")
    second = new_page(**PHONE, storage_state=first.context.storage_state())
    second.goto(first.url)
    for page in first, second:
        page.wait_for_load_state()
    return Remote(first), Remote(second)


def test_a_stale_sheet_records_nothing_and_waiting_taps_are_undone_dropped_and_shared_by_tabs(hosts):
    a, b = hosts
    for name, offline in ("Cy", False), ("Dee", True):
        b.player(name).tap()
        expect(b.sheet).to_be_visible()
        b.page.context.set_offline(offline)
        a.bust(name, by="Bob")
        a.player(name).tap()
        a.press("Rebuy", expecting=f"{name} rebuys")
        b.sheet.get_by_role("button", name="Out, by Bob").tap()
        if offline:
            expect(b.page.get_by_role("alert")).to_contain_text("Dee: Out, by Bob")
            b.page.context.set_offline(False)
        expect(b.sheet.get_by_role("listitem")).to_contain_text([f"{name} is out, by Bob", f"{name} rebuys"])
        b.sheet.get_by_role("link", name="Go back").tap()
        expect(b.latest).to_contain_text(f"{name} rebuys")

    other_tab = b.page.context.new_page()
    other_tab.goto(b.page.url)
    b.player("Eve").tap()
    expect(b.sheet).to_be_visible()
    b.page.context.set_offline(True)
    b.sheet.get_by_role("button", name="Out, by Bob").tap()
    for name in "+1 min", "Pause", "−1 min":
        b.page.get_by_role("button", name=name, exact=True).tap()
    waiting = other_tab.locator("#unsent-taps span")
    expect(waiting).to_have_text(["Eve: Out, by Bob", "+1 min", "Pause", "−1 min"])
    b.page.get_by_role("button", name="Undo").tap()
    b.page.get_by_role("button", name="Drop: Eve: Out, by Bob").tap()
    b.page.get_by_role("button", name="Drop: Pause").tap()
    expect(waiting).to_have_text(["+1 min"])

    url, context = b.page.url, b.page.context
    for tab in b.page, other_tab:
        tab.close()
    context.set_offline(False)
    new_tab = context.new_page()
    new_tab.goto(f"{url}journal/")
    new_tab.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('unsent'))")
    steps = ["1:00 is added", "Dee rebuys", "Dee is out", "Cy rebuys", "Cy is out"]
    expect(new_tab.locator("#steps li")).to_have_count(len(steps))
    expect(new_tab.locator("#steps li")).to_contain_text(steps)
    expect(new_tab.locator("#steps s")).to_have_count(0)


def test_sheets_and_forms_keep_up_with_the_other_host_and_steps_are_mended_in_place(hosts):
    a, b = hosts
    b.open("Go to a level")
    expect(b.sheet.get_by_role("button", name="Next: 75/150")).to_be_visible()
    a.open("Go to a level")
    a.press("Level 3", expecting="goes to level 3")
    expect(b.sheet.locator("[aria-current]")).to_contain_text("Level 3")
    b.sheet.get_by_role("button", name="Level 2").first.tap()
    expect(b.sheet).to_contain_text("That has been played")
    b.sheet.get_by_role("link", name="Go back").tap()

    a.bust("Max", "Lou", "Kit", by="Ada")
    a.open("Journal")
    a.open("Edit: Max is out, by Ada")
    a.sheet.get_by_role("checkbox", name="Ada").uncheck()
    a.sheet.get_by_role("checkbox", name="Lou").check()
    a.sheet.get_by_role("button", name="Save").tap()
    a.open("Edit: Max is out, by Lou")
    expect(b.player("Max")).to_contain_text("13th")
    a.sheet.get_by_label("Who went out").select_option(label="Jo")
    a.sheet.get_by_role("button", name="Save").tap()
    expect(a.sheet.get_by_role("listitem")).to_have_text(["Max is back in, from 13th", "Jo is out, in 13th"])
    a.sheet.get_by_role("button", name="Change the places").tap()
    expect(b.player("Jo")).to_contain_text("13th")

    b.open("Make a deal")
    b.page.wait_for_url("**/deal/")
    for field in b.page.locator("[name^=chips-]").all():
        field.fill("13k")
    a.open("Remote")
    a.page.wait_for_url("**/remote/")
    a.player("Cy").tap()
    a.press("Rebuy", expecting="Cy rebuys")
    b.page.get_by_role("button", name="Work it out").tap()
    expect(b.page.get_by_text("This stack has changed. Count it again.")).to_be_visible()
    expect(b.page.get_by_label("Cy", exact=True)).to_have_value("")
    expect(b.page.get_by_label("Bob", exact=True)).not_to_have_value("")


def test_the_end_of_a_level_spoils_no_edit_and_a_bust_no_final_table(serve, new_page):
    flags = ["--game", "real-cards", "--level-seconds", 1800, "--players", 0, "--bots", 5, "--table-size", 4]
    server = serve(*flags, command="demo")
    page, tv = new_page(**PHONE), new_page()
    name, value = server.demo["admin"]["cookie"].split("=")
    page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
    page.goto(f"{server.url}/tournaments/1/remote/")
    tv.goto(server.demo["clock"])
    remote, form = Remote(page), page.context.new_page()

    form.goto(f"{server.url}/tournaments/1/levels/")
    big_blind = form.get_by_label("Level 3 big blind").input_value()
    form.get_by_label("Where to add").select_option(label="Next")
    form.get_by_role("button", name="Add a break").tap()
    expect(form.get_by_label("Break after level 1 minutes")).to_be_visible()
    minute = page.get_by_role("button", name="−1 min")
    minute.evaluate("(button) => { button.value = 'time:-1800' }")
    minute.tap()
    expect(page.locator("#reading")).to_contain_text("Level 2")
    form.get_by_role("button", name="Save", exact=True).tap()
    expect(form.get_by_role("alert")).to_contain_text("began while you were editing")
    expect(form.get_by_label("Break after level 2 minutes")).to_be_visible()
    expect(form.get_by_label("Level 3 big blind")).to_have_value(big_blind)
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#reading")).to_contain_text("Level 1")

    remote.open("Late entry")
    remote.sheet.get_by_label("Someone new").fill("Nel")
    remote.sheet.get_by_role("button", name="Enter").tap()
    remote.press("Allow it anyway", expecting="Nel enters")
    page.get_by_role("button", name="Undo").tap()
    expect(remote.player("Nel")).to_have_count(0)
    remote.open("Late entry")
    expect(remote.sheet.locator("#absent button")).to_have_text(["Admin"])
    remote.sheet.get_by_role("link", name="Close").tap()

    remote.bust("Basil", by="Fern")
    remote.open("Draw the final table")
    expect(remote.sheet.get_by_role("listitem")).to_have_count(4)
    read_out = dict(row.split("\n") for row in remote.sheet.get_by_role("listitem").all_inner_texts())
    form.goto(page.url)
    other = Remote(form)
    # Were the last player of table 2 to go, the rest might by chance be in their new seats already.
    loser = next(name for name in read_out if "T1 ·" in other.player(name).inner_text())
    left = third, second, winner = sorted(read_out.keys() - {loser})
    other.bust(loser, by=winner)
    expect(tv.locator(".is-seating li b")).to_have_text(left)
    remote.press("They have moved", expecting="The final table is drawn")
    for name in left:
        expect(remote.player(name)).to_contain_text(f"Seat {read_out[name][-1]}")

    remote.bust(third, second, by=winner)
    results = page.locator("#remote").get_by_role("listitem")
    expect(results.nth(1)).to_contain_text(second)
    other.open("Journal")
    other.open(f"Edit: {third} is out")
    other.sheet.get_by_label("When").select_option(label="After all of them")
    other.sheet.get_by_role("button", name="Save").tap()
    other.sheet.get_by_role("button", name="Change the places").tap()
    expect(results.nth(1)).to_contain_text(third)
