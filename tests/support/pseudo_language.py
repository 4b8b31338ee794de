"""A language for tests alone, in which "Call {amount}" reads "Ƈȧŀŀ {amount}". So any plain word on a page is unmarked.

It is made from the extracted catalogues, and takes the place of Greek: there, dates have no Latin letters either, and
numbers are not written as in English.
"""

import re
import string
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CODE = "el"
LETTERS = str.maketrans(string.ascii_letters, "ȧƀƈḓḗƒɠħīĵķŀḿƞǿƥɋřşŧŭṽẇẋẏẑȦƁƇḒḖƑƓĦĪĴĶĿḾȠǾƤɊŘŞŦŬṼẆẊẎẐ")
KEPT = re.compile(r"(%%|%(?:\(\w+\))?[sdr]|\{[^{}]*\}|</?\w[^<>]*>|&#?\w+;)")


def pseudo(text):
    """Placeholders, tags and entities stay as they are."""
    return "".join(part if index % 2 else part.translate(LETTERS) for index, part in enumerate(KEPT.split(text)))


def settings_for(folder):
    return {"LANGUAGES": [("en", "English"), (CODE, "Pseudo")], "LOCALE_PATHS": [str(folder)]}


def djangos_messages():
    import django.conf
    from django.apps import apps

    for folder in [Path(django.conf.__file__).parent, *(app.path for app in apps.get_app_configs())]:
        if (path := Path(folder, "locale/en/LC_MESSAGES/django.po")).exists():
            with path.open("rb") as file:
                yield from read_po(file)


def compile_into(folder, domain, messages):
    translated = Catalog(locale=CODE, fuzzy=False)
    # Plurals come first, since a later message with the same id only adds to the earlier.
    for each in sorted((each for each in messages if each.id), key=lambda each: not each.pluralizable):
        translated.add(
            each.id, tuple(map(pseudo, each.id)) if each.pluralizable else pseudo(each.id), context=each.context
        )
    (path := folder / CODE / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    with (path / f"{domain}.mo").open("wb") as file:
        write_mo(file, translated)


@pytest.fixture(scope="session")
def extracted():
    from scripts.catalogues.extraction import catalogues

    return catalogues()


@pytest.fixture(scope="session")
def pseudo_folder(extracted, tmp_path_factory):
    """For a real server: `serve(env={"BURNCARD_TEST_PSEUDO": str(pseudo_folder)})`."""
    folder = tmp_path_factory.mktemp("locale")
    compile_into(folder, "django", [*extracted["django"], *djangos_messages()])
    compile_into(folder, "djangojs", extracted["djangojs"])
    return folder


@pytest.fixture
def pseudo_language(pseudo_folder, settings):
    """Offers it to whoever asks for `CODE`. English stays the default, as it is for what is stored."""
    for name, value in settings_for(pseudo_folder).items():
        setattr(settings, name, value)
