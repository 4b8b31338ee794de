"""What a tournament's table shows once it has been won."""

from accounts.privacy.services import anonymize


def test_the_last_hand_keeps_its_losers_and_the_podium_has_prizes_and_bounties(room, start_tournament, players):
    ann, bob, cy = players
    room.rig({ann: "As Ah", bob: "Ks Kh", cy: "4s 5h"})
    start_tournament(players, buy_in=1000, bounty=200, payout_shares=[7000, 3000], payout_unit=100)
    table = room.table_of(ann)
    room.play_hand(table, all_in=[ann, cy])
    room.rig({ann: "Qs Qh", bob: "8s 8h"})
    room.next_hand()
    assert not {"podium", "departed"} & room.state(table).keys()

    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()

    seen = room.state(table)
    assert [(each["name"], each["cards"]) for each in seen["seats"]] == [("Ann", ["Qs", "Qh"])]
    assert [(each["name"], each["cards"], each["stack"]) for each in seen["departed"]] == [("Bob", ["8s", "8h"], 0)]
    assert [(each["place"], each["name"], each["prize"], each["bounties_won"]) for each in seen["podium"]] == [
        (1, "Ann", 2100, 600),
        (2, "Bob", 900, 0),
        (3, "Cy", 0, 0),
    ]


def test_the_podium_has_peoples_present_names_and_faces(room, start_tournament, players, admin):
    ann, bob, _ = players
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    start_tournament([ann, bob])
    table = room.table_of(ann)
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()

    anonymize(actor=admin, member=bob)

    bob.refresh_from_db()
    seen = room.state(table)
    assert bob.name != "Bob"
    assert (seen["podium"][1]["name"], seen["podium"][1]["face"]) == (bob.name, None)
    assert seen["departed"][0]["name"] == bob.name
