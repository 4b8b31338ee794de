"""The wheel, the scripts and the command."""

import ast
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from scripts import _environment
from tests.support.server import ROOT, clean_environment


def test_the_wheel_holds_the_command_and_finds_every_template_and_static_file(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)

    [info] = site.glob("*.dist-info")
    assert {path.name for path in site.iterdir()} == {"accounts", "config", "tables", "tournaments", info.name}
    assert "burncard = config.cli:main" in (info / "entry_points.txt").read_text()
    assert "License-Expression: MIT" in (info / "METADATA").read_text()
    assets = [path for folder in ("templates", "static") for path in (ROOT / folder).rglob("[!.]*.*")]
    assert assets
    assert [path for path in assets if not (site / "config" / path.relative_to(ROOT)).exists()] == []
    script = "from config.settings import ASSETS_DIR; print(ASSETS_DIR)"
    env = clean_environment(BURNCARD_DATA_DIR=str(tmp_path / "data"))
    found = subprocess.check_output([sys.executable, "-c", script], cwd=site, env=env, text=True)
    assert found.strip() == str(site / "config")


@pytest.mark.parametrize("script", ["run", "test"])
def test_an_old_python_gets_one_sentence(script):
    pretend = f"import runpy, sys; sys.version_info = (3, 9, 2); runpy.run_path({script!r})"
    done = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT / "scripts", capture_output=True, text=True)
    [sentence] = done.stderr.splitlines()
    assert done.returncode == 1
    assert sentence.startswith("Burncard needs Python 3.11 or later, and this is 3.9")


@pytest.mark.parametrize("script", ["run", "test", "_environment.py"])
def test_the_scripts_use_no_syntax_that_an_old_python_would_stumble_on(script):
    tree = ast.parse((ROOT / "scripts" / script).read_text(), feature_version=(3, 7))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.AnnAssign)]
    assert script.endswith(".py") or os.access(ROOT / "scripts" / script, os.X_OK)


def test_cryptography_is_never_built_from_source(monkeypatch, tmp_path):
    commands = []
    monkeypatch.setattr(_environment, "VENV", str(tmp_path))
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command))
    _environment.install([])
    [pip] = commands
    assert "--only-binary=cryptography" in pip


def test_checking_hands_loads_neither_django_nor_celery():
    command = [sys.executable, "-X", "importtime", "-m", "config", "hands", "check", "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "config" in loaded
    assert not loaded & {"django", "celery"}
