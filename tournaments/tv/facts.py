"""What the club's log says of the TV's clock."""

from accounts.facts.statements import Fact
from accounts.words.phrases import wording


class LinkReplaced(Fact, frozen=True, tag="tv.link_replaced"):
    action = "tournament.directed"
    logged = wording("Replaced the clock's link")
