"""The ways back for a member who was removed, listed twice or locked out."""

from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import Member, Role
from accounts.roster import merging
from tests.accounts.test_new_password import ACES, cards, deal  # noqa: F401
from tests.browser.test_money_pages import go
from tests.browser.test_tournament_pages import button
from tests.ledger.nights import night
from tests.roster.test_removed import about


def link_on(page):
    return "/" + page.get_by_label("Sign-in link").input_value().split("/", 3)[3]


def test_removing_mentions_the_debt_and_a_merge_clears_it(club, admin, organizer, make_member, visit):
    old = make_member("Dev Patel", with_user=False)
    night({old: -2000, organizer: 2000})
    page = visit(admin, about("accounts:remove_member", old))
    expect(page.get_by_role("main")).to_contain_text("owes $20.00")
    button(page, "Remove").click()
    expect(page.get_by_text("is no longer in")).to_be_visible()
    night({make_member("Dev Patel"): 2000, organizer: -2000})

    go(page, about("accounts:restore_member", old))
    page.get_by_role("link", name="Merge the two").click()
    button(page, "Merge").click()

    expect(page.get_by_text("Merged. Dev Patel now has")).to_be_visible()
    go(page, reverse("ledger:balances", args=[club.pk]))
    expect(page.get_by_role("heading", name="Everyone is square")).to_be_visible()


def test_a_merged_duplicate_comes_back_in_no_list(club, admin, make_member, visit):
    east, rob = (make_member(name, with_user=False) for name in ("East", "Rob"))
    merging.merge(actor=admin, duplicate=east, survivor=rob)
    page = visit(admin, reverse("roster:import", args=[club.pk]))
    page.get_by_label("Or paste the rows").fill("EAST\nZoe - cannot make it")

    button(page, "Preview").click()

    expect(page.get_by_text("Merged into Rob.")).to_be_visible()
    expect(page.get_by_text("seem not to be coming: “Zoe - cannot make it”")).to_be_visible()
    expect(page.get_by_role("checkbox")).to_have_count(1)
    go(page, reverse("statistics:own", args=[club.pk]))
    expect(page.get_by_role("main")).to_contain_text("Rob")
    expect(page.get_by_role("main")).not_to_contain_text("East")


def test_a_guest_of_two_clubs_gets_one_back_from_its_organizer(clock, ann, organizer, other_club, make_member, visit):
    make_member("Sam", Role.ADMIN, other_club)
    Member.objects.create(club=other_club, user=ann.user, name="Ann")
    page = visit(organizer, about("accounts:member", ann))
    button(page, "Make a sign-in link").click()
    phone = visit(None, link_on(page), phone=True)

    button(phone, "Sign in").click()

    expect(phone.get_by_role("heading", name="Friday Club")).to_be_visible()
    assert other_club.name not in page.content() + phone.content()
    assert phone.client.get(other_club.get_absolute_url()).status_code == 404


def test_an_admin_gives_someone_their_own_cards_back(clock, ann, admin, deal, visit):  # noqa: F811
    hand = deal(ann)
    clock.advance(60)
    page = visit(admin, about("accounts:member", ann))
    page.get_by_text("Forgotten password, or hidden cards").click()
    page.get_by_label("Also give back their own cards").check()
    page.get_by_label("Reason").fill("A lost phone")
    button(page, "Make a link for a new password").click()
    phone = visit(None, link_on(page), phone=True)

    button(phone, "Sign in").click()

    expect(phone.get_by_label("New password")).to_be_visible()
    assert cards(phone.client, hand) == ACES
    go(page, reverse("history:game", args=[hand.game_id]))
    expect(page.get_by_text("Ada gave Ann their own cards back")).to_be_visible()
