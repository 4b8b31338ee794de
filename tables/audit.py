"""Checks every stored hand, and that chips got from hand to hand and into the ledger. No finding holds a card."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Sum
from django.db.models.functions import Coalesce

from accounts import clock
from accounts.ledger import sheets
from accounts.ledger.models import Transfer
from accounts.models import Game, Member
from tables import engine
from tables.cash.room.books import Books
from tables.engine.state import FORMAT
from tables.history import categories
from tables.history.models import Hand, HandPlayer
from tables.models import Table
from tables.outages import is_outage
from tables.services import damage

Kind = Transfer.Kind

HANDS_AT_A_TIME = 200


def findings() -> Iterator[str]:
    for table in Table.objects.select_related("game").order_by("pk").iterator():
        yield from guarded(table.game, (_imported_findings if table.game.origin else _table_findings)(table))
    online = Game.objects.filter(kind=Game.Kind.CASH, origin="", tables__isnull=False).distinct()
    for game in online.order_by("pk").iterator():
        yield from guarded(game, _cash_findings(game))
    for game in Game.objects.filter(kind=Game.Kind.CASH, real_cards=True).order_by("pk").iterator():
        yield from guarded(game, _real_cards_findings(game))


def guarded(game: Game, found: Iterator[str]) -> Iterator[str]:
    """Damage that keeps one game from being checked is a finding, and the others are still checked."""
    try:
        damage.require_sound(game)
        yield from found
    except Exception as error:
        if is_outage(error):
            raise
        yield f"Game {game.pk}: something that is stored of it cannot be read."


def stack_findings(game: Game, brought: Mapping[int, Sequence[int]]) -> Iterator[str]:
    """Each stack must carry from hand to hand. `brought` lists what each member put on the table, or took, in order."""
    pending = defaultdict(deque, {member: deque(amounts) for member, amounts in brought.items()})
    stacks: Counter[int] = Counter()
    rows = HandPlayer.objects.filter(hand__game=game).order_by("hand")
    for hand, member, start, net in rows.values_list("hand", "member", "starting_stack", "net").iterator():
        if not _bring(start - stacks[member], pending[member]):
            yield (
                f"Hand {hand}, member {member}: they began with {start}, "
                f"which does not follow from the {stacks[member]} they had and what they bought."
            )
        stacks[member] = start + net
    for seat in game.seats.order_by("pk"):
        if seat.stack != (due := stacks[seat.member_id] + sum(pending[seat.member_id])):
            yield f"Seat {seat.pk} (game {game.pk}): it holds {seat.stack}, but its hands and buy-ins come to {due}."


def _bring(gap: int, pending: deque[int]) -> bool:
    """Use up the next few amounts if they make up the gap. Times cannot tell, as a buy-in and a deal share theirs."""
    count = 0
    while gap and count < len(pending):
        gap -= pending[count]
        count += 1
    for _ in range(0 if gap else count):
        pending.popleft()
    return not gap


def _table_findings(table: Table) -> Iterator[str]:
    name = f"Table {table.pk} (game {table.game_id})"
    last = 0
    for hand in _hands_at(table):
        if hand.number != last + 1:
            yield f"{name}: its hands go from number {last} to number {hand.number}."
        last = hand.number
        yield from _hand_findings(hand, table)
    try:
        state = table.read_hand()
        if state:
            engine.check_chips(state)
            replayed = engine.replay(state.events)
    except Exception:  # Whatever the damage, its message could quote a card.
        yield f"{name}: its current hand is unreadable, breaks the rules or does not add up."
        return
    running = state is not None and not state.finished
    if last != table.hand_number - running:
        yield f"{name}: it has finished {table.hand_number - running} hands, but the last one stored is number {last}."
    if state and (not engine.same_events(replayed.events, state.events) or replayed.players != state.players):
        yield f"{name}: its current hand is not what its events lead to."
    if state and running:
        seated = set(table.seats.values_list("number", "member", "stack"))
        for entrant in state.setup.entrants:
            if (entrant.seat, entrant.member, entrant.stack) not in seated:
                yield f"{name}: seat {entrant.seat} does not hold the player and stack that began the running hand."


def _imported_findings(table: Table) -> Iterator[str]:
    """A file may skip hands and buy-ins, so each hand stands alone."""
    if table.status != Table.Status.CLOSED:
        yield f"Table {table.pk} (game {table.game_id}): it is imported, but not closed."
    for hand in _hands_at(table):
        yield from _hand_findings(hand, table)


def _hands_at(table: Table) -> Iterator[Hand]:
    return table.hands.order_by("number").prefetch_related("players").iterator(HANDS_AT_A_TIME)


def _hand_findings(hand: Hand, table: Table) -> Iterator[str]:
    faults = list(_hand_faults(hand, table))
    if {bool(hand.origin), bool(hand.batch_id)} != {bool(table.game.origin)}:
        faults.append("its origin disagrees with its game's")
    return (f"Hand {hand.pk} (table {table.pk}, number {hand.number}): {fault}." for fault in faults)


def _hand_faults(hand: Hand, table: Table) -> Iterator[str]:
    if hand.events_format != FORMAT:
        yield "events_format disagrees with its events"
        return
    try:
        events = engine.decode_events(hand.events, hand.events_format)
        state = engine.replay(events)
        engine.check_chips(state)
    except Exception:  # As above.
        yield "its events cannot be replayed"
        return
    if not engine.same_events(state.events, events) or not state.finished:
        yield "it replays to other events than those stored"
        return
    stored = vars(hand) | {"started_at": clock.millis(hand.started_at), "finished_at": clock.millis(hand.finished_at)}
    for column, value in {"club_id": table.game.club_id, "game_id": table.game_id, **_columns(state)}.items():
        if stored[column] != value:
            yield f"{column} disagrees with its events"
    rows = {row.seat: row for row in hand.players.all()}
    if rows.keys() != {entrant.seat for entrant in state.setup.entrants}:
        yield "its players are not those who were dealt in"
        return
    for entrant in state.setup.entrants:
        player = state.player(entrant.seat)
        member = entrant.member if entrant.member == rows[entrant.seat].member_id else _stayed(entrant.member)
        due = {"member_id": member, "starting_stack": entrant.stack, "net": player.stack - entrant.stack}
        unseen = not player.shown and not set(player.cards) <= {*player.showing, engine.UNKNOWN}
        seen = {"shown": player.shown, "has_hidden_cards": unseen and state.setup.recorded is not None}
        for column, value in (due | {"won": player.won} | seen).items():
            if (found := getattr(rows[entrant.seat], column)) != value:
                yield f"seat {entrant.seat} has {column} {found}, but the events give {value}"


def _stayed(member: int) -> int:
    """Events keep the id of a duplicate that has since been merged."""
    return Member.objects.filter(pk=member).values_list("merged_into", flat=True).first() or member


def _columns(state: engine.Hand) -> dict[str, object]:
    """Worked out apart from the code that records a hand, so that a slip there shows here."""
    events, stakes = state.events, state.setup.stakes
    best = next((event.shares[0].best for event in events if isinstance(event, engine.Won)), None)
    return {
        "started_at": events[0].at,
        "finished_at": next(event.at for event in events if isinstance(event, engine.Ended)),
        "variant": stakes.variant,
        "betting": stakes.limit.value,
        "small_blind": stakes.small_blind,
        "big_blind": stakes.big_blind,
        "ante": stakes.ante,
        "pot": sum(player.won for player in state.players),
        "pot_in_blinds": sum(player.won for player in state.players) / stakes.big_blind,
        "board": " ".join(state.board),
        "showdown": len(state.live()) > 1,
        "all_in": any(event.all_in for event in events if isinstance(event, engine.Posted | engine.Acted)),
        "winning_category": categories.STORED[engine.category(engine.rank(best))] if best else "",
    }


def _cash_findings(game: Game) -> Iterator[str]:
    # A correction moves no chips, so what it undid still counts here.
    moves = game.transfers.filter(kind__in=[Kind.BUY_IN, Kind.CASH_OUT]).order_by("pk")
    brought: defaultdict[int, list[int]] = defaultdict(list)
    # Nor does a merge, whose copies are out of order.
    moves = moves.exclude(key__startswith=Transfer.MERGE_KEY)
    whose = Coalesce("source__merged_into", "source", "target__merged_into", "target")
    for member, source, amount in moves.values_list(whose, "source", "amount").iterator():
        brought[member].append(amount if source else -amount)
    yield from stack_findings(game, brought)

    stacks = dict(game.seats.values_list("member", "stack"))
    bank = sum(map(sum, brought.values()))
    if not game.is_over and bank != sum(stacks.values()):
        yield f"Game {game.pk}: its bank holds {bank}, but its seats hold {sum(stacks.values())}."
    nets = dict(HandPlayer.objects.filter(hand__game=game).values_list("member").annotate(total=Sum("net")))
    for member in sorted(nets.keys() | brought.keys()):
        booked = (0 if game.is_over else stacks.get(member, 0)) - sum(brought[member])
        if booked != (played := nets.get(member, 0)):
            yield f"Game {game.pk}, member {member}: their net is {booked} in the ledger, but {played} in their hands."


def _real_cards_findings(game: Game) -> Iterator[str]:
    """There are no hands, so the ledger is held against the host's list and counts."""
    played = {player.member.pk: player for player in Books(game).played}
    for member, totals in sorted(sheets.totals(game).items()):
        if (totals.bought or totals.cashed_out) and member not in played:
            yield f"Game {game.pk}, member {member}: they are in its ledger, but not among its players."
    for member, player in played.items():
        if game.is_over and player.count and not player.final_cash_out:
            yield f"Game {game.pk}, member {member}: they were counted at {player.count}, but not cashed out for it."
