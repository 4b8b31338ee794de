"""Whether the files that a server has open are still the database. SQLite would write on into deleted ones."""

import os
import threading
from pathlib import Path

from django.db import OperationalError

# Places in SQLite's file header.
PAGE_SIZE, PAGE_COUNT, USER_VERSION = slice(16, 18), slice(28, 32), slice(60, 64)

guarded: dict[str, "Files"] = {}  # By the database's path.


class Files:
    """Made while a connection is open, and one must stay open: the last to close deletes -wal and -shm."""

    def __init__(self, database: Path, stamp: int) -> None:
        """`stamp` is the `user_version` just written, which tells this file from one that is copied over it."""
        self._database = database
        self._inodes = {
            path: path.stat().st_ino for path in (database, Path(f"{database}-wal"), Path(f"{database}-shm"))
        }
        self._reading = threading.Lock()
        # Never closed, since closing any descriptor of the file would drop this process's locks on it.
        self._descriptor = os.open(database, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        self._stamp = stamp.to_bytes(4, signed=True)
        self._earlier_stamp = self._header()[USER_VERSION]  # It stays until the write-ahead log is folded in.
        self._changed_at = self._size = 0
        self.lost = self.overwritten = False

    def check(self) -> None:
        """Three `stat` calls. Once lost they stay lost, whatever is put back."""
        if not self.lost and not self._in_place():
            self.lost = True
        if self.lost:
            raise OperationalError("the database's file has been deleted, moved or overwritten")

    def _in_place(self) -> bool:
        for path, inode in self._inodes.items():
            try:
                found = path.stat()
            except (FileNotFoundError, NotADirectoryError):
                return False
            if found.st_ino != inode:
                return False
            if path is self._database and (found.st_mtime_ns, found.st_size) != (self._changed_at, self._size):
                with self._reading:
                    self.overwritten = self.overwritten or not self._holds_ours()
                if self.overwritten:
                    return False
        return True

    def _holds_ours(self) -> bool:
        found, header = os.fstat(self._descriptor), self._header()
        if header[USER_VERSION] == self._stamp:
            self._earlier_stamp = self._stamp
        # A checkpoint counts its new pages before it writes them, so only a file that has shrunk can be too short.
        cut_short = found.st_size < min(
            self._size, int.from_bytes(header[PAGE_SIZE]) * int.from_bytes(header[PAGE_COUNT])
        )
        if cut_short or header[USER_VERSION] != self._earlier_stamp:
            return False
        self._changed_at, self._size = found.st_mtime_ns, found.st_size
        return True

    def _header(self) -> bytes:
        os.lseek(self._descriptor, 0, os.SEEK_SET)
        return os.read(self._descriptor, USER_VERSION.stop)
