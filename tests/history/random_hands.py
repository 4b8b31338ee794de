"""Seeded hands of every game, with every kind of forced bet and ritual, lined up and played by the engine."""

import random
from datetime import UTC, datetime

from msgspec.structs import replace

from tables import engine
from tables.engine import Action, AnteKind, Candidate, Limit, PostKind
from tables.history.formats.exported import ExportedHand

NAMES = [
    "Ann",
    "Bo: folds",
    "[Cy] (1500 in chips)",
    'Di "Ace" O\'Neil',
    "x='''",
    "# Éva \\u0041",
    "李 🂡",
    "Ann: raises 5 to 10",
    "{id} $5",
    "Seat 1: Jo",
]


def random_setup(rng):
    variant = rng.choice([engine.HOLDEM] * 3 + list(engine.VARIANTS.values()))
    double_board = rng.random() < 0.15
    seats = rng.sample(range(1, 11), rng.randint(2, min(10, variant.seats(1 + double_board))))
    cash = rng.random() < 0.6
    line_up = engine.line_up(None, [Candidate(seat) for seat in seats], rng=rng)
    # A hand later some have gone, which leaves dead seats, and some come in owing blinds.
    staying = [seat for seat in seats if rng.random() < 0.85]
    candidates = [
        Candidate(seat, owes_small=cash and rng.random() < 0.15, owes_big=cash and rng.random() < 0.15, will_post=True)
        for seat in staying
    ]
    line_up = engine.line_up(line_up.positions, candidates, rng=rng) or line_up
    small_blind, big_blind = rng.choice([(5, 10), (50, 100), (10, 25), (20, 20)])
    stakes = engine.Stakes(
        small_blind,
        big_blind,
        ante=rng.choice([0, 0, 3, big_blind]),
        ante_kind=rng.choice(list(AnteKind)),
        limit=rng.choice(list(Limit)),
        cap=rng.choice([5, 4, None]),
        muck_beaten=rng.random() < 0.3,
        variant=variant.name,
    )
    entrants = [
        engine.Entrant(seat, seat, rng.randint(1, big_blind * rng.choice([2, 10, 40, 40, 100, 100])))
        for seat in line_up.dealt_in
    ]
    setup = engine.Setup(stakes, line_up.positions, entrants, line_up.posts, double_board=double_board)
    if cash and not double_board and rng.random() < 0.6:
        agreed = [seat for seat in line_up.dealt_in if rng.random() < 0.5]
        setup = replace(setup, run_twice=agreed, ask_twice=[seat for seat in line_up.dealt_in if seat not in agreed])
    if cash and variant is engine.HOLDEM and rng.random() < 0.6:
        setup = replace(setup, seven_deuce=engine.SevenDeuce(rng.choice([3, 5 * big_blind]), rng.random() < 0.5))
    if cash and rng.random() < 0.08:
        return replace(setup, posts=(), bomb_pot=2 * big_blind), cash
    if cash and engine.straddler(setup) and rng.random() < 0.3:
        return replace(setup, posts=(*setup.posts, (engine.straddler(setup), PostKind.STRADDLE))), cash
    return setup, cash


def shuffled(setup, rng):
    """With a bounty on, up to four players hold a seven and a deuce, or it would hardly ever be won."""
    if not setup.seven_deuce:
        return rng.sample(engine.DECK, len(engine.DECK))
    suits = zip(setup.entrants, rng.sample(engine.SUITS, 4), rng.sample(engine.SUITS, 4), strict=False)
    holes = {entrant.seat: [f"7{seven}", f"2{deuce}"] for entrant, seven, deuce in suits if rng.random() < 0.7}
    held = {card for cards in holes.values() for card in cards}
    return engine.stacked_deck(setup, holes, rng.sample([card for card in engine.DECK if card not in held], 10))


def play_out(setup, rng):
    state = engine.deal(setup, shuffled(setup, rng), at=0).state
    while not state.finished:
        if state.asking:
            state = engine.answer(state, rng.choice(state.asking), on=rng.random() < 0.7, at=0).state
            continue
        allowed, roll = engine.options(state), rng.random()
        free = engine.default_action(state) == Action.CHECK
        action, to = Action.CHECK if free else Action.CALL, None
        if roll < 0.2 and allowed.min_raise_to:
            least, most = allowed.min_raise_to, allowed.max_raise_to
            action, to = Action.RAISE, rng.choice([least, least, most, rng.randint(least, most)])
        elif roll > (0.98 if free else 0.55):
            action = Action.FOLD
        state = engine.step(state, engine.Act(state.to_act, action, to)).state
    return after_the_hand(state, rng)


def after_the_hand(state, rng):
    """Players show a card at a time or all at once, hunt the rabbit, and mostly remember to collect a bounty."""

    def tried(outcome):
        return state if isinstance(outcome, engine.Refusal) else outcome.state

    if (winner := engine.may_show(state)) and rng.random() < (0.8 if engine.bounty_winner(state) else 0.2):
        state = engine.show(state, winner, at=0).state
    for player in rng.choices(state.players, k=rng.choice([0, 0, 1, 4])):
        state = tried(engine.show_cards(state, player.seat, rng.choice([None, *zip(player.cards)]), at=0))
    if rng.random() < 0.4:
        state = tried(engine.hunt_rabbit(state, rng.choice(state.players).seat, at=0))
    return tried(engine.collect_bounty(state, at=0)) if rng.random() < 0.9 else state


def exported(state, *, viewer=None, reveal=False, **changes):
    fields = {
        "events": engine.visible_events(state.events, viewer, reveal=reveal),
        "names": {entrant.seat: NAMES[entrant.seat - 1] for entrant in state.setup.entrants},
        "viewer_seat": viewer,
        "id": 1,
        "number": 7,
        "started_at": datetime(2026, 3, 6, 20, 15, 30, 250, tzinfo=UTC),
        "table_name": "Friday's 'big' one 1",
        "table_size": 10,
    }
    return ExportedHand(**fields | changes)


def random_hand(seed):
    """The finished state, and its export for a player, an onlooker or a reviewer. The hand's id is its seed."""
    rng = random.Random(seed)
    setup, cash = random_setup(rng)
    state = play_out(setup, rng)
    game = {"currency": rng.choice([None, "USD", "EUR"])} if cash else {"tournament_id": 3, "level": 2}
    viewer = rng.choice([None, *(entrant.seat for entrant in setup.entrants)])
    return state, exported(state, viewer=viewer, reveal=rng.random() < 0.2, id=seed, **game)
