"""A phone that shows just your cards, with the test in the place of the socket."""

from playwright.sync_api import expect

from tests.browser.test_acting import BOXES, CHOOSE
from tests.browser.test_cash_table import answer, open_table, real  # noqa: F401
from tests.browser.test_rituals_table import FIVE, asked
from tests.support.scripted_table import NOW, cash_state, seat

TURN = {"hand": {"to_act": 1}, "you": {"options": {"call_to": 100, "min_raise_to": 200, "max_raise_to": 9_837}}}


def switch(table, name):
    table.page.get_by_label("Menu").click()
    table.page.get_by_role("navigation").get_by_role("button", name=name).click()


def faces(table):
    return table.page.locator(".card[data-rank]:visible:not(dialog *)")


def lost_all_in(ago=0, **fields):
    """Ada is all-in on the flop, and Bob's river takes it all."""
    won = {"type": "won", "pot": 0, "amount": 20_000, "shares": [{"seat": 4, "amount": 20_000}]}
    streets = [
        {"type": "board", "street": "turn", "cards": ["9h"]},
        {"type": "board", "street": "river", "cards": ["Kd"]},
    ]
    hand = {"finished": True, "to_act": None, "board": ["As", "Td", "2c", "9h", "Kd"], "pot": 0, "results": [won]}
    seats = [seat(1, "Ada", 0, cards=["Qh", "Qs"]), seat(4, "Bob", 20_000, won=20_000, cards=["Kh", "Js"])]
    events = [event | {"at": NOW - ago} for event in (*streets, won, {"type": "ended"})]
    return cash_state(seats, hand=hand, table={"status": "waiting"}, mine={"may_rebuy": True}, events=events, **fields)


def test_the_cards_show_only_while_they_are_held_and_the_buttons_and_questions_stay(open_table):  # noqa: F811
    table = open_table(cash_state(**TURN))
    page, look = table.page, table.page.get_by_role("button", name="Hold to look at your cards")
    switch(table, "Just my cards")
    expect(page.locator(".tabletop")).to_be_hidden()
    expect(table.part("just-view")).to_contain_text("Your turn")
    assert [table.part(f"just-{name}").inner_text() for name in ("stack", "pot", "price")] == [
        "€98.37",
        "€5.00",
        "€1.00",
    ]
    expect(faces(table)).to_have_count(0)

    look.hover()
    page.mouse.down()
    expect(faces(table)).to_have_count(2)
    expect(table.part("just-name")).to_have_text("Pair of queens")
    page.mouse.up()
    expect(faces(table)).to_have_count(0)
    look.press("Enter")
    expect(table.part("just-spoken")).to_have_text("Your cards: Queen of hearts and Queen of spades")

    five = {"cards": FIVE, **TURN["you"]}
    table.show(cash_state(table={"hole_cards": 5}, hand={"number": 8, "turn": 13, "to_act": 1}, you=five))
    expect(faces(table)).to_have_count(0)
    assert "queen" not in page.locator("main").aria_snapshot().lower()
    assert "Ten of clubs" not in table.part("spoken").text_content() + table.part("turn").text_content()
    for screen in (360, 512), (844, 390), (390, 844):
        table.resize(*screen)
        [room] = table.part("just-room").evaluate_all(BOXES)
        cards = page.locator(".just-row .card").evaluate_all(BOXES)
        assert len(cards) == 5
        for card in cards:
            assert card["width"] >= 60, screen
            assert room["left"] <= card["left"] < card["right"] <= room["right"], screen
            assert room["top"] <= card["top"] < card["bottom"] <= room["bottom"], screen
    table.part("call").click()
    assert answer(table) == {"type": "act", "hand": 8, "turn": 13, "action": "call"}
    table.show(asked())
    expect(table.part("twice-yes")).to_be_visible()

    table.show(cash_state([seat(4, "Bob")], you={"seat": None, "cards": None}))
    expect(page.get_by_role("button", name="Sit in seat 2")).to_be_visible()
    table.show(cash_state())
    expect(table.part("just-headline")).to_have_text("Waiting for Bob")
    table.part("just-leave").click()
    expect(page.locator(".seat.is-you .card[data-rank]:visible")).to_have_count(2)


def test_an_all_in_is_not_given_away_before_the_screen_has_dealt_it_even_to_a_phone_that_wakes(open_table):  # noqa: F811
    before = cash_state([seat(1, "Ada", 0, all_in=True), seat(4, "Bob")])
    table = open_table(before, stopped_clock=True)
    page, rebuy = table.page, table.page.get_by_role("button", name="Rebuy")
    page.evaluate(CHOOSE, ["just_cards", True])

    table.show(lost_all_in())
    page.clock.run_for(2500)
    expect(table.part("just-stack")).to_have_text("All-in")
    expect(rebuy).to_be_hidden()
    page.clock.run_for(2500)
    expect(rebuy).to_be_visible()

    table.show(before | {"hand": before["hand"] | {"number": 6}})
    table.send(lost_all_in(ago=1000, catch_up=True, version=99))
    expect(page.get_by_text("Watch the screen")).to_be_visible()
    page.clock.run_for(1500)
    expect(table.part("just-stack")).to_have_text("All-in")
    page.clock.run_for(2500)
    expect(rebuy).to_be_visible()
    expect(page.get_by_text("Watch the screen")).to_be_hidden()
