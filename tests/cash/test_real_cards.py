import random

import pytest
from django.urls import reverse

from accounts.ledger import plans, sheets
from accounts.ledger import services as ledger
from accounts.models import Game, Member, Role
from accounts.roster.merging import merge
from accounts.services.members import add_member
from config.commands.audit import findings
from tables.cash.room import banking, sharing
from tables.cash.room.books import Books, entries_made
from tests.ledger.reading import asked, at, forms_of
from tournaments.league import gathering


class Host:
    """An organizer's phone. Players go by name."""

    def __init__(self, client, game):
        self.client, self.game = client, game

    def url(self, route, *more):
        return reverse(f"cash:{route}", args=[self.game.pk, *more])

    def post(self, route, *more, **data):
        return self.client.post(self.url(route, *more), data, follow=True)

    def press(self, name, do, amount="", **data):
        member = Member.objects.get(name=name)
        data = {"seen": entries_made(self.game, member), f"{do}-amount": amount, **data}
        return self.post("player", member.pk, do=do, **data)

    def count(self, **typed):
        form = self.client.get(self.url("count")).context["form"]
        data = {f"count_{Member.objects.get(name=name).pk}": text for name, text in typed.items()}
        return self.post("count", **form.initial | data)

    def preview(self, way=""):
        return self.client.get(self.url("end"), {"way": way})

    def end(self, way="", preview=None):
        data = {"fingerprint": (preview or self.preview(way)).context["books"].fingerprint, "reason": "A lost chip"}
        page = self.client.post(f"{self.url('end')}?way={way}", data, follow=True)
        self.game.refresh_from_db()
        return page

    def nets(self):
        return {Member.objects.get(pk=pk).name: line.net for pk, line in sheets.totals(self.game).items()}


@pytest.fixture
def host(room, organizer, client_for):
    """Ann, Bob and Cy are in for 20 each."""
    game = banking.create(by=organizer, name="Kitchen", money=True, buy_in=2000, names=["Ann", "Bob", "Cy"])
    banking.buy_in_all(game=game, by=organizer, members=[each.member for each in Books(game).players], amount=2000)
    return Host(client_for(organizer), game)


def test_someone_listed_twice_is_bought_in_once(host, make_member):
    host.post("buy_in_all", amount=2000, members=[make_member("Di").pk] * 2)

    assert host.nets()["Di"] == -2000


def test_a_night_runs_from_typed_names_to_settling_up(room, organizer, client_for, make_member):
    client = client_for(organizer)
    typed = {"name": "Friday", "unit": "EUR", "buy_in": "20", "names": "Ann, Bob\nNo-show"}
    client.post(reverse("cash:create", args=[organizer.club_id]) + "?cards=real", typed)
    host = Host(client, Game.objects.get())
    host.press("Ann", "buy_in", "20")
    host.press("Bob", "buy_in", "20")
    host.post("add_player", name="Cy", amount="12,50")
    host.press("Bob", "cash_out", "0")
    host.press("Cy", "cash_out", "10")
    host.press("Bob", "buy_in", "5")

    sheet = client_for(make_member("Reader")).get(reverse("ledger:sheet", args=[host.game.pk]))
    assert (sheet.text.count(">Playing<"), "−€2.50" in sheet.text, "−€20.00" in sheet.text) == (2, True, False)
    assert "The count adds up" in host.count(Ann="47.50", Bob="0").text
    host.end()

    assert host.nets() == {"Ann": 2750, "Bob": -2500, "Cy": -250}
    assert (host.game.status, host.game.summary) == ("finished", "Cash game, 3 played")
    assert list(host.game.participants.values_list("playing", flat=True)) == [False] * 3
    assert "Bob pays Ann €25.00" in client.get(reverse("ledger:sheet", args=[host.game.pk])).context["summary"]
    assert list(findings()) == []


def test_an_outage_and_the_floor_pass_over_a_game_with_no_table(host, room, clock, caplog):
    room.wait(1)
    clock.advance(600)
    host.press("Ann", "buy_in", "20")

    assert host.nets()["Ann"] == -4000
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    assert host.client.get(reverse("tables:my_seat", args=[host.game.pk])).url == host.url("detail")


def test_a_buy_in_sent_twice_or_by_two_hosts_counts_once(host, make_member, client_for):
    other = Host(client_for(make_member("Otto", Role.ORGANIZER)), host.game)

    host.press("Ann", "buy_in", "20", seen=1)
    host.post("add_player", name="Di", amount="20")

    assert "nothing was added" in other.press("Ann", "buy_in", "20", seen=1).text
    assert "already bought in" in other.post("add_player", name="di", amount="20").text
    assert "already bought in" in other.post("buy_in_all", amount=2000, members=Member.objects.get(name="Di").pk).text
    assert "a moment ago" in other.client.get(other.url("player", Member.objects.get(name="Ann").pk)).text
    assert host.nets() == {"Ann": -4000, "Bob": -2000, "Cy": -2000, "Di": -2000}


def test_undoing_puts_back_the_money_the_door_and_the_seat(host, organizer):
    host.press("Ann", "cash_out", "15")
    host.press("Ann", "buy_in", "20")
    _, cash_out, buy_in = Books(host.game).players[0].entries
    ledger.mark_paid_at_door(entry=buy_in, holder=organizer, author=organizer)

    host.press("Ann", "undo", entry=buy_in.pk)
    assert not Books(host.game).players[0].at_table
    assert "already been undone" in host.press("Ann", "undo", entry=buy_in.pk).text
    host.press("Ann", "undo", entry=cash_out.pk)

    assert Books(host.game).players[0].at_table
    assert sheets.totals(host.game)[buy_in.source_id] == sheets.Totals(bought=2000, buy_ins=1)
    assert "Undid: cash-out for Ann" in host.client.get(reverse("ledger:game_entries", args=[host.game.pk])).text


@pytest.mark.parametrize(
    ("typed", "words"), [("600", "Only $60.00 is in play"), ("", "required"), ("9" * 30, "too large")]
)
def test_a_bad_cash_out_is_refused_beside_what_was_typed(host, typed, words):
    form = host.press("Ann", "cash_out", typed).context["cash_out"]

    assert words in form.errors["amount"][0]
    assert form["amount"].value() == typed
    assert len(Books(host.game).at_table) == 3


def test_an_empty_or_unreadable_field_is_not_a_count(host):
    assert "Still to count: Cy" in host.count(Ann="60", Bob="0").text

    page = host.count(Ann="1,250", Cy="0")

    assert "Do you mean" in page.text
    assert [player.count for player in Books(host.game).players] == [None, 0, 0]


def test_a_host_saves_only_the_counts_that_they_changed(host):
    ann, bob, _ = (f"count_{player.member.pk}" for player in Books(host.game).players)
    host.count(Ann="10")

    reply = host.client.post(host.url("count"), {ann: "", bob: "5"}, headers={"Accept": "application/json"}).json()

    assert (reply["saved"][ann], reply["saved"][bob]) == ("10.00", "5.00")
    assert "Counted $15.00 of $60.00" in reply["tally"]


@pytest.mark.parametrize(
    ("counts", "verdict", "way", "nets"),
    [
        (("40", "19", "0"), "$1.00 short", "equally", (2034, -67, -1967)),
        (("45", "20", "0"), "$5.00 over", "equally", (2250, -250, -2000)),
        (("60", "30", "0"), "$30.00 over", "in-proportion", (2000, 0, -2000)),
        (("45", "20", "0"), "$5.00 over", "Bob", (2500, -500, -2000)),
    ],
)
def test_a_count_that_is_off_ends_the_game_only_with_the_difference_placed(host, counts, verdict, way, nets):
    assert f"The count is {verdict}" in host.count(**dict(zip(["Ann", "Bob", "Cy"], counts, strict=True))).text
    assert "Choose what to do" in host.end().text
    way = Member.objects.get(name=way).pk if way == "Bob" else way
    previewed = tuple(outcome.net for outcome in host.preview(way).context["outcomes"])

    host.end(way)

    assert previewed == nets == tuple(host.nets()[name] for name in ["Ann", "Bob", "Cy"])
    assert {entry.reason for entry in host.game.transfers.filter(kind="correction")} == {"A lost chip"}
    assert host.game.is_over
    assert list(findings()) == []


def test_nobody_is_made_to_cash_out_below_zero(host):
    host.count(Ann="45", Bob="19", Cy="1")
    cy = Member.objects.get(name="Cy").pk

    assert "cannot bear it all" in host.end(cy, preview=host.preview()).text
    assert not host.game.is_over
    assert not host.game.transfers.exclude(kind="buy_in").exists()


def test_a_difference_is_shared_by_all_when_all_have_left(host):
    for name in "Ann", "Bob", "Cy":
        host.press(name, "cash_out", "19")

    host.end("equally")

    assert host.game.is_over
    assert set(host.nets().values()) == {0}


def test_ending_is_refused_when_the_figures_have_changed_since_the_preview(host):
    preview = host.count(Ann="20", Bob="20", Cy="20")
    host.count(Ann="30", Bob="10")

    assert "figures have changed" in host.end(preview=preview).text
    assert not host.game.is_over


def test_a_reopened_game_keeps_its_counts_and_early_cash_outs_even_after_a_merge(host, organizer, make_member):
    host.press("Cy", "cash_out", "20")
    host.count(Ann="30", Bob="5")
    host.end("equally")
    share = host.game.transfers.filter(kind="correction").first()
    assert ">Undo<" not in host.client.get(reverse("ledger:game_entries", args=[host.game.pk])).text
    assert (
        "Reopen the game to"
        in host.client.post(reverse("ledger:undo", args=[share.club_id]), {"entry": share.pk}, follow=True).text
    )
    merge(actor=organizer, duplicate=Member.objects.get(name="Ann"), survivor=make_member("Anne"))

    host.post("reopen")
    assert "Only a finished game" in host.post("reopen").text
    assert [(each.member.name, each.count) for each in Books(host.game).at_table] == [("Anne", 3000), ("Bob", 500)]
    host.count(Bob="10")
    host.end()

    assert host.nets() == {"Anne": 1000, "Bob": -1000, "Cy": 0}
    assert list(findings()) == []
    host.game.final_counts.update(amount=1)
    assert len(list(findings())) == 2


def test_reopening_a_game_that_was_paid_for_asks_nobody_for_the_money_back(host, organizer):
    club = organizer.club
    club.refresh_from_db()
    host.count(Ann="40", Bob="0", Cy="20")
    host.end()
    (due,) = plans.for_club(club).dues
    ledger.record_payment(club=club, payer=due.payer, payee=due.payee, amount=due.amount, author=organizer)

    host.post("reopen")
    page = host.client.get(reverse("ledger:balances", args=[club.pk])).text
    assert ("has been reopened" in page, "Mark as paid" in page, "is square" in page) == (True, False, False)
    host.count(Ann="35", Bob="5")
    host.end()

    assert [(due.payer.name, due.payee.name, due.amount) for due in plans.for_club(club).dues] == [("Ann", "Bob", 500)]


@pytest.mark.parametrize("divide", [sharing.equally, sharing.in_proportion])
def test_shares_are_exact_and_take_no_more_than_is_held(divide):
    chance = random.Random(1)
    for _ in range(2000):
        holdings = [1, *(chance.choice([0, 3, chance.randrange(10**9)]) for _ in range(chance.randrange(9)))]
        difference = chance.choice([-1, 1]) * chance.randint(1, sum(holdings))

        shares = divide(difference, holdings)

        assert sum(shares) == difference, (difference, holdings)
        assert all(held + share >= 0 <= share * difference for held, share in zip(holdings, shares, strict=True))


def shown(host, name):
    """The hidden fields of a player's page, as it is now."""
    (form, *_) = forms_of(host.client.get(host.url("player", Member.objects.get(name=name).pk)), "saw")
    return {field: form[field] for field in ("saw", "seen")}


def test_a_rebuy_takes_back_the_count_from_before_it(host):
    host.count(Ann="0", Bob="30", Cy="30")

    assert "Their count of $0.00 was from before" in host.press("Ann", "buy_in", "20").text
    assert [player.count for player in Books(host.game).players] == [None, 3000, 3000]


@pytest.mark.parametrize(("meanwhile", "stands"), [("rebuy", None), ("count", 700)])
def test_a_count_is_refused_for_a_player_who_has_changed_since_the_page(host, meanwhile, stands):
    ann, bob, _ = (f"count_{player.member.pk}" for player in Books(host.game).players)
    (stale,) = forms_of(host.client.get(host.url("count")), f"saw_{ann}")
    host.press("Ann", "buy_in", "20") if meanwhile == "rebuy" else host.count(Ann="7")

    page = host.post("count", **stale | {ann: "5", bob: "10"})

    assert "figures changed while you typed" in page.text
    assert [player.count for player in Books(host.game).players] == [stands, 1000, None]


def test_a_count_whose_answer_was_lost_can_be_typed_over(host):
    ann = f"count_{Member.objects.get(name='Ann').pk}"
    (page,) = forms_of(host.client.get(host.url("count")), f"saw_{ann}")
    host.post("count", **page | {ann: "2"})

    host.post("count", **page | {ann: "27", f"sent_{ann}": "2"})

    assert Books(host.game).players[0].count == 2700


def test_two_hosts_who_see_a_buy_in_too_many_undo_only_one(host):
    host.press("Ann", "buy_in", "20")
    page, (first, second) = shown(host, "Ann"), Books(host.game).players[0].entries

    host.press("Ann", "undo", entry=first.pk, **page)

    assert "have just changed" in host.press("Ann", "undo", entry=second.pk, **page).text
    assert host.nets()["Ann"] == -2000


def test_leaving_with_nothing_is_a_step_that_a_stale_page_has_not_seen(host):
    seated = shown(host, "Ann")
    host.press("Ann", "cash_out", "0")
    gone = shown(host, "Ann")
    assert "have just changed" in host.press("Ann", "buy_in", "20", **seated).text

    host.press("Ann", "buy_in", "20")
    host.press("Ann", "cash_out", "15")

    assert "have just changed" in host.press("Ann", "put_back", **gone).text
    assert not Books(host.game).players[0].at_table
    assert "is back at the table" not in host.press("Bob", "put_back").text


@pytest.mark.parametrize(("was_a_member", "said"), [(True, "No longer on the list: Bob"), (False, "out of date")])
def test_someone_taken_off_the_list_is_not_bought_in_by_a_stale_page(room, organizer, client_for, was_a_member, said):
    if was_a_member:
        add_member(club=organizer.club, name="Bob", with_user=False)
    game = banking.create(by=organizer, name="Kitchen", money=True, buy_in=2000, names=["Ann", "Bob"])
    host = Host(client_for(organizer), game)
    (form,) = forms_of(host.client.get(host.url("detail")), "members")
    everyone = [player.member.pk for player in Books(game).players]
    assert "Bob is off the list" in host.press("Bob", "strike_off").text
    assert "Bob is off the list" not in host.press("Bob", "strike_off").text

    assert said in host.post("buy_in_all", **form | {"members": everyone}).text
    assert host.nets() == {}


def test_settings_are_not_saved_over_a_change_that_the_form_did_not_show(host):
    (form,) = forms_of(host.client.get(host.url("edit")), "saw")
    host.post("edit", **form, name="Kitchen", buy_in="50")

    page = host.post("edit", **form, name="Garage", buy_in="20")

    assert "Nothing was saved" in page.text
    assert (page.context["form"]["name"].value(), page.context["form"]["buy_in"].value()) == ("Kitchen", "50.00")


def test_a_result_that_was_mended_meanwhile_is_not_reopened(host):
    host.count(Ann="40", Bob="0", Cy="20")
    host.end()
    (form,) = forms_of(host.client.get(host.url("detail")), "fingerprint")
    host.post("reopen", **form)
    host.count(Ann="35", Bob="5")
    host.end()

    assert "was not reopened" in host.post("reopen", **form).text
    assert Game.objects.get().is_over


def test_checking_the_count_shows_the_results_that_the_sheet_will(host, organizer):
    before = host.count(Ann="40", Bob="0", Cy="20")
    ann, bob, _ = (player.member for player in Books(host.game).players)
    for target, amount in (bob, 500), (organizer, 100):
        ledger.correct(
            club=organizer.club,
            game=host.game,
            source=ann,
            target=target,
            amount=amount,
            author=organizer,
            reason="Pot",
        )
    assert "figures have changed" in host.end(preview=before).text

    preview = host.preview()
    host.end(preview=preview)

    assert "Corrected by −$6.00" in preview.text
    nets = {outcome.player.member.name: outcome.net for outcome in preview.context["outcomes"]}
    assert nets == host.nets() == {"Ann": 1400, "Bob": -1500, "Cy": 0, "Olga": 100}


def test_a_voided_game_leaves_its_payments_owed_back_until_it_is_reinstated(host, organizer, room):
    club, url = organizer.club, reverse("ledger:void", args=[host.game.pk])
    host.count(Ann="40", Bob="0", Cy="19")
    host.end("equally")
    before = host.nets()
    ann, bob, _ = (player.member for player in Books(host.game).players)
    ledger.record_payment(club=club, payer=bob, payee=ann, amount=500, author=organizer)
    (form,) = forms_of(host.client.get(url), "seen")

    for _double_tap in range(2):
        page = host.client.post(url, form | {"reason": "A test run"}, follow=True)
    assert "Voided the result: A test run" in page.text
    assert (set(host.nets().values()), asked(page)) == ({0}, [(ann.pk, bob.pk, 500)])
    assert (Game.objects.get().summary, gathering.played(club), list(findings())) == ("Voided", [], [])
    undoing = host.client.post(at("undo", club), {"entry": host.game.transfers.last().pk}, follow=True)
    assert "This game is void" in undoing.text

    host.client.post(url, forms_of(host.client.get(url), "seen")[0] | {"reason": "It was real"})
    assert (host.nets(), Game.objects.get().summary) == (before, "Cash game, 3 played")
    assert (gathering.played(club), list(findings())) == ([host.game], [])


def test_a_name_typed_by_a_slip_leaves_the_club_with_the_list(club, organizer, client_for):
    add_member(club=club, name="Old", with_user=False)
    game = banking.create(by=organizer, name="Friday", money=True, names=["Old", "Bbo"], buy_in=2000)
    host = Host(client_for(organizer), game)
    host.post("add_player", name="Daev", amount="20")
    host.press("Daev", "undo", entry=club.transfers.get().pk)

    said = {name: host.press(name, "strike_off").text for name in ("Old", "Bbo", "Daev")}

    assert [name for name, text in said.items() if "no longer a name in the club" in text] == ["Bbo", "Daev"]
    assert [each.name for each in club.members.on_record().filter(name__in=said)] == ["Old"]
    assert list(findings()) == []
