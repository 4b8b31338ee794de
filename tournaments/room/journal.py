"""The steps in words, with the players' present names."""

from datetime import timedelta

from accounts.words.phrases import Phrase, Wording, phrase, wording
from tournaments.room.models import Step
from tournaments.rules.clock import time_text
from tournaments.rules.structures import level_at, number_at
from tournaments.services.field import Field

Kind = Step.Kind


# Without a new chair, and with one.
_ARRIVALS: dict[str, tuple[Wording, Wording]] = {
    Kind.REBUY: (wording("{name} rebuys"), wording("{name} rebuys, at table {table}, seat {seat}")),
    Kind.REENTRY: (wording("{name} re-enters"), wording("{name} re-enters, at table {table}, seat {seat}")),
    Kind.ENTRY: (wording("{name} enters"), wording("{name} enters, at table {table}, seat {seat}")),
}


def describe(step: Step, field: Field) -> str:
    """Such as "Ann is out, by Bob", without a full stop."""
    name = str(field.by_id[step.entry_id]) if step.entry_id else ""
    match step.kind:
        case Kind.BUST if step.busted_by:
            hunters = [str(field.by_id[each]) for each in step.busted_by]
            return phrase("step_bust_by", "{name} is out, by {hunters}", name=name, hunters=hunters)
        case Kind.BUST:
            return phrase("step_bust", "{name} is out", name=name)
        case Kind.ADD_ON:
            return phrase("step_add_on", "{name} takes the add-on", name=name)
        case Kind.REFUND:
            return phrase("step_refund", "{name} is refunded as a no-show", name=name)
        case Kind.MOVE:
            return _moves(step, field)
        case Kind.DEAL:
            return phrase("step_deal", "A deal is agreed")
        case Kind.FINISH:
            return phrase("step_finish", "The tournament is finished")
        case kind if kind in Step.OF_THE_CLOCK:
            return _clock(step, field)
    staying, seated = _ARRIVALS[step.kind]
    if not step.moves:
        return Phrase.of(f"step_{step.kind}", staying, {"name": name})
    table, seat = step.moves[0][2]
    return Phrase.of(f"step_{step.kind}_at", seated, {"name": name, "table": table, "seat": seat})


def _clock(step: Step, field: Field) -> str:
    match step.kind:
        case Kind.PAUSE:
            return phrase("step_pause", "The clock is paused")
        case Kind.RESUME:
            return phrase("step_resume", "The clock is running again")
        case Kind.TIME:
            time = time_text(timedelta(seconds=abs(step.details["seconds"])))
            if step.details["seconds"] >= 0:
                return phrase("step_time_added", "{time} is added to the clock", time=time)
            return phrase("step_time_taken", "{time} is taken off the clock", time=time)
    index = step.details["index"]
    if level_at(field.structure, index).is_break:
        return phrase("step_break", "The clock goes to a break")
    return phrase("step_level", "The clock goes to level {level}", level=number_at(field.structure, index))


def _moves(step: Step, field: Field) -> str:
    match step.details.get("reason"):
        case "FINAL":
            return phrase("step_final", "The final table is drawn")
        case "BREAK":
            return phrase("step_broken", "Table {table} is broken up", table=step.details["table"])
    entry_id, _, (table, seat) = step.moves[0]
    name = str(field.by_id[entry_id])
    return phrase("step_move", "{name} moves to table {table}, seat {seat}", name=name, table=table, seat=seat)
