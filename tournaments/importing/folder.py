"""Where an import keeps its files until it is done. They hold hidden cards, so no page or backup gives them out."""

import secrets
import shutil
from pathlib import Path
from typing import TypeVar

import msgspec
from django.conf import settings

Note = TypeVar("Note")


def root() -> Path:
    folder: Path = settings.DATA_DIR / "imports"
    return folder


class Folder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.path = root() / name

    @classmethod
    def new(cls) -> "Folder":
        folder = cls(secrets.token_hex(16))
        root().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.path.mkdir(mode=0o700)
        return folder

    def upload(self, number: int) -> Path:
        """Files go by number, so that no name from a browser or a zip is ever a path."""
        return self.path / f"upload-{number}"

    def unpacked(self, number: int) -> Path:
        return self.path / f"unpacked-{number}"

    def keep(self, name: str, note: object) -> None:
        draft = self.path / f"{secrets.token_hex(4)}.part"
        draft.write_bytes(msgspec.json.encode(note, enc_hook="".join))  # A `Phrase` is kept as it was worded.
        draft.replace(self.path / f"{name}.json")

    def has(self, name: str) -> bool:
        return (self.path / f"{name}.json").exists()

    def recall(self, name: str, kind: type[Note]) -> Note:
        return msgspec.json.decode((self.path / f"{name}.json").read_bytes(), type=kind)

    def remove(self) -> None:
        if self.name:
            shutil.rmtree(self.path, ignore_errors=True)
