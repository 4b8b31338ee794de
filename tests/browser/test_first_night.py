"""From a fresh clone to a winner and a reviewed hand, as a new host and two friends would."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.server import ROOT
from tests.support.services import wait_until
from tests.support.table_page import TablePage


@pytest.fixture
def clone(tmp_path):
    unversioned = shutil.ignore_patterns(".*", "node_modules", "__pycache__", "dist")
    return shutil.copytree(ROOT, tmp_path / "burncard", ignore=unversioned)


def set_up_a_tournament(host, setup_link):
    host.goto(setup_link)
    host.get_by_label("Club name").fill("Friday Club")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("Password").fill("river rat 72")
    host.get_by_role("button", name="Start the club").click()
    host.get_by_role("link", name="New game").click()
    host.get_by_role("link", name="Online tournament").click()
    host.get_by_label("Name", exact=True).fill("First night")
    host.get_by_label("Seconds a turn").fill("300")
    host.get_by_role("button", name="Turbo").click()
    expect(host.get_by_label("Level 1 minutes")).to_have_value("5")
    host.get_by_text("Edit levels and breaks").click()
    host.get_by_label("Level 1 minutes").fill("0.1")
    host.get_by_role("button", name="Create tournament").click()
    host.get_by_role("button", name="Register").click()
    host.get_by_role("link", name="Invite players").click()
    host.get_by_role("button", name="Make an invitation").click()
    invitation = host.get_by_label("Invitation link").input_value()
    host.get_by_role("link", name="First night").first.click()
    return invitation


def next_to_act(tables):
    """None once there is a winner."""

    def look():
        over = all(table.outcome.is_visible() for table in tables)
        return "over" if over else next((table for table in tables if table.is_my_turn()), None)

    found = wait_until(look, "somebody's turn", timeout=60)
    return None if found == "over" else found


@pytest.mark.timeout(600)
def test_a_fresh_clone_leads_to_a_winner_and_a_review(clone, serve, new_page):
    server = serve(script=clone / "scripts" / "run")
    host, *friends = pages = [new_page(), *(new_page(phone=True, reduced_motion="reduce") for _ in range(2))]
    invitation = set_up_a_tournament(host, server.setup_link)
    results = host.url
    for friend, name in zip(friends, ["Bea", "Cy"], strict=True):
        friend.goto(invitation)
        friend.get_by_label("Your name").fill(name)
        friend.get_by_role("button", name="Join").click()
        friend.get_by_role("button", name="Register").click()
        expect(host.get_by_role("listitem").filter(has_text=name)).to_be_visible()

    host.get_by_role("button", name="Start the tournament").click()
    host.get_by_role("dialog").get_by_role("button", name="Start the tournament").click()
    tables = [TablePage(page).wait_until_live() for page in pages]
    first = next_to_act(tables)
    wait_until(lambda: all(len(table.my_cards()) == 2 for table in tables), "the deal")
    first_hand = [table.my_cards() for table in tables]
    expect(host.get_by_text("Level 2").first).to_be_visible()
    first.fold()
    next_to_act(tables).fold()
    while table := next_to_act(tables):
        table.all_in()

    [(winner, chips)] = [(name, stack) for name, stack in tables[0].stacks().items() if stack]
    assert chips == 30_000
    host.get_by_role("link", name="See the results").click()
    expect(host.get_by_role("heading", name=winner)).to_be_visible()

    def cards_of_first_hand(page):
        page.goto(results)
        page.get_by_role("main").get_by_role("link", name="Hands").click()
        page.get_by_role("link", name="Hand 1", exact=True).click()
        return cards_on(page)

    def cards_on(page):
        expect(page.get_by_role("heading", name="Hand 1")).to_be_visible()
        return set(page.locator(".card[data-rank]").evaluate_all("all => all.map(({dataset: d}) => d.rank + d.suit)"))

    assert cards_of_first_hand(host) == set(first_hand[0])
    host.locator("#reveal").get_by_role("textbox").fill("Cy asked who folded what")
    host.get_by_role("button", name="Reveal the cards").click()
    expect(host.get_by_text("You see every card")).to_be_visible()
    assert cards_on(host) == {card for cards in first_hand for card in cards}
    assert cards_of_first_hand(friends[0]) == set(first_hand[1])
    expect(friends[0].get_by_text("Cy asked who folded what")).to_be_visible()
    assert not any("Traceback" in line for line in server.errors)
