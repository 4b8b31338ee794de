"""Removing a member, and restoring or merging one who was removed."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.errors import Refused
from accounts.ledger import sheets
from accounts.models import Game, Member, Role, User
from accounts.privacy.services import anonymize
from accounts.roster import merging
from accounts.roster.retracting import retract_name
from accounts.services.members import change_role, remove_member, rename, restore_member
from config.commands.audit import findings
from tables.history.statistics import flows, tallying
from tables.models import ChatLine
from tests.history.dealing import cards_on, open_table, record, words_on
from tests.ledger.nights import night
from tests.support.people import ticking_all


@pytest.fixture
def dev(make_member):
    return make_member("Dev Patel")


@pytest.fixture
def host(admin, client_for):
    return client_for(admin)


def about(route, person):
    return reverse(route, args=[person.club_id, person.pk])


def fresh(member):
    return Member.objects.get(pk=member.pk)


@pytest.mark.parametrize(("net", "said"), [(-4500, "still owes $45.00"), (4500, "is still owed $45.00")])
def test_removing_mentions_a_debt_also_one_that_arose_meanwhile(dev, organizer, host, net, said):
    url = about("accounts:remove_member", dev)
    page = host.get(url)
    assert "The debt" not in page.text
    night({dev: net, organizer: -net})
    page = host.post(url, {"seen": page.context["seen"]}, follow=True)
    assert (said in words_on(page), fresh(dev).removed_at) == (True, None)
    for _ in range(2):
        assert "is no longer in" in host.post(url, {"seen": page.context["seen"]}, follow=True).text
    assert said in words_on(host.get(about("accounts:restore_member", dev)))


def test_someone_removed_is_told_so_and_nobody_else_is(club, admin, dev, make_member, client_for):
    phone = client_for(dev)
    phone.post(reverse("accounts:password"), {"password": "river rat 72"})
    remove_member(actor=admin, member=dev)
    laptop = Client()
    login = laptop.post(reverse("accounts:login"), {"name": "Dev Patel", "password": "river rat 72"}, follow=True)
    for page in phone.get(club.get_absolute_url()), phone.get("/"), login:
        assert "You were removed from Friday Club" in page.text
    assert phone.get(club.get_absolute_url(), headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    outsider = client_for(make_member("Sam", club=type(club).objects.create(name="Sunday")))
    assert "Friday Club" not in outsider.get(club.get_absolute_url()).text


def test_a_removed_member_is_restored_once_as_a_player(club, admin, organizer, host, client_for):
    phone, url = client_for(organizer), about("accounts:restore_member", organizer)
    remove_member(actor=admin, member=organizer)
    assert "Olga is back in Friday Club" in host.post(url, {"name": "Olga"}, follow=True).text
    assert "restored, merged or anonymized meanwhile" in host.post(url, {"name": "Olly"}, follow=True).text
    assert phone.get(club.get_absolute_url()).status_code == 200
    assert (fresh(organizer).name, fresh(organizer).role) == ("Olga", Role.PLAYER)


def test_a_name_that_is_taken_meanwhile_needs_another(admin, dev, host, typed):
    remove_member(actor=admin, member=dev)
    typed("dev patel")
    url = about("accounts:restore_member", dev)
    assert "already called" in host.post(url, {"name": "Dev Patel"}).text
    assert "Dev P is back" in host.post(url, {"name": "Dev P"}, follow=True).text


def test_only_an_admin_restores_or_merges_and_never_someone_anonymized(admin, organizer, dev, typed):
    (other,) = typed("Dev")
    remove_member(actor=admin, member=dev)
    for actor in organizer, admin:
        with pytest.raises(Refused):
            restore_member(actor=actor, member=dev)
        for duplicate, survivor in (dev, other), (other, dev):
            with pytest.raises(Refused):
                merging.merge(actor=actor, duplicate=duplicate, survivor=survivor)
        if actor == organizer:
            anonymize(actor=admin, member=dev)


@pytest.mark.parametrize("had_account", [False, True])
@pytest.mark.parametrize("has_account", [False, True])
def test_dev_patel_no_longer_pays_dev_patel(club, admin, organizer, make_member, host, had_account, has_account):
    old = make_member("Dev Patel", with_user=had_account)
    night({old: -2000, organizer: 2000})
    remove_member(actor=admin, member=old)
    new = make_member("Dev Patel", with_user=has_account)
    night({new: 2000, organizer: -2000})
    assert "Dev Patel pays Dev Patel" not in words_on(host.get(reverse("ledger:balances", args=[club.pk])))

    offer = host.get(about("accounts:restore_member", old)).text.partition('">Merge the two')[0].rpartition('"')[2]
    page = host.get(offer)
    assert any(
        f"Merge Dev Patel {words}?" in page.text for words in ("(removed) into Dev Patel", "into Dev Patel (removed)")
    )
    host.post(offer, {"into": page.context["survivor"].pk, "seen": page.context["seen"]})
    stays = club.members.current().get(name="Dev Patel")
    assert stays.user_id == (new.user_id or old.user_id)
    assert (sheets.balances(club), list(findings())) == ({}, [])
    assert not Member.objects.removed().exists()


def test_a_removed_members_hands_move_but_their_cards_go_to_nobody(club, admin, dev, make_member, client_for, host):
    bob, cy = make_member("Bob"), make_member("Cy")
    hand = record(open_table([dev, bob, cy]), "raise:300 call fold check raise:200 fold")
    line = ChatLine.objects.create(table=hand.table, member=dev, text="gg", at=hand.started_at)
    tallying.catch_up(member=dev)
    flows.catch_up(club=club)
    old_phone = client_for(dev)
    remove_member(actor=admin, member=dev)
    new = make_member("Dev")
    with pytest.raises(Refused, match="once it is over"):
        merging.merge(actor=admin, duplicate=dev, survivor=new)
    Game.objects.update(status=Game.Status.FINISHED)
    with pytest.raises(Refused, match="played against each other"):
        merging.merge(actor=admin, duplicate=dev, survivor=bob)
    merging.merge(actor=admin, duplicate=dev, survivor=new)

    page = reverse("history:hand", args=[hand.pk])
    assert cards_on(client_for(new).get(page)) == {"2c", "7d", "9c"}
    assert (old_phone.get(page).status_code, User.objects.filter(pk=dev.user_id).exists()) == (302, False)
    statistics = host.get(about("statistics:player", dev)).context
    assert (statistics["person"], statistics["tally"].counts["hands"]) == (new, 1)
    assert dev not in statistics["people"]
    assert {pair.target for pair in host.get(reverse("statistics:pairs", args=[club.pk])).context["page"]} == {new}
    rename(member=new, name="Devendra")
    assert ChatLine.objects.get(pk=line.pk).member.name == "Devendra"
    anonymize(actor=admin, member=new, review=ticking_all(fresh(new)))
    assert not ChatLine.objects.exists()
    assert not Member.objects.filter(name__startswith="Dev").exists()


def test_a_removed_member_who_played_online_for_money_is_merged(
    club, admin, dev, make_member, start_tournament, open_cash_game, room, host
):
    bob = make_member("Bob")
    table = open_cash_game([dev, bob], money=True)
    room.play_hand(table)
    room.ask(table, admin, "end")
    room.next_hand()
    game = start_tournament([dev, bob], buy_in=1000).game
    while not Game.objects.get(pk=game.pk).is_over:
        room.play_hand(game.tables.get(), all_in=[dev, bob])
        room.next_hand()
    before = sheets.balances(club)
    remove_member(actor=admin, member=dev)
    new = make_member("Devendra")
    merging.merge(actor=admin, duplicate=dev, survivor=new)
    assert (sheets.balances(club), list(findings())) == ({new.pk: before[dev.pk], bob.pk: before[bob.pk]}, [])
    for each in game, table.game:
        words = words_on(host.get(each.get_absolute_url())) + words_on(
            host.get(reverse("ledger:sheet", args=[each.pk]))
        )
        assert ("Devendra" in words, "Patel" in words, "Duplicate" in words) == (True, False, False)
        assert host.get(reverse("tables:table", args=[each.tables.get().pk])).status_code == 200


def test_a_name_typed_by_mistake_leaves_no_member_behind(club, admin, organizer, typed, dev):
    slip, played = typed("Bobb", "Cy")
    night({played: 100, organizer: -100})
    for each in slip, played, dev:
        retract_name(actor=organizer, member=each)
    assert set(club.members.on_record()) == set(club.members.current()) == {admin, organizer, played, dev}
    (again,) = typed("bobb")
    anonymize(actor=admin, member=again)
    assert not club.members.filter(folded_name="bobb").exists()


def test_a_merge_acts_on_the_balances_that_were_shown(typed, organizer, host):
    bobby, bob = typed("Bobby", "Bob")
    url = about("roster:merge", bobby)
    seen = host.get(url, {"into": bob.pk}).context["seen"]
    night({bobby: -4000, organizer: 4000})
    page = host.post(url, {"into": bob.pk, "seen": seen}, follow=True)
    assert ("nothing was merged" in page.text, "$40.00" in page.text, fresh(bobby).merged_into) == (True, True, None)


def test_a_role_or_a_name_that_has_changed_meanwhile_is_not_overwritten(admin, dev, typed, host):
    seen = host.get(about("accounts:member", dev)).context["form"].initial["seen"]
    change_role(actor=admin, member=dev, role=Role.ADMIN)
    for role, said in ("organizer", "has just changed"), ("admin", "already had that role"):
        assert said in host.post(about("accounts:change_role", dev), {"role": role, "seen": seen}, follow=True).text
    assert fresh(dev).is_admin
    (bobb,) = typed("Bobb")
    host.post(about("roster:rename", bobb), {"name": "Bob", "seen": "Bobb"})
    assert "just been renamed Bob" in host.post(about("roster:rename", bobb), {"name": "Rob", "seen": "Bobb"}).text
