"""Coming into a running tournament, and going out of it: late entries, busts, offers and removals."""

from datetime import timedelta

from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Member
from accounts.rows import change
from accounts.services import games
from accounts.words.phrases import phrase
from tables.models import Seat, Table
from tournaments.models import Entry, Extra, Receipt
from tournaments.rules import bounties, places
from tournaments.services import facts, money, seats
from tournaments.services.desk import Desk

OFFER_LASTS = timedelta(seconds=30)


def pay_entry(desk: Desk, entry: Entry) -> Receipt:
    settings = desk.tournament
    change(entry, bounty=settings.bounty, exit="")
    return money.receive(
        desk,
        entry,
        Receipt.Kind.ENTRY,
        chips=desk.first_stack(entry.member_id),
        price=settings.buy_in,
        bounty=settings.bounty,
    )


def buy(desk: Desk, entry: Entry, kind: str) -> None:
    if kind == Extra.Kind.ADD_ON:
        if entry.add_on_queued or not desk.add_on_for(entry):
            raise Refused(phrase("no_add_on", "There is no add-on for you now."))
        if (seat := desk.floor.seat_of(entry.member_id)) and not seat.stack:
            raise Refused(phrase("add_on_without_chips", "You are out of chips, so there is no add-on."), code="stale")
        change(entry, add_on_queued=True)
        return
    extra = next((extra for extra in desk.choices(entry) if extra.kind == kind), None)
    if extra is None:
        raise Refused(phrase("not_on_offer", "That is not on offer now."))
    seat = desk.floor.seat_of(entry.member_id)
    if seat and kind == Extra.Kind.REBUY:
        # A rebuy is no knockout: the same player goes on, in the same seat, with the same bounty.
        money.receive(desk, entry, kind, chips=extra.chips, price=extra.price)
        desk.floor.update(seat, stack=extra.chips, owes_small=False, owes_big=False, away=False, timeouts=0)
    else:
        if seat:
            knock_out(desk, entry)
        games.join_game(game=desk.game, member=entry.member)
        money.receive(desk, entry, kind, chips=extra.chips, price=extra.price, bounty=desk.tournament.bounty)
        change(entry, bounty=desk.tournament.bounty)
        seats.seat_newcomer(desk, entry, extra.chips)
    _back_in(entry)
    tell((facts.Rebought if kind == Extra.Kind.REBUY else facts.Reentered)(player=who(entry.member)), desk.game)


def put_back(desk: Desk, entry: Entry, by: Member) -> None:
    """The rebuy that they did not take in time. It is no knockout after all, but their seat has gone."""
    if (rebuy := desk.late_rebuy_for(entry)) is None:
        raise Refused(phrase("no_late_rebuy", "{name} cannot be put back now.", name=str(entry)), code="stale")
    games.join_game(game=desk.game, member=entry.member)
    money.take_back_knockout(desk, entry, entry.lapsed_knockout or [], by)
    money.receive(desk, entry, rebuy.kind, chips=rebuy.chips, price=rebuy.price)
    seats.seat_newcomer(desk, entry, rebuy.chips)
    _back_in(entry)
    tell(facts.PutBack(by=who(by), player=who(entry.member)), desk.game)


def _back_in(entry: Entry) -> None:
    change(entry, bust_order=None, place=None, busted_by=[], offer_open=False, offer_ends_at=None, lapsed_knockout=None)


def require_no_purchase_since(desk: Desk, entry: Entry, bought: int | None) -> None:
    if bought not in (None, desk.purchases(entry)):
        raise Refused(phrase("chips_just_bought", "You have just bought chips."), code="stale")


def cancel_add_on(entry: Entry) -> None:
    if not entry.add_on_queued:
        raise Refused(phrase("no_add_on_queued", "Too late: your add-on is no longer waiting."), code="stale")
    change(entry, add_on_queued=False)


def _drop_add_on(desk: Desk, entry: Entry) -> None:
    if entry.add_on_queued:
        change(entry, add_on_queued=False)
        tell(facts.AddOnDropped(player=who(entry.member)), desk.game)


def decline(desk: Desk, entry: Entry) -> None:
    if not entry.offer_open:
        raise Refused(phrase("no_offer", "You have no offer to turn down."))
    knock_out(desk, entry)


def knock_out(desk: Desk, entry: Entry, *, lapsed: bool = False) -> None:
    if seat := desk.floor.seat_of(entry.member_id):
        desk.floor.stand(seat)
    _drop_add_on(desk, entry)
    rewards = money.pay_for_knockout(desk, entry)
    change(entry, offer_open=False, offer_ends_at=None, lapsed_knockout=rewards if lapsed else None)
    games.stop_playing(game=desk.game, member=entry.member)


def last_order(desk: Desk) -> int:
    return max((entry.bust_order or 0 for entry in desk.entries.values()), default=0)


def take_busts(desk: Desk, *tables: Table) -> None:
    """Those who lost their last chip in these tables' last hands, which count as played at one moment."""
    stacks: list[dict[int, int]] = []
    for table in tables:
        busted = [seat.member_id for seat in desk.floor.seats_at(table) if not seat.stack]
        busted = [member for member in busted if desk.entries[member].bust_order is None]
        if busted and (hand := table.read_hand()):
            stacks.append({each.member: each.stack for each in hand.setup.entrants if each.member in busted})
            for member in busted:
                change(desk.entries[member], busted_by=bounties.claimants(hand, member))
    for member, order in places.bust_orders(*stacks, after=last_order(desk)).items() if stacks else ():
        entry = desk.entries[member]
        if entry.exit == Entry.Exit.NO_SHOW:  # Too late: their chips are lost, so they have played.
            change(entry, exit="")
        change(entry, bust_order=order, offer_open=True, offer_level=desk.level_number)
        _drop_add_on(desk, entry)
        if entry.member.is_bot or not desk.choices(entry):
            knock_out(desk, entry)
        elif seat := desk.floor.seat_of(member):
            desk.floor.update(seat, leaving=False)


def time_offers(desk: Desk) -> None:
    """Silence declines."""
    for entry in desk.offers:
        lasts = OFFER_LASTS * desk.floor.tables[0].patience
        change(entry, offer_ends_at=None if desk.countdowns_stand else entry.offer_ends_at or desk.now + lasts)
        if entry.offer_ends_at and entry.offer_ends_at <= desk.now:
            knock_out(desk, entry, lapsed=True)


def serve_seats(desk: Desk) -> None:
    """Whatever has been waiting for its seat to be out of the hand."""
    for seat in sorted(desk.floor.seats, key=lambda seat: not seat.leaving):
        entry = desk.entries[seat.member_id]
        if not (seat.leaving or entry.add_on_queued) or not seat.stack or desk.floor.in_hand(seat):
            continue
        if seat.leaving:
            _remove(desk, entry, seat)
        elif len(desk.floor.seats) == 1:  # They have won.
            _drop_add_on(desk, entry)
        else:
            add_on = desk.extras[Extra.Kind.ADD_ON]
            money.receive(desk, entry, add_on.kind, chips=add_on.chips, price=add_on.price)
            desk.floor.update(seat, stack=seat.stack + add_on.chips)
            change(entry, add_on_queued=False)
            tell(facts.AddedOn(player=who(entry.member)), desk.game)


def _remove(desk: Desk, entry: Entry, seat: Seat) -> None:
    """A no-show or someone disqualified. Their chips leave play."""
    has_every_chip = not any(other.stack and other is not seat for other in desk.floor.seats)
    if has_every_chip and entry.exit == Entry.Exit.NO_SHOW:  # Too late: their blind was all-in, and has won.
        desk.floor.update(seat, leaving=False)
        change(entry, exit="")
        return
    if entry.exit == Entry.Exit.NO_SHOW:
        paid = entry.receipts.values_list("price", "bounty")
        price, bounty = map(sum, zip(*paid, strict=True))
        money.receive(desk, entry, Receipt.Kind.REFUND, chips=-seat.stack, price=-price, bounty=-bounty)
    else:
        money.receive(desk, entry, Receipt.Kind.FORFEIT, chips=-seat.stack)
        change(entry, bust_order=last_order(desk) + 1)
    knock_out(desk, entry)
    if has_every_chip:
        _promote_the_last_out(desk)


def _promote_the_last_out(desk: Desk) -> None:
    """Someone disqualified during their all-in has taken everyone's chips. Whoever lasted longest against them wins."""
    for entry in desk.offers:
        knock_out(desk, entry)
    beaten = [entry for entry in desk.entries.values() if not entry.exit]
    best, above_all = max(entry.bust_order or 0 for entry in beaten), last_order(desk) + 1
    for entry in beaten:
        if entry.bust_order == best:
            change(entry, bust_order=above_all)
