"""The frames that a client may send, and the short answers to them. docs/protocol.md describes them."""

import re
from typing import Annotated, Any, Literal

import msgspec

from accounts.words.phrases import Phrase, coded, english, phrase, reworded
from accounts.words.reader import ENGLISH, Reader
from tables.engine import Action, Choice, Street

MAX_ID_LENGTH = 100
MAX_FRAME_LENGTH = 4096

CommandId = Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_ID_LENGTH, pattern=r"^[^\x00]*$")]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


def _tag(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Request(msgspec.Struct, tag=_tag):
    """A frame from a client. Its `type` is its class's name in snake case."""

    id: CommandId


class HandRequest(Request):
    """One that can work only in that hand, or just after it."""

    hand: Count


class Act(HandRequest):
    turn: Count
    action: Action
    to: Count | None = None


class Show(HandRequest):
    cards: list[str] | None = None  # None is all of them.


class ShowAfter(HandRequest):
    cards: list[str] | None = None


class Rabbit(HandRequest):
    pass


class RunTwice(HandRequest):
    on: bool


class Advance(HandRequest):
    street: Street
    choice: Choice | None
    to: Count | None = None


class Say(Request):
    text: str


class React(Request):
    reaction: Literal["👍", "👏", "😂", "😮", "😭", "🔥"]


class Mute(Request):
    on: bool
    member: Count | None = None


class Flag(Request):
    hand: Count
    note: str


class Hidden(Request):
    on: bool


class ComeBack(Request):
    pass


class TurnTimer(Request):
    on: bool


class CallClock(HandRequest):
    turn: Count


class Arrange(Request):
    order: list[Count]  # Members, clockwise.
    seen: list[Count] | None = None


class _Envelope(msgspec.Struct):
    type: Any = None
    id: Any = None


class Malformed(Exception):
    def __init__(self, message: str, command_id: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.command_id = command_id


_FRAMES: dict[str, type[Request]] = {}


def accept(*frames: type[Request]) -> None:
    _FRAMES.update({_tag(frame.__name__): frame for frame in frames})


accept(Act, Show, ShowAfter, Rabbit, RunTwice, Advance, Say, React, Mute, Flag, Hidden, CallClock, Arrange)


def parse(text: str | None) -> Request:
    if text is None:
        raise Malformed(phrase("frame_binary", "Send JSON text, not binary data."))
    if len(text) > MAX_FRAME_LENGTH:
        raise Malformed(phrase("frame_length", "A frame can have up to {most} characters.", most=str(MAX_FRAME_LENGTH)))
    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        raise Malformed(phrase("frame_shape", "A frame must be one JSON object.")) from None
    command_id = envelope.id if isinstance(envelope.id, str) else None
    if not isinstance(envelope.type, str) or envelope.type not in _FRAMES:
        raise Malformed(phrase("frame_type", "`type` must be one of: {types}.", types=", ".join(_FRAMES)), command_id)
    try:
        return msgspec.json.decode(text, type=_FRAMES[envelope.type])
    except (msgspec.MsgspecError, UnicodeError) as error:
        why = phrase("frame_field", "A field is missing or wrong. {detail}.", detail=str(error))
        raise Malformed(why, command_id) from None


def frame(**fields: object) -> str:
    return msgspec.json.encode(fields).decode()


def ack(command_id: str) -> str:
    return frame(type="ack", id=command_id)


def refused(command_id: str | None, code: str, message: str, reader: Reader = ENGLISH) -> str:
    """A refusal goes to one socket, so it can be worded for that socket's reader."""
    reason = coded(message) if isinstance(message, Phrase) else None
    words = {"message": english(message), "reason": reason, "worded": reworded(message, reader)}
    return frame(type="refused", id=command_id, code=code, **words)


def heartbeat(version: int, now: int) -> str:
    return frame(type="heartbeat", version=version, now=now)
