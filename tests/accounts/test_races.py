"""Two things at once, on separate connections: exactly one succeeds."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.errors import Refused
from accounts.models import Member, Role
from accounts.services import games, invitations, members, setup, sign_in

pytestmark = pytest.mark.django_db(transaction=True)


def successes(*attempts):
    start = Barrier(len(attempts))

    def run(attempt):
        connection.ensure_connection()
        start.wait()
        try:
            attempt()
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(attempts)) as pool:
        return sum(pool.map(run, attempts))


def test_one_setup_link_makes_one_club():
    token = setup.first_admin_link().split("/")[-2]
    assert successes(*[lambda: setup.set_up(token=token, club_name="Ours", name="Ada", password="x")] * 2) == 1


def test_one_guest_gets_a_name(organizer):
    token = invitations.invite(actor=organizer).token
    assert successes(*[lambda: invitations.accept(token=token, name="Bea")] * 2) == 1


def test_one_browser_gets_a_sign_in_link(organizer, ann):
    token = sign_in.lost_phone_link(actor=organizer, member=ann).split("/")[-2]
    assert successes(*[lambda: sign_in.use_link(token=token)] * 2) == 1


def test_two_clubs_links_for_one_person_give_two_accounts(admin, ann, make_member, other_club):
    elsewhere = Member.objects.create(club=other_club, user=ann.user, name="Ann")
    pairs = (admin, ann), (make_member("Sam", Role.ADMIN, other_club), elsewhere)
    one, other = (sign_in.new_password_link(actor=actor, member=member).split("/")[-2] for actor, member in pairs)
    assert successes(lambda: sign_in.use_link(token=one), lambda: sign_in.use_link(token=other)) == 2
    assert len(set(Member.objects.filter(name="Ann").values_list("user"))) == 2


def test_a_link_and_a_promotion_never_both_go_through(admin, ann):
    token = sign_in.lost_phone_link(actor=admin, member=ann).split("/")[-2]
    attempts = (
        lambda: sign_in.use_link(token=token),
        lambda: members.change_role(actor=admin, member=ann, role=Role.ADMIN),
    )
    assert successes(*attempts) == 1


def test_one_of_two_admins_stays(admin, make_member):
    abe = make_member("Abe", Role.ADMIN)
    attempts = (
        lambda: members.remove_member(actor=admin, member=admin),
        lambda: members.remove_member(actor=abe, member=abe),
    )
    assert successes(*attempts) == 1


def test_an_admin_joins_a_game_or_reviews_it(game, admin):
    attempts = (lambda: games.join_game(game=game, member=admin), lambda: games.bar_from_game(game=game, member=admin))
    assert successes(*attempts) == 1
