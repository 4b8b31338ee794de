"""What comes back from the process that develops a photo."""

from enum import StrEnum, auto

from msgspec import Struct


class Prints(Struct, frozen=True, tag=True):
    small: bytes
    large: bytes


class Cause(StrEnum):
    HEIC = auto()
    FORMAT = auto()
    PIXELS = auto()
    DAMAGED = auto()


class Spoilt(Struct, frozen=True, tag=True):
    cause: Cause
    most_megapixels: int = 0
