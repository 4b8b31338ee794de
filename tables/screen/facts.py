"""What the club's log says of a screen."""

from accounts.facts.statements import Fact
from accounts.words.phrases import wording


class LinkReplaced(Fact, frozen=True, tag="screen.link_replaced"):
    logged = wording("Replaced a screen's link")


class CodeShown(Fact, frozen=True, tag="screen.code_shown"):
    logged = wording("Showed the code to join on a screen")


class CodeHidden(Fact, frozen=True, tag="screen.code_hidden"):
    logged = wording("Took the code to join off a screen")
