"""The form's choice of game, and the picker of dealer's choice."""

from django.urls import reverse
from playwright.sync_api import expect

from tables.models import CashGame
from tests.browser.test_cash_table import answer
from tests.support.scripted_table import NOW, ScriptedTable, cash_state

GAMES = [{"variant": "holdem", "limit": "no-limit"}, {"variant": "omaha", "limit": "pot-limit"}]


def choosing(seat=1, ends_at=None, **changes):
    chooser = {"seat": seat, "name": "Ada", "round": 4, "ends_at": ends_at}
    mix = {"kind": "choice", "games": GAMES, "next": None, "hands_left": 0, "chooser": chooser}
    return cash_state(game={"mix": mix}, **changes)


def test_the_form_suggests_the_betting_a_list_and_the_seats_that_go_with_a_game(room, visit, organizer):
    page = visit(organizer, reverse("cash:create", args=[organizer.club_id]), phone=True)
    game, betting, seats = (page.locator(f"#id_{name}") for name in ("variant", "limit", "size"))
    expect(page.locator("#mix")).to_be_hidden()

    game.select_option("omaha-5")
    expect(betting).to_have_value("pot-limit")
    page.locator("#house-games summary").click()
    page.get_by_label("A double board in every hand").check()
    expect(seats).to_have_value("8")
    expect(page.locator("#fewer-seats")).to_contain_text("8 seats")
    game.select_option("rotation")
    expect(seats).to_have_value("9")
    expect(betting).to_be_hidden()
    page.get_by_label("Game 3").select_option("omaha-hi-lo/fixed-limit")
    with page.expect_navigation():
        page.locator("#save").click()

    assert CashGame.objects.get().mix_games == ["holdem/no-limit", "omaha/pot-limit", "omaha-hi-lo/fixed-limit"]


def test_only_the_dealer_has_the_picker_which_opens_when_the_table_waits(new_page, open_cash_game, players, client_for):
    response = client_for(players[0]).get(f"/tables/{open_cash_game(players).pk}/")
    table = ScriptedTable(new_page(phone=True, reduced_motion="reduce"), response).open(choosing(seat=4))
    picker, games = table.part("choice"), table.part("choice-games")
    expect(picker).to_be_hidden()

    table.show(choosing())
    table.part("choice-toggle").click()
    box = picker.bounding_box()
    assert box["y"] + box["height"] < table.page.locator(".dock").bounding_box()["y"]
    table.show(choosing(hand={"to_act": 1}, you={"options": {"call_to": 100}}))
    expect(games).to_be_hidden()
    table.show(choosing(ends_at=NOW + 15_000))
    expect(table.part("choice-countdown")).to_contain_text("0:")
    games.get_by_role("button", name="Pot-limit Omaha").click()

    assert answer(table) == {"type": "choose_game", "round": 4, **GAMES[1]}
    expect(games).to_be_hidden()
