"""A host at the keyboard: Enter in a form with several buttons, pasted lists, and the questions that a preview asks."""

import re

import pytest
from playwright.sync_api import expect

from tests.blinds.test_typed import TYPED as STRUCTURES
from tests.roster.test_typed import TYPED as ROSTERS
from tests.test_site_script import show  # noqa: F401

SEVERAL_BUTTONS = """
<form method="post" action="/sent">
  <button name="do" value="remove">Remove</button>
  <input id="plain"> <input id="tick" type="checkbox">
  <div data-enter="find"><input id="search"> <select id="list"><option>One</select></div>
  <button name="do" value="find" id="find">Find</button>
</form>
<form method="post" action="/sent"><input id="alone"><button name="do" value="only">Send</button></form>
"""


def test_enter_presses_the_button_that_its_field_is_for_or_none(show):  # noqa: F811
    page = show(SEVERAL_BUTTONS)
    for field in "plain", "tick", "list":
        page.locator(f"#{field}").press("Enter")
    for field in "search", "alone":
        with page.expect_response("**/sent"):
            page.locator(f"#{field}").press("Enter")

    assert page.posts == ["do=find", "do=only"]


@pytest.fixture
def host(serve, new_page):
    server = serve("--players", 2, command="demo")
    page = new_page(phone=True)
    page.goto(server.demo["admin"]["sign_in"])
    page.get_by_role("main").get_by_role("button").click()
    page.club = f"{server.url}/clubs/1"
    return page


def test_a_host_sets_a_night_up_from_what_they_were_sent(host):
    import_a_roster(host)
    host.goto(f"{host.club}/chips/")
    host.get_by_role("button", name=re.compile("300")).click()
    expect(host.get_by_label(re.compile("White.*value", re.IGNORECASE))).to_have_value("25")
    host.goto(f"{host.club}/tournaments/new/?cards=real")
    import_running_totals(host)
    build_with_enter(host)
    paste_the_names(host)

    plan = host.locator("#chip-plan")
    expect(plan).to_contain_text(re.compile(r"White 25 into red 100.*takes up to 12 from the case", re.DOTALL))
    expect(plan.locator(".warning")).to_have_count(0)


def import_a_roster(host):
    host.goto(f"{host.club}/members/import/")
    host.get_by_label("Or paste the rows").fill("Lee, Ann\nRay, Bob")
    host.get_by_role("button", name="Preview").click()
    host.get_by_label("One person: Ann Lee").check()
    host.get_by_role("button", name="Read it that way").click()
    expect(host.get_by_role("checkbox", name="Bob Ray")).to_be_checked()
    host.get_by_role("button", name="Add to the club").click()
    expect(host.get_by_text("Added 2 people.")).to_be_visible()


def import_running_totals(host):
    host.get_by_text("Import from a spreadsheet").click()
    host.get_by_label("Choose a file").set_input_files(STRUCTURES / "running-minutes.csv")
    expect(host.get_by_role("main").get_by_role("alert")).to_contain_text("The times keep rising (20, 40, 60)")
    host.get_by_label("The time so far").check()
    host.get_by_label("The time so far").press("Enter")
    host.get_by_role("button", name="Use these levels").click()
    expect(host.locator("#blinds-summary")).to_contain_text("4 levels of 20 min")


def build_with_enter(host):
    posted = []
    host.on("request", lambda request: request.method == "POST" and posted.append(request.is_navigation_request()))
    host.get_by_text("Edit levels and breaks").click()
    host.get_by_label("Level 1 minutes").press("Enter")
    host.get_by_text("Build one to fit the evening").click()
    host.get_by_label("Each level").select_option("12")
    host.get_by_label("Players", exact=True).fill("6")
    host.get_by_label("Players", exact=True).press("Enter")
    expect(host.locator("#blinds-summary")).to_contain_text("levels of 12 min")
    assert posted == [False]


def paste_the_names(host):
    names = host.get_by_label("Players' names")
    chat = (ROSTERS / "chat-list.txt").read_text()
    names.fill(f"Who is in?\n{chat}\nDave, dave")
    host.locator("#id_name").press("Enter")
    expect(host.get_by_text("“Dave” is there twice.")).to_be_visible()
    names.fill(names.input_value().removesuffix(", dave"))
    host.get_by_role("button", name="Create tournament").click()
    host.wait_for_url(re.compile(r"/\d+/$"))
    for name in "Ann", "Bob", "Cy", "Di", "Ed", "Dave":
        expect(host.get_by_role("main").get_by_text(name, exact=True).first).to_be_visible()
