"""A player's figures, and the chips moved between players."""

import random
import re
from dataclasses import asdict

import pytest
from django.urls import reverse

from accounts.models import Game
from tables import engine
from tables.engine.cards import DECK
from tables.history.statistics import flows, tallying
from tables.history.statistics.counting import Counts, count_hand
from tables.models import Hand, HandPlayer, Tally
from tests.history.dealing import (
    CHECKED_DOWN,
    HOLES,
    QUARTERED,
    SHOWDOWN,
    WALK,
    open_table,
    play,
    record,
    shown,
    words_on,
)

# On the turn, the kings have two outs in 44 cards against the aces.
TURN_ALL_IN = "raise:300 call fold check check raise:4700 call"
KING_ON_THE_RIVER = "2c 7d 9c Jd Kd"


@pytest.fixture
def table(players, clock):
    return open_table(players)


def counted(table, script, seat, **options):
    counts = Counts()
    count_hand(counts, engine.visible_events(play(table, script, **options).events, None), seat)
    return {name: value for name, value in asdict(counts).items() if value}


def page_of(member):
    return reverse("statistics:player", args=[member.club_id, member.pk])


def test_page_gives_each_figure_with_its_sample(table, players, client_for):
    for script in SHOWDOWN, WALK, "raise:300 raise:900 fold fold":
        record(table, script)
    words = words_on(client_for(players[1]).get(page_of(players[1])))
    for figure in [
        "Hands 3",
        "Big blinds per 100 −50.0 over 3 hands",
        "VPIP 67% 2 of 3 hands",
        "Pre-flop raises 33% 1 of 3 hands",
        "Three-bets 50% 1 of 2 chances",
        "Aggression 100% 1 of 1 action",
        "Showdowns 100% 1 of 1 flop",
        "Showdowns won 0% 0 of 1 showdown",
        "All-in expectation −1.5 with 0 all-ins",
    ]:
        assert figure in words


def test_walk_and_a_fold_while_away_are_no_choice(table):
    assert "preflop_hands" not in counted(table, WALK, 3)
    assert "preflop_hands" not in counted(table, "fold@absent fold", 1)


def test_player_who_cannot_raise_has_no_chance_to_three_bet(table):
    assert "three_bet_chances" not in counted(table, "raise:5000 fold fold", 2)
    assert counted(table, "raise:1000 fold fold", 2, stacks=[1000, 5000, 5000])["three_bet_chances"] == 1


def test_all_in_is_expected_to_pay_its_odds(table):
    aces = counted(table, TURN_ALL_IN, 1, board=KING_ON_THE_RIVER)
    assert (aces["won"], aces["all_ins"]) == (-50, 1)
    assert aces["expected"] == pytest.approx(101 * 42 / 44 - 50)


def test_all_in_on_the_river_has_no_luck_left(table):
    kings = counted(table, "raise:300 call fold check check check check raise:4700 call", 2, board=KING_ON_THE_RIVER)
    assert kings["won"] == kings["expected"] == 51


def test_side_pot_is_expected_only_among_those_in_it(table):
    script = "call call check check check check raise:2900 call call"
    kings = counted(table, script, 2, stacks=[1000, 3000, 5000])
    assert kings["expected"] == pytest.approx(30 * 2 / 42 + 40 * 40 / 42 - 30)


def test_batches_say_so_and_count_each_hand_once(table, players, client_for, monkeypatch):
    monkeypatch.setattr(tallying, "BATCH", 4)
    monkeypatch.setattr(tallying, "MOST_POINTS", 4)
    for _ in range(9):
        record(table)
    client = client_for(players[0])
    assert ["Still counting" in client.get(page_of(players[0])).text for _ in range(4)] == [True, True, False, False]
    tally = Tally.objects.get(kind="tournament")
    assert (tally.counts["hands"], tally.curve) == (9, [[4, 24, 24], [8, 48, 48]])


def test_reader_who_is_overtaken_counts_nothing_twice(table, players, club, monkeypatch):
    record(table)
    for module, catch_up in [
        (tallying, lambda: tallying.catch_up(member=players[0])),
        (flows, lambda: flows.catch_up(club=club)),
    ]:

        def overtaken(stored, format, catch_up=catch_up):
            monkeypatch.undo()
            catch_up()
            return tallying.public_events(stored, format)

        monkeypatch.setattr(module, "public_events", overtaken)
        catch_up()
    assert Tally.objects.get(kind="tournament").counts["hands"] == 1
    assert [(pair.net, pair.hands) for pair in flows.pairs(club)] == [(5, 1), (1, 1)]


def test_cash_games_are_counted_apart_from_tournaments(table, players, client_for):
    cash = open_table(players)
    Game.objects.filter(pk=cash.game_id).update(kind=Game.Kind.CASH)
    record(table)
    record(cash, "raise:30 fold fold", stakes=engine.Stakes(5, 10))
    client = client_for(players[0])
    assert "Won +6.0" in words_on(client.get(page_of(players[0]), {"kind": "tournament"}))
    assert "Won +1.5" in words_on(client.get(page_of(players[0]), {"kind": "cash"}))


def test_each_variant_is_counted_apart(table, players, client_for):
    client, page = client_for(players[0]), page_of(players[0])
    record(table)
    record(table)
    assert "Hold" not in words_on(client.get(page))

    record(table, CHECKED_DOWN, **QUARTERED)
    assert "Tournaments · Hold&#x27;em Hands 2" in words_on(client.get(page))
    omaha = words_on(client.get(page, {"variant": "omaha-hi-lo"}))
    assert "Tournaments · Omaha high-low Hands 1 " in omaha
    assert "Big blinds per 100 +125.0" in omaha
    assert {tally.variant: len(tally.curve) for tally in Tally.objects.filter(kind="tournament")} == {
        "holdem": 2,
        "omaha-hi-lo": 1,
    }


def test_all_in_is_expected_to_pay_its_share_of_both_halves(table):
    # They tie for every low. Of 40 rivers, the four fives tie the high too, and the kings win the rest.
    kings = counted(table, "call call fold check check raise:4900 call", 1, **QUARTERED)
    assert kings["expected"] == pytest.approx(101 * (0.75 * 36 + 0.5 * 4) / 40 - 50)


def test_all_in_is_expected_to_pay_its_share_of_both_boards(table):
    # Of 40 cards, one king is left to win the first board, and two aces to win the second.
    aces = counted(table, TURN_ALL_IN, 1, double_board=True, board="2c 7d 9c Jd 3h Kd 4c 5h 9s Tc")
    assert aces["expected"] == pytest.approx(101 * (39 / 40 + 2 / 40) / 2 - 50)


def test_card_shown_after_the_hand_changes_no_expectation(table):
    state = play(table, TURN_ALL_IN, holes=HOLES | {3: "Kc Kd"})
    before, after = Counts(), Counts()
    count_hand(before, state.events, 1)
    count_hand(after, shown(state, 3).events, 1)
    assert before == after


def test_slower_chances_make_a_smaller_batch(table, players, monkeypatch):
    monkeypatch.setattr(tallying, "BATCH", 30)
    for options in {}, {}, QUARTERED, QUARTERED:
        record(table, TURN_ALL_IN, **options)
    assert tallying.catch_up(member=players[0])
    assert HandPlayer.objects.filter(tallied=True).count() == 3


@pytest.fixture
def won_uncalled(room, open_cash_game, players):
    """A table with a bounty of two big blinds, whose first hand has just gone to Cy, holding these cards."""

    def win(cards):
        room.rig({players[2]: cards})
        table = open_cash_game(players, seven_deuce=40)
        room.play_hand(table, all_in=[players[2]])
        return table

    return win


def count_everything(players):
    """Whether more is waiting, and then each player's big blinds by their tally and by the chips moved."""
    waiting = [flows.catch_up(club=players[0].club), *(tallying.catch_up(member=each) for each in players)]
    pairs = flows.pairs(players[0].club)
    won = [sum(tally.counts.get("won", 0) for tally in each.tallies.all()) for each in players]
    moved = [sum(pair.net * ((pair.target == each) - (pair.source == each)) for pair in pairs) for each in players]
    return any(waiting), won, moved


def test_bounty_paid_after_a_count_is_not_missed(room, players, won_uncalled):
    table = won_uncalled("7s 2h")
    count_everything(players)
    room.ask(table, players[2], "show", hand=1)
    room.next_hand()
    nets = [each.net / 20 for each in HandPlayer.objects.order_by("seat")]
    assert nets[2] > 4
    assert count_everything(players) == (False, nets, nets)


@pytest.mark.parametrize("cards", ["7s 2h", "As Ah"])
def test_hand_waits_for_a_bounty_whatever_its_winner_holds(players, won_uncalled, cards):
    won_uncalled(cards)
    assert count_everything(players) == (False, [0, 0, 0], [0, 0, 0])


def test_last_hand_of_a_game_with_a_bounty_is_counted_once_it_is_over(room, organizer, players, won_uncalled):
    room.ask(won_uncalled("7s 2h"), organizer, "end")
    room.next_hand()
    nets = [each.net / 20 for each in HandPlayer.objects.order_by("seat")]
    assert count_everything(players) == (False, nets, nets)


def test_statistics_do_not_depend_on_a_folded_hand(table, players, client_for):
    record(table, TURN_ALL_IN)
    client = client_for(players[0])
    before = words_on(client.get(page_of(players[0])))
    outs_folded = play(table, TURN_ALL_IN, holes=HOLES | {3: "Kc Kd"})
    Hand.objects.update(events=engine.encode_events(outs_folded.events).decode())
    HandPlayer.objects.update(tallied=False)
    Tally.objects.all().delete()
    assert words_on(client.get(page_of(players[0]))) == before


def test_statistics_are_open_to_their_player_and_the_admins(players, admin, organizer, client_for):
    readers = [players[0], admin, players[1], organizer]
    assert [client_for(reader).get(page_of(players[0])).status_code for reader in readers] == [200, 200, 403, 403]


def test_nobody_wins_from_a_side_pot_that_they_were_not_in(table):
    state = play(table, "raise:1000 raise:3000 call", stacks=[1000, 3000, 5000])
    assert flows.moved(state.events) == {(2, 1): 1000, (3, 1): 1000, (3, 2): 2000}


def test_chips_moved_add_up_to_each_players_result():
    chance = random.Random(1)
    for _ in range(300):
        entrants = [engine.Entrant(seat, seat, chance.randint(1, 200)) for seat in range(1, 6)]
        variant = chance.choice(list(engine.VARIANTS))
        stakes = engine.Stakes(5, 10, chance.choice([0, 3]), chance.choice(list(engine.AnteKind)), variant=variant)
        posts = chance.choice([[], [(5, engine.PostKind.LIVE_BIG_BLIND), (5, engine.PostKind.DEAD_SMALL_BLIND)]])
        boards = chance.choice([{}, {"run_twice": range(1, 6)}, {"double_board": True}])
        setup = engine.Setup(stakes, engine.Positions(1, 2, 3), entrants, posts, **boards)
        state = engine.deal(setup, chance.sample(list(DECK), 52), at=0).state
        while not state.finished:
            act = engine.Act(state.to_act, chance.choice(list(engine.Action)), engine.options(state).max_raise_to)
            state = getattr(engine.step(state, act), "state", state)
        moved = flows.moved(state.events)
        for entrant in entrants:
            net = sum(
                chips * ((to == entrant.seat) - (source == entrant.seat)) for (source, to), chips in moved.items()
            )
            assert net == pytest.approx(state.player(entrant.seat).stack - entrant.stack, abs=1e-6)


def test_admin_sees_each_pair_and_the_hands_behind_it(table, players, admin, client_for, monkeypatch):
    monkeypatch.setattr(flows, "BATCH", 2)
    ann, bob, _ = players
    small, _, large = record(table), record(table, WALK), record(table, TURN_ALL_IN, board=KING_ON_THE_RIVER)
    elsewhere = record(open_table(players), "raise:300 fold fold")
    client, url = client_for(admin), reverse("statistics:pairs", args=[admin.club_id])
    assert "Still counting" in client.get(url).text
    assert "Ann to Bob 50.0 that way and 5.5 back, in 3 hands 44.5" in words_on(client.get(url))
    assert "Ann to Bob 50.0 that way and 5.0 back, in 2 hands 45.0" in words_on(
        client.get(url, {"game": table.game_id})
    )
    behind = client.get(reverse("statistics:pair", args=[admin.club_id, ann.pk, bob.pk]))
    assert re.findall(r'href="/hands/(\d+)/"', behind.text) == [str(hand.pk) for hand in (large, small, elsewhere)]
    assert [client.get(url, {"game": game}).status_code for game in ("x", "9" * 30)] == [404, 404]
