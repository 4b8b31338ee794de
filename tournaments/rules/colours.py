"""What the colours of chips are called. A colour that is not listed is called by its code."""

from accounts.words.phrases import wording

# On its own, and within a sentence.
_NAMES = {
    "white": (wording("White"), wording("white")),
    "red": (wording("Red"), wording("red")),
    "blue": (wording("Blue"), wording("blue")),
    "green": (wording("Green"), wording("green")),
    "black": (wording("Black"), wording("black")),
    "purple": (wording("Purple"), wording("purple")),
    "yellow": (wording("Yellow"), wording("yellow")),
    "orange": (wording("Orange"), wording("orange")),
    "pink": (wording("Pink"), wording("pink")),
    "grey": (wording("Grey"), wording("grey")),
    "brown": (wording("Brown"), wording("brown")),
    "light blue": (wording("Light blue"), wording("light blue")),
}


def name_of(colour: str) -> str:
    return _NAMES[colour][0].translated() if colour in _NAMES else colour.capitalize()


def in_a_sentence(colour: str) -> str:
    return _NAMES[colour][1].translated() if colour in _NAMES else colour
