"""Importing Poker Now ledgers through the page, as an organizer does."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.ledger import audit, sheets
from accounts.models import Game, ImportedSitting, Member, Transfer
from accounts.roster.merging import merge
from tests.ledger.reading import asked, at, forms_of

SAMPLE = (Path(__file__).parents[1] / "data" / "poker-now.csv").read_text(encoding="utf-8").strip() + "\n"
NETS = {"north": 1150, "east": -2725, "south": 1575}
# North has since left, south has a start and fewer chips, and west has come.
LATER = (
    SAMPLE.replace(",,2000,,5150,3150", ",2026-03-06T23:00:00Z,2000,6150,0,4150").replace(
        ",,,2000,,3575,1575", ",2026-03-06T19:00:05Z,,2000,,3075,1075"
    )
    + "west,dddddddddd,,,500,,0,-500\n"
)
LATER_NETS = {"north": 2150, "east": -2725, "south": 1075, "west": -500}
NEXT_WEEK = SAMPLE.replace("03-06", "03-13")
UNDATED = SAMPLE.splitlines()[0] + "\nann,a,,,100,0,0,-100\nann,a,,,100,0,0,-100\nbob,b,,,100,,300,200\n"


@pytest.fixture
def page(client_for, organizer):
    class Page:
        client = client_for(organizer)
        url = reverse("ledger:import", args=[organizer.club_id])

        def preview(self, *texts, **fields):
            files = [SimpleUploadedFile(f"{place}.csv", text.encode()) for place, text in enumerate(texts, 1)]
            return self.client.post(self.url, {"upload": files, **fields})

        def confirm(self, preview, **changes):
            fields = [*preview.context["files"], *preview.context["choices"]]
            shown = {field.name: field.value() or "" for field in fields if field.name != "upload"}
            return self.client.post(self.url, shown | {"confirmed": "1", "reading": "hundredths"} | changes)

        def bring(self, *texts, **changes):
            return self.confirm(self.preview(*texts), **changes)

    yield Page()
    assert list(audit.findings()) == []


def named(amounts):
    return {Member.objects.get(pk=member).name: amount for member, amount in amounts.items()}


def nets():
    return named({member: line.net for member, line in sheets.totals(Game.objects.get()).items()})


def test_a_night_becomes_a_finished_game_that_is_already_settled(page, club):
    preview = page.preview(SAMPLE)
    assert "A buy-in of 4000 is $40.00" in preview.text
    assert "A buy-in of 4000 is $4,000.00" in preview.text
    assert not Game.objects.exists()
    response = page.confirm(preview)
    game = Game.objects.get()
    assert response.url == reverse("ledger:sheet", args=[game.pk])
    assert (game.kind, game.status, game.money) == ("cash", "finished", True)
    assert game.started_at == datetime(2026, 3, 6, 19, 2, 11, tzinfo=UTC)
    assert nets() == NETS
    assert sheets.balances(club) == {}
    assert Member.objects.get(name="north").user is None


def test_an_unpaid_night_joins_the_balances(page, club):
    page.bring(SAMPLE, unpaid="on", reading="whole")
    assert named(sheets.balances(club)) == {name: net * 100 for name, net in NETS.items()}


def test_a_night_for_chips_never_touches_balances(page, club):
    page.bring(SAMPLE, unpaid="on", reading="chips")
    assert (nets(), sheets.balances(club)) == (NETS, {})


def test_the_first_import_can_choose_the_currency(page, club):
    preview = page.preview(SAMPLE, currency="JPY")
    assert [value for value, _ in preview.context["choices"].fields["reading"].choices] == ["whole", "chips"]
    page.confirm(preview, reading="whole")
    club.refresh_from_db()
    assert (club.currency, nets()) == ("JPY", NETS)


def test_the_unit_is_never_guessed_and_the_file_is_kept_meanwhile(page):
    again = page.bring(SAMPLE, reading="")
    assert "Choose what the amounts mean." in again.text
    assert not Game.objects.exists()
    page.confirm(again)
    assert nets() == NETS


@pytest.mark.parametrize("text", [SAMPLE, UNDATED], ids=["dated", "undated"])
def test_a_file_imported_twice_counts_once(page, text):
    preview = page.preview(text, text)
    page.confirm(preview)
    before = (nets(), Transfer.objects.count())
    assert "Nothing new to import" in page.confirm(preview).text
    assert (nets(), Transfer.objects.count()) == before


def test_two_like_sittings_without_a_start_both_count(page):
    page.bring(UNDATED)
    assert nets() == {"ann": -200, "bob": 200}


@pytest.mark.parametrize("unpaid", ["", "on"])
@pytest.mark.parametrize("batches", [[[SAMPLE], [LATER]], [[LATER], [SAMPLE]], [[SAMPLE, LATER]], [[LATER, SAMPLE]]])
def test_the_later_export_of_a_night_stands_in_any_order(page, club, batches, unpaid):
    for texts in batches:
        page.bring(*texts, unpaid=unpaid)
    assert nets() == LATER_NETS
    assert named(sheets.balances(club)) == (LATER_NETS if unpaid else {})


def test_a_copy_that_lost_its_seconds_is_the_same_night(page):
    page.bring(SAMPLE)
    assert "Nothing new to import" in page.preview(re.sub(r":\d\d\.000Z", "", SAMPLE)).text


def test_a_file_that_spans_two_imported_nights_is_refused(page):
    page.bring(SAMPLE, NEXT_WEEK)
    assert Game.objects.count() == 2
    assert "shares some sittings" in page.preview(SAMPLE + NEXT_WEEK).text


def test_a_player_is_matched_by_id_and_else_by_name(page, club, make_member):
    nora, east = make_member("Nora"), make_member("EAST")
    preview = page.preview(SAMPLE)
    assert [player.member for player in preview.context["plan"].players] == [None, east, None]
    page.confirm(preview, **{preview.context["choices"].lines()[0].member.name: nora.pk})
    players = page.preview(NEXT_WEEK.replace("north", "east")).context["plan"].players
    assert [player.member.name for player in players] == ["Nora", "EAST", "south"]


def test_a_new_member_cannot_take_a_members_name(page):
    preview = page.preview(SAMPLE)
    response = page.confirm(preview, **{preview.context["choices"].lines()[2].name.name: "olga"})
    assert "The club already has someone called olga" in response.text
    assert Member.objects.count() == 1


def test_a_file_that_does_not_sum_to_zero_says_by_how_much(page):
    assert "2.csv: The nets sum to 25 " in page.preview(NEXT_WEEK, SAMPLE.replace("3575,1575", "3600,1600")).text


def test_a_nickname_stays_text(page):
    assert "<b>north" not in page.preview(SAMPLE.replace("north", "<b>north")).text


def test_the_audit_holds_an_imported_night_to_its_sittings(page):
    page.bring(SAMPLE)
    south = ImportedSitting.objects.filter(player_id="cccccccccc")
    south.update(bought=2001)
    assert [line.partition(": ")[2] for line in audit.findings()] == ["the ledger is +1 off their imported sittings."]
    south.update(bought=2000)


def test_money_in_escrow_counts_with_the_stack(page):
    text = (Path(__file__).parents[1] / "data" / "poker-now-escrow.csv").read_text(encoding="utf-8")
    assert "buy_out + stack + nit_escrow − buy_in is 800" in page.preview(text.replace("2500,200", "2500,300")).text

    page.bring(text)

    assert nets() == {"Ada": 700, "Ben": -700}


def test_a_name_typed_beside_a_matched_player_is_somebody_else(page, make_member):
    make_member("North")
    east, other = make_member("East"), make_member("Otto")
    north_key, east_key = (letter.encode().hex() * 10 for letter in "ab")

    doubt = page.bring(SAMPLE, **{f"member-{east_key}": other.pk, f"name-{east_key}": "Eve"})
    assert "You chose Otto and typed another name" in doubt.text
    assert "already has someone called Otto" in page.bring(SAMPLE, **{f"name-{north_key}": "Otto"}).text
    assert not Game.objects.exists()
    page.bring(SAMPLE, **{f"name-{north_key}": "Nora North"})

    assert nets() == {"Nora North": 1150, east.name: -2725, "south": 1575}


def void_or_reinstate(page, game):
    (form,) = forms_of(page.client.get(at("void", game)), "seen")
    return page.client.post(at("void", game), form | {"reason": "The wrong unit"}, follow=True)


def test_a_night_in_the_wrong_unit_is_voided_with_nothing_owed_and_brought_again(page, club):
    page.bring(SAMPLE, reading="whole")
    wrong = Game.objects.get()
    assert page.client.get(at("void", wrong)).context["gains"] == []

    assert asked(void_or_reinstate(page, wrong)) == []
    assert sheets.balances(club) == {}

    page.bring(SAMPLE, unpaid="on")
    assert named(sheets.balances(club)) == NETS
    assert "would count twice" in void_or_reinstate(page, wrong).text
    assert named(sheets.balances(club)) == NETS


def test_voiding_says_that_a_payment_marked_since_the_import_is_owed_back(page, club):
    page.bring(SAMPLE)
    game = Game.objects.get()
    assert "nothing is owed back" in page.client.get(at("void", game)).text
    page.client.post(at("undo", club), {"entry": Transfer.objects.filter(kind="payment").first().pk})
    (form,) = forms_of(page.client.get(at("balances", club)), "payer")
    page.client.post(at("mark_paid", club), form)

    assert "nothing is owed back" not in page.client.get(at("void", game)).text
    assert len(asked(void_or_reinstate(page, game))) == 1


def test_a_reinstated_night_is_settled_again_even_after_a_merge_and_takes_a_later_export(page, club, admin):
    page.bring(SAMPLE)
    game = Game.objects.get()
    void_or_reinstate(page, game)
    merge(actor=admin, duplicate=Member.objects.get(name="north"), survivor=admin)

    assert "This game is settled" in void_or_reinstate(page, game).text
    assert sheets.balances(club) == {}

    page.bring(LATER)
    assert (sheets.balances(club), nets()[admin.name]) == ({}, LATER_NETS["north"])
