"""Rules for marked text that can be checked by reading the source."""

import ast
import re
from collections import defaultdict
from string import Formatter

import pytest

from scripts.catalogues.extraction import KEYWORDS, ROOT, python_files
from tests.words.unmarked import texts_in, unmarked

PHRASES = {"phrase", "plural_phrase"}
TEMPLATE_CODE = re.compile(
    r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{% block body_class %\}[^{]*|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
    re.DOTALL,
)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


@pytest.fixture(scope="module")
def trees():
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8")) for path in python_files()}


@pytest.fixture(scope="module")
def calls(trees):
    """Each call and its place, by the name that is called."""
    found = defaultdict(list)
    for path, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call):
                found[called(node)].append((f"{path}:{node.lineno}", node))
    return found


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def literals(call):
    return [each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def placeholders(texts):
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}


def is_plain_text(node):
    """Written out, glued together or from gettext: any of these has no code."""
    match node:
        case ast.IfExp():
            return is_plain_text(node.body) or is_plain_text(node.orelse)
        case ast.BoolOp():
            return any(map(is_plain_text, node.values))
        case ast.Call():
            return called(node) in {*KEYWORDS, "format", "join", "str"} - PHRASES
        case ast.Name():
            return node.id.isupper()
    return isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp)


def test_every_refusal_takes_a_phrase(calls):
    assert len(calls["Refused"]) > 100
    plain = [(place, call) for place, call in calls["Refused"] if not call.args or is_plain_text(call.args[0])]
    # `require_organizer(to)` takes English from other programs.
    assert not [place for place, call in plain if "{to}" not in ast.unparse(call)]
    assert not [place for place, call in calls["require_organizer"] if call.args or call.keywords]


def test_no_message_or_form_error_is_a_plain_string(calls):
    shown = calls["ValidationError"] + calls["add_error"]
    for level in "success", "info", "warning", "error":
        shown += [(place, call) for place, call in calls[level] if ast.unparse(call.func) == f"messages.{level}"]
    texts = [(place, call.args[0 if called(call) == "ValidationError" else 1]) for place, call in shown]
    assert not [place for place, text in texts if isinstance(text, ast.Constant | ast.JoinedStr)]


def test_no_template_has_unmarked_text():
    """Also in the branches that no scene reaches."""
    found = {
        path.relative_to(ROOT).as_posix(): unmarked(texts_in(TEMPLATE_CODE.sub(" ", path.read_text(encoding="utf-8"))))
        for path in (ROOT / "templates").rglob("*.html")
    }
    assert not {path: texts for path, texts in found.items() if texts}


def test_a_code_has_one_wording(calls):
    wordings = defaultdict(dict)
    for place, call in calls["phrase"] + calls["plural_phrase"]:
        if len(literals(call)) == len(call.args):
            code, *texts = literals(call)
            wordings[code][tuple(texts)] = place
    assert not {code: found for code, found in wordings.items() if len(found) > 1}


def test_a_phrase_is_given_the_values_that_it_has_places_for(calls):
    wrong = []
    for place, call in calls["phrase"] + calls["plural_phrase"]:
        given, wanted = {each.arg for each in call.keywords}, placeholders(literals(call))
        unused = given - wanted - {None, "count"}
        if unused or (wanted - given and None not in given):  # None stands for **values.
            wrong.append(place)
    assert not wrong


def test_every_marked_text_is_written_in_its_call_and_is_extracted(calls, extracted):
    known = {text for each in extracted["django"] for text in (each.id if each.pluralizable else [each.id])}
    wrong = []
    for name, forms in KEYWORDS.items():
        for place, call in (each for each in calls[name] if isinstance(each[1].func, ast.Name)):
            texts = [call.args[number - 1] for number in forms if isinstance(number, int)]
            passed_on = isinstance(texts[0], ast.Name | ast.Attribute) and name not in PHRASES
            if not passed_on and not all(getattr(text, "value", None) in known for text in texts):
                wrong.append(place)
    assert not wrong


def run_at_import(node):
    if isinstance(node, ast.Call):
        if called(node) == "english":
            return
        yield node
    if isinstance(node, FUNCTIONS):
        children = [*node.args.defaults, *filter(None, node.args.kw_defaults), *getattr(node, "decorator_list", [])]
    else:
        children = ast.iter_child_nodes(node)
    for child in children:
        yield from run_at_import(child)


def test_nothing_is_worded_at_import(trees):
    """It would stay in English for good."""
    nodes = [node for tree in trees.values() for node in tree.body if isinstance(node, ast.FunctionDef)]
    wording = {node.name for node in nodes if getattr(node.returns, "id", "") == "Phrase"}
    wording |= {"gettext", "ngettext", "pgettext", "npgettext", "listed", "ordinal", "format_number", "format_amount"}
    wrong = []
    for path, tree in trees.items():
        imported = [name for node in tree.body if isinstance(node, ast.ImportFrom) for name in node.names]
        names = wording | {name.asname for name in imported if name.name in wording}
        wrong += [f"{path}:{call.lineno}" for call in run_at_import(tree) if called(call) in names]
    assert not wrong
