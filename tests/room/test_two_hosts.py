"""Two hosts with stale sheets, offline spells and undos. BURNCARD_TEST_NIGHTS is how many seeds are played.

Each tap remembers what its host's page showed. Whenever the server takes one, that must still have been true.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field
from uuid import uuid4

import pytest
from django.http import QueryDict
from django.test import RequestFactory

from accounts.errors import Refused
from accounts.models import Game
from tests.room.host import Host
from tests.room.test_undoing import check
from tournaments.models import Extra
from tournaments.room import chairs, story, undoing
from tournaments.room.models import Step
from tournaments.room.tapping import Doubt
from tournaments.room.views.taps import carry_out, tap_context, tap_of

NIGHTS = int(os.environ.get("BURNCARD_TEST_NIGHTS", "4"))
TURNS = 110


class Page:
    """What a host can see, read from the rows and with no regard to how the server tells what is stale."""

    def __init__(self, host):
        game = Game.objects.get(pk=host.game_id)
        self.fields = QueryDict(tap_context(RequestFactory().get("/"), game)["seen_query"]).dict()
        seen = host.field
        self.steps = {step.pk: step for step in story.standing(seen.tournament)}
        self.entries, self.alive = list(seen.by_id), [entry.pk for entry in seen.alive]
        self.places = {entry.pk: entry.place for entry in seen.entries.values()}
        self.level, self.paused = seen.tournament.level_index, seen.tournament.paused
        self.proposal = chairs.proposal(seen)

    def record_of(self, entry):
        return [self.step(pk) for pk, step in self.steps.items() if step.entry_id == entry]

    def step(self, pk):
        return (step := self.steps.get(pk)) and (pk, step.kind, step.entry_id, step.busted_by)


@dataclass
class Tap:
    page: Page
    fields: dict
    dropped: bool = False
    taken: bool = False

    def posted(self, **more):
        data = QueryDict(mutable=True)
        for name, value in (self.page.fields | self.fields | more).items():
            data.setlist(name, [str(each) for each in (value if isinstance(value, list) else [value])])
        return data


@dataclass
class Phone:
    host: Host
    page: Page
    online: bool = True
    outbox: list = field(default_factory=list)


class Night:
    def __init__(self, hosts, rng, room):
        self.phones, self.rng, self.room = [Phone(host, Page(host)) for host in hosts], rng, room
        self.host, self.strays, self.dropped, self.tally = hosts[0], [], [], Counter()
        self.game = self.host.field.tournament.game

    def turn(self):
        phone = self.rng.choice(self.phones)
        deeds = {
            self.tap: 10,
            self.send: 12,
            self.refresh: 4,
            self.flicker: 2,
            self.drop: 1,
            self.stray: 1,
            self.wait: 1,
        }
        self.rng.choices(list(deeds), list(deeds.values()))[0](phone)

    def refresh(self, phone):
        if phone.online:
            phone.page = Page(phone.host)

    def flicker(self, phone):
        phone.online = not phone.online or self.rng.random() < 0.3

    def wait(self, _):
        self.room.clock.advance(400)
        self.room.wait(1)

    def tap(self, phone):
        page, rng = phone.page, self.rng
        # Both hosts watch the same few players.
        victim, hunter = rng.choice(page.alive[:3]), rng.choice(page.alive)
        choices = [
            *[{"do": f"bust:{victim}:{hunter}"}] * 3,
            *[{"do": f"buy:{rng.choice(page.entries[:4])}:{rng.choice(Extra.Kind.values)}"}] * 4,
            {
                "do": rng.choice(
                    ["time:60", "time:-60", f"level:{page.level + 1}", "resume" if page.paused else "pause"]
                )
            },
        ]
        if page.steps:
            step = rng.choice(list(page.steps)[-3:])
            choices += [{"do": f"undo:{step}"}] * 2 + [{"do": f"edit:{step}", "player": victim, "by": [hunter]}]
        if page.proposal:
            choices += [{"do": "confirm", "layout": page.proposal.mark}] * 2
        if len(page.alive) == 1:
            choices += [{"do": "finish"}] * 3
        phone.outbox.append(Tap(page, rng.choice(choices) | {"key": uuid4().hex}))

    def drop(self, phone):
        if phone.outbox:
            self.rng.choice(phone.outbox).dropped = True

    def stray(self, _):
        """A request that its phone had given up on arrives after all."""
        if self.strays:
            self.deliver(*self.strays.pop(self.rng.randrange(len(self.strays))))

    def send(self, phone):
        if not phone.outbox:
            return
        tap, luck = phone.outbox[0], self.rng.random()
        if not phone.online:
            self.strays += [(phone, tap)] * (luck < 0.3 and not tap.dropped)
        elif tap.dropped:
            self.withdraw(phone, phone.outbox.pop(0))
        else:
            doubt = self.deliver(phone, tap)
            if luck < 0.15:
                return  # The answer is lost.
            del phone.outbox[0]
            if doubt and doubt.answers:
                answer = self.rng.choice(doubt.answers)
                again = Tap(tap.page, tap.fields | {answer.name: answer.value, "key": uuid4().hex})
                self.deliver(phone, again)
            self.refresh(phone)

    def withdraw(self, phone, tap):
        sent = tap_of(tap.posted(withdrawn="yes"), phone.host.member, self.game)
        try:
            undoing.withdraw(sent)
        except Refused:
            return
        self.dropped.append(sent.key)

    def deliver(self, phone, tap):
        true, changes = Page(self.host), self.changes()
        try:
            carry_out(tap.posted(), phone.host.member, self.game)
        except Refused as refusal:
            assert self.changes() == changes
            self.tally[refusal.code] += 1
            return refusal if isinstance(refusal, Doubt) else None
        if self.changes() != changes:
            assert not tap.taken, "It has counted twice."
            tap.taken = True
            self.tally["taken"] += 1
            self.require_recognized(tap, true, Page(self.host))
        return None

    def changes(self):
        return Step.objects.count(), self.game.tournament.amendments.count()

    def require_recognized(self, tap, true, after):
        page, (deed, *values) = tap.page, tap.fields["do"].split(":")
        if deed in ("bust", "buy"):
            assert page.record_of(int(values[0])) == true.record_of(int(values[0]))
        if deed == "bust" and len(after.alive) == 1 and "before" not in tap.fields:
            assert len(page.alive) <= 2
        if deed in ("undo", "edit"):
            step = true.steps[int(values[0])]
            assert page.step(step.pk) == true.step(step.pk)
            # An undo puts its own player back, and that of the latest bust only restores the places before it.
            is_latest = not any(each.kind == "bust" for each in story.after(step, list(true.steps.values())))
            moved = {pk for pk, place in true.places.items() if place != after.places[pk]}
            if deed == "undo":
                moved = set() if is_latest or step.final else moved - {step.entry_id}
            assert not moved or "agreed" in tap.fields
        if deed in ("time", "level"):
            assert page.level == true.level
        if deed in ("pause", "resume"):
            assert page.paused == true.paused
        if deed == "finish":
            assert page.alive == true.alive
        if deed == "confirm":
            assert true.proposal.chairs.items() <= page.proposal.chairs.items()


@pytest.mark.parametrize("seed", range(NIGHTS))
def test_no_step_is_recorded_that_its_sender_would_not_recognize(
    seed, make_member, start_tournament, organizer, admin, room
):
    rng = random.Random(seed)
    people = [make_member(f"Player {number}", with_user=False) for number in range(rng.randint(4, 8))]
    extras = [Extra(kind=kind, last_level=20, price=1000, chips=5000) for kind in Extra.Kind.values]
    tournament = start_tournament(people, real_cards=True, table_size=3, buy_in=1000, bounty=500, extras=extras)
    night = Night([Host(tournament, organizer), Host(tournament, admin)], rng, room)

    for _ in range(TURNS):
        night.turn()
    while night.strays:
        night.stray(None)

    assert not Step.objects.filter(key__in=night.dropped, undone_at=None).exists()
    assert night.tally["taken"]
    if not night.host.field.tournament.game.is_over:
        check(night.host)
    assert not night.host.findings()
