"""Imported hands in the club: whose cards they hold, their statistics, and taking them out again."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.forms import model_to_dict

from accounts.access import Viewer
from accounts.models import Member, PastPlayer
from tables import audit
from tables.history import review
from tables.history.flags.services import raise_flag
from tables.history.importing import removing, storing
from tables.history.importing.finishing import update_statistics
from tables.history.importing.removing import remove_hands
from tables.history.models import Hand, HandPlayer
from tables.history.sharing.services import share_hand
from tables.history.statistics import flows, tallying
from tables.history.statistics.models import FlowTotal, Tally
from tables.services.floor import open_floor
from tests.history import dealing
from tests.history.importing.bringing import cards_of
from tests.history.importing.files import EIGHT, FLOP, SHOWDOWN, WALK, bare, night, played, text
from tests.history.random_hands import random_hand


class Stopped(Exception):
    pass


def stop(_done):
    raise Stopped


@pytest.mark.parametrize("name", ["ohh", "phh"])
def test_seeded_hands_of_every_kind_keep_their_seats_numbers_times_and_results(bring, name):
    originals = {seed: random_hand(seed) for seed in range(1, 17)}
    hands = [
        replace(hand, id=seed + 10**12, number=seed + 10**12, started_at=EIGHT + timedelta(days=3 * seed))
        for seed, (_state, hand) in originals.items()
    ]

    bring(text(hands, name)).store()

    assert Hand.objects.count() > 12
    for hand in Hand.objects.all():
        state, _ = originals[seed := hand.number - 10**12]
        assert hand.started_at == EIGHT + timedelta(days=3 * seed)
        nets = {each.seat: state.player(each.seat).stack - each.stack for each in state.setup.entrants}
        assert dict(hand.players.values_list("seat", "net")) == nets
    assert not list(audit.findings())


def test_each_download_of_a_night_gives_its_owner_their_own_cards(bring):
    bring(text(night(FLOP, viewer=2)), text(night(FLOP, viewer=9), "pokerstars")).store()

    hand, state = Hand.objects.get(), played(FLOP, 1)
    assert cards_of("Ann", hand) == sorted(state.player(2).cards)
    assert cards_of("Cy", hand) == sorted(state.player(9).cards)
    assert not cards_of("Bo", hand)
    assert not hand.players.filter(shown=True).exists()


def test_cards_that_are_said_to_be_nobodys_are_not_stored(bring):
    brought = bring(text(night(FLOP, viewer=2)))
    assert [(each.file, each.known) for each in brought.nights[0].downloads] == [(0, "name:Ann")]

    brought.store({0: None})

    assert not any(f'"{card}"' in Hand.objects.get().events for card in played(FLOP, 1).player(2).cards)


def test_storing_goes_on_after_a_stop_and_may_be_repeated(bring, monkeypatch):
    monkeypatch.setattr(storing, "HANDS_AT_A_TIME", 2)
    brought = bring(bare(night(WALK, WALK, FLOP, WALK, WALK)).replace("[2]", "[second]"))
    with pytest.raises(Stopped):
        brought.store(on_progress=stop)
    assert Hand.objects.count() == 2

    brought.store().store()

    game = brought.games[0]
    hands = game.tables.get().hands.order_by("number")
    assert [(hand.number, bool(hand.board)) for hand in hands] == [
        (1, False),
        (2, False),
        (3, True),
        (4, False),
        (5, False),
    ]
    assert {hand.started_at.timestamp() // 1 for hand in hands} == {game.started_at.timestamp() // 1}
    assert list(game.participants.values_list("playing", flat=True)) == [False] * 3


def test_an_imported_table_is_never_live(bring, client_for):
    game = bring(text(night(WALK))).store().games[0]
    table = game.tables.get()
    before = model_to_dict(table)

    with open_floor(game.pk):
        pass
    response = client_for(Member.objects.get(name="Ann")).get(table.get_absolute_url())

    assert response.url == f"/games/{game.pk}/hands/"
    assert model_to_dict(game.tables.get()) == before


def count_everything(club):
    for member in club.members.all():
        tallying.catch_up(member=member)
    flows.catch_up(club=club)


def statistics():
    tallies = {(each.member_id, each.kind): (each.counts, each.curve) for each in Tally.objects.all() if each.counts}
    return tallies, sorted(FlowTotal.objects.values_list("game", "source", "target", "big_blinds", "hands"))


def row_counts():
    models = [*apps.get_app_config("tables").get_models(), apps.get_model("accounts", "Participant")]
    return {model: model.objects.count() for model in models if model is not Tally}


def test_older_hands_are_counted_into_the_curve_before_the_clubs_own(bring, club, make_member, clock):
    table = dealing.open_table([make_member(name) for name in ("Ann", "Bo", "Cy")])
    dealing.record(table)
    count_everything(club)

    brought = bring(text(night(WALK, tournament_id=1, level=1))).store()
    update_statistics(batch=brought.batch)

    assert [won for _hands, won, _expected in Tally.objects.get(member__name="Ann", kind="tournament").curve] == [
        0.5,
        6.5,
    ]
    assert not HandPlayer.objects.filter(tallied=False).exists()
    assert not Hand.objects.filter(traced=False).exists()


def test_taking_back_leaves_the_club_as_it_was_even_after_a_stop(bring, club, admin, monkeypatch):
    monkeypatch.setattr(removing, "HANDS_AT_A_TIME", 2)
    hands = night(FLOP, SHOWDOWN, WALK, FLOP, WALK)
    bring(text(hands[:2])).store()
    count_everything(club)
    before = statistics(), row_counts()
    newcomer = night(FLOP, at=EIGHT + timedelta(hours=1), seed=9, names={2: "Ann", 5: "Bo", 9: "Di"})
    brought = bring(text(hands + newcomer), text(night(FLOP, at=EIGHT - timedelta(weeks=1)))).store()
    update_statistics(batch=brought.batch)
    hand, ann = brought.batch.hands.last(), Member.objects.get(name="Ann")
    share_hand(hand=hand, viewer=Viewer(ann.pk), with_cards=False)
    raise_flag(hand=hand, member=ann, note="Odd")
    review.reveal_hand(hand=hand, admin=admin, reason="Odd")

    with pytest.raises(Stopped):
        remove_hands(batch=brought.batch, on_progress=stop)
    count_everything(club)
    remove_hands(batch=brought.batch)
    remove_hands(batch=brought.batch)
    update_statistics(batch=brought.batch)

    assert (statistics(), row_counts()) == before


def test_someone_with_a_result_stays_in_a_game_that_loses_its_hands(bring):
    brought = bring(text(night(WALK))).store()
    game = brought.games[0]
    PastPlayer.objects.create(game=game, member=Member.objects.get(name="Bo"), known=PastPlayer.Known.NOTHING)

    remove_hands(batch=brought.batch)

    assert [each.member.name for each in game.participants.all()] == ["Bo"]
    assert not game.tables.exists()
