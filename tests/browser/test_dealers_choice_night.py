"""A night of dealer's choice on a real server, through each kind of game and ritual, to its ledger."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.test_cash_night import cents, go_to_the_table, join, open_a_game, payments_on_the_sheet, play
from tests.config.commands import works
from tests.support.services import wait_until
from tests.support.table_page import TablePage

HANDS = [
    {"1": "7s 2h", "2": "As Ah", "3": "Ks Kh", "board": "2c 7d 9h Js 3c"},
    {"1": "Ah 2h Qc Qd", "2": "As 2s Jc Jd", "3": "Kh Kd 9c 9d", "board": "3c 4d 8s Ks Th"},
    {"1": "Ah Ac 6c 7d", "2": "Kh Kd 6d 7c", "3": "Qh Qd 6h 7h", "board": "As 2c 9d Jh 3d Ks 2d 9c Jc 3h"},
    {"1": "As Ah", "2": "Qs Qh", "3": "Ks Kh", "board": "2c 7d 9h Js 3c Kd 4d 5h 8c Tc"},
]
BUY_INS = {"Ada": 2_000, "Bea": 2_000, "Cy": 1_010}


def choose_the_games(form):
    form.get_by_label("Game", exact=True).select_option(label="Dealer's choice")
    form.get_by_label("Game 2").select_option(label="Pot-limit Omaha high-low")
    form.get_by_label("Hands of each game").fill("1")
    form.locator("#house-games summary").click()
    for label in "Run it twice", "Players may show", "Rabbit hunt", "Bomb pots have a double board":
        form.get_by_label(label).check()
    form.get_by_label("Bomb pots", exact=True).check()
    form.get_by_label("A bomb pot's game").select_option(label="Pot-limit Omaha")
    form.get_by_label("7-2 bounty").fill("1")


def pick(table, game):
    table.part("choice-games").get_by_role("button", name=game).click()


@pytest.mark.timeout(300)
def test_dealers_choice_goes_through_every_game_and_ritual_and_the_ledger_matches(serve, new_page):
    server = serve(seed=1, env={"BURNCARD_TEST_CARDS": json.dumps(HANDS), "BURNCARD_TEST_BRISK": "1"})
    host = new_page(reduced_motion="reduce")
    game, invitation = open_a_game(host, server.setup_link, choose_the_games)
    ada = go_to_the_table(host, game)
    bea, cy = (join(new_page(phone=True, reduced_motion="reduce"), name, invitation, game) for name in ("Bea", "Cy"))
    tables = {"Ada": ada, "Bea": bea, "Cy": cy}
    for seat, (name, table) in enumerate(tables.items(), start=1):
        table.sit(seat, f"{BUY_INS[name] / 100:.2f}")

    def stacks_become(expected):
        for table in tables.values():
            wait_until(lambda table=table: table.stacks() == expected, f"the stacks to be {expected}", timeout=60)
        return expected

    def ritual(table, name):
        return table.part("rituals").get_by_role("button", name=name)

    # Hold'em: Ada bluffs with a seven and a deuce. Cy has chosen to show a king, and Bea hunts the rabbit.
    stacks_become(BUY_INS)
    pick(ada, "No-limit Hold'em")
    cy.page.locator('.is-you .card[data-rank="K"][data-suit="h"]').click()
    expect(cy.page.locator(".will-show")).to_have_count(1)
    assert bea.face_up(3) == []
    folds = TablePage.fold
    play({ada: TablePage.raise_to, bea: folds, cy: folds}, until=ritual(ada, "Show for the bounty").is_visible)
    before = ada.stacks()
    ritual(ada, "Show for the bounty").click()
    stacks = stacks_become({"Ada": before["Ada"] + 200, "Bea": before["Bea"] - 100, "Cy": before["Cy"] - 100})
    ritual(bea, "Rabbit").click()
    wait_until(lambda: cy.rabbit() == HANDS[0]["board"].split(), "the rabbit")
    assert ([bea.face_up(1), ada.face_up(2), bea.face_up(3)], cy.board()) == ([["7s", "2h"], [], ["Kh"]], [])

    # High-low, all-in three ways. Cy has the best high and Ada the next, and Ada and Bea have the same low.
    pick(bea, "Pot-limit Omaha high-low")
    expect(cy.page.locator(".game-change")).to_contain_text("Pot-limit Omaha high-low")
    play(dict.fromkeys(tables.values(), TablePage.pot), until=cy.part("twice").is_visible)
    ada.part("twice-yes").click()
    cy.part("twice-no").click()
    main, side = 3 * stacks["Cy"], 2 * (stacks["Bea"] - stacks["Cy"])
    assert main % 4 == side % 4 == 0
    low = (main + side) // 4
    stacks = stacks_become({"Ada": stacks["Ada"] - stacks["Bea"] + side // 2 + low, "Bea": low, "Cy": main // 2})
    expect(ada.part("log")).to_contain_text("from side pot 1 (a quarter: the low half is split): 8-4-3-2-A low")

    # A double-board bomb pot of Omaha: Ada wins the first board and Bea the second.
    ada.host("Bomb pot next hand")
    expect(bea.page.locator(".game-change")).to_contain_text("Bomb pot, two boards")
    after = {"Ada": stacks["Ada"] + 20, "Bea": stacks["Bea"] + 20, "Cy": stacks["Cy"] - 40}
    play(dict.fromkeys(tables.values(), TablePage.check), until=lambda: bea.results().count())
    stacks = stacks_become(after)
    assert [card for board in bea.boards() for card in board] == HANDS[2]["board"].split()

    # Hold'em again, and the last hand: Ada and Cy run it twice, and each wins a run.
    pick(cy, "No-limit Hold'em")
    expect(ada.page.locator(".game-change")).to_contain_text("No-limit Hold'em")
    ada.host("End the game")
    ada.agree("End the game after this hand?")
    play({ada: TablePage.all_in, bea: folds, cy: TablePage.all_in}, until=cy.part("twice").is_visible)
    lost = stacks["Bea"] - bea.stacks()["Bea"]
    expect(bea.part("twice")).to_be_hidden()
    for table in ada, cy:
        table.part("twice-yes").click()
    expect(bea.part("log")).to_contain_text("Three of a kind, kings")

    for table in tables.values():
        expect(table.part("ending")).to_be_visible(timeout=60_000)
    nets = {name: cents(table.part("ending-title").inner_text()) for name, table in tables.items()}
    last_hand = {"Ada": lost // 2, "Bea": -lost, "Cy": lost // 2}
    assert nets == {name: stacks[name] + last_hand[name] - BUY_INS[name] for name in tables}
    assert payments_on_the_sheet(host, nets) == Counter(nets)
    works("audit", "--data-dir", server.data_dir)
    assert not any("Traceback" in line for line in server.errors)
