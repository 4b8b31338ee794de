"""What every command that reads a file says and takes about its encoding."""

from argparse import ArgumentParser

from config.commands import CommandError

IN_DOUBT = (
    "{file} is not Unicode, and was read in the encoding Windows-1252 (Western European). "
    "If its accents look wrong, name another, such as --encoding cp1250."
)
ADVICE = "Name its encoding, such as --encoding cp1250, or save it as UTF-8."


def add_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="read in this encoding, such as cp1250 or utf-8")


def check(name: str | None) -> None:
    try:
        if name is not None:
            b"text".decode(name, "ignore")
    except (LookupError, ValueError):
        raise CommandError(f"There is no encoding called {name!a}. Try one such as cp1250, cp1251 or utf-8.") from None
