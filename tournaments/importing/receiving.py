"""Taking in what the browser sends, straight into the import's folder."""

from collections.abc import Mapping
from typing import IO, Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from accounts.access import browsers_viewer
from accounts.models import Member
from tournaments.importing.folder import Folder

UPLOAD_BYTES = 500_000_000


class Receiver(FileUploadHandler):
    """Django's own would hold every file open at once, and a club may bring more than a process can open."""

    file: IO[bytes]

    def __init__(self, folder: Folder) -> None:
        super().__init__()
        self.folder = folder
        self.names: list[str] = []

    def new_file(self, field_name: str, file_name: str, *rest: Any, **others: Any) -> None:
        super().new_file(field_name, file_name, *rest, **others)
        self.file = self.folder.upload(len(self.names)).open("wb")

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> "UploadedFile[Any] | None":
        self.file.close()
        self.names.append(self.file_name or "")
        return None

    def add_text(self, name: str, text: str) -> None:
        self.folder.upload(len(self.names)).write_bytes(text.encode("utf-8-sig"))
        self.names.append(name)


def may_send(cookies: Mapping[str, str], club_id: int) -> bool:
    """It reads the database, so keep it off the event loop."""
    viewer = browsers_viewer(cookies, club_id)
    return viewer is not None and Member.objects.get(pk=viewer.member_id).can_organize
