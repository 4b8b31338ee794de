"""Talk at the table in Chromium: bubbles, reactions, the chat on a phone, and the call link."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.test_around import answer, chatting, overlap
from tests.browser.test_table import open_table  # noqa: F401
from tests.support.scripted_table import NOW, seat, tournament_state

PHONES = [(360, 512), (390, 844), (844, 390)]
LONG = "I cannot believe that you called me down with that, and on a Friday night too, among friends"
BUBBLES_IN_THE_WAY = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const clear = boxes(".board, .pot, .is-you .seat-cards, .live-main button, .live-header");
  return [...document.querySelectorAll(".seat-bubble")].filter((bubble) => {
    const box = bubble.getBoundingClientRect();
    const outside = Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < 0;
    return outside || clear.some((each) => meet(box, each));
  }).map((bubble) => bubble.parentElement.dataset.seat ?? "watcher");
}"""
_ids = itertools.count(1)


@pytest.fixture
def table(open_table):  # noqa: F811
    return open_table(waiting(), phone=True, reduced_motion="reduce", stopped_clock=True)


def waiting(seats=None, **changes):
    return tournament_state(seats, you={"member": 1, "call_to": 100}, **changes)


def say(table, member, text, name="Bob"):
    line = {"id": next(_ids), "at": NOW, "member": member, "name": name, "text": text, "reaction": len(text) == 1}
    table.send({"type": "chat", "lines": [line]})


def test_bubbles_go_by_member_and_keep_off_the_board_the_pot_and_your_cards(table):
    page, bubbles = table.page, table.page.locator(".seat-bubble")
    full = waiting([seat(number, "Bob", bet=100) for number in range(1, 11)], table={"size": 10})
    table.show(full)
    say(table, 7, "🔥")
    say(table, 99, "Go on", name="Wanda")
    expect(table.seat(7).locator(".seat-bubble .reaction")).to_have_attribute("data-reaction", "🔥")
    expect(page.locator(".tabletop > .seat-bubble bdi")).to_have_text(["Wanda", "Go on"])

    for member in range(1, 11):
        say(table, member, LONG if member % 3 == 1 else "😂")
    expect(table.seat(7).locator(".seat-bubble")).to_have_text(LONG)
    expect(bubbles).to_have_count(11)
    for size in [*PHONES, (1440, 900)]:
        table.resize(*size)
        assert page.evaluate(BUBBLES_IN_THE_WAY) == [], size

    table.show(full | {"seats": full["seats"][:-1]})
    expect(bubbles).to_have_count(10)
    page.clock.run_for(7000)
    expect(bubbles).to_have_count(0)

    for arrived in [], [seat(7, "Cy", in_hand=False)]:
        table.show(waiting([seat(1, "Ada"), seat(4, "Bob"), *arrived], hand={"number": 8}, table={"size": 10}))
    say(table, 7, "Evening, all", name="Cy")
    expect(bubbles).to_be_visible()


def test_a_reaction_is_one_tap_away_and_never_where_your_turns_buttons_appear(table):
    page, fire = table.page, table.page.get_by_role("button", name="On fire")
    strip = table.part("stage").locator(".reactions")
    for size in PHONES:
        table.resize(*size)
        table.show(waiting())
        fire.tap()
        assert answer(table) == {"type": "react", "reaction": "🔥"}
        before = strip.bounding_box(), page.locator(".tabletop").bounding_box()
        table.show(chatting())
        assert (strip.bounding_box(), page.locator(".tabletop").bounding_box()) == before
        assert not overlap(strip, table.part("buttons")), size
        assert fire.is_visible() == (size != (360, 512))

    fire.tap()
    answer(table, "Slow down.")
    expect(table.part("toast")).to_have_text("Slow down.")
    table.show(chatting(closed=True))
    fire.tap(force=True)
    expect(table.part("toast")).to_have_text("An organizer has closed the chat.")
    assert table.sent() == []


def test_on_the_smallest_phone_routine_buttons_wait_behind_options_and_pressing_ones_do_not(table):
    fire, options = (table.page.get_by_role("button", name=name, exact=True) for name in ("On fire", "Options"))
    table.resize(360, 512)
    table.show(waiting(mine={"can_deal": True}))
    expect(fire).to_be_visible()
    assert not overlap(fire, table.part("advance"))
    options.press("Enter")
    expect(table.page.get_by_role("link", name="Propose a deal")).to_be_focused()
    expect(fire).to_be_hidden()

    table.show(chatting())
    table.show(waiting(mine={"can_deal": True}))
    expect(options).to_be_visible()
    table.show(waiting([seat(1, "Ada", away=True), seat(4, "Bob")]))
    expect(table.button("I’m back")).to_be_visible()
    expect(fire).to_be_hidden()
    table.show(tournament_state([seat(2, "Cy"), seat(4, "Bob")], you={"seat": None, "cards": None, "place": 3}))
    expect(table.outcome).to_be_visible()
    expect(fire).to_be_visible()
    expect(options).to_be_hidden()


def test_a_phones_chat_leaves_the_board_and_pot_in_view_and_calls_you_to_your_turn(table):
    page, drawer, box = table.page, table.part("drawer"), table.part("chat-text")
    board, pot = page.get_by_label("Board", exact=True), page.locator(".pot")
    for size in PHONES:
        table.resize(*size)
        table.show(waiting())
        table.part("log-button").click()
        box.fill("Half a")
        table.show(chatting())
        expect(box).to_be_focused()
        for kept in board, pot, table.bar:
            assert not overlap(drawer, kept), size
        drawer.get_by_role("button", name="Your turn").click()
        expect(drawer).to_be_hidden()
        expect(box).to_have_value("Half a")

    # A keyboard shortens the visual viewport, and leaves the page as it is.
    table.resize(390, 844)
    table.part("log-button").click()
    page.evaluate("Object.defineProperty(visualViewport, 'height', {value: 340}).dispatchEvent(new Event('resize'))")
    assert board.bounding_box()["y"] + board.bounding_box()["height"] <= 340
    assert not overlap(drawer, pot)


def test_the_call_link_comes_and_goes_with_the_state(table):
    link = table.page.get_by_role("link", name="Join the call")
    table.part("log-button").click()
    table.show(tournament_state(you={"call_link": "https://www.talk.example/poker?pwd=1"}))
    expect(link).to_have_text("Join the call talk.example")
    assert [link.get_attribute(name) for name in ("href", "target")] == [
        "https://www.talk.example/poker?pwd=1",
        "_blank",
    ]
    table.show(waiting())
    expect(link).to_have_count(0)
