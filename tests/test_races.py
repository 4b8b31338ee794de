"""Two processes reach for one game at once. Threads stand in for them, each with its own connection and clock."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection, transaction

from accounts import clock as club_clock
from accounts.errors import Refused
from accounts.ledger.funds import services as funds
from accounts.models import Club, Game
from config.commands.audit import findings
from tables import engine
from tables.models import Seat, Table
from tables.protocol.messages import Act
from tables.services import actions, timers
from tests.funds.reading import fill
from tests.room.host import Host
from tests.support.services import wait_until
from tournaments.models import Entry, Extra, Receipt
from tournaments.services import reprieve

pytestmark = pytest.mark.django_db(transaction=True)

# A barrier leaves the order to chance. PostgreSQL shows who is waiting for a lock, so there it can be chosen too.
ORDERS = ["together", "in order", "reversed"] if connection.vendor == "postgresql" else ["together"]


def waiting_for_locks():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.fixture(params=ORDERS)
def race(request, clock):
    """`race(a, b)` says which were accepted. `ahead` is how many seconds each one's clock has run on."""
    local = threading.local()

    def run(attempt, ahead, barrier):
        local.ahead = ahead
        try:
            connection.ensure_connection()
            barrier.wait()
            attempt()
        except Refused:
            return False
        finally:
            connection.close()
        return True

    def start(*attempts, ahead=(0, 0)):
        runners = list(zip(attempts, ahead, strict=True))
        step = -1 if request.param == "reversed" else 1
        with ThreadPoolExecutor(len(runners)) as pool:
            if request.param == "together":
                barrier = threading.Barrier(len(runners))
                results = [pool.submit(run, *runner, barrier) for runner in runners]
            else:
                results = []
                # Each gets as far as it can without the tables, so whatever it has read by then is stale.
                with transaction.atomic():
                    list(Table.objects.select_for_update().order_by("pk"))
                    list(Game.objects.select_for_update().filter(real_cards=True))
                    list(Club.objects.select_for_update().filter(funds__isnull=False))
                    for runner in runners[::step]:
                        results.append(pool.submit(run, *runner, threading.Barrier(1)))
                        wait_until(lambda: waiting_for_locks() == len(results), "a thread to reach its lock")
        assert not Table.objects.filter(status=Table.Status.FAULTED).exists()
        return [result.result() for result in results[::step]]

    start.first_may_win = {"together": [True, False], "in order": [True], "reversed": [False]}[request.param]
    with club_clock.use(lambda: clock.now() + timedelta(seconds=getattr(local, "ahead", 0))):
        yield start
    assert list(findings()) == []


def tap(room, table, action, to=None, key=None):
    """A tap for the turn that is open now, to be sent later."""
    table.refresh_from_db()
    command = Act(id=key or action, hand=table.hand_number, turn=table.turn, action=engine.Action(action), to=to)
    return partial(actions.act, table_id=table.pk, member_id=room.to_act(table).pk, command=command)


def timer(table):
    table.refresh_from_db()
    return partial(timers.end_turn_or_pause, table_id=table.pk, hand_number=table.hand_number, turn=table.turn)


def acted(table):
    table.refresh_from_db()
    return [event.action for event in table.read_hand().events if isinstance(event, engine.Acted)]


def test_of_two_actions_for_one_turn_one_is_played(room, players, start_tournament, race):
    table = start_tournament(players).game.tables.get()

    accepted = race(tap(room, table, "call"), tap(room, table, "raise", 300))

    assert sorted(accepted) == [False, True]
    assert acted(table) == ["call" if accepted[0] else "raise"]


def test_a_tap_that_reaches_two_processes_is_acknowledged_by_both_and_played_once(
    room, players, start_tournament, race
):
    table = start_tournament(players).game.tables.get()

    assert race(*[tap(room, table, "call")] * 2) == [True, True]
    assert acted(table) == ["call"]


def test_a_turn_ends_by_its_action_or_by_its_timeout(room, players, start_tournament, race):
    table = start_tournament(players).game.tables.get()
    player = room.to_act(table)
    while not table.bank_ends_at:
        room.wait(10)
        table.refresh_from_db()
    room.wait((table.bank_ends_at - room.clock.now()).total_seconds() - 1)

    in_time, _ = race(tap(room, table, "call"), timer(table), ahead=(0, 1))

    assert in_time in race.first_may_win
    assert acted(table) == ["call" if in_time else "fold"]
    assert table.seats.get(member=player).timeouts == (0 if in_time else 1)


@pytest.fixture
def two_all_ins(room, make_member, start_tournament):
    """Two tables of two, each a call away from a knockout."""
    tournament = start_tournament([make_member(f"Player {number}") for number in range(4)], table_size=2)
    tables = list(tournament.game.tables.order_by("pk"))
    for table in tables:
        room.act(table, "raise", 10_000)
    return tables


def assert_the_two_winners_meet():
    seats = list(Seat.objects.all())
    [table] = Table.objects.exclude(status=Table.Status.CLOSED)
    assert [seat.table for seat in seats] == [table, table]
    assert [player.stack for player in table.read_hand().setup.entrants] == [20_000, 20_000]
    assert table.status == Table.Status.PLAYING
    assert sorted(Entry.objects.exclude(place=None).values_list("place", flat=True)) in ([3, 4], [3, 3])


def test_two_tables_that_end_hands_together_make_one_final_table(room, two_all_ins, race):
    assert race(*[tap(room, table, "call") for table in two_all_ins]) == [True, True]
    room.wait(13, sweep=False)

    race(*map(timer, two_all_ins))

    assert_the_two_winners_meet()


def test_a_hand_can_end_while_the_director_rules_on_the_other_table(room, two_all_ins, race):
    first, second = two_all_ins
    room.act(first, "call")
    room.wait(13, sweep=False)

    assert race(timer(first), tap(room, second, "call")) == [True, True]

    room.next_hand()
    assert_the_two_winners_meet()


def test_a_rebuy_at_the_end_of_its_window_is_paid_for_and_played_or_neither(room, players, start_tournament, race):
    ann, bob = players[:2]
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    rebuy = Extra(kind="rebuy", last_level=1, price=500, chips=5000)
    table = start_tournament([ann, bob], buy_in=1000, extras=[rebuy]).game.tables.get()
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()
    room.wait(29)

    bought, _ = race(partial(room.ask, table, bob, "buy", kind="rebuy"), timers.sweep, ahead=(0, 1))

    assert bought in race.first_may_win
    assert Receipt.objects.filter(kind="rebuy").count() == bought
    if not bought:
        room.wait(reprieve.LASTS.total_seconds() + 1)
    assert Game.objects.get().status == ("running" if bought else "finished")
    assert Entry.objects.get(member=bob).place == (None if bought else 2)
    assert Seat.objects.filter(member=bob).exists() == bought


def test_two_hosts_who_saw_one_rebuy_book_it_once(players, start_tournament, organizer, admin, race):
    rebuys = [Extra(kind="rebuy", last_level=1, price=1000, chips=5000)]
    tournament = start_tournament(players, real_cards=True, buy_in=1000, extras=rebuys)
    hosts = Host(tournament, organizer), Host(tournament, admin)

    accepted = race(*(partial(host.buy, "Ann", seen=0) for host in hosts))

    assert sorted(accepted) == [False, True]
    assert hosts[0].nets()["Ann"] == -2000


def test_two_hosts_cannot_bust_both_of_the_last_two(players, start_tournament, organizer, admin, race):
    tournament = start_tournament(players[:2], real_cards=True, buy_in=1000)
    one, other = Host(tournament, organizer), Host(tournament, admin)

    accepted = race(partial(one.bust, "Ann"), partial(other.bust, "Bob"))

    assert sorted(accepted) == [False, True]
    assert one.of_each("prize") == {"Bob" if accepted[0] else "Ann": 2000}


def test_a_pizza_and_a_freeroll_cannot_spend_the_same_money(organizer, admin, make_tournament, race):
    kitty = funds.open_fund(by=organizer, name="Kitty", holder=organizer)
    fill(kitty, organizer, 3000)
    pizza = partial(funds.pay_expense, fund=kitty, by=admin, to=admin, amount=2000, reason="Pizza")

    accepted = race(pizza, partial(make_tournament, fund=kitty, fund_added=2000))

    assert sorted(accepted) == [False, True]
