"""`python -m tests.upgrade.record COMMIT VERSION` keeps what a release stores and offers, in releases/VERSION/.

The commit is unpacked, and recording.py runs there, on that commit's code and fixtures. A folder is never made again:
it stands for the clubs and the programs that already exist.
"""

import argparse
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.support.server import ROOT, clean_environment

HERE = Path(__file__).parent


def record(commit, target):
    with tempfile.TemporaryDirectory() as scratch:
        source, made = Path(scratch, "source").resolve(), Path(scratch, "made")
        made.mkdir()
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(["git", "archive", commit], cwd=ROOT))) as tree:
            tree.extractall(source, filter="data")
        shutil.copytree(HERE, source / "tests/upgrade", dirs_exist_ok=True)
        env = clean_environment(PYTHONPATH=str(source), BURNCARD_TEST_RECORD_TO=str(made))
        pytest = [sys.executable, "-m", "pytest", "-q", "tests/upgrade/recording.py"]
        subprocess.run(pytest, cwd=source, env=env | {"CI": "true"}, check=True)  # So that nothing is skipped.
        shutil.move(made, target)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("version")
    args = parser.parse_args()
    if (folder := HERE / "releases" / args.version).exists():
        parser.error(f"{folder} is already recorded.")
    record(args.commit, folder)
