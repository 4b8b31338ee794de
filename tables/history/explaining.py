"""Says in plain words why a pot went where it did, and how high and low shared it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.words.phrases import listed
from tables import engine
from tables.engine import Half
from tables.history.story_parts import Pot, Seat


def why(pot: Pot, board: Sequence[str], variant: engine.Variant, *, imported: bool = False) -> str:
    """The winning hand, set against each of the others. Only Burncard's own tables know that a mucked hand lost."""
    winner = pot.shares[0]
    if len(pot.eligible) == 1:
        return _("Everyone else who could have won it folded.")
    if not winner.made:
        return _("Everyone else who could have won it mucked.")
    sentences = []
    if len(pot.shares) > 1:
        if not pot.half:  # A shared half is told by `how_shared`.
            sentences.append(_("{hand}: their best five cards tie, so the pot is split.").format(hand=winner.hand))
        if len({share.amount for share in pot.shares}) > 1:
            sentences.append(_("What cannot be split goes to the first of them after the button."))
    beaten = []
    for seat in (seat for seat in pot.eligible if seat not in _winners(pot)):
        name = seat.member.name
        if not (seat.shown and seat.shown_down):
            pattern = _("{name} mucked.") if imported else _("{name} mucked a beaten hand.")
            sentences.append(pattern.format(name=name))
            continue
        high = variant.high(seat.public_cards, board)
        made = (
            engine.made_low(variant.low(seat.public_cards, board)) if pot.half == Half.LOW else engine.made_hand(high)
        )
        theirs = engine.hand_name(made, within=True)
        if made == winner.made:  # A low's name gives all five ranks, so this is a high hand.
            fives = zip(winner.best or (), engine.best_five(high), strict=True)
            more, less = next((engine.rank_name(a[0]), engine.rank_name(b[0])) for a, b in fives if a[0] != b[0])
            pattern = _("{name} has the same ({hand}), but the {high} beats their {low}.")
            sentences.append(pattern.format(name=name, hand=theirs, high=more, low=less))
        else:
            # Translators: one of the {losers} in "{hand} beats {losers}."
            beaten.append(_("{name} ({hand})").format(name=name, hand=theirs))
    if beaten:
        sentences.insert(0, _("{hand} beats {losers}.").format(hand=winner.hand, losers=listed(beaten)))
    return " ".join(filter(None, [*sentences, pot.note]))


def how_shared(pot: Pot, on_its_board: Sequence[Pot], *, two_boards: bool) -> str:
    """For a game with a low. Empty where the winners speak for themselves."""
    if not pot.half:
        contested = sum(seat.shown and seat.shown_down for seat in pot.eligible) > 1
        return _("Nobody in this pot has a low, so the high takes all of it.") if contested else ""
    winners = _winners(pot)
    other_half = [_winners(each) for each in on_its_board if each.number == pot.number and each is not pot]
    also = other_half[0][0] if other_half and len(other_half[0]) == 1 and other_half[0][0] in winners else None
    if len(winners) == 1:
        scoops = also and pot.half == Half.LOW
        return _("{name} wins both high and low.").format(name=winners[0].member.name) if scoops else ""
    tie = _("{names} tie for the low.") if pot.half == Half.LOW else _("{names} tie for the high.")
    sentences = [tie.format(names=listed([seat.member.name for seat in winners]))]
    if len(winners) > 2:
        sentences.append(_("They share this half equally."))
    elif other_half == [winners]:
        sentences.append(_("They tie for the other half too, so each gets half of both."))
    else:
        if two_boards:
            sentences.append(_("They split this half, so each gets a quarter of what this board decides."))
        else:
            sentences.append(_("They split this half, so each gets a quarter of the pot."))
        if also:
            sentences.append(_("With the other half, {name} has three quarters.").format(name=also.member.name))
    return " ".join(sentences)


def _winners(pot: Pot) -> list[Seat]:
    return [share.seat for share in pot.shares]
