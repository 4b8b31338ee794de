"""The next game and the answer to it, the running game, and making a new one."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.attendance import services as attendance
from accounts.models import Game
from accounts.services.clubs import create_club
from tournaments.models import Tournament


def test_new_game_leads_to_each_form(organizer, client_for):
    client = client_for(organizer)
    choice = client.get(reverse("tournaments:new_game", args=[organizer.club_id])).text
    links = re.findall(r'class="row-link" href="([^"]+)">([^<]+)', choice)
    assert {label: client.get(url).templates[0].name for url, label in links} == {
        "Online tournament": "tournaments/edit.html",
        "Online cash game": "cash/edit.html",
        "Tournament with real cards": "tournaments/edit.html",
        "Cash game with real cards": "cash/room/edit.html",
        "Record a past game": "league/past/record.html",
    }
    assert ["cards=real" in url for url, _ in links] == [False, False, True, True, False]


def test_a_yes_registers_at_the_price_shown_and_a_no_withdraws(home, plan, players):
    game, page = plan(buy_in=2000, bounty=500), home(players[0])
    assert "$25.00 to enter" in page.words
    page.answer("yes")
    assert "You are registered" in page.answer("yes")
    assert game.tournament.entries.get().member == players[0]
    assert not page.poll()
    assert "0 coming" in page.answer("no")
    assert not game.tournament.entries.exists()


@pytest.mark.parametrize(("model", "change"), [(Tournament, {"buy_in": 5000}), (Game, {"place": "The Crown"})])
def test_an_answer_to_terms_that_have_changed_is_refused(home, plan, players, model, change):
    game = plan(buy_in=2000)
    stale, watching = home(players[0]), home(players[1])
    model.objects.update(**change)
    assert "has just changed" in stale.answer("yes")
    assert not game.answers.exists()
    assert watching.poll()
    assert "You are registered" in stale.answer("yes")


def test_so_is_one_on_the_games_own_page(plan, players, client_for):
    game, client = plan(buy_in=2000), client_for(players[0])

    def answer_from(page):
        terms = re.search(r'name="terms" value="(\w+)"', page.text)[1]
        sent = {"reply": "yes", "terms": terms}
        return client.post(reverse("attendance:answer", args=[game.pk]), sent, headers={"HX-Request": "true"})

    stale = client.get(game.get_absolute_url())
    Tournament.objects.update(buy_in=5000)
    refused = answer_from(stale)
    assert "has just changed" in refused.text
    assert not game.answers.exists()
    assert "You are registered" in answer_from(refused).text


def test_an_answer_that_cannot_count_says_why(home, plan, players):
    game, page = plan(), home(players[0])
    elsewhere = Game.objects.create(club=create_club(name="Other"), kind="cash", name="Elsewhere")
    assert "no such game" in page.answer("yes", game=elsewhere.pk)
    assert "Answer yes, no or maybe" in page.answer("later")
    assert "has just changed" in page.answer("yes", terms="")
    Game.objects.update(status=Game.Status.RUNNING)
    assert "this game has started" in page.answer("yes")
    assert not game.answers.exists()


def test_an_answer_needs_no_script(home, plan, players):
    game, page = plan(), home(players[0])
    sent = {"reply": "maybe", "game": game.pk, "terms": page.field("terms")}
    assert page.client.post(page.url, sent).url == page.url
    assert game.answers.get().reply == "maybe"


def test_the_soonest_game_is_next_until_it_is_long_overdue(home, plan, players, make_tournament, clock):
    plan("Later", days=8, real_cards=True)
    plan("Sooner", days=1, real_cards=True)
    make_tournament()
    page = home(players[0])
    assert "Next game Friday" in page.words
    for hours, name in (12, "Sooner"), (23, "Sooner"), (1, "Later"), (1000, "Later"):
        clock.advance(hours * 3600)
        assert f"Next game {name}" in page.now()


def test_your_seat_comes_before_other_games(home, plan, players, organizer, start_tournament, open_cash_game):
    plan("Next week")
    open_cash_game(players[:2])
    start_tournament(players[1:], real_cards=True)
    assert re.search(
        "You are playing Live Cash .*Back to your seat Also running Friday .*Next game", home(players[0]).words
    )
    assert re.search("Running now Live Friday .*Go to the game Also running Cash", home(organizer).words)


def test_one_tap_answers_and_a_redraw_keeps_the_focus(plan, players, visit):
    game = plan(buy_in=2000)
    page = visit(players[0], game.club.get_absolute_url(), phone=True)

    page.get_by_role("button", name="Yes").tap()
    expect(page.get_by_role("button", name="Yes")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Maybe").focus()
    attendance.answer(game=game, member=players[1], reply="yes", by=players[1])

    expect(page.get_by_role("link", name="2 coming")).to_be_visible()
    expect(page.get_by_role("button", name="Maybe")).to_be_focused()
    expect(page.get_by_role("heading", level=1)).to_have_count(1)
