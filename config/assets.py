"""Collects and compresses the static files as the server starts, so that a host has no build step."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock


def fingerprint() -> str:
    """Changes with any file's name or content. Dates would miss a downgrade or a restored file."""
    files = {name: storage.path(name) for finder in get_finders() for name, storage in finder.list([])}
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()


def collect_static() -> None:
    root = Path(settings.STATIC_ROOT)
    stamp = root / ".collected"
    current = fingerprint()
    with FileLock(root.with_suffix(".lock")):
        if not stamp.exists() or stamp.read_text() != current:
            root.mkdir(exist_ok=True)
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(current)
