"""`burncard serve`, as a real process."""

import gzip
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import rjsmin

from config.host import network_addresses
from tests.config import commands
from tests.support.server import ROOT


def refusal(*args, **env):
    """The one line that `serve` ends with."""
    done = commands.run("serve", *args, env=env)
    assert (done.returncode, done.stdout) == (1, "")
    [sentence] = done.stderr.splitlines()
    return sentence


def test_a_new_data_folder_is_private_and_the_server_is_ready_with_debug_off(serve, tmp_path):
    server = serve(data_dir=tmp_path / "new" / "club")

    assert server.get("/healthz").status == 200
    assert stat.S_IMODE(server.data_dir.stat().st_mode) == 0o700
    assert stat.S_IMODE((server.data_dir / "secret-key").stat().st_mode) == 0o600
    assert server.setup_link.startswith(server.url)
    assert any("--lan" in line for line in server.output)
    page = server.get(urlsplit(server.setup_link).path)
    assert page.status == 200
    assert "default-src 'self'" in page.getheader("Content-Security-Policy")
    assert "unsafe" not in page.getheader("Content-Security-Policy")
    missing = server.get("/no-such-page")
    assert missing.status == 404
    assert b"URLconf" not in missing.body
    assert server.get("/healthz", Host="elsewhere.example").status == 400


def test_static_files_are_compressed_and_checked_on_every_use(serve):
    server = serve()
    source = max((ROOT / "static").rglob("*.js"), key=lambda path: path.stat().st_size)
    path = f"/{source.relative_to(ROOT).as_posix()}"

    response = server.get(path, Accept_Encoding="gzip")

    assert gzip.decompress(response.body).decode() == rjsmin.jsmin(source.read_text())
    assert "javascript" in response.getheader("Content-Type")
    assert "max-age=0" in response.getheader("Cache-Control")
    assert server.get(path, If_None_Match=response.getheader("ETag")).status == 304
    assert server.errors == []


def test_it_stops_quietly_on_either_signal_and_comes_back_with_the_same_key(serve):
    server = serve()
    key = (server.data_dir / "secret-key").read_text()
    for signum in (signal.SIGINT, signal.SIGTERM):
        assert (server.stop(signum), server.errors) == (0, [])
        server.restart()
    assert (server.data_dir / "secret-key").read_text() == key


def test_a_second_server_on_one_folder_is_refused_until_the_first_is_gone(serve):
    server = serve()
    assert "already running" in refusal("--port", 0, "--data-dir", server.data_dir)
    server.kill()
    server.restart()
    assert server.get("/healthz").status == 200


def test_with_lan_links_carry_the_network_address_and_phones_are_let_in(serve):
    addresses = network_addresses()
    server = serve("--lan")

    host = f"{addresses[0] if addresses else '127.0.0.1'}:{server.port}"
    assert server.setup_link.startswith(f"http://{host}/")
    assert server.get("/healthz", Host=host).status == 200  # Sent over loopback all the same.
    assert any(("▀" if addresses else "not on a network") in line for line in server.output)


def test_servers_that_start_together_share_postgresql_and_redis(serve, backends, tmp_path):
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: serve(env=backends, data_dir=tmp_path), range(2)))

    assert [server.get("/healthz").status for server in servers] == [200, 200]
    assert not (tmp_path / "burncard.sqlite3").exists()
    assert [(server.stop(), server.errors) for server in servers] == [(0, []), (0, [])]


def test_with_a_public_url_links_carry_it_and_the_banner_says_where_it_must_lead(serve, tmp_path):
    server = serve("--public-url", "https://Poker.test/")

    assert server.setup_link.startswith("https://poker.test/setup/")
    assert any(f"must lead to port {server.port}" in line for line in server.output)
    page = server.get(urlsplit(server.setup_link).path, Host="poker.test")
    assert (page.status, "; Secure" in page.getheader("Set-Cookie")) == (200, True)
    assert refusal("--public-url", "https://poker.test/club", "--data-dir", tmp_path).startswith("--public-url must")


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert refusal("--port", port, "--data-dir", tmp_path).startswith(f"Port {port} is in use")


def test_a_data_folder_that_is_a_file_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "--data-dir" in refusal("--port", 0, "--data-dir", tmp_path / "file")


def test_a_damaged_database_gets_one_sentence_and_is_left_alone(tmp_path):
    database = tmp_path / "burncard.sqlite3"
    database.write_text("not a database " * 100)
    assert str(database) in refusal("--port", 0, "--data-dir", tmp_path)
    assert database.read_text() == "not a database " * 100


@pytest.mark.parametrize(
    ("name", "value"),
    [("DATABASE_URL", "sqlite:///club.db"), ("REDIS_URL", "no-scheme"), ("BURNCARD_PUBLIC_URL", "poker.example")],
)
def test_a_malformed_setting_is_named(tmp_path, name, value):
    assert name in refusal("--port", 0, "--data-dir", tmp_path, **{name: value})
