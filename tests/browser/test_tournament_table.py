"""What a tournament adds to the live table, shown one state at a time."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_acting import CHOOSE
from tests.browser.test_every_page import photograph
from tests.browser.test_table import SCREENS, all_in_won_by_ada, open_table  # noqa: F401
from tests.support.scripted_table import NOW, ScriptedTable, blinds, crowded, seat, state, tournament_state

REBUY = {"kind": "rebuy", "price": 1_050, "chips": 10_000}
OFFER = {"ends_at": NOW + 30_000, "bought": 1, "choices": [REBUY, {"kind": "reentry", "price": 2_000, "chips": 10_000}]}
ADD_ON = {"price": 1_000, "chips": 15_000, "bought": 2, "queued": False}
BREAK = {"level": 2, "on_break": True, "ends_at": NOW + 240_000, "blinds": blinds(400, 400), "next": blinds(400, 400)}
HOLD = {"status": "holding", "message": "Hand-for-hand: waiting for the other tables to finish their hands."}
AWAITED = {"you": {"seat": None, "place": 2}, "tournament": {"reprieve": {"ends_at": NOW + 120_000, "bought": 2}}}
OVER = {"to_act": None, "finished": True}
CUT_OFF = """(dock) => [...dock.querySelectorAll("p, h2, .button, dl, li")].filter((each) => {
  const box = each.getBoundingClientRect();
  const room = (each.closest("ol, .dock-idle, .outcome") ?? dock).getBoundingClientRect();
  const inSight = box.height && box.left < room.right - 1;
  return inSight && (box.top < room.top - 0.5 || box.bottom > room.bottom + 0.5);
}).map((each) => each.textContent)"""


@pytest.fixture
def table(open_table):  # noqa: F811
    return open_table(tournament_state(), phone=True, stopped_clock=True)


def deal(*accepted, players=("Ada", "Bob")):
    shares = [{"name": name, "chips": 30_000, "amount": 5_550, "accepted": name in accepted} for name in players]
    return {"deal": {"number": 4, "method": "icm", "reserve": 900, "ends_at": NOW + 120_000, "shares": shares}}


def sent_by(table, button, question=None):
    table.taps.clear()
    (table.button(button) if isinstance(button, str) else button).click()
    if question:
        assert table.sent() == []
        table.agree(question)
    table.wait_until(lambda: table.taps)
    return {name: value for name, value in table.taps[0].items() if name != "id"}


def test_a_rebuy_is_offered_only_once_the_bust_has_been_shown(table):
    shown = all_in_won_by_ada()
    bust = tournament_state(shown["seats"], hand=shown["hand"], events=shown["events"], mine={"offer": OFFER})
    table.show(bust)
    table.page.clock.run_for(5_800)
    assert len(table.board()) == 5
    assert table.button("Rebuy").is_hidden()
    table.page.clock.run_for(1_000)
    expect(table.button("Rebuy")).to_have_text("Rebuy 10,000 chips for €10.50")
    expect(table.part("tournament-countdown")).to_have_text("0:24")
    assert sent_by(table, "Rebuy") == {"type": "buy", "kind": "rebuy", "bought": 1}
    assert sent_by(table, "Re-enter") == {"type": "buy", "kind": "reentry", "bought": 1}
    assert sent_by(table, "Decline") == {"type": "decline", "bought": 1}


def test_a_break_tells_its_end_and_the_blinds_after_it_and_offers_the_add_on(table):
    table.show(tournament_state(game={"clock": BREAK}, mine={"add_on": ADD_ON}))
    expect(table.part("tournament-controls")).to_contain_text("Play resumes at 200/400, ante 400, in 4:00")
    expect(table.button("Add-on")).to_have_text("Add-on 15,000 chips for €10")


def test_an_add_on_keeps_its_distance_asks_first_and_can_be_cancelled(open_table):  # noqa: F811
    table = open_table(tournament_state(mine={"add_on": ADD_ON}, you={"call_to": 200}), phone=True)
    advance = table.part("advance").bounding_box()
    assert table.button("Add-on").bounding_box()["y"] - advance["y"] - advance["height"] >= 12
    photograph(table.page, "online add-on")
    sent = sent_by(table, "Add-on", question="Take the add-on (15,000 chips for €10)?")
    assert sent == {"type": "buy", "kind": "add_on", "bought": 2}

    table.show(tournament_state(mine={"add_on": ADD_ON | {"queued": True}}, you={"call_to": 200}))
    expect(table.part("tournament-note")).to_contain_text("Queued: 15,000 chips")
    photograph(table.page, "online add-on queued")
    assert sent_by(table, "Cancel the add-on") == {"type": "cancel_add_on"}

    table.show(tournament_state([seat(1, "Ada", 0), seat(4, "Bob")], hand=OVER, mine={"add_on": ADD_ON}))
    expect(table.button("")).to_have_count(0)


def test_accepting_a_deal_moves_no_button(table):
    for width, height in SCREENS:
        table.resize(width, height)
        table.show(tournament_state(hand=OVER, tournament=deal()))
        before = [table.button(name).bounding_box() for name in ("Accept", "Reject")]
        table.show(tournament_state(hand=OVER, tournament=deal("Ada"), mine={"deal_accepted": True}))
        assert [table.button(name).bounding_box() for name in ("Accepted", "Reject")] == before
        assert table.button("Accepted").is_disabled()
        photograph(table.page, f"online accepted {width}")


def test_a_playing_host_runs_the_tournament_from_their_seat(new_page, start_tournament, players, organizer, client_for):
    path = start_tournament([organizer, *players]).game.tables.get().get_absolute_url()
    game = {"clock": BREAK | {"on_break": False, "index": 1}}
    lapsed = {"lapsed": [{"member": 7, "name": "Cy", "bought": 1, "price": 1_000, "chips": 5_000}]}
    table = ScriptedTable(new_page(phone=True), client_for(organizer).get(path)).open(tournament_state(game=game))
    photograph(table.page, "online host button")
    table.part("host-button").click()

    def order(name):
        return table.part("host").get_by_role("button", name=name)

    place = order("Pause").bounding_box()
    assert sent_by(table, order("Pause")) == {"type": "pause", "on": True}
    table.show(tournament_state(game=game, tournament={"paused": True, **lapsed}))
    assert (order("Pause").bounding_box(), order("Pause").is_disabled()) == (place, True)
    photograph(table.page, "online host sheet")
    assert sent_by(table, order("Resume")) == {"type": "pause", "on": False}
    assert sent_by(table, order("+1 min")) == {"type": "add_time", "seconds": 60, "index": 1}
    assert sent_by(table, order("Next level"), "End this level now") == {"type": "next_level", "index": 1}
    assert sent_by(table, order("Put back"), "5,000 chips for €10") == {"type": "put_back", "member": 7, "bought": 1}
    table.show(tournament_state(game=game, tournament={"reprieve": {"ends_at": NOW + 120_000, "bought": 3}}))
    assert sent_by(table, order("Finish now"), "The player who is left wins") == {"type": "finish_now", "bought": 3}

    table.show(state(game=tournament_state(game=game)["game"]))
    expect(table.part("host")).to_be_hidden()
    assert table.is_my_turn()


def test_someone_away_has_one_button(table):
    table.show(tournament_state([seat(1, "Ada", away=True), seat(4, "Bob")], mine={"add_on": ADD_ON, "can_deal": True}))
    expect(table.part("tournament-buttons").locator(".button")).to_have_count(1)
    assert sent_by(table, "m back") == {"type": "come_back"}


def test_everyone_sees_a_deal_and_only_its_players_answer(table):
    table.show(tournament_state(tournament=deal("Bob")))
    rows = table.part("deal-shares").get_by_role("row").all_inner_texts()
    assert [row.split() for row in rows] == [
        ["Ada", "30,000", "€55.50", "Deciding"],
        ["Bob", "30,000", "€55.50", "Accepted"],
    ]
    expect(table.part("deal-reserve")).to_have_text("€9 is left to play for.")
    assert sent_by(table, "Accept") == {"type": "answer_deal", "deal": 4, "on": True}
    assert sent_by(table, "Reject") == {"type": "answer_deal", "deal": 4, "on": False}
    table.show(tournament_state(tournament=deal("Bob"), you={"seat": None}))
    assert table.part("deal").is_visible()
    expect(table.button("")).to_have_count(0)


def test_a_phone_with_just_your_cards_has_room_for_every_share_of_a_deal(table):
    table.page.evaluate(CHOOSE, ["just_cards", True])
    for screen in (360, 512), (844, 390):
        table.resize(*screen)
        table.show(tournament_state(hand=OVER, tournament=deal(players=["Ada", *"BCDEF"])))
        photograph(table.page, f"deal on just your cards {screen[0]}")
        expect(table.part("deal-shares").get_by_role("row").last).to_be_in_viewport(ratio=1)
        assert sent_by(table, "Accept") == {"type": "answer_deal", "deal": 4, "on": True}


def test_a_move_is_explained_once(table):
    def reload(reason):
        table.sockets.clear()
        table.open(tournament_state(mine={"arrived": reason}))
        return table.part("arrival").text_content()

    assert reload("Your table was broken up.") == "Your table was broken up. You are at table 2, seat 1."
    assert reload("Your table was broken up.") == ""
    assert reload("This is the final table.").startswith("This is the final table.")


def test_the_dock_tells_how_it_ended_and_leads_to_the_lobby(table):
    out, finished = {"seat": None, "place": 3}, {"finished": True}
    endings = {
        "You finished 3rd of 6 Provisional while entry is open": {"you": out, "mine": {"place_final": False}},
        "You finished 3rd of 6 Your prize: €24": {"you": out, "mine": {"prize": 2_400}},
        "Your prize: €34, including €10 in bounties": {"you": out, "mine": {"prize": 2_400, "bounties_won": 1_000}},
        "You won €10 in bounties": {"you": out, "mine": {"prize": 0, "bounties_won": 1_000}},
        "You finished 3rd of 6 Disqualified": {"you": out, "mine": {"prize": 0, "disqualified": True}},
        "The host can still put you back": {"you": out, "mine": {"place_final": False, "offer_lapsed": True}},
        "Bob wins You finished 3rd of 6": {"you": out, "game": finished, "tournament": {"winner": "Bob"}},
        "This table has closed": {"you": {"seat": None}, "table": {"status": "closed"}},
        "The tournament was cancelled": {"game": finished, "tournament": {"cancelled": True}},
    }
    for words, changes in endings.items():
        table.show(tournament_state(hand=OVER, **changes))
        expect(table.outcome).to_contain_text(words)
        assert table.outcome.get_by_role("link").get_attribute("href").startswith("/tournaments/")


@pytest.mark.parametrize(("rebuy", "way"), [(True, "The host can put you back"), (False, "You can re-enter")])
def test_a_player_whom_the_end_waits_for_is_told_how_to_come_back_and_by_when(table, rebuy, way):
    table.show(tournament_state(hand=OVER, mine={"awaited": True, "offer_lapsed": rebuy}, **AWAITED))
    expect(table.part("tournament-note")).to_contain_text(way)
    expect(table.part("tournament-countdown")).to_have_text("2:00")
    expect(table.page.get_by_role("link", name="Go to the lobby")).to_be_visible()
    expect(table.outcome).to_be_hidden()


def test_the_figures_and_bounties_are_in_sight(table):
    table.show(tournament_state(tournament={"bounties": {"1": 500, "4": 1_250}}))
    expect(table.part("dock-facts").locator("dd")).to_have_text(["2 of 6", "15,000", "3", "€120"])
    assert table.part("dock-facts").is_visible()
    expect(table.seat(4).get_by_role("img", name="Bounty: €12.50")).to_be_visible()


def test_a_hold_hides_no_card_and_the_dock_cuts_no_line(table):
    seats = crowded(6)["seats"]
    raises = [{"type": "acted", "seat": 2, "action": "raise", "amount": 8_888_888, "to": 8_888_888, "all_in": True}] * 4
    cases = [
        {},
        {"mine": {"add_on": ADD_ON, "can_deal": True}, "tournament": {"hand_for_hand": True}},
        {"table": HOLD, "game": {"clock": BREAK}, "mine": {"add_on": ADD_ON}},
        {"mine": {"add_on": ADD_ON | {"queued": True}, "can_deal": True}},
        {"mine": {"add_on": ADD_ON | {"queued": True}}, "you": {"call_to": 200}},
        {"mine": {"add_on": ADD_ON}, "you": {"call_to": 200}},
        {"table": HOLD | {"message": "A deal is being discussed."}, "tournament": deal()},
        {"table": HOLD, "mine": {"offer": OFFER}},
        {"table": HOLD, "mine": {"offer": OFFER | {"ends_at": None}}},
        {"you": {"seat": None, "place": 3}, "mine": {"offer_lapsed": True, "bounties_won": 1_000}},
        {"table": HOLD, "you": {"seat": None, "place": 3}, "mine": {"place_final": False}},
        {"table": HOLD, "you": {"seat": None, "place": 3}, "mine": {"offer_lapsed": True}},
        {"table": HOLD, "mine": {"offer_lapsed": True, "awaited": True}, **AWAITED},
        {"table": HOLD, "mine": {"arrived": "You were moved to balance the tables.", "add_on": ADD_ON}},
    ]
    for width, height in SCREENS:
        table.resize(width, height)
        stage = table.part("stage").bounding_box()
        for changes in cases:
            table.show(tournament_state(seats, events=raises, **changes))
            assert table.page.locator(".dock").evaluate(CUT_OFF) == [], (width, changes)
            if "table" in changes:
                hold = table.part("hold").bounding_box()
                assert hold["y"] >= stage["y"] + stage["height"] or hold["x"] >= stage["x"] + stage["width"]
