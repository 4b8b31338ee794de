"""Debts, corrections and imports, as a host meets them on a phone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.ledger import services as ledger
from tables.cash.room import banking, closing
from tests.browser.test_every_page import photograph
from tests.browser.test_tournament_pages import button
from tests.league.nights import play
from tests.league.test_corrections import STAKES, balances, lines
from tests.ledger.nights import finish, night, open_game
from tests.ledger.reading import at
from tests.ledger.test_import import SAMPLE, nets
from tests.support.server import PLAIN_HOST
from tournaments.services import controls


@pytest.fixture
def phone(visit, admin):
    return lambda path: visit(admin, path, phone=True)


def go(page, path):
    page.goto(f"http://{PLAIN_HOST}{path}")


def expect_dues(page, *dues):
    rows = page.get_by_role("listitem").filter(has=button(page, "Mark as paid"))
    expect(rows).to_contain_text(list(dues), use_inner_text=True) if dues else expect(rows).to_have_count(0)
    assert rows.count() == len(dues)


def record_a_payment(page, payer, payee, amount):
    page.locator("[name=payer]").select_option(label=payer)
    page.locator("[name=payee]").select_option(label=payee)
    page.get_by_label("Amount").fill(amount)
    button(page, "Record the payment").click()


def test_a_sheet_and_money_ask_for_the_same_and_a_settled_sheet_stays_so(club, players, admin, phone):
    ann, bob, cy = players
    night({bob: -2500, ann: 2500})
    game = night({ann: -2000, bob: 2000})
    page = phone(at("balances", club))
    expect_dues(page, "Bob pays Ann")
    go(page, at("sheet", game))
    expect_dues(page, "Bob pays Ann")

    button(page, "Mark as paid").click()
    expect(page.get_by_text("Bob has paid Ann $5.00.")).to_be_visible()
    night({cy: -700, admin: 700})
    go(page, at("sheet", game))

    expect(page.get_by_text("This game is settled")).to_be_visible()
    expect_dues(page)


def test_someone_who_paid_on_leaving_is_not_asked_again(club, players, phone):
    (_, bob, cy), game = players, open_game(club)
    for member in players:
        ledger.buy_in(game=game, member=member, amount=2000)
    page = phone(at("payment", club))
    record_a_payment(page, "Ann", "Bob", "20")
    expect(page.get_by_text("will count once that game is over")).to_be_visible()
    for member, chips in (bob, 5000), (cy, 1000):
        ledger.cash_out(game=game, member=member, amount=chips)

    go(page, at("sheet", finish(game)))

    expect_dues(page, "Cy pays Bob")


def test_a_payment_form_sent_again_after_its_undo_does_not_claim_to_have_paid(club, players, admin, phone):
    page = phone(at("payment", club))
    sent = {"payer": players[0].pk, "payee": players[1].pk, "amount": "5"}
    page.client.post(at("payment", club), sent | {"token": page.locator("[name=token]").input_value()})
    ledger.reverse(transfer=club.transfers.get(), author=admin, reason="A slip")

    record_a_payment(page, "Ann", "Bob", "5")

    expect(page.get_by_text("recorded and then undone")).to_be_visible()
    expect(page.get_by_label("Amount")).to_have_value("5")
    assert not club.transfers.standing().exists()


def test_checking_the_count_includes_an_earlier_correction(room, club, players, admin, phone):
    ann, bob, _ = players
    game = banking.create(by=admin, name="Kitchen", money=True, buy_in=2000)
    banking.buy_in_all(game=game, by=admin, members=[ann, bob], amount=2000)
    closing.save_counts(game=game, by=admin, counts={ann: 4000, bob: 0})
    ledger.correct(club=club, game=game, source=ann, target=bob, amount=600, author=admin, reason="A misdeal")

    page = phone(reverse("cash:end", args=[game.pk]))

    expect(page.get_by_role("row", name="Ann")).to_contain_text("+$14.00 Corrected by −$6.00", use_inner_text=True)


def test_one_correction_swaps_the_winner_adds_a_player_and_changes_a_buy_in(club, players, start_tournament, phone):
    tournament = play(start_tournament, players, **STAKES)
    page = phone(reverse("league:correct", args=[tournament.pk]))
    for name, label, typed in ("Ann", "Place", "2"), ("Bob", "Place", "1"), ("Cy", "Paid in", "25"):
        page.get_by_role("group", name=name).get_by_label(label).fill(typed)
    page.get_by_text("Add a player").click()
    page.get_by_label("Name").fill("Di")
    page.get_by_label("Reason").fill("Misheard")
    button(page, "See what changes").click()
    expect(page.get_by_role("main")).to_contain_text("aid in $15.00 → $25.00")

    button(page, "Correct the result").click()

    expect(page.get_by_text("Misheard")).to_be_visible()
    assert list(lines(tournament)) == ["Bob", "Ann", "Cy", "Di"]
    assert balances(club) == {"Bob": 3500, "Ann": 500, "Cy": -2500, "Di": -1500}


def test_a_name_typed_beside_a_matched_player_gets_their_money(club, make_member, phone):
    make_member("North")
    page = phone(reverse("ledger:import", args=[club.pk]))
    page.locator("[name=pasted]").fill(SAMPLE)
    button(page, "Preview").click()
    page.locator("[name=reading][value=hundredths]").check()
    page.locator(f"[name=name-{'61' * 10}]").fill("Nora North")

    button(page, "Import").click()

    expect(page.get_by_role("heading", name="Check the import")).to_be_hidden()
    assert nets() == {"Nora North": 1150, "east": -2725, "south": 1575}


def test_a_cancelled_tournament_stays_in_sight_and_says_what_is_owed_back(
    club, players, admin, start_tournament, phone
):
    tournament = start_tournament(players, real_cards=True, buy_in=2000)
    ledger.mark_paid_at_door(entry=club.transfers.get(source=players[0]), holder=admin, author=admin)
    controls.cancel(game_id=tournament.pk, by=admin)
    page = phone(club.get_absolute_url())
    photograph(page, "club with a cancelled game")

    page.get_by_role("link", name=tournament.game.name, exact=True).click()

    expect(page.get_by_text("Payments already made are owed back.")).to_be_visible()
    photograph(page, "cancelled tournament")
    go(page, at("balances", club))
    expect_dues(page, "Ada pays Ann")
