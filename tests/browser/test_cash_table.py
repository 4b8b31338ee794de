"""A cash game's parts of the live table in Chromium, with the test in the place of the socket."""

import re
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import SCREENS, faults_in_layout
from tests.support.scripted_table import NOW, ScriptedTable, cash_state, seat

WATCHING = {"seat": None, "cards": None, "best": None}
BOB = [seat(4, "Bob")]
FLOP = ["As", "Td", "2c"]


@pytest.fixture
def real(open_cash_game, players):
    """The table whose page is shown. Ann, Bob and Cy are in its first hand."""
    return open_cash_game(players)


@pytest.fixture
def open_table(new_page, real, players, organizer, client_for):
    def open_with(first, *, hosting=False, stopped_clock=False):
        page = new_page(phone=True, reduced_motion="reduce")
        if stopped_clock:
            page.clock.install(time=0)
            page.clock.pause_at(1000)
        response = client_for(organizer if hosting else players[0]).get(f"/tables/{real.pk}/")
        return ScriptedTable(page, response).open(first)

    return open_with


def answer(table, refusal=None):
    """Answer the page's next request, and return it."""
    table.wait_until(lambda: table.taps)
    tap = table.taps.pop(0)
    table.send({"type": "refused" if refusal else "ack", "id": tap.pop("id"), "code": "refused", "message": refusal})
    return tap


def run_twice(seats=(), **changes):
    """Ada and Bob are all-in on the flop. She wins the first board, and he the second."""
    wins = [
        {"type": "won", "pot": 0, "run": run, "amount": 1_000, "shares": [{"seat": number, "amount": 1_000}]}
        for run, number in enumerate([1, 4])
    ]
    runs = [["7h", "Qd"], ["8h", "3d"]]
    streets = [
        {"type": "board", "street": street, "cards": [card], "run": run}
        for run, cards in enumerate(runs)
        for street, card in zip(["turn", "river"], cards, strict=True)
    ]
    boards = [FLOP + cards for cards in runs]
    hand = {"board": boards[0], "boards": boards, "pot": 0, "to_act": None, "finished": True, "results": wins}
    shown = [seat(1, "Ada", 1_000, cards=["Qh", "Qs"], won=1_000), seat(4, "Bob", 1_000, cards=["Ah", "Kh"], won=1_000)]
    return cash_state(seats or shown, hand=hand, **{"events": streets + wins} | changes)


def test_a_bad_buy_in_gets_its_message_beside_the_field_and_keeps_what_was_typed(open_table):
    table = open_table(cash_state(BOB, you=WATCHING))
    table.page.get_by_role("button", name="Sit in seat 2").click()
    field, problem = table.part("buy-in-amount"), table.part("buy-in-problem")
    for typed, words in [
        ("-10", "cannot be negative"),
        ("1,250", "Do you mean 1250 or 1.25?"),
        ("12.5051", "smallest step is €0.01"),
        ("7,99", "least is €8.00"),
        ("1.250,00", "most is €200.00"),
        ("lots", "Type an amount"),
    ]:
        field.fill(typed)
        field.press("Enter")
        expect(problem).to_contain_text(words)
    for typed in ["12,50", "12.50", " €12.5 "]:
        field.fill(typed)
        table.part("buy-in-submit").dblclick()
        assert answer(table, "That seat is held.") == {"type": "sit", "seat": 2, "amount": 1_250}
        expect(problem).to_have_text("That seat is held.")
        expect(field).to_have_value(typed)
    assert not table.taps


def test_bets_are_sized_in_cents(open_table):
    offer = {"options": {"call_to": 100, "min_raise_to": 200, "max_raise_to": 9_837}}
    table = open_table(cash_state(hand={"to_act": 1}, you=offer))
    table.page.get_by_role("button", name="¾ pot").click()
    expect(table.part("raise")).to_have_text("Raise to €5.50")
    table.amount.fill("2,500")
    expect(table.part("amount-problem")).to_contain_text("Do you mean")
    expect(table.part("raise")).to_be_disabled()
    table.amount.fill("4,35")
    table.part("raise").click()
    assert answer(table)["to"] == 435


def test_your_turn_closes_a_top_up_without_losing_what_was_typed(open_table):
    table = open_table(cash_state())
    table.button("Top up").click()
    table.part("buy-in-amount").fill("7,25")
    table.show(cash_state(hand={"to_act": 1}, you={"options": {"call_to": 100}}))
    expect(table.part("buy-in")).to_be_hidden()
    table.show(cash_state())
    table.button("Top up").click()
    table.part("buy-in-submit").click()
    assert answer(table) == {"type": "add_chips", "amount": 725, "buy_ins": 1}


def test_the_dock_offers_what_fits_where_you_stand(open_table):
    table = open_table(cash_state())
    out = [seat(1, "Ada", in_hand=False, sitting_out=True), *BOB]
    busted = [seat(1, "Ada", 0, in_hand=False), *BOB]
    held = {"cash": {"seats_on_offer": 5}, "you": WATCHING}
    for shown, note, press, request in [
        (cash_state(mine={"queued": 500}), "Queued: €5.00", "Take back", {"type": "cancel_chips", "buy_ins": 1}),
        (cash_state(mine={"leaving": True}), "Queued: you leave", "Stay", {"type": "come_back"}),
        (cash_state(out), "sitting out", "m back", {"type": "come_back"}),
        (cash_state(busted), "out of chips", "Leave", {"type": "leave"}),
        (cash_state(options=["straddle"]), "", "Straddle", {"type": "prefer", "straddle": True}),
        (cash_state(BOB, **held), "No seat is free", "Join the waiting list", {"type": "wait", "on": True}),
    ]:
        table.show(shown)
        expect(table.part("cash-note")).to_contain_text(note)
        table.button(press).click()
        assert answer(table) == request
    expect(table.page.locator(".seat-take")).to_have_count(0)
    table.show(cash_state(BOB, mine={"seat_held": True, "offer_ends_at": NOW + 59_000}, **held))
    expect(table.page.locator(".seat-take")).to_have_count(5)
    expect(table.part("cash-countdown")).to_contain_text("0:")

    table.show(cash_state(mine={"owes": 20}))
    expect(table.page.get_by_role("checkbox")).to_have_count(1)
    table.page.get_by_label("Post €0.20").check()
    assert answer(table) == {"type": "prefer", "post": True}
    expect(table.part("host-button")).to_have_count(0)


def test_the_host_approves_the_amount_that_was_shown_and_is_asked_before_removing(open_table):
    table = open_table(cash_state(cash={"requests": [{"member": 7, "name": "<b>Bo", "amount": 2_000}]}), hosting=True)
    table.host("Approve")
    assert answer(table) == {"type": "approve", "member": 7, "amount": 2_000, "on": True}
    expect(table.part("host-rows")).to_contain_text("<b>Bo")
    table.part("host").get_by_role("button", name="Remove").last.click()
    table.agree("Remove Bob")
    assert answer(table) == {"type": "remove", "seat": 4, "name": "Bob"}


def test_two_boards_are_run_out_in_turn_whatever_happens_meanwhile(open_table):
    table = open_table(cash_state([seat(1, "Ada", 0), seat(4, "Bob", 0)]), stopped_clock=True)
    table.show(run_twice())
    table.send(run_twice(events=[], version=9, mine={"net": 0}))
    runs = table.page.locator(".run-results li")
    for cards, winners in [(6, 0), (7, 0), (7, 0), (8, 0), (8, 1), (9, 1), (9, 1), (10, 1)]:
        assert (len(table.board()), runs.count()) == (cards, winners)
        assert table.stacks() == {"Ada": 0, "Bob": 0}
        assert not table.button("Rebuy").count()
        table.page.clock.run_for(1_400)
    expect(runs).to_have_text(["1st You win €10.00", "2nd Bob wins €10.00"])
    expect(table.part("net")).to_have_text("+€10.00")
    expect(table.part("log")).to_contain_text("Bob wins €10.00 on the second board")


def test_a_winner_who_is_leaving_is_seen_to_win(open_table):
    table = open_table(cash_state([seat(1, "Ada", 0), seat(4, "Bob", 0)]), stopped_clock=True)
    table.show(run_twice([seat(1, "Ada", 1_000, won=1_000)]))
    table.page.clock.run_for(10_900)
    assert table.stacks() == {"Ada": 1_000, "Bob": 1_000}
    table.page.clock.run_for(2_000)
    assert table.stacks() == {"Ada": 1_000}
    expect(table.part("log")).to_contain_text("Bob wins")


def test_two_boards_fit_a_full_table_on_every_screen(open_table):
    table = open_table(cash_state())
    seats = [seat(number, f"Wilhelmina {number}", 88_888, cards=["3d", "3c"], won=8_888) for number in range(1, 11)]
    for width, height in SCREENS:
        table.resize(width, height)
        for side_pots in [], [(2, 2)]:
            table.show(with_side_pots(run_twice(seats, table={"size": 10}, events=[]), *side_pots))
            assert not faults_in_layout(table.page), (width, height)


def test_a_game_that_is_full_by_its_seat_limit_offers_the_list_and_no_seat(open_table):
    table = open_table(cash_state(you=WATCHING, cash={"capacity": 2}))
    expect(table.page.locator(".seat-take")).to_have_count(0)
    table.button("Join the waiting list").click()
    assert answer(table) == {"type": "wait", "on": True}

    paused = {"capacity": 2, "seats_on_offer": 1, "paused": True}
    table.show(cash_state(BOB, you=WATCHING, cash=paused, mine={"seat_held": True}))
    expect(table.part("cash-note")).to_have_text("A seat is held for you while the game is paused.")
    expect(table.button("Take a seat")).to_be_visible()
    expect(table.page).to_have_title("Seat held · Cash · Burncard")


def test_a_reload_in_the_middle_of_a_hand_keeps_your_result(room, players, real, open_table):
    room.act(real, "raise", 500)
    room.act(real, "call")
    room.act(real, "call")

    table = open_table(room.state(real, players[0]))

    assert table.stacks()["Ann"] == 1_500
    expect(table.part("net")).to_have_text("$0.00")


def test_a_player_who_is_away_is_not_shown_a_turn(room, real, open_table):
    real.seats.update(away=True)
    room.act(real, "call")

    table = open_table(room.state(real, room.to_act(real)))

    expect(table.button("m back")).to_be_visible()
    expect(table.bar).to_be_hidden()
    expect(table.part("waiting")).to_be_empty()
    expect(table.page).to_have_title("Cash · Burncard")
    expect(table.page.locator(".is-acting .seat-seconds")).to_have_text(re.compile("^[01]$"))


def with_side_pots(frame, *winners):
    """Each of these pairs of seats wins a side pot of 300 a board."""
    for pot, pair in enumerate(winners, start=1):
        frame["hand"]["results"] += [
            {"type": "won", "pot": pot, "run": run, "amount": 300, "shares": [{"seat": number, "amount": 300}]}
            for run, number in enumerate(pair)
        ]
    return frame


def test_the_caption_of_two_boards_counts_the_side_pots(open_table):
    seats = [seat(1, "Ada"), seat(4, "Bob"), seat(5, "Cy")]
    table = open_table(with_side_pots(run_twice(seats, events=[]), (1, 5)))
    runs = table.page.locator(".run-results li")
    expect(runs).to_have_text(["1st You win €13.00", "2nd Bob wins €10.00", "Side Cy wins €3.00"])

    table.show(with_side_pots(run_twice(seats, events=[]), (4, 4), (5, 4)))
    expect(runs).to_have_text(["1st You win €10.00", "2nd Bob wins €16.00", "Side Others win €6.00"])


def places(within):
    """Each button's label, and where it is."""
    return within.locator("button:visible").evaluate_all(
        "all => all.map(each => ({label: each.textContent, ...each.getBoundingClientRect().toJSON()}))"
    )


def test_a_double_tap_on_options_does_not_leave_the_table(open_table):
    table = open_table(cash_state([seat(1, "Ada", folded=True), *BOB]))
    table.resize(360, 512)
    table.part("options").dblclick()
    expect(table.button("Leave")).to_be_visible()
    assert table.sent() == []


def test_no_button_in_the_dock_takes_the_place_of_its_opposite(open_table):
    out = [seat(1, "Ada", sitting_out=True), *BOB]
    states = [
        cash_state(),
        cash_state(you={"call_to": 100}),
        cash_state(options=["straddle"]),
        cash_state(out),
        cash_state(out, mine={"queued": 500, "needs_approval": True}, you={"call_to": 100}),
        cash_state(mine={"leaving": True}),
    ]
    table = open_table(states[0])
    for screen in SCREENS:
        table.resize(*screen)
        sharing = defaultdict(set)
        for state in states:
            table.show(state)
            if table.part("options").is_visible():
                table.part("options").press("Enter")
            for each in places(table.part("cash-controls")):
                sharing[tuple(round(each[side]) for side in ("left", "top", "right", "bottom"))].add(each["label"])
        assert [sorted(labels) for labels in sharing.values() if len(labels) > 1] == [
            ["Take back", "Top up"],  # Which only opens a dialog.
            ["I’m back", "Stay", "Straddle"],
        ]
        assert len(sharing) == 8, screen


def test_the_host_sets_the_bots_without_leaving_the_table(new_page, open_cash_game, organizer, client_for):
    response = client_for(organizer).get(open_cash_game(money=False).get_absolute_url())
    seats = [*BOB, seat(2, "Ash Bot", bot=True)]
    table = ScriptedTable(new_page(phone=True, reduced_motion="reduce"), response).open(cash_state(seats, you=WATCHING))
    table.part("host-button").click()
    table.page.get_by_text("Fill the table with bots").click()
    count = table.page.get_by_label("Bots in the game")
    expect(count).to_have_value("1")

    count.select_option("3")
    table.page.get_by_role("button", name="Set the bots").click()

    assert answer(table, "No seat is free for a bot.") == {"type": "set_bots", "count": 3}
    expect(table.part("host-problem")).to_have_text("No seat is free for a bot.")


def test_nothing_moves_in_the_hosts_dialog_while_it_is_open(open_table):
    bo, cy = ({"member": pk, "name": name, "amount": 2_000, "buy_ins": 0} for pk, name in [(7, "Bo"), (8, "Cy")])
    table = open_table(cash_state(cash={"requests": [bo], "bomb_next": True}, options=["bomb_pots"]), hosting=True)
    table.host("Call off the bomb pot")
    assert answer(table, "Too late.") == {"type": "bomb_pot", "on": False, "hand": 8}
    expect(table.part("host-problem")).to_have_text("Too late.")
    before = places(table.part("host"))

    table.show(cash_state(BOB, cash={"requests": [cy], "paused": True}, options=["bomb_pots"]))

    after = places(table.part("host"))
    assert [each["label"] for each in before if each not in after] == ["Decline", "Approve", "Remove"]
    new = [each for each in after if each not in before]
    assert [each["label"] for each in new] == ["Decline", "Approve"]
    assert min(each["top"] for each in new) >= max(each["bottom"] for each in before)
