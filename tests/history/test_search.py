"""Finding hands."""

import pytest
from django.urls import reverse
from django.utils import timezone

from tables.history.search import query
from tables.models import Flag, Review
from tests.history.dealing import CHECKED_DOWN, QUARTERED, WALK, open_table, record, words_on

DAY = 24 * 3600


@pytest.fixture
def hands(players, make_member, clock):
    """A day apart: pots of 1, 11 and 101 big blinds, the last in a game without Cy."""
    table = open_table(players)
    walk = record(table, WALK)
    clock.advance(DAY)
    pair = record(table)
    clock.advance(DAY)
    other = open_table([*players[:2], make_member("Dee")], "Secret")
    return walk, pair, record(other, "raise:5000 call fold", board="Ad 7d 9c Jd 3h")


@pytest.fixture
def search(client_for):
    return lambda member, **filters: client_for(member).get(reverse("history:hands", args=[member.club_id]), filters)


def found(response):
    return [row.hand for row in reversed(response.context["page"].rows)]


@pytest.mark.parametrize("few", [0, query.FEW])
def test_each_filter_finds_its_hands_whether_matches_are_few_or_many(hands, players, admin, search, monkeypatch, few):
    monkeypatch.setattr(query, "FEW", few)
    walk, pair, shove = hands
    day = timezone.localdate(pair.started_at)
    for filters, due in [
        ({}, [walk, pair, shove]),
        ({"game": walk.game_id}, [walk, pair]),
        ({"player": players[2].pk}, [walk, pair]),
        ({"player": admin.pk}, []),
        ({"since": day}, [pair, shove]),
        ({"until": day}, [walk, pair]),
        ({"since": day, "until": day}, [pair]),
        ({"min_pot": 11}, [pair, shove]),
        ({"min_pot": 1.5, "max_pot": 11}, [pair]),
        ({"max_pot": 0}, []),
        ({"showdown": "no"}, [walk]),
        ({"all_in": "yes"}, [shove]),
        ({"showdown": "yes", "all_in": "no"}, [pair]),
        ({"won_with": "three-of-a-kind"}, [shove]),
    ]:
        assert found(search(admin, **filters)) == due, filters


@pytest.mark.parametrize("few", [0, query.FEW])
def test_variant_is_offered_once_the_club_has_played_another(hands, admin, search, monkeypatch, few):
    monkeypatch.setattr(query, "FEW", few)
    assert 'name="variant"' not in search(admin).text
    assert found(search(admin, variant="omaha")) == []

    omaha = record(hands[0].table, CHECKED_DOWN, **QUARTERED)
    assert [name for name, _ in search(admin).context["search"].fields["variant"].choices] == [
        "",
        "holdem",
        "omaha-hi-lo",
    ]
    assert found(search(admin, variant="holdem")) == list(hands)
    assert found(search(admin, variant="omaha-hi-lo", won_with="three-of-a-kind")) == [omaha]


def test_search_stays_within_the_readers_games(hands, players, search):
    assert found(search(players[2], all_in="yes")) == []
    refused = search(players[2], game=hands[2].game_id)
    assert "not on this list" in refused.text
    assert "Secret" not in refused.text


def test_flag_is_found_only_by_admins_and_whoever_raised_it(hands, players, admin, search, clock):
    (walk, pair, _), (ann, bob, cy) = hands, players
    Flag.objects.create(hand=walk, member=ann, note="?", created_at=clock.now())
    Flag.objects.create(hand=pair, member=bob, note="?", created_at=clock.now(), answered_at=clock.now())
    assert [found(search(member, flag="any")) for member in (ann, bob, cy, admin)] == [[walk], [pair], [], [walk, pair]]
    assert [found(search(admin, flag=state)) for state in ("open", "answered")] == [[walk], [pair]]


def test_bad_filter_gets_a_message_and_no_hands(hands, admin, search):
    for filters, message in [
        ({"since": "last week"}, "year, month and day"),
        ({"until": "9999-12-31"}, "year, month and day"),
        ({"since": "2025-02-02", "until": "2025-02-01"}, "before the first day"),
        ({"min_pot": "nan"}, "number of big blinds"),
        ({"min_pot": 5, "max_pot": 4}, "less than the smallest"),
        ({"game": "9" * 30}, "not on this list"),
        ({"variant": "razz"}, "not on this list"),
        ({"player": "\0"}, "not on this list"),
    ]:
        page = search(admin, **filters)
        assert message in words_on(page)
        assert "Hand 1" not in words_on(page)
    assert 'value="last week"' in search(admin, since="last week").text


def test_bulk_review_marks_its_games_hands_up_to_then(hands, admin, search, clock):
    _, pair, _ = hands
    record(pair.table)
    Review.objects.create(game=pair.game, hand=pair, in_bulk=True, reviewer=admin, reason="?", created_at=clock.now())
    assert [row.reviewed for row in search(admin).context["page"].rows] == [False, False, True, True]
