from random import Random

import pytest

from tests.room.host import Host
from tournaments.room import chairs

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]


@pytest.fixture
def night(make_member, start_tournament, organizer, monkeypatch):
    # A call's seats are drawn from the members' ids, which differ with the tests that ran before.
    seeds = {}
    monkeypatch.setattr(chairs, "Random", lambda layout: Random(seeds.setdefault(layout, len(seeds))))

    def start(count=4, **settings):
        people = [make_member(name, with_user=False) for name in NAMES[:count]]
        settings = {"buy_in": 1000, "payout_shares": [7500, 2500], **settings}
        return Host(start_tournament(people, real_cards=True, **settings), organizer)

    return start


@pytest.fixture
def second(admin):
    """Another host of the same night."""
    return lambda host: Host(host.field.tournament, admin)
