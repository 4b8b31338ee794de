"""A club with some of everything, left in the middle of a night. `get` gives any fixture."""

from datetime import timedelta
from urllib.parse import urlsplit
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts import clock
from accounts.access import Viewer
from accounts.ledger import services as ledger
from accounts.models import Game, Transfer
from accounts.services.invitations import invite
from accounts.services.sign_in import lost_phone_link
from tables.cash.room import banking, closing
from tables.cash.room.books import Books
from tables.history.flags.services import answer_flag, raise_flag
from tables.history.models import Hand
from tables.history.sharing.services import share_hand
from tests.league.nights import knock_out, play, result_of, tap
from tests.support.games import STRUCTURE
from tests.support.server import ROOT
from tournaments.blinds import services as blinds
from tournaments.league import services as league
from tournaments.models import Extra
from tournaments.room import steps, undoing
from tournaments.services import corrections

PASSWORD = "a long night of cards"
A_WEEK = timedelta(days=7).total_seconds()


def make(get):
    """Returns what a test needs to carry on with the night."""
    room, admin, host = get("room"), get("admin"), get("organizer")
    invitation = invite(actor=host)
    browsers = {"Ada": _log_in(admin)} | {name: _join(invitation, name) for name in ("Ann", "Bob", "Łucja")}
    players = [admin.club.members.get(name=name) for name in ("Ann", "Bob", "Łucja")]
    today = clock.now().date()
    days = {"starts_on": today, "ends_on": today + timedelta(days=90), "time_zone": "UTC"}
    season = league.save(by=host, name="Winter", formula="neau", knockout_points=50, attendance_points=100, **days)
    blinds.save(club=host.club, name="Friday", structure=STRUCTURE, starting_stack=10_000, ante_kind="big-blind")

    _finish_online_tournament(get, players)
    _finish_online_cash(get, players)
    room.wait(A_WEEK)
    _finish_real_tournament(get, players)
    _finish_real_cash(host, players)
    _import_a_night(browsers["Ada"], admin.club)
    _correct_the_ledger(host, players)
    shared = _flag_and_share(admin, players)
    room.wait(A_WEEK)

    real_cards = {"tournament": _begin_real_tournament(get, players), "cash": _begin_real_cash(host, players)}
    tables = _begin_online_games(get, players)
    links = {
        "shared hand": reverse("history:shared", args=[shared.token]),
        "invitation": reverse("accounts:join", args=[invite(actor=host).token]),
        "lost phone": urlsplit(lost_phone_link(actor=host, member=get("make_member")("Eve"))).path,
    }
    return {
        "at": clock.now().isoformat(),
        "club": admin.club_id,
        "season": season.pk,
        "sessions": {name: browser.cookies["sessionid"].value for name, browser in browsers.items()},
        "login": {"name": "Ada", "password": PASSWORD},
        "links": links,
        "tables": tables,
        "real_cards": real_cards,
    }


def _log_in(member):
    member.user.set_password(PASSWORD)
    member.user.save()
    browser = Client()
    assert browser.post(reverse("accounts:login"), {"name": member.name, "password": PASSWORD}).status_code == 302
    return browser


def _join(invitation, name):
    browser = Client()
    assert browser.post(reverse("accounts:join", args=[invitation.token]), {"name": name}).status_code == 302
    return browser


def _finish_online_tournament(get, players):
    room, (ann, bob, lucja) = get("room"), players
    room.rig({ann: "Kc Kd", bob: "As Ah", lucja: "Qc 5d"})
    game = get("start_tournament")(players, buy_in=2000, bounty=500).game
    table = game.tables.get()
    room.play_hand(table)
    room.rig({ann: "Kc Kd", bob: "As Ah", lucja: "Qc 5d"})
    room.next_hand()
    room.play_hand(table, all_in=players)
    room.next_hand()
    _check_finished(game)


def _finish_online_cash(get, players):
    room, (ann, bob, lucja) = get("room"), players
    room.rig({ann: "8c 8d", bob: "4s 5h", lucja: "Ac Kd"})
    table = get("open_cash_game")(players)
    room.play_hand(table)
    room.rig({ann: "Qc Qd", bob: "4s 5h", lucja: "Ac Ad"})
    room.next_hand()
    room.play_hand(table, all_in=[ann, lucja])
    room.ask(table, get("organizer"), "end")
    room.next_hand()
    _check_finished(table.game)


def _finish_real_tournament(get, players):
    """The last two places were entered the wrong way round."""
    tournament = play(
        get("start_tournament"), [*players[::-1], get("make_member")("Dee", with_user=False)], buy_in=1000
    )
    result = result_of(tournament)
    lines = {pk: line._replace(place={3: 4, 4: 3}.get(line.place, line.place)) for pk, line in result.lines.items()}
    corrections.correct(game_id=tournament.pk, by=get("organizer"), seen=result.version, reason="Mixed up", lines=lines)
    _check_finished(tournament.game)


def _finish_real_cash(host, players):
    game = banking.create(by=host, name="Kitchen table", money=True, buy_in=2000)
    banking.buy_in_all(game=game, by=host, members=players, amount=2000)
    closing.save_counts(game=game, by=host, counts=dict(zip(players, [500, 3250, 2100], strict=True)))
    closing.end(game=game, by=host, fingerprint=Books(game).fingerprint, way=closing.Share.EQUALLY, reason="Lost chips")
    _check_finished(game)


def _check_finished(game):
    assert Game.objects.get(pk=game.pk).status == Game.Status.FINISHED


def _import_a_night(browser, club):
    url, file = reverse("ledger:import", args=[club.pk]), ROOT / "tests/data/poker-now.csv"
    upload = SimpleUploadedFile(file.name, file.read_bytes().replace(b"2026-", b"2019-"))
    preview = browser.post(url, {"upload": upload}).context
    shown = {field.name: field.value() or "" for field in [preview["files"]["kept"], *preview["choices"]]}
    assert browser.post(url, shown | {"confirmed": "1", "reading": "hundredths", "unpaid": "on"}).status_code == 302


def _correct_the_ledger(host, players):
    ann, bob, lucja = players
    ledger.record_payment(club=host.club, payer=ann, payee=bob, amount=1000, author=ann)
    ledger.record_payment(club=host.club, payer=ann, payee=lucja, amount=7000, author=ann)
    ledger.reverse(transfer=Transfer.objects.latest("pk"), author=host, reason="One nought too many")
    ledger.correct(club=host.club, source=bob, target=lucja, amount=350, author=host, reason="Pizza")


def _flag_and_share(admin, players):
    ann, bob, _ = players
    first, last = Hand.objects.earliest("pk"), Hand.objects.latest("pk")
    flag = raise_flag(hand=last, member=ann, note="My phone froze")
    answer_flag(flag=flag, admin=admin, answer="Bob gives back the blind", source=bob, target=ann, amount=20)
    raise_flag(hand=first, member=bob, note="Whose pot was it?")
    return share_hand(hand=first, viewer=Viewer(bob.pk), with_cards=True)


def _begin_real_tournament(get, players):
    ann, bob, lucja = players
    rebuy = Extra(kind="rebuy", last_level=2, price=1000, chips=10_000)
    tournament = get("start_tournament")(players, real_cards=True, buy_in=1000, extras=[rebuy])
    entries = {entry.member.name: entry.pk for entry in tournament.entries.all()}
    steps.buy(tap(tournament), entry_id=entries[bob.name], kind="rebuy")
    undoing.undo(game_id=tournament.pk, by=get("organizer"), step_id=knock_out(tournament, ann, bob).pk)
    knock_out(tournament, lucja, ann)
    return {"game": tournament.pk, "entries": entries}


def _begin_real_cash(host, players):
    ann, bob, lucja = players
    game = banking.create(by=host, name="Side table", money=True, buy_in=2000)
    banking.buy_in_all(game=game, by=host, members=players, amount=2000)
    banking.buy_in(game=game, by=host, member=bob, amount=1000, seen=1)
    banking.cash_out(game=game, by=host, member=lucja, amount=1500, seen=1)
    return {"game": game.pk, "members": {each.name: each.pk for each in (ann, bob)}}


def _begin_online_games(get, players):
    """Each table has played a hand, and is on the flop of its second with a bet to answer."""
    room, (ann, bob, lucja) = get("room"), players
    tables = {"cash": get("open_cash_game")(players, max_buy_in=10_000)}
    tables["tournament"] = get("start_tournament")(players, buy_in=2000).game.tables.get()
    accepted = {kind: [] for kind in tables}

    def send(kind, member, frame, **fields):
        fields["id"] = uuid4().hex
        room.ask(tables[kind], member, frame, **fields)
        accepted[kind].append({"by": member.name, "frame": {"type": frame, **fields}})

    def act(kind, action, **fields):
        hand = room.state(tables[kind])["hand"]
        send(kind, room.to_act(tables[kind]), "act", hand=hand["number"], turn=hand["turn"], action=action, **fields)

    send("cash", ann, "add_chips", amount=500)
    for table in tables.values():
        room.play_hand(table)
        room.rig({ann: "Kc Kd", bob: "As Ah", lucja: "Qc 5d"})
    room.next_hand()
    for kind in tables:
        send(kind, bob, "say", text="Good luck")
        for action in "call", "call", "check":
            act(kind, action)
        act(kind, "raise", to=200)
    return {
        kind: {
            "game": table.game_id,
            "table": table.pk,
            "accepted": accepted[kind],
            "states": {each.name: _without_times(room.state(table, each)) for each in players},
            "winner": bob.name,
            "board": ["2c", "7d", "9h", "Js", "3d"],
        }
        for kind, table in tables.items()
    }


def _without_times(state):
    hand = {name: value for name, value in state["hand"].items() if name not in ("asked_at", "deadline")}
    return {"hand": hand} | {name: state[name] for name in ("table", "seats", "you", "events")}
