"""The ledger's services and sums, and the pages that show them."""

import re

import pytest

from accounts.errors import Refused
from accounts.ledger import plans, services, sheets
from accounts.ledger.charts import Point, line_chart
from accounts.models import Transfer
from tests.ledger.nights import finish, night, open_game
from tests.ledger.reading import at, words


@pytest.fixture
def ann(make_member):
    return make_member("Ann")


@pytest.fixture
def bob(make_member):
    return make_member("Bob")


def hidden_fields(response):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)"', response.text))


def test_totals_count_every_sitting_once_in_one_query(club, ann, admin, django_assert_num_queries):
    game = open_game(club)
    for amount, key in (1000, "a"), (1000, "a"), (500, None), (0, None):
        services.buy_in(game=game, member=ann, amount=amount, key=key)
    services.cash_out(game=game, member=ann, amount=200)
    services.pay_out(game=game, member=ann, amount=50, kind="bounty")
    services.reverse(transfer=services.buy_in(game=game, member=ann, amount=9), author=admin, reason="Wrong tap")
    with django_assert_num_queries(1):
        assert sheets.totals(game) == {ann.pk: sheets.Totals(bought=1500, buy_ins=2, cashed_out=200, won=50)}
    assert sheets.bank(game) == 1250


def test_balances_carry_over_without_chips_or_running_games(club, ann, bob):
    night({ann: 700, bob: -700})
    night({ann: -200, bob: 200})
    night({ann: 900, bob: -900}, money=False)
    services.buy_in(game=open_game(club), member=ann, amount=1000)
    assert sheets.balances(club) == {ann.pk: 500, bob.pk: -500}


def test_a_game_asks_for_nothing_that_was_settled_through_other_games(club, ann, bob, admin, organizer):
    night({ann: -1000, bob: 1000})
    middle = night({bob: -1000, admin: 1000})
    night({admin: -1000, organizer: 1000})

    assert plans.for_club(club).in_words() == ["Ann pays Olga $10.00"]
    assert plans.for_game(middle).dues == []


def test_a_corrected_game_does_not_ask_for_what_was_paid_as_it_first_stood(club, ann, bob, admin):
    game = night({ann: -1000, bob: 1000})
    services.record_payment(club=club, payer=ann, payee=bob, amount=1000, author=admin)

    services.restate(game=game, kind="cash_out", amounts={ann: [3000], bob: [7000]}, author=admin, reason="Recount")

    assert plans.for_game(game).in_words() == ["Ann pays Bob $10.00"]


def test_a_game_does_not_ask_for_a_debt_that_was_forgiven(club, ann, bob, admin):
    game = night({ann: -1000, bob: 1000})

    services.correct(club=club, source=bob, target=ann, amount=400, author=admin, reason="Pizza")

    assert plans.for_game(game).in_words() == ["Ann pays Bob $6.00"]


def test_a_game_that_does_not_add_up_waits_for_its_correction(club, ann, bob, admin, client_for):
    game, client = night({ann: 600, bob: -700}), client_for(admin)
    assert "Friday does not add up" in words(client.get(at("balances", club)))
    entry = {"token": "t", "target": ann.pk, "amount": "1", "reason": "A chip under the table"}
    for _ in range(2):
        client.post(at("correct_game", game), entry)
    assert sheets.balances(club) == {ann.pk: 700, bob.pk: -700}
    assert "entered by Ada · A chip under the table" in words(client.get(at("game_entries", game)))


def test_whoever_took_cash_at_the_door_pays_it_out(club, ann, bob, admin, client_for):
    game, client = open_game(club), client_for(admin)
    services.buy_in(game=game, member=ann, amount=1000)
    entry = services.buy_in(game=game, member=bob, amount=1000)
    client.post(at("door", game), {"holder": admin.pk, "entry": entry.pk})
    assert "already marked" in words(client.post(at("door", game), {"holder": admin.pk, "entry": entry.pk}))
    services.cash_out(game=game, member=ann, amount=2000)
    assert plans.for_game(finish(game)).in_words() == ["Ada pays Ann $10.00"]


def test_a_payment_is_marked_once_and_by_those_it_concerns(club, ann, bob, make_member, client_for):
    game, bystander = night({ann: 700, bob: -700}), client_for(make_member("Cat"))
    page = client_for(bob).get(at("sheet", game))
    assert "Your result −$7.00 You pay Ann $7.00" in words(page)
    bystander.post(at("mark_paid", club), hidden_fields(page))
    assert sheets.balances(club)
    for party in bob, ann:
        client_for(party).post(at("mark_paid", club), hidden_fields(page))
    payment = Transfer.objects.get(kind="payment")
    bystander.post(at("undo", club), {"entry": payment.pk})
    assert "This game is settled" in words(bystander.get(at("sheet", game)))
    client_for(ann).post(at("undo", club), {"entry": payment.pk})
    assert "Bob pays Ann $7.00" in words(bystander.get(at("balances", club)))


def test_a_sheet_never_asks_for_what_was_paid_on_the_whole_balance(club, ann, bob, client_for):
    night({ann: 300, bob: -300})
    game, client = night({ann: 700, bob: -700}), client_for(bob)
    before = words(client.get(at("sheet", game)))
    assert "Bob pays Ann $10.00" in before
    for _ in range(2):
        client.post(at("payment", club), {"token": "t", "payer": bob.pk, "payee": ann.pk, "amount": "8,50"})
    assert "Bob pays Ann $1.50" in words(client.get(at("sheet", game)))


def test_a_live_sheet_counts_chips_in_play_and_is_redrawn_only_on_a_change(club, ann, client_for, monkeypatch):
    game, client, stacks = open_game(club), client_for(ann), {ann.pk: 1300}
    monkeypatch.setitem(sheets._in_play, "cash", lambda game: stacks)
    services.buy_in(game=game, member=ann, amount=1000)
    part = client.get(at("sheet_part", game))
    assert "Ann $10.00 $0.00 $13.00 +$3.00" in words(part)
    again = re.search(r'hx-get="(.*?)"', part.text)[1]
    assert client.get(again, headers={"HX-Request": "true"}).status_code == 204
    stacks[ann.pk] = 900
    assert "−$1.00" in words(client.get(again, headers={"HX-Request": "true"}))


def test_sheets_and_entries_download_as_csv(club, ann, make_member, client_for):
    game, client = night({ann: 1250, make_member("=Four"): -1250}), client_for(ann)
    assert '"\'=Four",1,50.00,37.50,0.00,0.00,-12.50,"USD"' in client.get(at("sheet_csv", game)).text
    assert '"Cash-out","The bank","\'=Four",37.50' in client.get(at("entries", club), {"format": "csv"}).text


def test_results_keep_money_and_chips_apart(club, ann, bob, client_for):
    night({ann: 700, bob: -700})
    night({ann: -200, bob: 200})
    night({ann: 900, bob: -900}, money=False)
    assert "Total +$5.00" in words(client_for(bob).get(at("results", club, ann)))
    assert "Total +900" in words(client_for(bob).get(at("results", club, ann), {"in": "chips"}))


@pytest.mark.parametrize(("steps", "path"), [(False, "L100.00 100.00"), (True, "H100.00V100.00")])
def test_a_chart_spans_its_points_on_round_heights(steps, path):
    chart = line_chart({"A": [Point(0, 30), Point(4, -10)]}, description="", label=str, ends=("", ""), steps=steps)
    assert [level.text for level in chart.grid] == ["-10", "0", "10", "20", "30"]
    assert (chart.traces[0].path, chart.zero) == (f"M0.00 0.00{path}", "75.00")


def test_the_currency_is_fixed_once_money_is_at_stake(club, admin, ann, client_for):
    night({ann: 5, admin: -5}, money=False)
    client_for(admin).post(at("settings", club), {"name": "Ours", "currency": "JPY"})
    club.refresh_from_db()
    assert (club.name, club.currency) == ("Ours", "JPY")
    game = open_game(club)
    with pytest.raises(Refused, match="is open"):
        services.set_currency(actor=admin, club=club, code="EUR")
    services.buy_in(game=game, member=ann, amount=5)
    with pytest.raises(Refused, match="already has amounts"):
        services.set_currency(actor=admin, club=club, code="EUR")
    services.set_currency(actor=admin, club=club, code="JPY")
