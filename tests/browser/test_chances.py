"""An all-in's chances and outs in Chromium, from states and counts that the server made."""

import msgspec
from playwright.sync_api import expect

from tables import engine
from tables.engine.chances import all_in_of, stages
from tests.browser.test_variants_table import play as play

FIGURES = """() => [...document.querySelectorAll(".seat-chance:not([hidden])")].map((each) => each.textContent)"""


def counted(real):
    real.refresh_from_db()
    hand = real.read_hand()
    all_in = all_in_of(hand.setup.variant, engine.view(hand), hand.events, double_board=hand.setup.double_board)
    return {"type": "chances", "hand": real.hand_number, "stages": msgspec.to_builtins(stages(all_in))}


def figures(table):
    table.sent()
    table.page.clock.run_for(1)
    return table.page.evaluate(FIGURES)


def test_each_figure_waits_for_its_card_and_is_spoken_once(room, play):
    real, watch = play(["Ah Kh", "4c 5d", "Qs Qd"], "2h 7h Jc 9s 3c 8d 8c 6s 3h", run_twice=True)
    table = watch()
    for action in ("fold",), ("raise", 2000), ("call",):
        room.act(real, *action)
    table.hear()
    table.send(counted(real) | {"hand": 99})
    assert figures(table) == []
    table.send(counted(real))
    assert figures(table) == ["46%", "54%"]

    for player in real.read_hand().live():
        room.ask(real, real.seats.get(number=player.seat).member, "run_twice", hand=1, on=True)
    table.hear()
    table.send(counted(real))
    outs, seen = table.page.locator(".felt-outs"), []
    for _ in range(11):
        seen.append((figures(table), outs.is_visible() and outs.locator(".outs-label").text_content()))
        table.next_scene()

    assert seen == [
        (["46%", "54%"], False),
        (["54%", "46%"], False),
        *[(["34%", "66%"], "Ann 15 outs")] * 2,
        (["0%", "100%"], False),
        ([], False),
        (["27%", "73%"], False),
        *[(["15%", "85%"], "Ann 6 outs")] * 2,
        (["0%", "100%"], False),
        ([], False),
    ]
    spoken = table.part("spoken").locator("li").all_text_contents()
    assert spoken.count("Chances: Ann 15% and Cy 85%") == spoken.count("Ann has 6 outs") == 1


def test_only_what_is_certain_is_all_or_nothing_and_many_outs_are_piled(room, players, play):
    real, watch = play(["Ah Kh", "Qs Qd", "Js Jd"], "Jh 7h 7c 2s Jc", stacks=(2000, 2000, 1000))
    table = watch()
    room.play_hand(real, all_in=players)
    table.hear()
    frame = counted(real)
    frame["stages"][0]["hands"] = [
        {"seat": seat, "pot": pot, "share": share, "outs": []}
        for seat, pot, share in [(1, 0, 0.004), (2, 1, 0.5), (3, 0, 0.996)]
    ]
    wins = sorted({card for card in engine.DECK if card[0] in "AK" or card[1] == "h"} - {"Ah", "Kh", "Jh", "7h"})
    frame["stages"][2]["hands"][0]["outs"] = [{"run": 0, "wins": wins, "splits": []}]
    table.send(frame)
    assert figures(table) == ["<1%", "Side 50%", ">99%"]

    table.page.clock.run_for(4_000)

    cards = table.page.locator(".outs-line").first.locator(".card")
    expect(cards).to_have_count(3)
    assert [card.get_attribute("data-rank") or card.get_attribute("data-suit") for card in cards.all()] == list("hAK")
