"""Records hands with chosen cards and actions, straight from the engine."""

import json
import re

from accounts import clock
from accounts.models import Game
from accounts.services.games import create_game, join_game
from tables import engine
from tables.history.recording import record_hand
from tables.models import Table

HOLES = {1: "As Ah", 2: "Ks Kh", 3: "Qs Qh"}
BOARD = "2c 7d 9c Jd 3h"
# Seat 1 has the button. Seat 3 folds its queens, and aces beat kings at showdown.
SHOWDOWN = "raise:300 call fold check check check check raise:200 call"
WALK = "fold fold"
STAKES = engine.Stakes(50, 100)


OMAHA_HOLES = {1: "As 2s Kh Kd", 2: "Ah 2h Qc Jc", 3: "9s 9h Td Tc"}
# At showdown seat 1 has the high, and ties with seat 2 for the low.
QUARTERED = {"holes": OMAHA_HOLES, "board": "3c 4d 8h Ks 7s", "stakes": engine.Stakes(50, 100, variant="omaha-hi-lo")}
CHECKED_DOWN = "call call check" + " check" * 9
# Seat 1 wins it uncalled.
SEVEN_DEUCE = {"holes": HOLES | {1: "7s 2h"}, "seven_deuce": engine.SevenDeuce(200)}


def open_table(members, name="Friday"):
    """A running game's table. Its hands seat `members` from seat 1 on."""
    game = create_game(club=members[0].club, kind=Game.Kind.TOURNAMENT, name=name, created_by=None)
    for member in members:
        join_game(game=game, member=member)
    game.status, game.started_at = Game.Status.RUNNING, clock.now()
    game.save()
    return Table.objects.create(game=game, number=1, size=9, turn_seconds=30)


def play(table, script, *, holes=HOLES, board=BOARD, stacks=None, stakes=STAKES, **house_options):
    """The state after `script`, whose words are `action[:to][@cause]` for whoever is to act."""
    members = table.game.participants.order_by("id").values_list("member", flat=True)
    stacks = stacks or [5000] * len(members)
    entrants = [engine.Entrant(seat, member, stacks[seat - 1]) for seat, member in enumerate(members, start=1)]
    setup = engine.Setup(stakes, engine.Positions(1, 2, 3), entrants, **house_options)
    deck = engine.stacked_deck(setup, {seat: cards.split() for seat, cards in holes.items()}, board.split())
    now = clock.millis(clock.now())
    state = engine.deal(setup, deck, at=now).state
    for word in script.split():
        action, to, cause = re.fullmatch(r"(\w+)(?::(\d+))?(?:@(\w+))?", word).groups()
        act = engine.Act(state.to_act, engine.Action(action), to and int(to), engine.Cause(cause or "tap"), now + 1500)
        state = engine.step(state, act).state
    return state


def record(table, script=SHOWDOWN, **options):
    table.hand_number += 1
    return record_hand(table=table, state=play(table, script, **options))


def record_state(table, state):
    """Store a hand that has been played on beyond a script."""
    table.hand_number += 1
    return record_hand(table=table, state=state)


def shown(state, seat, cards=None):
    return engine.show_cards(state, seat, cards and cards.split(), at=state.events[-1].at).state


def cards_on(response):
    """The cards drawn face up on a page."""
    assert response.status_code == 200
    return {rank + suit for rank, suit in re.findall(r'data-rank="(.)" data-suit="(.)"', response.text)}


def steps_on(response):
    """What a hand's page gives its replayer."""
    return json.loads(re.search(r'id="replay-steps"[^>]*>(.*?)</script>', response.text)[1])["steps"]


def words_on(response):
    """A page's text, without its markup and on one line."""
    return " ".join(re.sub(r"(?s)<script.*?</script>|<[^>]+>", " ", response.text).split())
