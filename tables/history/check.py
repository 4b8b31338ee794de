"""Replays recorded hands through the engine, and says whether each was played and paid by the rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from tables import engine
from tables.engine import Entrant, Recorded, Setup, UnknownCards
from tables.history import site_accounts
from tables.history.formats import read_hands
from tables.history.formats.record import BoardCards, RecordedHand, SkippedHand
from tables.history.recorded_cards import IllegalMoveError
from tables.history.recorded_play import RecordedPlay

Status = Literal["ok", "unfinished", "mismatch", "illegal", "unsupported", "unreadable"]


@dataclass(frozen=True, slots=True)
class Verdict:
    hand: str | None  # None when the verdict is on a whole file.
    status: Status
    stacks: tuple[int, ...] | None = None
    to_act: dict[str, int] | None = None
    message: str | None = None
    in_cents: bool = False

    @property
    def passed(self) -> bool:
        return self.status in ("ok", "unfinished", "unsupported")

    def to_json(self) -> dict[str, Any]:
        details = {
            "stacks": self.stacks and list(self.stacks),
            "to_act": self.to_act,
            "message": self.message,
            "unit": "cents" if self.in_cents else None,
        }
        return {"hand": self.hand, "status": self.status} | {key: value for key, value in details.items() if value}


def check_file(
    path: Path, *, encoding: str | None = None, on_doubt: Callable[[], object] | None = None
) -> Iterator[Verdict]:
    for hand in read_hands(path, encoding=encoding, on_doubt=on_doubt):
        if isinstance(hand, SkippedHand):
            yield Verdict(hand.name, hand.status, message=hand.message)
        else:
            yield check_hand(hand)


def check_hand(record: RecordedHand) -> Verdict:
    play = _follow(record)
    return play if isinstance(play, Verdict) else _verdict(record, play)


def play_hand(record: RecordedHand, *, at: int = 0) -> tuple[Verdict, list[engine.Event] | None]:
    """The verdict and, for a hand that is `ok`, its events: with no card but the file's, and all at the time `at`."""
    play = _follow(record)
    if isinstance(play, Verdict):
        return play, None
    verdict = _verdict(record, play)
    return verdict, play.as_seen(at).events if verdict.status == "ok" else None


def _follow(record: RecordedHand) -> RecordedPlay | Verdict:
    """The hand after its last move, or why it cannot get that far."""
    entrants = [Entrant(player, player, stack) for player, stack in enumerate(record.starting_stacks, start=1)]
    run_twice = not record.double_board and any(isinstance(move, BoardCards) and move.run for move in record.moves)
    setup = Setup(
        record.stakes,
        record.positions,
        entrants,
        record.posts,
        recorded=Recorded() if record.accounts or record.site_rules else None,
        bomb_pot=record.bomb_pot,
        run_twice=[entrant.seat for entrant in entrants if run_twice],
        double_board=record.double_board,
    )
    if not setup.straddle_is_allowed():
        message = "a straddle that leaves its player all-in, or is not under the gun, is not supported"
        return Verdict(record.name, "unsupported", message=message)
    try:
        msgspec.structs.replace(setup, seven_deuce=record.seven_deuce).validate()
    except ValueError as error:
        return Verdict(record.name, "unreadable", message=str(error))
    play = RecordedPlay(record, setup)
    if fault := site_accounts.wrong_post(record, play.state):
        return Verdict(record.name, "illegal", message=fault, in_cents=record.in_cents)
    for move in record.moves:
        try:
            play.take(move)
        except IllegalMoveError as error:
            return Verdict(record.name, "illegal", message=f"{move.text}: {error}", in_cents=record.in_cents)
    return play


def _verdict(record: RecordedHand, play: RecordedPlay) -> Verdict:
    cards_due = play.cards_due() or play.second_board_due()
    if record.accounts and record.accounts.settled and (missing := cards_due or play.turn_due()):
        message = f"{record.accounts.total_text}: the pot is paid, but {missing}"
        return Verdict(record.name, "illegal", message=message, in_cents=record.in_cents)
    if cards_due:
        return _unfinished(record, f"the history stops early: {cards_due}")
    if (player := play.state.to_act) and (options := engine.options(play.state)):
        to_act = {"player": player, **msgspec.to_builtins(options)}
        return Verdict(record.name, "unfinished", to_act=to_act, in_cents=record.in_cents)
    if record.accounts and not record.accounts.settled:
        return _unfinished(record, "the history stops before the pot is paid")
    if play.showdown_is_due():
        return _unfinished(record, "the history stops before the showdown is over")
    try:
        end = play.end()
    except UnknownCards as error:
        return _unfinished(record, str(error))
    stacks = tuple(end.player(entrant.seat).stack for entrant in end.setup.entrants)
    fault = (
        site_accounts.wrong_payout(record, end)
        or site_accounts.wrong_bounty(record, end)
        or _wrong_stacks(record, stacks)
    )
    return Verdict(record.name, "mismatch" if fault else "ok", stacks, message=fault, in_cents=record.in_cents)


def _unfinished(record: RecordedHand, message: str) -> Verdict:
    return Verdict(record.name, "unfinished", message=message, in_cents=record.in_cents)


def _wrong_stacks(record: RecordedHand, stacks: tuple[int, ...]) -> str | None:
    if record.finishing_stacks is None or record.finishing_stacks == stacks:
        return None
    return "; ".join(
        f"player {player} ends with {played}, not the recorded {recorded}"
        for player, (played, recorded) in enumerate(zip(stacks, record.finishing_stacks, strict=True), start=1)
        if played != recorded
    )
