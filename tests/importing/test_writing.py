"""What a confirmed import writes, that it writes it once, and that it can be taken back."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.access import Viewer
from accounts.ledger import sheets
from accounts.models import Batch, Errand, Game, Member
from tables.history import reading
from tables.history.models import Hand, HandPlayer
from tables.history.statistics import tallying
from tests.importing.bringing import LEAGUE, LEDGER, LOG, LOG_NETS, a_week_later, do_the_work, finished, nets
from tests.ledger.reading import words
from tests.support.snapshots import snapshot
from tournaments.importing import working, writing
from tournaments.importing.folder import root
from tournaments.models import Entry

OTHER_LEDGER = LEDGER.replace("2130,130", "2230,230").replace("1940,-60", "1840,-160")
CASH_SHEET = "Date,Ada,Ben,Zoë folds\n2026-09-01,1.30,-0.60,-0.70\n"
# Zoë never shows her cards in the first hand, and nobody shows theirs.
QUIET_LOG = "\n".join(
    [LOG.splitlines()[0], *(line for line in LOG.splitlines()[-24:] if "shows" not in line and "bounty" not in line)]
)


def test_a_log_gives_its_nights_results_in_cents_and_its_hands(desk, club):
    batch = desk.bring(LOG)
    (game,) = finished()
    assert (nets(game), game.origin, game.money, sheets.balances(club)) == (LOG_NETS, "poker-now", True, {})
    assert [(hand.number, hand.currency) for hand in game.hands.order_by("number")] == [(1, "USD"), (2, "USD")]
    assert (batch.hand_count, list(root().iterdir())) == (2, [])


def test_statistics_are_counted_afterwards_in_turns_with_other_errands(desk, clock, monkeypatch):
    monkeypatch.setattr(working, "COUNTING_AT_A_TIME", timedelta())
    monkeypatch.setattr(tallying, "BATCH", 1)
    preview = desk.preview(LOG)
    desk.client.post(preview.request["PATH_INFO"], desk.fields(preview))
    working.carry_on(Batch.objects.get().pk)
    waiting = HandPlayer.objects.filter(tallied=False)
    assert (Batch.objects.get().stage, waiting.count(), Errand.objects.filter(kind="import").count()) == ("done", 5, 2)
    do_the_work()
    assert not waiting.exists()
    assert not Hand.objects.filter(traced=False).exists()


def test_cents_may_be_chips_and_then_nobody_owes_anything(desk, club):
    desk.bring(LOG, reading="chips", unpaid="on", currency="EUR")
    club.refresh_from_db()
    assert (finished()[0].money, Hand.objects.first().currency, club.currency) == (False, "", "USD")


@pytest.mark.parametrize("visits", [[[LOG, OTHER_LEDGER]], [[LOG], [OTHER_LEDGER]], [[OTHER_LEDGER], [LOG]]])
def test_a_ledger_and_its_log_are_one_game_in_which_the_ledger_counts(desk, visits):
    for files in visits:
        preview = desk.preview(*files)
        desk.answer(preview, reading="hundredths")
    (game,) = finished()
    assert (nets(game), game.hands.count()) == ({"Ada": 230, "Ben": -160, "Zoë folds": -70}, 2)
    assert "the ledger and the log differ" in words(preview)


def test_what_is_brought_twice_counts_once_and_a_sheet_that_has_grown_adds_its_new_games(desk):
    desk.bring(LEAGUE, LEAGUE, LOG, LOG, LEDGER, LEDGER, who={"Dev": "Devon"})
    again = desk.preview(LEAGUE, LOG, LEDGER)
    assert "Nothing new to import" in again.text
    assert "3 games are in the club already" in words(again)
    desk.answer(again)

    batch = desk.bring(LEAGUE + "2019-03-28,Dev,1,20,0,40,10\n2019-03-28,Ada,2,20,0,0,7\n")

    assert (len(finished()), Hand.objects.count()) == (4, 2)
    assert nets(batch.parts.get().game) == {"Devon": 2000, "Ada": -2000}


def test_two_games_of_one_night_both_come_in_even_with_the_same_result(desk):
    sheet = "Date,Game,1st,2nd\n2019-03-14,1,Ada,Ben\n2019-03-14,2,Ada,Ben\n"
    desk.bring(sheet)
    desk.bring(sheet + "2019-03-14,3,Ben,Ada\n")
    assert len(finished()) == 3


@pytest.mark.parametrize(("too", "games"), [(None, 1), ("on", 2)])
def test_a_night_that_is_in_a_sheet_and_in_a_log_is_one_game_unless_they_say_otherwise(desk, too, games):
    desk.bring(CASH_SHEET)
    preview = desk.preview(LOG)
    assert "same day and players as another game" in words(preview)
    desk.answer(preview, twins_too=too)
    assert (len(finished()), nets(finished()[-1]), finished()[-1].hands.count()) == (games, LOG_NETS, 2)


@pytest.mark.parametrize(("answer", "holders"), [("Ben @ home", ["Ben"]), (None, [])])
def test_where_shown_hands_do_not_tell_the_cards_go_only_to_whom_the_organizer_names(desk, answer, holders):
    preview = desk.preview(QUIET_LOG)
    (question,) = preview.context["form"].downloads()
    values = {label: value for value, label in question.field.choices}
    desk.answer(preview, **{question.name: values.get(answer, question.value())})

    hand = Hand.objects.get()
    assert [each.name for each in Member.objects.all() if reading.own_cards(hand, Viewer(each.pk))] == holders


def test_a_tournaments_tables_are_one_game_with_places(desk, hands_dir):
    desk.bring(*((hands_dir / f"poker-now/two-tables-{table}.csv").read_bytes() for table in (1, 2)))
    (game,) = finished()
    places = sorted(Entry.objects.values_list("place", flat=True))
    assert (game.kind, game.tables.count(), places[:2], len(places)) == (
        "tournament",
        2,
        [1, 2],
        game.participants.count(),
    )


def test_a_final_table_alone_has_its_winner_and_another_alone_has_no_result(desk, hands_dir):
    final, broken = ((hands_dir / f"poker-now/two-tables-{table}.csv").read_bytes() for table in (1, 2))
    preview = desk.preview(final)
    assert "The logs lack part of these" in words(preview)
    assert "1. Jo" in words(preview)
    assert not desk.preview(broken).context["plan"].evenings[0].has_result


@pytest.mark.parametrize("whole", [LOG, LEDGER])
def test_a_night_that_came_in_two_parts_is_not_counted_a_third_time(desk, admin, whole):
    header, *rows = LOG.splitlines()
    third, second = (rows.index(next(row for row in rows if f"starting hand #{n}" in row)) for n in (3, 2))
    later = "\n".join([header, *rows[third + 1 : second + 1]]).replace("T20:00", "T21:00")
    desk.bring("\n".join([header, *rows[second + 1 :]]))
    desk.bring(later)
    assert len(finished()) == 2

    ends_late = re.sub(r"T20:00:(2[5-9]|[3-5].)", r"T21:00:\1", whole).replace("Z,,", "Z,2026-09-01T21:30:00Z,")
    preview = desk.preview(ends_late)

    assert "Parts of this night have come in as games of their own" in words(preview)
    assert not preview.context["plan"].evenings


def test_a_result_that_rests_on_a_refused_hand_says_so(desk):
    swapped = LOG.replace('""Ada @ aaaaaaaaaa"" collected 0.60', '""Ben @ home @ -bbbbbbbbb"" collected 0.60')
    assert "take the log's word" in words(desk.preview(swapped))
    assert "take the log's word" not in words(desk.preview(LOG))


def test_a_double_tap_a_stale_preview_and_a_second_organizer_write_nothing_twice(desk):
    one, other = desk.preview(LEAGUE), desk.preview(LEAGUE)
    for _ in range(2):
        desk.client.post(one.request["PATH_INFO"], desk.fields(one))
    assert Errand.objects.filter(kind="import").count() == 1
    waiting = desk.client.post(other.request["PATH_INFO"], desk.fields(other), follow=True)
    assert "Another import is at work" in waiting.text
    do_the_work()

    assert "read again since you opened" in desk.answer(other).text
    stale = desk.answer(waiting)
    assert "has changed since this preview" in stale.text
    assert "Nothing new to import" in stale.text
    assert len(finished()) == 2


@pytest.mark.parametrize("then", ["try_again", "take_back"])
def test_one_that_is_cut_short_goes_on_from_there_or_is_taken_back(desk, club, clock, monkeypatch, then):
    before = snapshot(desk.client, club)
    preview = desk.preview(LOG, a_week_later(LOG), LEAGUE)
    real = writing.store_night
    with monkeypatch.context() as patch:
        patch.setattr(writing, "store_night", lambda **all: real(**all) / (2 - Game.objects.count()))
        with pytest.raises(ZeroDivisionError):
            desk.answer(preview)
    batch = Batch.objects.get()
    assert "has not finished yet" in desk.client.post(at("take_back", batch), follow=True).text
    Errand.objects.update(due_at=None)  # Given up.
    assert "stopped short" in desk.client.get(batch.get_absolute_url()).text

    desk.follow(desk.client.post(at(then, batch)))

    if then == "take_back":
        assert snapshot(desk.client, club) == before
    else:
        assert (len(finished()), Hand.objects.count(), Member.objects.count()) == (4, 4, 5)
    assert list(root().iterdir()) == []


def at(route, batch):
    return reverse(f"imports:{route}", args=[batch.club_id, batch.pk])


def test_a_wrong_unit_is_taken_back_and_brought_again(desk, club, clock):
    before = snapshot(desk.client, club)
    batch = desk.bring(LEDGER, LEAGUE, reading="whole", currency="EUR", unpaid="on")
    for _ in range(2):
        assert "Ada took this import back" in words(desk.take_back(batch))
    assert snapshot(desk.client, club) == before

    desk.bring(LEDGER, reading="hundredths")

    assert [nets(game) for game in finished()] == [LOG_NETS]


def test_taking_back_what_was_added_to_a_night_leaves_it_as_it_was_and_must_come_first(desk, club, clock):
    first = desk.bring(LEDGER, reading="hundredths", unpaid="on")
    before = snapshot(desk.client, club)
    second = desk.bring(OTHER_LEDGER + "Dev,dddddddddd,2026-09-01T20:30:00.000Z,,500,,500,0\n", LOG)
    assert (nets(finished()[0])["Ada"], Hand.objects.count()) == (230, 2)
    assert "Take that one back first" in desk.take_back(first).text

    desk.take_back(second)

    assert snapshot(desk.client, club) == before


def test_what_the_page_for_ledgers_alone_imported_can_be_taken_back_too(desk, club, clock):
    before = snapshot(desk.client, club)
    names = {f"name-{player.encode().hex()}": player for player in ("aaaaaaaaaa", "-bbbbbbbbb", "cccccccccc")}
    fields = {"pasted": LEDGER, "confirmed": "1", "reading": "whole", **names}
    desk.client.post(reverse("ledger:import", args=[club.pk]), fields)
    assert len(finished()) == 1

    desk.take_back(Batch.objects.get())

    assert snapshot(desk.client, club) == before
