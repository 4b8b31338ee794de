"""An online tournament's lobby, deal and Controls, under the fake clock and with chosen cards."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.attendance import services as attendance
from accounts.rows import change
from tests.browser.test_every_page import photograph
from tests.chips.test_rules import blinds
from tests.tournaments.test_director import extra, field, heads_up
from tests.tournaments.test_offers import fold_round
from tournaments.chips import services as chips
from tournaments.models import Deal
from tournaments.services import controls, deals, setup


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_and_look_under_the_finger(page, name, becomes):
    """Once the page has answered a tap, no other button lies where a second one could land."""
    box = button(page, name).bounding_box()
    button(page, name).click()
    expect(button(page, becomes)).to_be_disabled()
    for share in 0.1, 0.5, 0.9:
        spot = [box["x"] + box["width"] * share, box["y"] + box["height"] / 2]
        under = page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button')?.textContent", spot)
        assert under in (becomes, None)


def test_yes_registers_and_the_start_names_who_is_left_out(room, players, organizer, make_tournament, visit):
    ann, bob, cy = players
    game = make_tournament([bob], buy_in=1000).game
    start = room.clock.now() + timedelta(hours=1)
    attendance.schedule(game=game, by=organizer, starts_at=start, place="", seat_limit=2)
    page = visit(ann, game.get_absolute_url(), phone=True)

    button(page, "Yes").click()
    expect(page.get_by_role("heading", name="You are in")).to_be_visible()
    photograph(page, "online said yes")
    button(page, "No").click()
    expect(page.get_by_role("heading", name="Not started yet")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    tap_and_look_under_the_finger(page, "Register", "Registered")

    attendance.answer(game=game, member=cy, reply="yes", by=cy)
    host = visit(organizer, game.get_absolute_url())
    expect(host.locator("#lobby-top")).to_contain_text("Every seat is taken. Say yes to join the waiting list.")
    expect(button(host, "Register")).to_be_disabled()
    button(host, "Start the tournament").click()
    expect(host.get_by_role("dialog")).to_contain_text("Said yes, but not in the tournament: Cy.")
    photograph(host, "online start")


@pytest.mark.parametrize("phone", [True, False])
def test_reject_never_lies_where_accept_was(room, players, start_tournament, visit, phone):
    tournament = start_tournament(players, buy_in=1000)
    deals.propose(game_id=tournament.pk, by=players[0], method="icm")
    page = visit(players[0], f"/tournaments/{tournament.pk}/deal/", phone=phone)
    expect(button(page, "Accept")).to_be_disabled()
    fold_round(room, tournament.game.tables.get())
    expect(button(page, "Accept")).to_be_enabled()

    tap_and_look_under_the_finger(page, "Accept", "Accepted")

    photograph(page, f"online deal {phone}")
    assert sum(share["accepted"] for share in Deal.objects.get(status="open").shares) == 1


def test_the_list_of_levels_follows_the_clock_and_going_back_asks(room, players, organizer, start_tournament, visit):
    tournament = start_tournament(players)
    page = visit(organizer, f"/tournaments/{tournament.pk}/direct/")
    levels = page.get_by_label("Go to a level")
    page.stale = True
    controls.go_to_level(game_id=tournament.pk, by=organizer, index=2)

    button(page, "Go").click()
    expect(page.get_by_text("meanwhile")).to_be_visible()
    assert field(tournament).level_number == 3

    page.stale = False
    controls.go_to_level(game_id=tournament.pk, by=organizer, index=1)
    expect(levels).to_have_value("2")
    levels.select_option("0")
    page.evaluate("new Promise(done => panels.addEventListener('htmx:afterOnLoad', done))")
    button(page, "Go").click()
    page.get_by_role("dialog", name="Go back, and play it again?").get_by_role("button").last.click()
    expect(page.get_by_text("Level 1: blinds are")).to_be_visible()


def test_the_host_puts_back_a_player_whose_offer_ran_out(room, players, organizer, start_tournament, visit):
    tournament, table = heads_up(room, start_tournament, players, turn_seconds=300, extras=[extra("rebuy")])
    host = visit(organizer, f"/tournaments/{tournament.pk}/direct/", phone=True)
    room.wait(30)
    bob = visit(players[1], tournament.game.get_absolute_url(), phone=True)
    expect(bob.get_by_text("The host can still put you back")).to_be_visible()
    bob.close()

    button(host, "Put back Bob").wait_for()
    photograph(host, "online controls")
    button(host, "Put back Bob").click()
    host.get_by_role("dialog", name="with a rebuy, for $5.00").get_by_role("button").last.click()

    expect(host.get_by_text("Olga put Bob back in")).to_be_visible()
    assert table.seats.get(member=players[1]).stack == 5000


def test_heads_up_the_host_need_not_wait_for_a_player_whose_offer_ran_out(
    room, players, organizer, start_tournament, visit
):
    tournament, _ = heads_up(room, start_tournament, players[:2], extras=[extra("rebuy")])
    room.wait(30)
    host = visit(organizer, f"/tournaments/{tournament.pk}/direct/", phone=True)
    expect(button(host, "Put back Bob")).to_be_visible()

    button(host, "Finish now").click()
    host.get_by_role("dialog", name="The player who is left wins").get_by_role("button").last.click()

    expect(host.locator("#lobby-top")).to_contain_text("Winner Ann")


def test_a_home_page_from_before_the_tournament_was_made_calls_to_a_turn(room, players, start_tournament, visit):
    ann, bob, _ = players
    page = visit(ann, ann.club.get_absolute_url(), phone=True)

    table = start_tournament([ann, bob]).game.tables.get()
    if room.to_act(table) == bob:
        room.act(table, "call")

    expect(page.get_by_role("complementary", name="At your table")).to_contain_text("Your turn")


def test_the_results_count_bounties_as_the_table_does(room, players, start_tournament, visit):
    tournament, table = heads_up(room, start_tournament, players[:2], buy_in=1000, bounty=300)
    mine = room.state(table, players[0])["you"]["tournament"]
    assert (mine["prize"], mine["bounties_won"]) == (2000, 600)

    page = visit(players[0], tournament.game.get_absolute_url(), phone=True)

    winner = page.locator(".standings li").first
    expect(winner).to_contain_text("$20.00 prize and $6.00 in bounties")
    expect(winner.locator("b")).to_have_text("$26.00")
    photograph(page, "online results")


def test_levels_to_come_refuse_lower_blinds_and_keep_what_was_typed(players, organizer, start_tournament, visit):
    tournament = start_tournament(players, real_cards=True, structure=blinds(500, 1000))
    page = visit(organizer, reverse("tournaments:levels", args=[tournament.pk]))
    page.get_by_label("Level 2 small blind").fill("400")
    page.get_by_label("Level 2 big blind").fill("800")

    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("big blind, 800, is lower than the one before it")).to_be_visible()
    expect(page.get_by_label("Level 2 big blind")).to_have_value("800")


def test_an_eleventh_player_after_the_draw_gets_company(make_tournament, make_member, organizer, visit):
    people = [make_member(f"Player {number}", with_user=False) for number in range(10)]
    tournament = make_tournament(people, real_cards=True)
    setup.draw_seats(tournament=tournament, by=organizer)
    page = visit(organizer, reverse("room:add_players", args=[tournament.pk]))
    page.get_by_label("Names").fill("Late")

    page.get_by_role("button", name="Add").click()

    expect(page.get_by_role("status").filter(has_text="To keep the tables even")).to_contain_text(
        re.compile("(Player.*){4}")
    )


def test_the_form_says_that_the_case_is_too_small_for_fourteen(make_tournament, organizer, visit):
    chips.save(actor=organizer, chips=chips.CASES["300"])
    tournament = make_tournament(real_cards=True, structure=blinds(50, 100, 500, 10_000))
    change(tournament.game, seat_limit=14)

    page = visit(organizer, reverse("tournaments:edit", args=[tournament.pk]))

    expect(page.get_by_text("too small for 14 players")).to_be_visible()
