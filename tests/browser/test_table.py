"""The live table in Chromium: its action bar, its animation and its connection."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_cash_night import play
from tests.support.scripted_table import NOW, ScriptedTable, seat, state, tournament_state
from tests.support.table_page import TablePage

SCREENS = [(360, 512), (390, 844), (740, 300), (1440, 900)]
FREE_CHECK = {"options": {"call_to": 0, "min_raise_to": 100, "max_raise_to": 9_837}}
NO_BETS = [seat(1, "Ada", 9_837), seat(4, "Bob")]
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text().rstrip(";\n")


@pytest.fixture
def open_table(new_page, start_tournament, players, room, client_for):
    start_tournament(players)
    response = client_for(players[0]).get(f"/tables/{room.table_of(players[0]).pk}/")

    def open_with(first, *, stopped_clock=False, **options):
        page = new_page(**options)
        if stopped_clock:
            page.clock.install(time=0)
            page.clock.pause_at(1000)
        return ScriptedTable(page, response).open(first)

    return open_with


def faults_in_layout(page):
    return page.evaluate(LAYOUT_FAULTS)


def with_bounties(frame):
    bounties = {each["seat"]: 18_850 for each in frame["seats"]}
    frame["game"]["tournament"] = tournament_state(tournament={"bounties": bounties})["game"]["tournament"]
    return frame


def all_in_won_by_ada():
    share = {"seat": 1, "amount": 2_000, "hand": "Three of a kind, queens", "best": ["Qh", "Qs", "Qd", "As", "Td"]}
    won = {"type": "won", "pot": 0, "amount": 2_000, "shares": [share]}
    return tournament_state(
        [
            seat(1, "Ada", 2_000, cards=["Qh", "Qs"], hand=share["hand"], won=2_000),
            seat(4, "Bob", 0, cards=["Ah", "Kh"], hand="Pair of aces"),
        ],
        game={"finished": True},
        hand={"board": ["As", "Td", "2c", "7h", "Qd"], "pot": 0, "to_act": None, "finished": True, "results": [won]},
        you={"options": None, "best": share["hand"], "place": 1},
        events=[
            {"type": "acted", "seat": 1, "action": "raise", "amount": 9_837, "to": 9_837, "all_in": True},
            {"type": "acted", "seat": 4, "action": "call", "amount": 10_000, "to": 10_100, "all_in": True},
            {"type": "shown", "seat": 4, "cards": ["Ah", "Kh"]},
            {"type": "board", "street": "turn", "cards": ["7h"]},
            {"type": "board", "street": "river", "cards": ["Qd"]},
            won,
        ],
    )


def test_bar_sends_only_amounts_on_offer_and_keeps_what_is_typed(open_table):
    table = open_table(state(), phone=True)
    raise_button = table.part("raise")
    table.page.get_by_role("button", name="Pot", exact=True).click()
    expect(raise_button).to_have_text("Raise to 700")
    table.part("slider").press("End")
    expect(raise_button).to_have_text("All-in 9,837")
    for typed, hint in [("199", "At least 200"), ("9838", "At most 9,837"), ("2.5", "At least 200")]:
        table.amount.fill(typed)
        expect(raise_button).to_have_text(hint)
        expect(raise_button).to_be_disabled()

    table.amount.fill("1,23")
    table.show(state(table={"status": "holding", "message": "Back in five."}, you={"options": None}))
    expect(table.part("hold")).to_have_text("Back in five.")
    table.show(state())
    table.wait_for_my_turn()
    table.amount.press("End")
    table.amount.press_sequentially("4\n")
    table.wait_until(lambda: table.taps)
    [tap] = table.taps
    assert tap == {"type": "act", "id": tap["id"], "hand": 7, "turn": 12, "action": "raise", "to": 1_234}

    table.send({"type": "refused", "id": tap["id"], "code": "paused", "message": "The table is stopped."})
    expect(table.part("toast")).to_have_text("The table is stopped.")
    expect(raise_button).to_be_enabled()

    fixed = {"call_to": 100, "min_raise_to": 200, "max_raise_to": 200}
    table.show(state(hand={"turn": 13}, you={"options": fixed}))
    expect(table.bar.get_by_role("button")).to_have_text(["Fold", "Call 100", "Raise to 200"])
    table.show(state(hand={"turn": 14}, you={"options": {"call_to": 100}}))
    expect(table.bar.get_by_role("button")).to_have_text(["Fold", "Call 100"])


def test_all_in_and_a_needless_fold_ask_first(open_table):
    table = open_table(state(NO_BETS, you=FREE_CHECK))
    table.part("fold").dblclick()
    expect(table.part("question")).to_contain_text("You can check for free")
    table.part("cancel").click()
    table.page.get_by_role("button", name="All-in").click()
    table.part("raise").dblclick()
    expect(table.part("question")).to_contain_text("all-in for 9,837")
    table.part("confirm").click()
    table.wait_until(lambda: table.taps)
    assert [(tap["action"], tap["to"]) for tap in table.taps] == [("raise", 9_837)]


def test_a_tap_aimed_at_check_cannot_land_on_call(open_table):
    table = open_table(state(NO_BETS, you=FREE_CHECK), stopped_clock=True)
    mouse = table.page.mouse
    table.part("call").hover()
    table.show(state(hand={"turn": 14}))
    mouse.down()
    mouse.up()

    table.page.clock.run_for(500)
    mouse.down()
    table.show(state(hand={"turn": 16}))
    table.page.clock.run_for(500)
    mouse.up()

    table.part("fold").click()
    table.wait_until(lambda: table.taps)
    assert [(tap["action"], tap["turn"]) for tap in table.taps] == [("fold", 16)]


def test_an_all_in_keeps_its_result_until_the_river_unless_a_new_hand_comes(open_table):
    table = open_table(state(), stopped_clock=True)
    expect(table.seat(1).locator(".seat-seconds")).to_have_text("25")
    expect(table.page.get_by_role("timer")).to_have_text("5:00")
    table.show(all_in_won_by_ada())
    for cards in (3, 3, 4, 4, 5):
        assert len(table.board()) == cards
        assert table.stacks() == {"Ada": 0, "Bob": 0}
        assert not any(word in table.part("page").inner_text().lower() for word in ("win", "three of a kind"))
        table.page.clock.run_for(1_400)
    assert table.stacks() == {"Ada": 2_000, "Bob": 0}
    expect(table.page.locator("p.result")).to_contain_text("You win 2,000")
    expect(table.page.locator(".card.winning")).to_have_count(5)
    expect(table.outcome.get_by_role("link", name="See the results")).to_be_visible()

    table.show(state(hand={"number": 8}))
    table.show(all_in_won_by_ada() | {"hand": all_in_won_by_ada()["hand"] | {"number": 8}})
    table.show(state(hand={"number": 9}))
    assert table.bar.is_visible()
    expect(table.part("log").get_by_role("heading")).to_have_text(["Hand 8", "Hand 9"])
    expect(table.part("log")).to_contain_text("Ada wins 2,000: Three of a kind, queens")


def test_a_silent_socket_is_replaced_and_an_unanswered_tap_is_sent_again(open_table):
    table = open_table(state(), stopped_clock=True)
    table.part("call").click()
    table.page.clock.run_for(8_300)
    expect(table.part("link")).to_contain_text("Reconnecting")
    table.wait_until(lambda: len(table.sockets) == 2)
    table.show(state(catch_up=True, now=NOW + 8_300))
    table.wait_until(lambda: len(table.taps) == 2)
    assert table.taps[0] == table.taps[1]
    expect(table.part("link")).to_be_hidden()

    table.show(state(hand={"turn": 14}))
    table.wait_for_my_turn()
    table.sockets[-1].close(code=4401)
    expect(table.part("link")).to_contain_text("signed out")
    expect(table.part("call")).to_be_disabled()


def test_a_moved_player_is_taken_to_their_new_table(open_table):
    table = open_table(state())
    table.send(state(you={"moved_to": "12", "options": None}, version=9))
    table.page.wait_for_url("**/tables/12/")


def test_two_people_play_to_a_winner_on_a_real_server(serve, new_page):
    server = serve("--players", 2, "--fast", command="demo", seed=1)
    tables = [
        TablePage.sign_in(new_page(phone=True), player["sign_in"].replace(server.url, server.plain_url))
        for player in server.demo["players"]
    ]
    tables[0].part("log-button").click()
    tables[0].part("chat-text").fill("Good luck")
    tables[0].part("chat-text").press("Enter")
    expect(tables[0].part("chat-text")).to_have_value("")
    expect(tables[1].page.locator(".chat-line")).to_contain_text("Good luck")
    tables[0].part("log-button").click()
    play(dict.fromkeys(tables, TablePage.all_in), until=lambda: all(table.outcome.is_visible() for table in tables))
    for table in tables:
        expect(table.outcome.get_by_role("link", name="See the results")).to_be_visible()
        assert sum(table.stacks().values()) == 20_000
    assert sorted(table.part("outcome-detail").inner_text() for table in tables) == [
        "You finished 1st of 2 · Your prize: $20",
        "You finished 2nd of 2",
    ]


def test_someone_who_arrives_is_told_only_the_latest_notices(open_table):
    table = open_table(state(notices=[{"id": each, "at": NOW, "text": f"No. {each}."} for each in range(5)]))
    expect(table.part("toast")).to_have_text("No. 3. No. 4.")
