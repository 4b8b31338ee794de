"""What other programs may lean on, as plain data, and what a later version has taken from it.

Each thing has terms. A later version keeps every term, and may add others. A list may grow, and so may a number under
`at_most`. The list under `needs`, which is what a caller cannot leave out, may only shrink.
"""

import argparse
import ast
import dataclasses
import inspect
import os
import pkgutil
import re
import runpy
import tempfile
from enum import Enum
from importlib import import_module
from pathlib import Path
from unittest import mock

import msgspec
from django.apps import apps
from django.db.migrations.loader import MigrationLoader
from django.urls import URLResolver, get_resolver

from config import cli
from config.celery import app as celery
from tables.live import routing
from tables.protocol import messages

PACKAGES = ("accounts", "config", "tables", "tournaments")
PUBLIC_MODULES = re.compile(
    r"(tables\.engine|tournaments\.rules|.*\.services|tables\.cash\.(hosting|playing|room\.(banking|closing))"
    r"|tournaments\.room\.(steps|undoing)|accounts\.spreadsheets)(\.|$)"
)
# Of these, only the functions and classes are promised.
READERS = re.compile(r"tables\.history\.(check|formats)(\.|$)")
# A value for each environment variable, and the setting in which it shows.
VARIABLES = {
    "DATABASE_URL": ("postgres://localhost/poker", "DATABASES"),
    "REDIS_URL": ("redis://localhost/3", "CELERY_BROKER_URL"),
    "SECRET_KEY": ("a-key-of-our-own", "SECRET_KEY"),
    "BURNCARD_DATA_DIR": ("{scratch}/elsewhere", "DATA_DIR"),
    "BURNCARD_PUBLIC_URL": ("https://poker.example.org", "PUBLIC_URL"),
    "BURNCARD_TRUST_PROXY": ("1", "TRUST_PROXY"),
    "BURNCARD_ALLOWED_HOSTS": ("one.example.org,two.example.org", "ALLOWED_HOSTS"),
    "BURNCARD_TIME_ZONE": ("Pacific/Chatham", "TIME_ZONE"),
    "BURNCARD_LOG_LEVEL": ("info", "LOGGING"),
    "BURNCARD_DEBUG": ("1", "DEBUG"),
}
# A column that holds all that it held, and gives the same type.
WIDER = [("kind", "PositiveIntegerField", "PositiveBigIntegerField")]
# The fields of a frame whose text is for programs, and not for people.
KEYWORDS = {"status", "kind", "limit", "ante_kind", "street", "action", "cause", "choice", "method", "code"}


def gather(frames, *, with_imported=True):
    return {
        "route": routes(),
        "command": commands(),
        "variable": variables(),
        "client frame": client_frames(),
        "server frame": server_frames(frames),
        "task": tasks(),
        "model": models(),
        "migration": migrations(),
        "name": names(with_imported=with_imported),
    }


def flat(sections):
    return [(part, name, terms) for part, things in sections.items() for name, terms in sorted(things.items())]


def broken(released, present, where=""):
    """A line for each thing or term that has gone or changed."""
    found = []
    for key, was in released.items():
        place, now = f"{where} {key}".strip(), present.get(key)
        if key not in present:
            found.append(f"{place} is gone")
        elif isinstance(was, dict):
            found += broken(was, now, place)
        elif key == "needs":
            found += [f"{place} {each} now" for each in now if each not in was]
        elif isinstance(was, list):
            found += [f"{place} has lost {each}" for each in was if each not in now]
        elif now < was if key == "at_most" else now != was and (key, was, now) not in WIDER:
            found.append(f"{place} was {was}, and is {now}")
    return found


def routes():
    def walk(patterns, path, namespace):
        for each in patterns:
            if isinstance(each, URLResolver):
                inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
                yield from walk(each.url_patterns, path + str(each.pattern), inner)
            else:
                yield f"{path}{each.pattern}", each.name and namespace + each.name

    found = {}
    for path, name in [*walk(get_resolver().url_patterns, "/", ""), *walk(routing.websocket_urlpatterns, "ws:/", "")]:
        found.setdefault(path, {"names": []})["names"] += [name] if name else []
    return found


def commands():
    found = {}

    def describe(words, parser):
        needs, places = [], iter(range(len(parser._actions)))
        found[words] = {"needs": needs}
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for word, inner in action.choices.items():
                    describe(f"{words} {word}", inner)
            elif not isinstance(action, argparse._HelpAction):
                for flag in action.option_strings or [f"argument {next(places)}"]:
                    needs += [flag] if action.required else []
                    values = {"values": action.nargs, "choices": list(action.choices or ["any"])}
                    found[f"{words} {flag}"] = values | _default(action.default)

    for name in cli.COMMANDS:
        parser = argparse.ArgumentParser()
        import_module(f"config.commands.{name.replace('-', '_')}").add_arguments(parser)
        describe(name, parser)
    return found


def variables():
    """Those that change their setting."""
    with tempfile.TemporaryDirectory() as scratch:

        def settings(**chosen):
            others = {name: value for name, value in os.environ.items() if name not in VARIABLES}
            with mock.patch.dict(os.environ, others | {"BURNCARD_DATA_DIR": scratch} | chosen, clear=True):
                return runpy.run_path(import_module("config.settings").__file__)

        usual = settings()
        return {
            name: {"setting": setting}
            for name, (value, setting) in VARIABLES.items()
            if settings(**{name: value.format(scratch=scratch)})[setting] != usual[setting]
        }


def client_frames():
    def takes(kind):
        match kind:
            case msgspec.inspect.UnionType():
                return [each for option in kind.types for each in takes(option)]
            case msgspec.inspect.LiteralType():
                return list(kind.values)
            case msgspec.inspect.EnumType():
                return [each.value for each in kind.cls]
        return [type(kind).__name__]

    found = {}
    for tag, frame in messages._FRAMES.items():
        fields = msgspec.inspect.type_info(frame).fields
        found[tag] = {"needs": [field.encode_name for field in fields if field.required]}
        for field in fields:
            most = getattr(field.type, "max_length", None) or getattr(field.type, "le", None)
            found[f"{tag}.{field.encode_name}"] = {"takes": takes(field.type)} | ({"at_most": most} if most else {})
    return found


def server_frames(frames):
    found = {}

    def note(path, value):
        terms = found.setdefault(path, set())
        if value is not None:
            terms.add(value if isinstance(value, str) and path.rpartition(".")[2] in KEYWORDS else type(value).__name__)
        if isinstance(value, dict):
            for key, inner in value.items():
                note(f"{path}.{'*' if key.isdigit() else key}", inner)
        elif isinstance(value, list):
            for inner in value:
                note(f"{path}[{inner.get('type', '') if isinstance(inner, dict) else ''}]", inner)

    for frame in frames:
        note(frame["type"], frame)
    return {path: {"holds": sorted(terms)} for path, terms in found.items()}


def tasks():
    celery.loader.import_default_modules()
    return {name: _call(task.run) for name, task in celery.tasks.items() if name.startswith(PACKAGES)}


def models():
    found = {}
    for model in apps.get_models():
        if model._meta.app_label in PACKAGES:
            fields = model._meta.concrete_fields
            needs = [each.name for each in fields if _is_needed(each)]
            found[model._meta.label] = {"table": model._meta.db_table, "needs": needs}
            for field in [*fields, *model._meta.many_to_many]:
                terms = {"kind": field.get_internal_type(), "choices": [key for key, _ in field.flatchoices]}
                terms |= {"null": True} if field.null else {}
                terms |= {"at_most": field.max_length} if field.max_length else {}
                if field.related_model:
                    terms |= {"to": field.related_model._meta.label}
                    terms |= {} if field.remote_field.hidden else {"back": field.remote_field.accessor_name}
                found[f"{model._meta.label}.{field.name}"] = terms
    return found


def _is_needed(field):
    fills_itself = field.auto_created or getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
    return not (field.null or fills_itself) and field.get_default() is None


def migrations():
    return {f"{app}.{name}": {} for app, name in MigrationLoader(None).disk_migrations if app in PACKAGES}


def names(*, with_imported=True):
    """A release promises what a module defines or exports. Later, an import from its new home will do."""
    found = {}
    for package in map(import_module, PACKAGES):
        for info in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if (is_public := PUBLIC_MODULES.match(info.name)) or READERS.match(info.name):
                module = import_module(info.name)
                for name in vars(module) if with_imported else _own_names(module):
                    if not name.startswith("_") and (is_public or callable(getattr(module, name))):
                        found[f"{info.name}.{name}"] = _terms(getattr(module, name))
    return found


def _own_names(module):
    yield from getattr(module, "__all__", ())
    for node in ast.parse(Path(module.__file__).read_bytes()).body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                if name not in ("logger", "P", "T"):
                    yield name


def _terms(value):
    if not _is_ours(value):
        return {}
    if not inspect.isclass(value):
        return _call(value) if inspect.isfunction(inspect.unwrap(value)) else {}
    own = {name: each for base in value.__mro__[::-1] if _is_ours(base) for name, each in vars(base).items()}
    terms = {
        "has": {
            name: _call(getattr(value, name)) if inspect.isfunction(getattr(each, "__func__", each)) else {}
            for name, each in sorted(own.items())
            if not name.startswith("_")
        }
    }
    if issubclass(value, Enum):
        return {"has": terms["has"] | {each.name: _default(each.value) for each in value}}
    if dataclasses.is_dataclass(value) or issubclass(value, msgspec.Struct | tuple) or _is_ours(value.__init__):
        return terms | _call(value)
    return terms


def _is_ours(value):
    return callable(value) and str(getattr(value, "__module__", "")).partition(".")[0] in PACKAGES


def _call(function):
    takes, needs = {}, []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            takes[each.kind.description] = {}
            continue
        terms = {} if each.kind == each.KEYWORD_ONLY else {"place": place}
        name = f"argument {place}" if each.kind == each.POSITIONAL_ONLY else each.name
        takes[name] = terms | _default(each.default)
        needs += [name] if each.default is each.empty else []
    return {"takes": takes, "needs": needs}


def _default(value):
    return {"default": value} if isinstance(value, int | float | str) else {}
