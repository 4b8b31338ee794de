"""What players and the host can ask of a cash game over the socket."""

from tables.engine import Limit
from tables.protocol.messages import Count, Request


class Sit(Request):
    seat: Count
    amount: Count


class AddChips(Request):
    amount: Count
    buy_ins: Count | None = None


class CancelChips(Request):
    buy_ins: Count | None = None


class SitOut(Request):
    pass


class Leave(Request):
    pass


class Prefer(Request):
    post: bool | None = None
    straddle: bool | None = None
    run_twice: bool | None = None
    never_twice: bool | None = None


class Wait(Request):
    on: bool


class ChooseGame(Request):
    round: Count
    variant: str
    limit: Limit


class Approve(Request):
    member: Count
    on: bool
    amount: Count | None = None
    buy_ins: Count | None = None


class Pause(Request):
    on: bool


class BombPot(Request):
    on: bool
    hand: Count | None = None


class SetBots(Request):
    count: Count


class Remove(Request):
    seat: Count
    name: str | None = None


class End(Request):
    pass
