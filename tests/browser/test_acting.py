"""Acting without mistakes, on plain HTTP, with the test in the place of the socket."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import FREE_CHECK, NO_BETS, SCREENS, open_table  # noqa: F401
from tests.support.scripted_table import NOW, ScriptedTable, cash_state, seat, state, tournament_state

ADVANCE = {"type": "advance", "hand": 7, "street": "flop"}
# Sound and vibration go through to the browser. Plain HTTP is never allowed notifications, so those are played.
SPIES = """() => {
  window.alerts = [];
  for (const [owner, method, name] of [[OscillatorNode, "start", "sound"], [Navigator, "vibrate", "vibration"]]) {
    const real = owner.prototype[method];
    owner.prototype[method] = function (...given) { alerts.push(name); return real.apply(this, given); };
  }
  window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
  window.Notification = class {
    static permission = "granted";
    constructor(title, {body}) { alerts.push(body); }
    close() {}
  };
}"""
CHOOSE = "([name, value]) => import('/static/js/lib/settings.js').then(({choose}) => choose(name, value))"
BOXES = "all => all.filter(each => each.checkVisibility()).map(each => each.getBoundingClientRect().toJSON())"


def waiting(call_to=100, advance=None, build=tournament_state, **hand):
    """Bob is to act, and Ada is still in the hand."""
    return build(you={"call_to": call_to, "advance": advance}, hand=hand)


def alerts(table):
    return set(table.page.evaluate("alerts.splice(0)"))


@pytest.fixture
def table(open_table):  # noqa: F811
    """A desktop whose clock moves only when the test says so."""
    table = open_table(waiting(), stopped_clock=True, reduced_motion="reduce")
    assert not table.page.evaluate("isSecureContext")
    return table


def test_presets_are_multiples_of_the_blind_and_then_shares_of_the_pot(table):
    def sizes():
        return table.part("presets").get_by_role("button").evaluate_all("all => all.map(b => [b.innerText, +b.value])")

    table.show(state(hand={"board": [], "street": "preflop", "pot": 0}))
    assert sizes() == [["Min", 200], ["2.5×", 250], ["3×", 300], ["4×", 400], ["All-in", 9_837]]
    table.show(state(hand={"turn": 14}))
    assert sizes() == [["Min", 200], ["½ pot", 400], ["¾ pot", 550], ["Pot", 700], ["All-in", 9_837]]

    table.amount.fill("12")
    table.show(state(hand={"turn": 14, "on_time_bank": True}))
    table.page.evaluate(CHOOSE, ["four_colours", True])
    table.page.keyboard.type("34")
    expect(table.amount).to_have_value("1234")


def test_a_whole_hand_is_played_by_keyboard_and_read_out(table):
    keys = table.page.keyboard
    expect(table.part("spoken")).to_contain_text("Your cards: Queen of hearts and Queen of spades")
    table.advance("call_any").focus()
    table.show(state())
    expect(table.part("turn")).to_have_text(
        "Your turn. 100 to call. The pot is 500. You hold Queen of hearts and Queen of spades."
    )
    expect(table.bar).to_be_focused()
    assert '"C"' in table.part("call").evaluate("button => getComputedStyle(button, '::after').content")
    for key in ["Enter", "Space", "k", "Control+c", "4", "r"]:
        keys.press(key)

    called = {"type": "acted", "seat": 4, "action": "call", "amount": 600, "to": 700}
    table.show(waiting(0) | {"events": [called]})
    expect(table.part("spoken")).to_contain_text("Bob calls 600")
    table.page.clock.run_for(500)
    keys.press("Tab")
    expect(table.advance("check_fold")).to_be_focused()

    for turn, presses in [(14, ["c", "f", "n", "k"]), (16, ["a", *"250", "Enter"]), (18, ["5", "r", "r", "y"])]:
        table.show(state(NO_BETS, hand={"turn": turn}, you=FREE_CHECK))
        table.page.clock.run_for(500)
        for key in presses:
            keys.press(key)
    played = [(tap["turn"], tap["action"], tap.get("to")) for tap in table.sent()]
    assert played == [(12, "raise", 700), (14, "check", None), (16, "raise", 250), (18, "raise", 9_837)]


def test_typing_a_message_as_the_turn_arrives_plays_nothing(table):
    box = table.part("chat-text")
    box.focus()
    table.show(state())
    table.page.keyboard.type("fair call 5 ry")
    table.page.keyboard.press("Tab")
    table.page.keyboard.type("fc")
    expect(box).to_have_value("fair call 5 ry")
    assert table.sent() == []


def test_an_action_in_advance_names_its_street_and_amount_and_can_be_taken_back(table):
    expect(table.part("advance").get_by_role("button")).to_have_text(["Fold", "Check", "Call 100", "Call any"])
    expect(table.advance("check")).to_be_disabled()
    table.advance("call").click()
    table.show(waiting(advance={"choice": "call", "to": 100}))
    expect(table.page.get_by_role("button", pressed=True)).to_have_text("Call 100")
    table.advance("call").click()
    table.advance("call_any").click()
    table.show(waiting(0, street="turn"))
    table.page.clock.run_for(500)
    expect(table.part("advance").get_by_role("button", pressed=True)).to_have_count(0)
    table.advance("check").click()
    table.advance("check_fold").click()
    assert table.sent() == [
        ADVANCE | {"choice": "call", "to": 100},
        ADVANCE | {"choice": None},
        ADVANCE | {"choice": "call_any"},
        ADVANCE | {"street": "turn", "choice": "check"},
        ADVANCE | {"street": "turn", "choice": "check_fold"},
    ]
    table.show(waiting(None))
    expect(table.part("advance")).to_be_hidden()


def test_a_tap_aimed_at_one_amount_cannot_call_another(table):
    mouse = table.page.mouse
    table.advance("call").hover()
    table.show(waiting(900))
    mouse.down()
    mouse.up()
    table.page.clock.run_for(500)
    mouse.down()
    table.show(waiting(5_000))
    table.page.clock.run_for(500)
    mouse.up()
    assert table.sent() == []
    table.advance("call").click()
    assert table.sent() == [ADVANCE | {"choice": "call", "to": 5_000}]


def test_a_tap_aimed_at_anything_in_the_dock_cannot_land_on_an_action(new_page, open_cash_game, players, client_for):
    response = client_for(players[0]).get(f"/tables/{open_cash_game(players).pk}/")
    page = new_page(reduced_motion="reduce")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    table = ScriptedTable(page, response).open(cash_state())
    for turn, (width, height) in enumerate(SCREENS):
        table.resize(width, height)
        table.show(waiting(build=cash_state))
        advance = table.part("advance").get_by_role("button").evaluate_all(BOXES)
        table.show(state(hand={"turn": turn}))
        actions = page.locator(".act").evaluate_all(BOXES)
        assert max(box["bottom"] for box in advance) + 40 < min(box["top"] for box in actions)
        targets = advance + table.bar.locator("button, input").evaluate_all(BOXES)
        assert min(min(box["width"], box["height"]) for box in targets) >= 44

    # On a small phone the offer to post has nowhere to be but under the buttons.
    table.resize(360, 640)
    table.show(cash_state(mine={"owes": 20}))
    page.clock.run_for(500)
    [box] = page.locator("label", has_text="Post").evaluate_all(BOXES)
    table.show(state())
    middle = box["left"] + box["width"] / 2, box["bottom"] - 2
    page.mouse.click(*middle)
    assert table.sent() == []
    page.clock.run_for(500)
    page.mouse.click(*middle)
    assert [tap["action"] for tap in table.sent()] == ["call"]


def test_a_turn_is_announced_at_once_even_in_the_background_unless_it_plays_itself(table):
    page = table.page
    page.evaluate(SPIES)
    page.evaluate(CHOOSE, ["notify", True])
    table.part("waiting").click()
    table.wait_until(lambda: page.evaluate("audio.state") == "running")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    title = page.title()

    table.show(state(you={"call_to": 100, "advance": {"choice": "call_any"}}))
    assert (alerts(table), page.title(), table.bar.is_visible()) == (set(), title, False)
    table.show(state(hand={"turn": 14}))
    assert (alerts(table), page.title()) == ({"sound", "vibration", "100 to call."}, f"Your turn · {title}")
    table.show(state(hand={"turn": 14}))
    assert alerts(table) == set()
    table.show(waiting())
    assert page.title() == title

    page.evaluate(CHOOSE, ["sound", False])
    page.evaluate(CHOOSE, ["notify", False])
    table.show(state(hand={"turn": 16}))
    assert alerts(table) == {"vibration"}


@pytest.mark.parametrize("wrong_by", [-300, 300])
def test_countdowns_follow_the_server_on_a_phone_five_minutes_wrong(table, wrong_by):
    table.page.clock.set_system_time(NOW / 1000 + wrong_by)
    table.sockets.clear()
    table.open(state())
    table.page.clock.run_for(3_000)
    expect(table.seat(1).locator(".seat-seconds")).to_have_text("22")
    expect(table.part("level-time")).to_have_text("4:57")


def test_the_time_bank_starts_by_itself_and_two_timeouts_sit_you_out_until_you_are_back(
    new_page, start_tournament, players, room, client_for
):
    ann, bob = players[:2]
    start_tournament([ann, bob])
    real = room.table_of(ann)
    table = ScriptedTable(new_page(phone=True, reduced_motion="reduce"), client_for(ann).get(f"/tables/{real.pk}/"))

    def anns_seat():
        return next(each for each in room.state(real, ann)["seats"] if each["name"] == "Ann")

    def play_until(condition):
        for _ in range(60):
            if condition(room.state(real, ann)):
                return room.state(real, ann)
            if room.to_act(real) == bob:
                options = room.state(real, bob)["you"]["options"]
                room.act(real, "raise", options["min_raise_to"])
            else:
                room.wait(10)
        raise AssertionError("The game never got there.")

    table.open(play_until(lambda now: now["you"]["options"]))
    expect(table.part("time-bank")).to_be_hidden()
    table.show(play_until(lambda now: now["hand"]["on_time_bank"]))
    expect(table.part("time-bank")).to_be_visible()
    expect(table.part("turn")).to_contain_text("Time bank.")

    table.show(play_until(lambda _: anns_seat()["away"]))
    back = table.button("back")
    assert back.bounding_box()["width"] > 300
    back.click()
    [request] = table.sent()
    room.ask(real, ann, request["type"])
    table.show(play_until(lambda now: now["you"]["options"]))
    assert not anns_seat()["away"]
    table.wait_for_my_turn()


def test_a_locked_phone_or_a_new_network_reconnects_at_once_and_the_buttons_wait(table):
    page = table.page
    wakings = ["document.dispatchEvent(new Event('visibilitychange'))", "dispatchEvent(new Event('online'))"]
    for waking, view, button in zip(wakings, [waiting(), state()], ["advance-call_any", "call"], strict=True):
        table.show(view)
        table.sockets.clear()
        page.clock.set_system_time(1_600)  # A locked phone's timers stand still while its clock goes on.
        page.evaluate(waking)
        expect(table.page.get_by_text("Reconnecting")).to_be_visible()
        expect(table.part(button)).to_be_disabled()
        page.clock.run_for(250)
        table.wait_until(lambda: table.sockets)
        table.show(view | {"catch_up": True})
        expect(table.part("link")).to_be_hidden()
        expect(table.part(button)).to_be_enabled()

    table.show(tournament_state([seat(1, "Ada"), seat(4, "Bob", connected=False)], hand={"on_time_bank": True}))
    expect(table.part("waiting")).to_have_text("Waiting for Bob (offline, time bank)")
