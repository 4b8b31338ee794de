"""A whole cash game on a real server, from opening the table to settling up."""

import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.services import wait_until
from tests.support.table_page import TablePage

CARDS = {"1": "As Ah", "2": "Kc 4d", "3": "Qc 5d", "5": "8c 6s", "board": "2c 7d 9h Js 3c"}


def cents(text):
    sign, whole, fraction = re.search(r"(−?)\$(\d+)\.(\d\d)", text).groups()
    return int(whole + fraction) * (-1 if sign else 1)


def open_a_game(host, setup_link, choose_more=lambda form: None):
    """Returns the game's address and an invitation."""
    host.goto(setup_link)
    host.get_by_label("Club name").fill("Friday Club")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("Password").fill("river rat 72")
    host.get_by_role("button", name="Start the club").click()
    host.get_by_role("link", name="New game").click()
    host.get_by_role("link", name="Online cash game").click()
    typed = {"Small blind": "0,10", "Big blind": "0.20", "Least buy-in": "4", "Most buy-in": "20"}
    for label, text in (typed | {"Seconds a turn": "300"}).items():
        host.get_by_role("main").get_by_label(re.compile(f"^{label}")).fill(text)
    choose_more(host.get_by_role("main"))
    host.get_by_role("button", name="Open the table").click()
    expect(host.get_by_role("link", name="Go to the table")).to_be_visible()
    game = host.url
    host.get_by_role("link", name="Invite players").click()
    host.get_by_role("button", name="Make an invitation").click()
    return game, host.get_by_label("Invitation link").input_value()


def go_to_the_table(page, game):
    page.goto(game)
    page.get_by_role("link", name="Go to the table").click()
    return TablePage(page).wait_until_live()


def join(page, name, invitation, game):
    page.goto(invitation)
    page.get_by_label("Your name").fill(name)
    with page.expect_navigation():
        page.get_by_role("button", name="Join").click()
    return go_to_the_table(page, game)


def payments_on_the_sheet(host, nets):
    """What the listed payments come to for each of these players."""
    host.get_by_role("link", name="Settle up").click()
    payments = host.get_by_role("list", name="Payments to make").get_by_role("listitem")
    expect(payments).to_have_count(sum(net != 0 for net in nets.values()) - 1)
    moved = Counter()
    for line in payments.all_inner_texts():
        payer, payee = re.findall("|".join(nets), line)[:2]
        moved[payer] -= cents(line)
        moved[payee] += cents(line)
    return moved


def play(moves, *, until):
    """Each player makes their one move whenever it is their turn."""
    while True:
        wait_until(lambda: until() or any(table.is_my_turn() for table in moves), "the game to go on", timeout=60)
        if until():
            return
        for table, move in moves.items():
            if table.is_my_turn():
                move(table)
                break


@pytest.mark.timeout(300)
def test_a_night_of_rebuys_and_comings_and_goings_ends_in_payments_that_match_the_nets(serve, new_page):
    server = serve(seed=1, env={"BURNCARD_TEST_CARDS": json.dumps(CARDS), "BURNCARD_TEST_BRISK": "1"})
    host = new_page(reduced_motion="reduce")
    game, invitation = open_a_game(host, server.setup_link)

    def arrive(name):
        return join(new_page(phone=True, reduced_motion="reduce"), name, invitation, game)

    ada, bea, cy = go_to_the_table(host, game), arrive("Bea"), arrive("Cy")
    ada.host("Pause")
    for table, seat, amount in [(ada, 1, "20"), (bea, 2, "12,50"), (cy, 3, "12.50")]:
        table.sit(seat, amount)
    wait_until(lambda: ada.stacks() == {"Ada": 2_000, "Bea": 1_250, "Cy": 1_250}, "three to sit down")
    ada.host("Resume")

    calls, folds = TablePage.check_or_call, TablePage.fold
    for amount in ("10", "8"):
        play({ada: calls, bea: TablePage.all_in, cy: folds}, until=bea.button("Rebuy").is_visible)
        bea.button("Rebuy").click()
        bea.buy(amount)
        expect(bea.button("Rebuy")).to_be_hidden()
    expect(bea.part("net")).to_have_text("−$22.50")

    def cy_waits_with_cards():
        return (ada.is_my_turn() or bea.is_my_turn()) and cy.page.locator(".is-you.has-cards:not(.is-out)").count()

    play({ada: calls, bea: folds, cy: calls}, until=cy_waits_with_cards)
    cy.button("Leave").click()
    cy.agree("Leave the table?")
    expect(cy.part("cash-note")).to_contain_text("Queued")
    play({ada: calls, bea: folds}, until=lambda: "Cy" not in ada.stacks())

    di = arrive("Di")
    di.sit(5, "15")
    expect(ada.seat(5)).to_contain_text("Waiting")
    di.page.get_by_label("Post $0.20").check()
    play({ada: calls, bea: folds}, until=di.is_my_turn)
    ada.host("End the game")
    ada.agree("End the game after this hand?")
    expect(bea.part("cash-note")).to_contain_text("last hand")
    tables = {"Ada": ada, "Bea": bea, "Cy": cy, "Di": di}
    play({ada: calls, bea: folds, di: folds}, until=ada.part("ending").is_visible)

    for table in tables.values():
        expect(table.part("ending")).to_be_visible()
    nets = {name: cents(table.part("ending-title").inner_text()) for name, table in tables.items()}
    assert sum(nets.values()) == 0
    assert nets["Bea"] <= -2_250 < 2_250 < nets["Ada"]
    assert nets["Di"] == -20

    assert payments_on_the_sheet(host, nets) == Counter(nets)
    assert not any("Traceback" in line for line in server.errors)
