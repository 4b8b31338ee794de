"""Static files are collected again whenever they differ, and lose nothing by being made smaller."""

import gzip
import os
import subprocess

import pytest

from config.assets import collect_static
from tests.support.server import ROOT

ESBUILD = ROOT / "node_modules" / ".bin" / "esbuild"


def test_an_edited_module_replaces_the_collected_one_even_with_an_older_date(settings, tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source], tmp_path / "collected"
    (source / "table.js").write_text("one();" * 100)
    (source / "gone.js").write_text("")
    collect_static()

    (source / "table.js").write_text("two();" * 100)
    os.utime(source / "table.js", (1_000_000, 1_000_000))
    (source / "gone.js").unlink()
    collect_static()

    assert gzip.decompress((settings.STATIC_ROOT / "table.js.gz").read_bytes()) == b"two();" * 100
    assert not (settings.STATIC_ROOT / "gone.js").exists()
    # Browsers compare dates and sizes, and the size is the same.
    assert (settings.STATIC_ROOT / "table.js").stat().st_mtime != 1_000_000


def as_parsed(folder, names, out):
    flags = ["--minify-whitespace", "--minify-syntax", "--log-level=error", f"--outdir={out}", "--outbase=."]
    subprocess.run([ESBUILD, *names, *flags], cwd=folder, check=True)
    return {name: (out / name).read_text() for name in names}


@pytest.mark.skipif(not ESBUILD.exists(), reason="needs `npm install`")
def test_a_minified_script_is_the_same_program(settings, tmp_path):
    """The minifier has no parser. It would drop the spaces of a template literal inside another, for one."""
    settings.STATIC_ROOT = collected = tmp_path / "collected"
    collect_static()
    packed = {str(path.relative_to(collected).with_suffix("")): path for path in collected.glob("js/**/*.js.gz")}
    written = as_parsed(collected, packed, tmp_path / "written")

    for name, path in packed.items():
        (collected / name).write_bytes(gzip.decompress(path.read_bytes()))

    assert "/**" not in (collected / "js/table/felt.js").read_text()
    assert as_parsed(collected, packed, tmp_path / "sent") == written
