"""A club has one list of who pays whom, and a payment is recorded once."""

import csv
import io
from collections import Counter
from decimal import Decimal

import pytest

from accounts.ledger import plans, services
from accounts.models import Transfer
from accounts.roster.merging import merge
from accounts.services.members import add_member
from tests.ledger.nights import finish, night, open_game
from tests.ledger.reading import asked, at, forms_of, words


@pytest.fixture
def people(club):
    return [add_member(club=club, name=name, with_user=False) for name in ("Dana", "Chuy", "Eve", "Flo")]


@pytest.fixture
def host(client_for, admin):
    return client_for(admin)


def pay(client, payer, payee, amount):
    (form,) = forms_of(client.get(at("payment", payer.club)), "token")
    form |= {"payer": payer.pk, "payee": payee.pk, "amount": amount}
    return form, client.post(at("payment", payer.club), form, follow=True)


def pay_all(client, club, url):
    for form in forms_of(client.get(url), "payer"):
        client.post(at("mark_paid", club), form)


def test_a_sheet_and_money_show_the_same_list(club, people, host):
    dana, chuy, *_ = people
    games = night({chuy: -2500, dana: 2500}), night({dana: -2000, chuy: 2000})

    for url in at("balances", club), *(at("sheet", game) for game in games):
        assert asked(host.get(url)) == [(chuy.pk, dana.pk, 500)]
    pay_all(host, club, at("sheet", games[1]))

    assert "This game is settled" in words(page := host.get(at("sheet", games[1])))
    assert "Payments made Chuy paid Dana $5.00" in words(page)
    assert Transfer.objects.get(kind="payment").game is None


def test_a_payment_belongs_to_a_game_when_nothing_else_is_owed(club, people, host):
    dana, chuy, *_ = people
    game = night({dana: -2000, chuy: 2000})

    pay_all(host, club, at("sheet", game))

    assert Transfer.objects.get(kind="payment").game == game


@pytest.mark.parametrize("owed_before", [0, 500])
def test_someone_who_paid_on_leaving_early_is_not_asked_again(club, people, host, owed_before):
    dana, chuy, eve, _ = people
    night({dana: -owed_before, chuy: owed_before})
    game = open_game(club)
    for member in dana, chuy, eve:
        services.buy_in(game=game, member=member, amount=2000)

    _, money = pay(host, dana, chuy, str(20 + owed_before // 100))
    assert asked(money) == []
    assert "$20.00 that Dana paid Chuy during a game will count once that game is over" in words(money)
    services.cash_out(game=game, member=chuy, amount=5000)
    services.cash_out(game=game, member=eve, amount=1000)

    assert asked(host.get(at("sheet", finish(game)))) == [(eve.pk, chuy.pk, 1000)]


def test_a_payment_between_others_does_not_wait_for_a_running_game(club, people, host):
    dana, chuy, eve, _ = people
    services.buy_in(game=open_game(club), member=eve, amount=2000)

    assert asked(pay(host, dana, chuy, "5")[1]) == [(chuy.pk, dana.pk, 500)]


def test_a_settled_sheet_stays_settled_until_its_own_money_changes(club, people, host, admin, make_member):
    dana, chuy, eve, flo = people
    earlier, game = night({eve: -300, dana: 300}), night({dana: -2000, chuy: 2000})
    pay_all(host, club, at("balances", club))

    night({eve: -700, flo: 700})
    night({dana: -100, chuy: 100})
    services.correct(club=club, game=earlier, source=dana, target=eve, amount=50, author=admin, reason="A misdeal")
    merge(actor=admin, duplicate=chuy, survivor=make_member("Jesús"))
    page = host.get(at("sheet", game))
    assert (asked(page), "This game is settled" in page.text, "Nothing is left" in page.text) == ([], True, True)

    host.post(at("undo", club), {"entry": Transfer.objects.standing().get(kind="payment", target=dana).pk})
    assert asked(host.get(at("sheet", game))) == asked(host.get(at("balances", club))) != []


def test_a_payment_that_the_list_no_longer_asks_for_is_not_marked(club, people, host):
    dana, chuy, *_ = people
    night({dana: -2000, chuy: 2000})
    (stale,) = forms_of(host.get(at("balances", club)), "payer")
    night({chuy: -2500, dana: 2500})

    page = host.post(at("mark_paid", club), stale, follow=True)

    assert "The list has changed, so nothing was added" in page.text
    assert asked(page) == [(chuy.pk, dana.pk, 500)]


@pytest.mark.parametrize(("route", "success"), [("payment", "has paid"), ("correct", "correction is recorded")])
def test_a_form_says_only_what_it_recorded(club, people, host, organizer, client_for, route, success):
    dana, chuy, *_ = people
    url, other = at(route, club), client_for(organizer)
    typed = {"payer": dana.pk, "payee": chuy.pk, "source": dana.pk, "target": chuy.pk, "amount": "5", "reason": "Pizza"}
    mine, theirs = (forms_of(client.get(url), "token")[0] | typed for client in (host, other))

    def send(client, form):
        page = client.post(url, form, follow=True)
        return page, success in page.text, Transfer.objects.standing().count()

    assert send(host, mine)[1:] == (True, 1)
    page, *outcome = send(host, mine)
    assert (outcome, "already recorded" in page.text) == ([False, 1], True)
    warned, *outcome = send(other, theirs)
    assert (outcome, "$5.00 between these two was recorded after" in warned.text) == ([False, 1], True)

    host.post(at("undo", club), {"entry": Transfer.objects.get().pk}, follow=True)
    page, *outcome = send(host, mine)
    assert (outcome, "recorded and then undone" in page.text, 'value="5"' in page.text) == ([False, 0], True, True)
    assert send(host, forms_of(page, "token")[0] | typed)[1:] == (True, 1)


def test_the_entries_download_sums_to_the_balances(club, people, host, admin):
    dana, chuy, eve, _ = people
    night({dana: -2000, chuy: 1500, eve: 500})
    pay(host, dana, eve, "1")
    services.reverse(transfer=Transfer.objects.last(), author=admin, reason="Not yet")
    services.buy_in(game=open_game(club), member=dana, amount=2000)
    pay(host, dana, chuy, "18")

    text = host.get(at("entries", club), {"format": "csv"}).text
    sums = Counter()
    for row in csv.DictReader(io.StringIO(text)):
        for side in "From", "To":
            sums[row[side]] += int(Decimal(row[f"Balance change for {side}"] or 0) * 100)

    assert text.startswith(
        '\ufeff"Entry","Time","Game","Kind","From","To","Amount","Unit","Entered by","Reason","Undoes"'
    )
    assert '"Payment","Dana","Chuy",18.00,' in text
    assert sums == Counter(Dana=-500, Eve=500)
    assert plans.for_club(club).balances == {dana.pk: -500, eve.pk: 500}
