"""A tally as people read it: each figure with its meaning and its sample, and the chart."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.ledger.charts import Chart, Point, line_chart
from accounts.words.numbers import format_number
from tables.history.decimals import format_decimal, format_percent
from tables.history.statistics.counting import Counts

NO_SAMPLE = "–"
HUNDREDTHS = 100  # A chart's heights are whole numbers.


class Figure(NamedTuple):
    name: str
    value: str
    sample: str
    meaning: str


def figures(counts: Counts) -> list[Figure]:
    return [
        Figure(_("Hands"), format_number(counts.hands), "", _("Finished hands in which they were dealt cards.")),
        Figure(
            _("Big blinds per 100"),
            signed(100 * counts.won / counts.hands),
            _over(counts.hands),
            _("Big blinds won or lost in an average 100 hands."),
        ),
        _rate(
            _("VPIP"),
            (counts.entered, counts.preflop_hands),
            ngettext("{times} of {count} hand", "{times} of {count} hands", counts.preflop_hands),
            _("Chose to put chips in before the flop. Blinds do not count."),
        ),
        _rate(
            _("Pre-flop raises"),
            (counts.raised, counts.preflop_hands),
            ngettext("{times} of {count} hand", "{times} of {count} hands", counts.preflop_hands),
            _("Raised before the flop."),
        ),
        _rate(
            _("Three-bets"),
            (counts.three_bets, counts.three_bet_chances),
            ngettext("{times} of {count} chance", "{times} of {count} chances", counts.three_bet_chances),
            _("Raised again when facing one raise before the flop."),
        ),
        _rate(
            _("Aggression"),
            (counts.postflop_raises, counts.postflop_choices),
            ngettext("{times} of {count} action", "{times} of {count} actions", counts.postflop_choices),
            _("From the flop on, bet or raised rather than called or folded."),
        ),
        _rate(
            _("Showdowns"),
            (counts.showdowns, counts.flops),
            ngettext("{times} of {count} flop", "{times} of {count} flops", counts.flops),
            _("Stayed to the end after seeing the flop."),
        ),
        _rate(
            _("Showdowns won"),
            (counts.showdowns_won, counts.showdowns),
            ngettext("{times} of {count} showdown", "{times} of {count} showdowns", counts.showdowns),
            _("Took a pot, or part of one, at showdown."),
        ),
    ]


def winnings(counts: Counts) -> list[Figure]:
    return [
        Figure(
            pgettext("big blinds", "Won"),
            signed(counts.won),
            _over(counts.hands),
            _("What they really won, in big blinds."),
        ),
        Figure(
            _("All-in expectation"),
            signed(counts.expected),
            ngettext("with {count} all-in", "with {count} all-ins", counts.all_ins).format(
                count=format_number(counts.all_ins)
            ),
            _("The same, had each all-in before the river paid its exact odds. The gap is luck."),
        ),
    ]


def chart(counts: Counts, curve: Sequence[Sequence[float]]) -> Chart:
    points = [(0, 0, 0), *curve, (counts.hands, counts.won, counts.expected)]
    return line_chart(
        {
            pgettext("big blinds", "Won"): [Point(hands, round(won * HUNDREDTHS)) for hands, won, _due in points],
            _("All-in expectation"): [Point(hands, round(due * HUNDREDTHS)) for hands, _won, due in points],
        },
        description=_("Big blinds hand by hand, to {won} won and {expected} expected").format(
            won=signed(counts.won), expected=signed(counts.expected)
        ),
        label=lambda height: format_decimal(height / HUNDREDTHS, ",.10g"),
        ends=(
            pgettext("chart", "Start"),
            ngettext("{count} hand", "{count} hands", counts.hands).format(count=format_number(counts.hands)),
        ),
    )


def signed(big_blinds: float) -> str:
    return format_decimal(big_blinds, "+,.1f") if round(big_blinds, 1) else format_decimal(0)


def _rate(name: str, sample: tuple[int, int], pattern: str, meaning: str) -> Figure:
    times, out_of = sample
    value = format_percent(times / out_of) if out_of else NO_SAMPLE
    return Figure(name, value, pattern.format(times=format_number(times), count=format_number(out_of)), meaning)


def _over(hands: int) -> str:
    return ngettext("over {count} hand", "over {count} hands", hands).format(count=format_number(hands))
