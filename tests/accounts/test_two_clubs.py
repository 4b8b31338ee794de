"""One person in two clubs. Whatever one club does about their sign-in, the other is untouched and goes unmentioned."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts import sign_ins
from accounts.access import Viewer, browsers_viewer
from accounts.clock import millis
from accounts.models import Member, Role, User
from accounts.services.invitations import invite
from accounts.services.members import remove_member, restore_member
from accounts.services.sign_in import lost_phone_link, new_password_link

pytestmark = pytest.mark.usefixtures("clock")

PASSWORD, NEW = "river rat 72", "chosen afterwards"
LOGIN, TO_PHONE = reverse("accounts:login"), reverse("accounts:to_phone")


@pytest.fixture
def sam(make_member, other_club):
    return make_member("Sam", Role.ADMIN, other_club)


@pytest.fixture
def sunday_ann(ann, other_club):
    """Ann's place in the other club, on the same account."""
    return Member.objects.create(club=other_club, user=ann.user, name="Ann")


@pytest.fixture
def namesake(ann, make_member, other_club, give_password):
    """An account of its own, with Ann's name and password."""
    other = make_member("Ann", club=other_club)
    for each in ann, other:
        give_password(each, PASSWORD)
    return other


@pytest.fixture(params=[lost_phone_link, new_password_link])
def make_link(request, admin, ann):
    return lambda: request.param(actor=admin, member=ann)


def seen_as(client, member):
    """Who the browser's sockets would be in that member's club."""
    return browsers_viewer({name: cookie.value for name, cookie in client.cookies.items()}, member.club_id)


def opens(client, member):
    opened = client.get(member.club.get_absolute_url()).status_code == 200
    assert opened == (seen_as(client, member) is not None)
    return opened


def using(link, client=None, **form):
    client = client or Client()
    assert client.post(link, form).status_code == 302
    return client


def test_one_name_and_password_in_two_clubs_asks_which(ann, namesake, log_in):
    for mine, other in (ann, namesake), (namesake, ann):
        client = log_in("ann", PASSWORD, "?next=/profile/")
        assert all(each.club.name in client.answer.text for each in (mine, other))
        assert seen_as(client, mine) is None
        assert client.post(f"{LOGIN}?next=/profile/", {"account": mine.user_id}).url == "/profile/"
        assert (opens(client, mine), opens(client, other)) == (True, False)


def test_someone_who_is_both_gets_both_and_logs_out_of_both(ann, namesake, log_in):
    client = log_in("Ann", PASSWORD)
    picker = client.post(LOGIN, {"account": client.answer.context["everything"]}, follow=True)
    assert list(picker.context["memberships"]) == [ann, namesake]
    assert (opens(client, ann), opens(client, namesake)) == (True, True)
    copied = Client()
    copied.cookies.load(client.cookies.output(header="").replace("\r\n", ";"))
    client.post(reverse("accounts:logout"))
    assert [opens(each, member) for each in (client, copied) for member in (ann, namesake)] == [False] * 4


@pytest.mark.parametrize("fault", ["not offered", "another browser", "late", "password changed", "nonsense"])
def test_a_choice_opens_only_what_the_password_just_fitted(ann, admin, namesake, log_in, give_password, clock, fault):
    client = Client() if fault == "another browser" else log_in("Ann", PASSWORD)
    clock.advance(300 if fault == "late" else 299)
    if fault == "password changed":
        give_password(ann, NEW)
    chosen = {"not offered": admin.user_id, "nonsense": "x ²"}.get(fault, ann.user_id)
    assert "Log in again" in client.post(LOGIN, {"account": chosen}, follow=True).text
    assert seen_as(client, ann) is None


@pytest.mark.parametrize("role", Role.values)
def test_a_link_gives_back_its_own_club_alone(make_link, ann, sunday_ann, client_for, give_password, clock, role):
    give_password(ann, PASSWORD)
    link, lost = make_link(), client_for(ann)
    Member.objects.filter(pk=sunday_ann.pk).update(role=role)
    account = User.objects.filter(pk=ann.user_id).values()
    before = list(account)

    client = using(link)
    client.post(reverse("accounts:password"), {"password": NEW})
    client.post(reverse("accounts:sign_out_others"))

    assert (opens(client, ann), opens(client, sunday_ann)) == (True, False)
    assert seen_as(client, ann) == Viewer(ann.pk, millis(clock.now()))
    assert (opens(lost, ann), seen_as(lost, sunday_ann)) == (False, Viewer(sunday_ann.pk))
    assert list(account.all()) == before
    assert not sunday_ann.club.audit_entries.exists()
    assert Client().post(link).status_code == 410


def test_no_page_on_the_way_tells_of_the_other_club(make_link, admin, ann, other_club, client_for):
    host, page = client_for(admin), reverse("accounts:member", args=[ann.club_id, ann.pk])

    def shown():
        return [line for line in host.get(page).text.splitlines() if "csrf" not in line.lower()]

    alone = shown()
    Member.objects.create(club=other_club, user=ann.user, name="Annika", role=Role.ADMIN)
    assert shown() == alone
    client, link = Client(), make_link()
    pages = [client.get(link), client.post(link, follow=True), client.get("/", follow=True), client.get("/profile/")]
    pages.append(host.get(reverse("accounts:audit_log", args=[ann.club_id])))
    assert not [word for each in pages for word in ("Sunday", "Annika", "Switch club") if word in each.text]


def test_a_link_gains_no_club_that_restores_its_member_later(make_link, ann, sunday_ann, sam):
    remove_member(actor=sam, member=sunday_ann)
    client = using(make_link())
    restore_member(actor=sam, member=sunday_ann)
    assert not opens(client, sunday_ann)


def test_a_guest_gets_both_clubs_back_on_one_new_phone(organizer, ann, sunday_ann, sam):
    links = [lost_phone_link(actor=organizer, member=ann), lost_phone_link(actor=sam, member=sunday_ann)]
    phone = using(links[0])
    assert "will be signed out" not in phone.get(links[1]).text
    using(links[1], phone, others="keep")
    assert [opens(phone, each) for each in (ann, sunday_ann, ann)] == [True] * 3
    assert "Switch club" in phone.get(ann.club.get_absolute_url()).text
    assert phone.get(invite(actor=sam).get_absolute_url()).url == sam.club.get_absolute_url()
    assert phone.cookies[sign_ins.COOKIE]["httponly"]

    organizers_own = using(lost_phone_link(actor=organizer, member=Member.objects.get(pk=ann.pk)))
    assert phone.get("/").url == sam.club.get_absolute_url()
    assert (opens(phone, ann), opens(phone, sunday_ann), opens(organizers_own, sunday_ann)) == (False, True, False)


def test_a_link_opened_where_they_are_signed_in_keeps_the_other_club_there(make_link, ann, sunday_ann, client_for):
    laptop = using(make_link(), client_for(ann))
    assert (opens(laptop, ann), opens(laptop, sunday_ann)) == (True, True)
    assert seen_as(laptop, ann).cards_since
    assert seen_as(laptop, sunday_ann) == Viewer(sunday_ann.pk)
    laptop.post(reverse("accounts:password"), {"password": NEW})
    assert "You have no password yet" in laptop.get("/profile/").text


def test_the_password_still_takes_both_clubs_back_from_an_organizers_link(
    organizer, ann, sunday_ann, give_password, log_in, client_for
):
    give_password(ann, PASSWORD)
    lost, holder = client_for(ann), using(lost_phone_link(actor=organizer, member=ann))
    client = log_in("Ann", PASSWORD)
    client.post(LOGIN, {"account": client.answer.context["everything"]})
    client.get(ann.club.get_absolute_url())
    client.post(reverse("accounts:sign_out_others"))
    assert [seen_as(client, each) for each in (ann, sunday_ann)] == [Viewer(ann.pk), Viewer(sunday_ann.pk)]
    assert (opens(holder, ann), opens(lost, sunday_ann)) == (False, False)


def test_a_new_password_is_that_clubs_alone_whatever_another_tab_has_opened(
    admin, ann, sunday_ann, give_password, log_in, client_for
):
    give_password(ann, PASSWORD)
    laptop = using(new_password_link(actor=admin, member=ann), client_for(ann))
    form = {"account": laptop.get(reverse("accounts:password")).context["user"].handle, "password": NEW}
    laptop.get(sunday_ann.club.get_absolute_url())
    laptop.post(reverse("accounts:password"), form)
    for password, expected in (NEW, (True, False)), (PASSWORD, (False, True)):
        client = log_in("Ann", password)
        assert (opens(client, ann), opens(client, sunday_ann)) == expected


def test_a_password_planted_with_a_link_gains_no_club_that_is_joined_later(organizer, ann, sam, log_in, clock):
    using(lost_phone_link(actor=organizer, member=ann)).post(reverse("accounts:password"), {"password": NEW})
    clock.advance(60)
    phone = using(lost_phone_link(actor=organizer, member=ann))
    phone.post(invite(actor=sam).get_absolute_url(), {"name": "Ann"})
    assert (opens(phone, ann), opens(phone, sam)) == (True, True)
    planted = log_in("Ann", NEW)
    assert (opens(planted, ann), opens(planted, sam), opens(phone, sam)) == (True, False, True)


@pytest.mark.parametrize("answer", [{}, {"others": "end"}, {"others": "keep"}])
@pytest.mark.parametrize("way", ["password", "link", "phone code"])
def test_whoever_had_the_browser_stays_only_if_the_newcomer_says_that_it_is_them(
    organizer, ann, sam, client_for, give_password, published, django_capture_on_commit_callbacks, way, answer
):
    give_password(ann, PASSWORD)
    url = {
        "password": lambda: LOGIN,
        "link": lambda: lost_phone_link(actor=organizer, member=ann),
        "phone code": lambda: client_for(ann).get(TO_PHONE).context["url"],
    }[way]()
    shared = client_for(sam)
    open_socket = {name: cookie.value for name, cookie in shared.cookies.items()}
    assert "This browser is signed in as Sam in Sunday Club." in shared.get(url).text
    with django_capture_on_commit_callbacks(execute=True):
        using(url, shared, name="Ann", password=PASSWORD, **answer)
    stays = answer == {"others": "keep"}
    assert (opens(shared, ann), opens(shared, sam)) == (True, stays)
    assert (browsers_viewer(open_socket, sam.club_id) is not None) == stays
    assert (("people", {"type": "access.changed", "members": [sam.pk]}) in published) != stays


@pytest.mark.parametrize("answer", ["keep", "end"])
def test_that_answer_outlasts_the_choice_of_club(ann, namesake, sam, client_for, answer):
    shared = client_for(sam)
    choice = shared.post(LOGIN, {"name": "Ann", "password": PASSWORD, "others": answer})
    assert f'name="others" value="{answer}"' in choice.text
    using(LOGIN, shared, account=ann.user_id, others=answer)
    assert (opens(shared, ann), opens(shared, sam)) == (True, answer == "keep")


def test_an_invitation_says_whose_account_would_join(organizer, sam, client_for):
    page = client_for(sam).get(invite(actor=organizer).get_absolute_url()).text
    assert "This browser is signed in as Sam in Sunday Club." in page
    assert "Joined before?" in page


def test_a_device_that_a_link_shut_out_of_one_club_is_told_how_to_get_back(make_link, ann, sunday_ann, client_for):
    laptop, home = client_for(ann), ann.club.get_absolute_url()
    using(make_link())
    assert laptop.get(home, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert f'<a href="{LOGIN}">Log in</a>' in laptop.get(home).text


def test_each_sign_in_moves_to_a_phone_by_a_code_of_its_own(make_link, ann, sunday_ann, client_for, settings):
    settings.REACHABLE_BY_PHONES = True
    laptop, phone = using(make_link(), client_for(ann)), Client()
    first = laptop.get(TO_PHONE)
    assert f"This code signs you in to {ann.club}." in first.text
    assert f'href="{TO_PHONE}?club={sunday_ann.club_id}">Show a code for Sunday Club' in first.text
    using(first.context["url"], phone)
    assert (opens(phone, ann), opens(phone, sunday_ann)) == (True, False)
    assert phone.get(TO_PHONE, {"club": ann.club_id + sunday_ann.club_id}).status_code == 404
    using(laptop.get(TO_PHONE, {"club": sunday_ann.club_id}).context["url"], phone, others="keep")
    for each in ann, sunday_ann:
        assert seen_as(phone, each) == seen_as(laptop, each) is not None


def test_the_password_page_names_the_club_that_it_leaves_out(make_link, ann, sunday_ann, client_for):
    laptop = using(make_link(), client_for(ann))
    assert "This password is not for Sunday Club" in laptop.get(reverse("accounts:password")).text
