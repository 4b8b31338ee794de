"""Online, a yes to a tournament is the registration."""

from datetime import timedelta

import pytest

from accounts.attendance import services
from accounts.attendance.models import Answer
from accounts.models import Game, Transfer
from accounts.services.members import remove_member
from tournaments.services import registration, setup


@pytest.fixture
def game(room, make_tournament, plan):
    """For two, in an hour."""
    return plan(make_tournament(buy_in=1000).game, starts_at=room.clock.now() + timedelta(hours=1), seat_limit=2)


def entered(game):
    return " ".join(sorted(str(entry) for entry in game.tournament.entries.all()))


def test_a_yes_is_dealt_in_and_pays_at_the_start(room, game, friends, say):
    say("yes", *friends[:2])
    assert (entered(game), Transfer.objects.count()) == ("Ann Bo", 0)

    room.wait(3600)

    assert (game.seats.count(), Transfer.objects.count()) == (2, 2)
    assert not game.announcements.filter(text__contains="Said yes").exists()


@pytest.mark.parametrize("how", ["no", "maybe", "withdraws", "taken out", "leaves the club"])
def test_whoever_drops_out_is_withdrawn_and_the_first_in_line_is_registered(
    room, game, friends, say, admin, client_for, how
):
    ann, _, cy, _ = friends
    say("yes", *friends)

    if how == "withdraws":
        registration.withdraw_oneself(game=game, member=ann)
    elif how == "taken out":
        registration.remove(game=game, by=admin, player=ann)
    elif how == "leaves the club":
        remove_member(actor=admin, member=ann)
        room.wait(1)
    else:
        say(how, ann)

    assert "moved up from the waiting list, and are registered" in client_for(cy).get(game.get_absolute_url()).text
    room.wait(3600)
    assert entered(game) == "Bo Cy"
    assert game.announcements.last().text == "Said yes, but not in the tournament: Di."


def test_a_higher_limit_registers_those_who_wait_and_a_lower_one_withdraws_nobody(game, friends, say, plan):
    say("yes", *friends)
    assert entered(plan(game, seat_limit=3)) == entered(plan(game, seat_limit=2)) == "Ann Bo Cy"


def test_registering_turns_a_no_into_a_yes(game, friends, say):
    say("no", friends[0])
    registration.register_oneself(game=game, member=friends[0])
    assert services.coming(game) == [friends[0]]


def test_an_organizers_yes_registers_someone_once_they_have_an_account(
    room, game, friends, organizer, make_member, client_for
):
    gran = make_member("Gran", with_user=False)
    for member in friends[0], gran:
        services.answer(game=game, member=member, reply="yes", by=organizer)
    room.wait(1)
    assert entered(game) == "Ann"
    page = client_for(organizer).get(game.get_absolute_url()).text
    assert "(needs an account to play)" in page
    assert "Said yes, but not in the tournament: Gran." in page

    user, friends[3].user = friends[3].user, None
    friends[3].save()
    gran.user = user
    gran.save()
    room.wait(1)

    assert entered(game) == "Ann Gran"


def test_a_yes_from_when_it_cost_nothing_is_asked_again_and_named(room, game, friends, say, plan, admin, client_for):
    ann, bo, cy, _ = friends
    plan(game, seat_limit=None)
    Answer.objects.bulk_create(Answer(game=game, member=member, reply="yes") for member in (ann, bo))
    say("yes", cy)
    room.wait(1)
    page = client_for(ann).get(game.get_absolute_url()).text
    assert "Tap Yes once more" in page
    assert "have a seat" not in page

    say("yes", ann)
    setup.start(tournament=game.tournament, by=admin)

    assert (Game.objects.get().status, entered(game)) == ("running", "Ann Cy")
    assert game.announcements.last().text == "Said yes, but not in the tournament: Bo."
