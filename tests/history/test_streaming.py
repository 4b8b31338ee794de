"""A large file is read a piece at a time, to the same hands as if it were read whole."""

import io
import tracemalloc

import pytest

from accounts.spreadsheets import decoding
from tables.history.export.files import FORMATS, write_many
from tables.history.formats import cutting, ohh, phh, pokerstars, read_hands

from .random_hands import random_hand

READERS = {"phh": phh, "pokerstars": pokerstars, "ohh": ohh}


@pytest.fixture(scope="module")
def texts():
    hands = [random_hand(seed)[1] for seed in range(1, 13)]
    return {name: "".join(write_many(hands, FORMATS[name])) for name in FORMATS}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("size", [7, 997])
def test_it_makes_no_difference_where_the_pieces_end(name, size, texts, monkeypatch):
    text = texts[name].replace("variant =", '_note = """\n[not a hand]\n[9]\n"""\nvariant =')
    whole = list(READERS[name].read(text))
    monkeypatch.setattr(cutting, "MAX_HAND_CHARACTERS", 3500)
    assert list(READERS[name].read_pieces(text[at : at + size] for at in range(0, len(text), size))) == whole
    assert len({hand.setting.line for hand in whole}) == 12


@pytest.mark.parametrize("name", FORMATS)
def test_a_large_file_is_never_held_whole_and_tells_its_progress(name, texts, tmp_path):
    filler = "\n" * 1000 + " " * 90_000 + "\n" if name == "ohh" else ("# " + "-" * 900 + "\n") * 100
    (tmp_path / name).write_text(texts[name] + filler * 100 + texts[name], encoding="utf-8", newline="\r\n")
    progress = []
    next(read_hands(tmp_path / name))  # Loads what is kept for good, such as the names of currencies.
    tracemalloc.start()
    hands = list(read_hands(tmp_path / name, on_progress=progress.append))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / name).stat().st_size
    assert [hand.name for hand in hands] == [str(id) for id in range(1, 13)] * 2
    assert hands[12].setting.line == 1 + texts[name].count("\n") + filler.count("\n") * 100
    assert (sorted(progress), progress[-1], len(progress) > 50) == (progress, 1, True)


@pytest.mark.parametrize(
    "content",
    [
        *(("plain\n" * 40 + "Zoë, Muñoz\n" * 9).encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        b"plain\n" * 40,
        ("Zoë 李\n" * 40).encode("utf-16-le"),
        ("Zoë 李\n" * 40).encode(),
        "Zoë\n".encode() * 40 + "Muñoz\n".encode("cp1252"),
        "Zoë\n".encode("utf-8-sig") * 40 + "Muñoz\n".encode("cp1252"),
        b"PK\x03\x04" + bytes(range(256)),
    ],
    ids=range(10),
)
def test_a_files_encoding_is_told_as_if_from_all_its_bytes(content, monkeypatch):
    def outcome(call):
        try:
            return call()
        except decoding.Undecodable as error:
            return str(error)

    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)
    whole = outcome(lambda: (decoding.decode(content).encoding, decoding.decode(content).in_doubt))
    assert outcome(lambda: decoding.encoding_of(io.BytesIO(content))) == whole
