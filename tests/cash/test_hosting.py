"""A cash game says only what happened, acts only on what its host saw, and lets no offer run out in a pause."""

import pytest
from django.urls import reverse

from accounts.errors import Refused
from accounts.ledger import sheets
from accounts.models import Game
from tables.models import CashGame
from tests.cash.test_pages import FORM
from tests.cash.test_table import fold_out, stacks


def told(table):
    return list(table.game.announcements.order_by("pk").values_list("text", flat=True))


def mine(room, table, member):
    return room.state(table, member)["you"]["cash"]


@pytest.fixture
def edit(client_for, organizer):
    def save(table, **changes):
        url = reverse("cash:edit", args=[table.game_id])
        return client_for(organizer).post(url, FORM | {"max_buy_in": "40"} | changes, follow=True)

    return save


def test_a_bomb_pot_that_is_due_by_the_count_can_be_called_off_and_on_again(room, players, organizer, open_cash_game):
    table = open_cash_game(players, bomb_pots=True, bomb_every=2)
    room.ask(table, organizer, "bomb_pot", on=False, hand=2)
    assert not room.state(table)["game"]["cash"]["bomb_next"]
    dealt = []
    for number in 2, 3, 4:
        if number == 4:
            room.ask(table, organizer, "bomb_pot", on=False)
            room.ask(table, organizer, "bomb_pot", on=True)
        fold_out(room, table)
        dealt.append(room.state(table)["hand"]["bomb_pot"])

    assert dealt == [False, False, True]


def test_a_bomb_pot_that_has_been_dealt_is_not_called_off(room, players, organizer, open_cash_game):
    table = open_cash_game(players, bomb_pots=True, bomb_every=1)
    fold_out(room, table)

    with pytest.raises(Refused, match="has been dealt"):
        room.ask(table, organizer, "bomb_pot", on=False, hand=2)

    assert room.state(table)["game"]["cash"]["bomb_next"]


def test_an_order_that_changes_nothing_is_not_announced(room, players, organizer, open_cash_game, edit):
    table = open_cash_game(players, bomb_pots=True)
    before = len(told(table))
    room.ask(table, organizer, "bomb_pot", on=False)
    for _ in range(2):
        room.ask(table, organizer, "bomb_pot", on=True)
        room.ask(table, organizer, "remove", seat=1)
        edit(table, bomb_pots="on")

    assert [text.split()[1] for text in told(table)[before:]] == ["next", "removed", "changed"]


def test_nothing_is_promised_for_after_the_last_hand(room, players, organizer, open_cash_game):
    ann, bob, cy = players
    table = open_cash_game([ann, bob], size=2, bomb_pots=True, bomb_every=2)
    room.ask(table, cy, "wait", on=True)
    room.ask(table, ann, "add_chips", amount=10)
    room.ask(table, organizer, "end")

    cash = room.state(table)["game"]["cash"]
    assert (mine(room, table, ann)["queued"], cash["bomb_next"], cash["waiting"]) == (None, False, [])
    for member, frame in (organizer, "bomb_pot"), (organizer, "pause"), (cy, "wait"):
        with pytest.raises(Refused, match="is ending"):
            room.ask(table, member, frame, on=True)


def test_chips_that_have_been_added_are_not_taken_back_in_silence(room, players, open_cash_game):
    table = open_cash_game(players[:2])
    loser = room.to_act(table)
    room.ask(table, loser, "add_chips", amount=10)
    fold_out(room, table)

    with pytest.raises(Refused, match="have been added"):
        room.ask(table, loser, "cancel_chips", buy_ins=1)


def test_an_old_page_does_not_approve_a_second_buy_in_of_the_same_amount(
    room, players, organizer, open_cash_game, client_for
):
    ann, table = players[0], open_cash_game(approval=True)
    host, url = client_for(organizer), reverse("cash:host", args=[table.game_id])
    room.ask(table, ann, "sit", seat=1, amount=500)
    button = f"approve:{ann.pk}:500:0"
    assert f'value="{button}"' in host.get(table.game.get_absolute_url()).text
    host.post(url, {"do": button})
    room.ask(table, ann, "add_chips", amount=500)

    assert "answered or changed" in host.post(url, {"do": button}, follow=True).text
    assert sheets.bank(table.game) == 500


def test_an_old_form_does_not_undo_another_hosts_settings(players, organizer, open_cash_game, client_for, edit):
    table = open_cash_game(players)
    seen = client_for(organizer).get(reverse("cash:edit", args=[table.game_id])).context["form"]["seen"].value()
    edit(table, big_blind="0.50", seen=seen)

    page = edit(table, straddle="on", seen=seen)

    assert "Nothing was saved" in page.text
    assert page.context["form"]["big_blind"].value() == "0.50"
    assert CashGame.objects.values_list("big_blind", "straddle").get() == (50, False)


def test_a_game_that_is_full_by_its_seat_limit_has_a_waiting_list(room, players, open_cash_game, edit, make_member):
    ann, bob, cy = players
    di, table = make_member("Di"), open_cash_game([ann, bob])
    page = edit(table, seat_limit=2)
    room.ask(table, cy, "wait", on=True)
    room.ask(table, di, "wait", on=True)
    assert "2 of 2 seats taken" in page.text
    assert "2 of 2 seats taken" in Game.objects.get().summary
    assert room.state(table)["game"]["cash"]["capacity"] == 2
    assert not mine(room, table, cy)["seat_held"]
    assert not any("is free" in text for text in told(table))

    edit(table, seat_limit=4)
    edit(table, seat_limit=3)
    with pytest.raises(Refused, match="being held"):
        room.ask(table, di, "sit", seat=5, amount=2000)
    room.ask(table, cy, "sit", seat=6, amount=2000)

    assert (mine(room, table, di)["waiting_place"], mine(room, table, di)["seat_held"]) == (1, False)


def test_waiting_for_approval_uses_none_of_the_time_to_rebuy(room, players, organizer, open_cash_game):
    ann, bob, _ = players
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game([ann, bob])
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()
    CashGame.objects.update(approval=True)
    room.ask(table, bob, "add_chips", amount=2000)

    room.wait(1000)
    assert (mine(room, table, bob)["queued"], mine(room, table, bob)["cash_out_at"]) == (2000, None)

    room.ask(table, organizer, "approve", member=bob.pk, on=False)
    room.wait(900)
    assert not table.seats.filter(member=bob).exists()


def test_a_pause_holds_a_seat_on_offer_and_the_time_to_rebuy(room, players, organizer, open_cash_game, make_member):
    ann, bob, cy = players
    di, ed = make_member("Di"), make_member("Ed")
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game(players, size=3)
    room.ask(table, di, "wait", on=True)
    room.ask(table, cy, "leave")
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()
    room.wait(50)
    room.ask(table, organizer, "pause", on=True)

    room.wait(3600)
    assert (mine(room, table, di)["seat_held"], mine(room, table, di)["offer_ends_at"]) == (True, None)
    assert (mine(room, table, bob)["may_rebuy"], mine(room, table, bob)["cash_out_at"]) == (True, None)
    with pytest.raises(Refused, match="being held"):
        room.ask(table, ed, "sit", seat=3, amount=2000)
    room.ask(table, organizer, "pause", on=False)

    room.wait(59)
    assert mine(room, table, di)["seat_held"]
    room.wait(1)
    assert (mine(room, table, di)["waiting_place"], stacks(table)["Bob"]) == (None, 0)
    assert told(table).count("A seat is free for Di.") == 1


def test_the_stack_that_a_hand_began_with_is_known_after_a_reload(room, players, open_cash_game):
    table = open_cash_game(players[:2])
    room.act(table, "raise", 500)
    room.act(table, "call")

    state = room.state(table, players[0])
    assert (state["seats"][0]["stack"], state["you"]["starting_stack"]) == (1500, 2000)
