"""Imported hands among the club's own: their order, their unit, their unknown cards and whose cards are whose."""

import json
from functools import partial

import pytest
from django.test import Client
from django.urls import reverse

from accounts.access import Viewer
from accounts.errors import Refused
from accounts.models import Member
from accounts.privacy.download import data_of
from accounts.privacy.services import anonymize
from accounts.roster import claims, merging
from tables import audit
from tables.history import listing, reading
from tables.history.export.services import public_hands
from tables.history.models import Hand
from tables.history.search import forms
from tables.history.sharing.services import share_hand
from tables.history.statistics import tallying
from tables.history.statistics.afresh import count_afresh
from tests.history import dealing, old_hands
from tests.history.dealing import cards_on, open_table, record, steps_on, words_on
from tests.history.old_hands import ALL_IN, RUN_OUT, phh

BOARD = {"2c", "7d", "9c", "Jd", "3h"}


@pytest.fixture
def bring(club, tmp_path):
    return partial(old_hands.bring, club, tmp_path)


@pytest.fixture
def page(client_for):
    return lambda member, hand: client_for(member).get(reverse("history:hand", args=[hand.pk]))


@pytest.fixture
def search(client_for):
    return lambda member, **filters: client_for(member).get(reverse("history:hands", args=[member.club_id]), filters)


@pytest.fixture
def by_time(players, bring):
    """Stored in another order, and two dealt at once. In big blinds, Ann wins 2, loses three halves and wins 6."""
    latest = record(open_table(players))
    middle = bring(phh(day=2), phh(day=2, starting_stacks=[950, 1050, 1000]), phh(day=3, starting_stacks=[900] * 3))
    return [*bring(phh("p3 cc, p1 cbr 300, p2 f, p3 f")), *middle, latest]


def found(response):
    return [row.hand for row in reversed(response.context["page"].rows)]


def test_pages_go_by_when_hands_were_dealt(by_time, admin, search, monkeypatch):
    monkeypatch.setattr(listing, "HANDS_A_PAGE", 2)
    pages = [search(admin)]
    for way, end in ("before", "older"), ("before", "older"), ("after", "newer"), ("after", "newer"):
        pages.append(search(admin, **{way: getattr(pages[-1].context["page"], end)}))
    assert list(map(found, pages)) == [by_time[3:], by_time[1:3], by_time[:1], by_time[1:3], by_time[3:]]

    past_the_end = search(admin, before=by_time[0].pk)
    assert (found(past_the_end), "?after=0" in past_the_end.text) == ([], True)
    assert found(search(admin, after=0)) == by_time[:2]
    gone = by_time[2].pk
    by_time[2].delete()
    assert found(search(admin, before=gone)) == by_time[:2]


def test_exports_and_downloads_go_by_time(by_time, players):
    download = json.loads(b"".join(data_of(players[0], Viewer(players[0].pk))))
    due = [hand.pk for hand in by_time]
    assert [hand.id for hand in public_hands()] == [hand["id"] for hand in download["hands"]] == due


@pytest.mark.parametrize("batch", [2, tallying.BATCH])
def test_curve_goes_by_time_whether_few_or_many_hands_wait(by_time, players, monkeypatch, batch):
    monkeypatch.setattr(tallying, "BATCH", batch)
    ann = players[0]
    ann.club.games.update(kind="cash")
    for _ in range(2):
        count_afresh([ann.pk])
        while tallying.catch_up(member=ann):
            pass
        assert [won for _, won, _ in ann.tallies.get().curve] == [2, 1.5, 1, 0.5, 6.5]


def test_older_games_are_offered_by_their_day(by_time, admin, search, monkeypatch):
    monkeypatch.setattr(forms, "GAMES_OFFERED", 1)
    for until, hand in ("", by_time[-1]), ("2018-03-01", by_time[0]), ("soon", by_time[-1]):
        offered = search(admin, until=until).context["search"].fields["game"].choices
        assert [pk for pk, _ in offered] == ["", str(hand.game_id)]


def test_source_is_offered_once_there_are_imported_hands(players, admin, bring, search):
    own = record(open_table(players), dealing.WALK)
    assert 'name="origin"' not in search(admin).text
    old = bring(phh())
    assert [name for name, _ in search(admin).context["search"].fields["origin"].choices] == ["", "burncard", "phh"]
    assert [found(search(admin, origin=name)) for name in ("burncard", "phh", "ohh")] == [[own], old, []]


@pytest.mark.parametrize(("currency", "pot"), [("", "100"), ("EUR", "€1.00"), ("JPY", "¥1.00"), ("XTS", "XTS 1.00")])
def test_each_page_has_the_hands_own_unit_and_its_source(players, bring, page, search, currency, pot):
    ann = players[0]
    (hand,) = bring(phh())
    ann.club.games.update(kind="cash", money=True)
    Hand.objects.update(currency=currency)
    link = share_hand(hand=hand, viewer=Viewer(ann.pk), with_cards=False).get_absolute_url()
    for response, verb in (search(ann), "won"), (page(ann, hand), "wins"), (Client().get(link), "wins"):
        assert f"Bob {verb} {pot}" in words_on(response)
        assert "From a PHH file" in response.text.rpartition("</select>")[2]


@pytest.mark.parametrize(
    ("hand", "cards", "words"),
    [
        (phh(), set(), "Everyone else folded"),
        (phh(holes="As?? ???? ????"), {"As"}, "Not shown"),
        (phh(f"{ALL_IN}, p2 sm KsKh, p1 sm, {RUN_OUT}"), {"Ks", "Kh", *BOARD}, "Ann mucked."),
        (phh(f"{ALL_IN}, p2 sm KsKh, p1 sm As??, {RUN_OUT}"), {"As", "Ks", "Kh", *BOARD}, "Ann mucked."),
        (phh(f"{ALL_IN}, p2 sm KsKh, p1 sm", holes="AsAh ???? ????"), {"As", "Ah", "Ks", "Kh"}, "won it mucked."),
        (phh(f"{ALL_IN}, p1 sm, {RUN_OUT}"), BOARD, "Everyone else mucked"),
        (phh("p3 f, p1 cc, p2 cc, d db 2c????, p1 cbr 900, p2 cc, p2 sm KsKh, p1 sm"), {"2c", "Ks", "Kh"}, "Ann mucks"),
    ],
    ids=["none", "half dealt", "mucked", "half shown", "no board", "nobody shows", "half a flop"],
)
def test_unknown_cards_stay_unknown(players, bring, page, search, hand, cards, words):
    ann = players[0]
    (hand,) = bring(hand)
    response, listed = page(ann, hand), search(ann)
    steps = steps_on(response)

    assert cards_on(listed) <= cards_on(response) == cards
    assert "??" not in response.text + listed.text
    assert words in response.text
    assert not any(step["notes"] for step in steps)
    chances = any(player["chance"] for step in steps for pot in step["pots"] for player in pot["players"])
    assert chances == ({"As", "Ah", "Ks", "Kh"} <= cards)
    assert ("Show my own cards too" in response.text) == ("As" in cards)
    tallying.catch_up(member=ann)
    counts = ann.tallies.exclude(counts={}).get().counts
    assert (counts["all_ins"], counts["won"], counts["expected"]) == (0, *[ann.hands_played.get().net / 100] * 2)
    assert list(audit.findings()) == []


def test_walk_with_a_dead_small_blind_has_no_winner(players, bring, page, search):
    (hand,) = bring(phh("p2 f, p3 f", blinds_or_straddles=[100, 0, 0], _small_blind=50))
    assert "No chips changed hands" in search(players[0]).text
    assert "No chips changed hands" in page(players[0], hand).text


def test_review_is_offered_only_where_the_file_has_more(players, admin, bring, page, client_for):
    bare, held = bring(phh(), phh(holes="AsAh ???? ????", day=2))
    assert "gives no other cards" in page(admin, bare).text
    assert "Reveal the cards" in page(admin, held).text

    reviewed = client_for(admin).post(reverse("history:reveal", args=[held.pk]), {"reason": "Odd"}, follow=True)
    assert cards_on(reviewed) == {"As", "Ah"}
    assert "every card that its file gives" in reviewed.text
    assert "Reveal the cards" not in reviewed.text


def test_audit_allows_gaps_and_finds_damage(players, bring):
    first, second = bring(phh(holes="AsAh ???? ????"), phh(starting_stacks=[300, 400, 500]))
    Hand.objects.filter(pk=second.pk).update(number=9)
    first.club.games.update(kind="cash")
    assert list(audit.findings()) == []

    Hand.objects.filter(pk=first.pk).update(pot=7, origin="")
    first.players.update(has_hidden_cards=False)
    Hand.objects.filter(pk=second.pk).update(events=second.events.replace('"fold"', '"check"'))
    assert [finding.partition(": ")[2] for finding in audit.findings()] == [
        "pot disagrees with its events.",
        "seat 1 has has_hidden_cards False, but the events give True.",
        "its origin disagrees with its game's.",
        "its events cannot be replayed.",
    ]


@pytest.fixture
def downloaded(players, make_member, bring):
    """By Dee, who has no account. Nor has Eve."""
    people = [make_member(name, with_user=False) for name in ("Dee", "Eve")]
    return *people, *bring(phh(holes="AsAh ???? ????", players=["Dee", "Eve", "Cy"]))


def test_only_an_admin_gives_a_newcomer_a_names_cards(downloaded, players, organizer, admin, make_member, page):
    dee, eve, hand = downloaded
    claims.approve(actor=organizer, claim_id=claims.claim(claimant=make_member("E"), named=eve, takes_name=True).pk)
    claim = claims.claim(claimant=make_member("D"), named=dee, takes_name=True)
    with pytest.raises(Refused, match="Only an admin"):
        claims.approve(actor=organizer, claim_id=claim.pk)

    assert cards_on(page(claims.approve(actor=admin, claim_id=claim.pk), hand)) == {"As", "Ah"}
    others = page(players[2], hand)
    assert cards_on(others) == set()
    assert words_on(others).count("approved a claim") == 1
    assert "Ada approved a claim to the name Dee, and so to its hidden cards" in words_on(others)


def test_merged_names_hands_move_and_its_cards_go_to_nobody(downloaded, players, organizer, admin, page):
    (dee, eve, hand), ann = downloaded, players[0]
    record(open_table(players), dealing.WALK)
    tallying.catch_up(member=ann)
    with pytest.raises(Refused, match="played against each other"):
        merging.merge(actor=organizer, duplicate=dee, survivor=eve)
    claims.approve(actor=organizer, claim_id=claims.claim(claimant=ann, named=dee).pk)
    anonymize(actor=admin, member=eve)

    response = page(ann, hand)
    assert (cards_on(response), reading.own_cards(hand, Viewer(ann.pk))) == (set(), None)
    assert f"{Member.objects.get(pk=eve.pk).name} wins 100" in words_on(response)
    assert "Eve " not in response.text.replace("Everyone", "")
    tallying.catch_up(member=ann)
    assert sum(tally.counts.get("hands", 0) for tally in ann.tallies.all()) == 2
    assert [finding for finding in audit.findings() if finding.startswith("Hand")] == []
