"""A signed-in visitor without a browser, who gets pages and sends their forms."""

from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

from _measure import BenchmarkError

_BOUNDARY = "burncard-benchmark-boundary"


class Page(NamedTuple):
    url: str
    text: str


class Visitor:
    def __init__(self, port: int, cookie: str) -> None:
        self._site, self._cookies = f"http://127.0.0.1:{port}", [cookie]
        self._opener = build_opener(ProxyHandler({}))

    def get(self, url: str) -> Page:
        return self._open(Request(urljoin(self._site, url)))

    def send(self, page: Page, changes: dict[str, str | Path], to: str = "") -> Page:
        """Sends the page's fields as they stand, but for these."""
        parts = []
        for name, value in (_Fields(page.text).values | changes).items():
            file = f'; filename="{value.name}"' if isinstance(value, Path) else ""
            heading = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"{file}\r\n\r\n'
            parts += [heading.encode(), value.read_bytes() if isinstance(value, Path) else value.encode(), b"\r\n"]
        body = b"".join([*parts, f"--{_BOUNDARY}--\r\n".encode()])
        kind = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
        return self._open(Request(urljoin(page.url, to), body, kind))

    def _open(self, request: Request) -> Page:
        request.add_header("Cookie", "; ".join(self._cookies))
        try:
            with self._opener.open(request) as response:
                self._cookies += [each.partition(";")[0] for each in response.headers.get_all("Set-Cookie", [])]
                self._cookies = list({each.partition("=")[0]: each for each in self._cookies}.values())
                return Page(response.url, response.read().decode())
        except HTTPError as error:
            raise BenchmarkError(f"{request.full_url} answered {error.code}.") from None


class _Fields(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self._select = ""
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = {name: value or "" for name, value in attrs}
        if tag == "select":
            self._select = has.get("name", "")
        elif tag == "option" and "selected" in has:
            self.values[self._select] = has["value"]
        elif tag == "input" and "name" in has and (has.get("type") not in ("checkbox", "radio") or "checked" in has):
            self.values[has["name"]] = has.get("value", "on" if "checked" in has else "")
