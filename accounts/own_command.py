"""Starting `burncard` from a server, for work that would slow every tap if it shared the server's process."""

import subprocess
import sys
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path


def run(
    *words: str | Path,
    environment: Mapping[str, str],
    limit: timedelta,
    gives_way: bool = False,
    stdin: int | None = None,
    given: str | None = None,
) -> subprocess.CompletedProcess[str]:
    """It reads the descriptor `stdin`, or the text `given`. Raises TimeoutExpired, having ended it, at the limit."""
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "config"]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | (subprocess.BELOW_NORMAL_PRIORITY_CLASS if gives_way else 0)
    return subprocess.run(
        [*program, *words],
        cwd=Path(__file__).parents[1],  # Where `config` can only be ours.
        env={**environment, "PYTHONIOENCODING": "utf-8"},
        stdin=stdin,
        input=given,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=limit.total_seconds(),
        process_group=0,  # Ctrl-C is for the server.
        creationflags=flags,
    )
