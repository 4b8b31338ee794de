"""The sentences of a chip plan."""

from typing import NamedTuple

from accounts.words.phrases import Phrase, Wording, phrase, plural_phrase, plural_wording, wording
from tournaments.rules.chips import Chip, Chips
from tournaments.rules.structures import Level

# What a `Purchase` and a `Handout` are called in English, which is also how their sentences are found.
STARTING_STACK = "Starting stack"
LATE_ENTRY = ("Late entry", "late entries")
REBUY = ("Rebuy", "rebuys")
REENTRY = ("Re-entry", "re-entries")
ADD_ON = ("Add-on", "add-ons")


class _Sentences(NamedTuple):
    title: Wording
    inexact: Wording
    too_few: Wording = Wording("")


_SENTENCES = {
    STARTING_STACK: _Sentences(
        wording("Starting stack of {amount}"),
        wording("These chips cannot make a starting stack of exactly {amount}. Change it to {nearest}."),
    ),
    LATE_ENTRY[0]: _Sentences(
        wording("Late entry of {amount}"),
        wording("These chips cannot make late entries of exactly {amount}. Change it to {nearest}."),
        wording("The set is too small for the late entries."),
    ),
    REBUY[0]: _Sentences(
        wording("Rebuy of {amount}"),
        wording("These chips cannot make rebuys of exactly {amount}. Change it to {nearest}."),
        plural_wording(
            "The set is too small for {count} rebuy, allowing {each} for each player.",
            "The set is too small for {count} rebuys, allowing {each} for each player.",
        ),
    ),
    REENTRY[0]: _Sentences(
        wording("Re-entry of {amount}"),
        wording("These chips cannot make re-entries of exactly {amount}. Change it to {nearest}."),
        plural_wording(
            "The set is too small for {count} re-entry, allowing {each} for each player.",
            "The set is too small for {count} re-entries, allowing {each} for each player.",
        ),
    ),
    ADD_ON[0]: _Sentences(
        wording("Add-on of {amount}"),
        wording("These chips cannot make add-ons of exactly {amount}. Change it to {nearest}."),
        plural_wording(
            "The set is too small for {count} add-on, allowing {each} for each player.",
            "The set is too small for {count} add-ons, allowing {each} for each player.",
        ),
    ),
}
# For a purchase that another program has named, in English.
_OTHER = _Sentences(
    Wording("{name} of {amount}"),
    Wording("These chips cannot make {plural} of exactly {amount}. Change it to {nearest}."),
    Wording("The set is too small for {count} {plural}, allowing {each} for each player."),
)


def title(name: str, amount: int) -> str:
    return _said("title", name, amount=amount)


def inexact(name: str, plural: str, amount: int, nearest: int) -> str:
    return _said("inexact", name, plural=plural, amount=amount, nearest=nearest)


def too_few_purchases(name: str, plural: str, *, wanted: int, each: int, made: int) -> str:
    if made:
        left = phrase("chips_left_make", "What is left makes only {made}.", made=made)
    else:
        left = phrase("chips_left_make_none", "What is left makes none.")
    return f"{_said('too_few', name, plural=plural, count=wanted, each=each)} {left}"


def _said(sentence: str, name: str, **values: str | int) -> str:
    chosen: Wording = getattr(_SENTENCES.get(name, _OTHER), sentence)
    return str(Phrase.of(sentence, chosen, {"name": name, **values}))


def unpayable(number: int, level: Level, *, later: int, amount: int, nearest: int) -> str:
    if later:
        fault = plural_phrase(
            "levels_unpayable",
            "Level {number} ({blinds}) cannot be paid with these chips, nor can one later level.",
            "Level {number} ({blinds}) cannot be paid with these chips, nor can {count} later levels.",
            count=later,
            number=number,
            blinds=str(level),
        )
    else:
        fault = phrase(
            "level_unpayable",
            "Level {number} ({blinds}) cannot be paid with these chips.",
            number=number,
            blinds=str(level),
        )
    advice = phrase("change_amount", "Change {amount} to {nearest}.", amount=amount, nearest=nearest)
    return f"{fault} {advice}"


def unpayable_after_the_end(level: Level) -> str:
    return phrase(
        "unpayable_after_the_end",
        "After the last level the blinds would rise to {blinds}, which these chips cannot pay. Add levels.",
        blinds=str(level),
    )


def too_few_stacks(players: int, *, made: int, stack: int) -> str:
    if made:
        return plural_phrase(
            "too_few_stacks",
            "The set is too small for {count} player: it makes only {made} of their stacks of {stack}.",
            "The set is too small for {count} players: it makes only {made} of their stacks of {stack}.",
            count=players,
            made=made,
            stack=stack,
        )
    return plural_phrase(
        "no_stacks",
        "The set is too small for {count} player: it makes none of their stacks of {stack}.",
        "The set is too small for {count} players: it makes none of their stacks of {stack}.",
        count=players,
        stack=stack,
    )


def short_of_change(players: int, chip: Chip, held: int) -> str:
    if held:
        return plural_phrase(
            "few_small_chips",
            "With {count} player each stack has only {held} of the {chip}, so they will often need change.",
            "With {count} players each stack has only {held} of the {chip}, so they will often need change.",
            count=players,
            held=held,
            chip=str(chip),
        )
    return plural_phrase(
        "no_small_chips",
        "With {count} player each stack has none of the {chip}, so they will often need change.",
        "With {count} players each stack has none of the {chip}, so they will often need change.",
        count=players,
        chip=str(chip),
    )


def too_tall(players: int, pieces: int) -> str:
    return plural_phrase(
        "stacks_too_tall",
        "With {count} player each stack takes {pieces} chips.",
        "With {count} players each stack takes {pieces} chips.",
        count=players,
        pieces=pieces,
    )


def remedies_for_stacks(smaller: int | None, more: Chips | None) -> str:
    piles = [
        phrase("of_the_chip", "{number} of the {chip}", number=count, chip=str(chip))
        for chip, count in (more or {}).items()
    ]
    if smaller and piles:
        return phrase("start_with_or_add", "Start with {stack}, or add {chips}.", stack=smaller, chips=piles)
    if smaller:
        return phrase("start_with", "Start with {stack}.", stack=smaller)
    if piles:
        return phrase("add_these_chips", "Add {chips}.", chips=piles)
    return phrase("try_another_stack", "Try another stack, or other values for the chips.")


def remedies_for_purchases(chip: Chip | None, more: int, *, may_shrink: bool) -> str:
    if chip and may_shrink:
        return phrase(
            "smaller_stacks_or_add",
            "Use smaller stacks, or add {number} more of the {chip}.",
            number=more,
            chip=str(chip),
        )
    if chip:
        return phrase("add_more_of", "Add {number} more of the {chip}.", number=more, chip=str(chip))
    return (
        phrase("smaller_stacks", "Use smaller stacks.") if may_shrink else phrase("add_more_chips", "Add more chips.")
    )
