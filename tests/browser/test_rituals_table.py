"""The rituals' controls and the pot-sized bet, with the test in the place of the socket."""

from playwright.sync_api import expect

from tests.browser.test_acting import BOXES, CHOOSE
from tests.browser.test_cash_table import answer, open_table, real  # noqa: F401
from tests.browser.test_table import SCREENS
from tests.support.scripted_table import NOW, cash_state, seat

FIVE = ["Qh", "Qs", "Tc", "4d", "3s"]
FOLDED = [seat(1, "Ada", folded=True), seat(4, "Bob")]


def after_the_hand(seats=FOLDED, cards=FIVE[:2], **you):
    you = {"cards": cards, "may_show": True, "may_hunt": True, **you}
    table = {"status": "waiting", "hole_cards": len(cards)}
    return cash_state(seats, table=table, hand={"finished": True, "to_act": None}, you=you, options=["straddle"])


def asked(**you):
    hand = {"to_act": None, "asking": [1, 4]}
    return cash_state(hand=hand, you={"run_twice_offer": {"ends_at": NOW + 10_000}, **you}, options=["run_twice"])


def in_the_row(table, name):
    return table.part("rituals").get_by_role("button", name=name)


def own_card(table, rank, suit):
    return table.page.locator(f'.seat.is-you .card[data-rank="{rank}"][data-suit="{suit}"]')


def test_a_card_is_shown_by_a_tap_on_the_felt_or_in_the_dock_and_only_once(open_table):  # noqa: F811
    table = open_table(after_the_hand())
    own_card(table, "Q", "s").click()
    assert answer(table) == {"type": "show", "hand": 7, "cards": ["Qs"]}

    table.show(after_the_hand([seat(1, "Ada", folded=True, cards=["Qs"]), seat(4, "Bob")]))
    expect(in_the_row(table, "Queen of spades")).to_be_disabled()
    own_card(table, "Q", "s").click()
    in_the_row(table, "Show both").click()
    assert answer(table) == {"type": "show", "hand": 7, "cards": ["Qh"]}
    in_the_row(table, "Rabbit").click()
    assert answer(table) == {"type": "rabbit", "hand": 7}

    table.show(after_the_hand(may_show=False, may_hunt=False))
    expect(table.part("rituals")).to_be_hidden()
    own_card(table, "Q", "h").click()
    assert table.sent() == []


def test_before_the_end_a_tap_chooses_a_card_and_another_takes_it_back(open_table):  # noqa: F811
    table = open_table(cash_state(you={"may_show": True, "call_to": 100}))
    expect(table.part("rituals")).to_be_hidden()
    expect(table.part("toast")).to_contain_text("Tap one of your cards")
    own_card(table, "Q", "h").click()
    assert answer(table) == {"type": "show_after", "hand": 7, "cards": ["Qh"]}

    table.show(cash_state(FOLDED, you={"may_show": True, "show_after": ["Qh"]}))
    expect(table.page.locator(".will-show .card")).to_have_attribute("data-suit", "h")
    in_the_row(table, "Queen of hearts").click()
    assert answer(table) == {"type": "show_after", "hand": 7, "cards": []}
    in_the_row(table, "Show at the end").click()
    assert answer(table) == {"type": "show_after", "hand": 7, "cards": ["Qh", "Qs"]}


def test_the_row_fits_five_cards_hides_hidden_ones_and_takes_no_tap_meant_for_what_was_there(open_table):  # noqa: F811
    table = open_table(cash_state(you={"call_to": 100}), stopped_clock=True)
    page = table.page
    page.clock.run_for(500)
    [fold] = table.advance("check_fold").evaluate_all(BOXES)
    for state in after_the_hand(cards=FIVE), cash_state(you={"call_to": 100}, hand={"number": 8}):
        table.show(state)
        page.mouse.click(fold["left"] + 20, fold["top"] + 20)
        page.clock.run_for(500)
    assert table.sent() == []

    table.show(after_the_hand(cards=FIVE))
    for screen in SCREENS:
        table.resize(*screen)
        [dock] = page.locator(".dock").evaluate_all(BOXES)
        boxes = page.locator(".dock button").evaluate_all(BOXES)
        assert len(boxes) == 11
        assert all(dock["left"] <= box["left"] and box["right"] <= dock["right"] for box in boxes), screen
        assert all(box["bottom"] <= dock["bottom"] and min(box["width"], box["height"]) >= 39 for box in boxes), screen

    page.evaluate(CHOOSE, ["hide_cards", True])
    expect(in_the_row(table, "Show card 5")).to_be_visible()
    expect(table.part("rituals").locator("[data-rank]")).to_have_count(0)


def test_the_question_to_run_it_twice_is_announced_waits_for_the_finger_and_can_be_remembered(open_table):  # noqa: F811
    table = open_table(cash_state(), stopped_clock=True)
    table.show(asked())
    expect(table.part("twice-time")).to_have_text("0:10")
    assert table.page.title().startswith("Run it twice?")
    expect(table.part("twice-yes")).to_be_disabled()

    table.page.clock.run_for(500)
    table.part("twice-remember").check()
    table.part("twice-no").click()
    assert answer(table) == {"type": "run_twice", "hand": 7, "on": False}
    assert answer(table) == {"type": "prefer", "run_twice": False, "never_twice": True}
    table.show(cash_state(hand={"to_act": None, "asking": [4]}))
    expect(table.part("twice")).to_be_hidden()


def test_standing_choices_can_be_changed_even_on_your_turn(open_table):  # noqa: F811
    turn = {"hand": {"to_act": 1}, "you": {"options": {"call_to": 100}}}
    table = open_table(cash_state(options=["straddle", "run_twice"], mine={"never_twice": True}, **turn))
    table.page.get_by_label("Menu").click()
    table.part("choices-button").click()
    sheet = table.part("choices")
    expect(sheet.get_by_label("Never", exact=True)).to_be_checked()

    sheet.get_by_label("Straddle").check()
    assert answer(table) == {"type": "prefer", "straddle": True}
    sheet.get_by_label("Always").check()
    assert answer(table, "Too late.") == {"type": "prefer", "run_twice": True, "never_twice": False}
    expect(sheet.get_by_label("Never", exact=True)).to_be_checked()


def test_pot_limit_bets_the_pot_in_one_tap_unless_that_is_all_in(open_table):  # noqa: F811
    def turn(most, number, limit="pot-limit"):
        options = {"call_to": 100, "min_raise_to": 200, "max_raise_to": most}
        return cash_state(table={"limit": limit}, hand={"to_act": 1, "turn": number}, you={"options": options})

    table = open_table(turn(700, 12))
    expect(table.part("presets").get_by_role("button")).to_have_text(["Min", "½ pot", "¾ pot", "Pot"])
    table.bar.get_by_role("button", name="Pot €7.00").click()
    assert answer(table) == {"type": "act", "hand": 7, "turn": 12, "action": "raise", "to": 700}

    table.show(turn(9_837, 13))
    table.part("bet-pot").click()
    expect(table.part("question-text")).to_have_text("Go all-in for €98.37?")
    table.show(turn(9_837, 14, "no-limit"))
    expect(table.part("bet-pot")).to_be_hidden()
