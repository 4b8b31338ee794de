"""The extraction, the pseudo-language and the check that rests on them."""

from string import Formatter

import pytest
from django import forms
from django.template import engines
from django.utils import translation

from scripts.catalogues.extraction import catalogues
from tests.support.pseudo_language import CODE, pseudo
from tests.words.unmarked import texts_in, unmarked

SOURCES = {
    "tables/sample.py": """
# Translators: a verb.
pgettext("button", "Call")
phrase("code", "Seat {seat}", seat=phrase("inner", "one" " more"))
plural_phrase("code", "{count} chip", "{count} chips", count=len(chips))
says = wording("{by} paused.")
for _, label in [(1, _("Lazy"))]: ...
""",
    "templates/sample.html": """
      <p title="{% translate "It's 5%" %}">
   {% blocktranslate trimmed count count=n %}
     One {{ name }}
    {% plural %}Many{% endblocktranslate %}
""",
    "static/js/sample.js": """
// Translators: a seat.
gettext("Outer {inner}", { inner: pgettext("noun", 'In"ner') });
`${ngettext(
  "{count} pot",
  "{count} " + "pots",
  count,
)}`;
gettext(variable);
""",
}


def test_extraction_reads_python_templates_and_scripts(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(source)
    found = catalogues(tmp_path)
    assert {(each.context, each.id) for each in found["django"] if each.id} == {
        ("button", "Call"),
        (None, "Seat {seat}"),
        (None, "one more"),
        (None, ("{count} chip", "{count} chips")),
        (None, "{by} paused."),
        (None, "Lazy"),
        (None, "It's 5%%"),
        (None, ("One %(name)s", "Many")),
    }
    assert found["django"].get("Call", "button").auto_comments == ["a verb."]
    assert [
        (each.context, each.id, each.auto_comments, each.locations[0][1]) for each in found["djangojs"] if each.id
    ] == [
        (None, "Outer {inner}", ["a seat."], 3),
        ("noun", 'In"ner', [], 3),
        (None, ("{count} pot", "{count} pots"), [], 4),
    ]


def test_placeholders_and_markup_are_kept(extracted):
    assert (
        pseudo('Go <a href="%(url)s">to</a> {seat} &amp; 5%% on') == 'Ɠǿ <a href="%(url)s">ŧǿ</a> {seat} &amp; 5%% ǿƞ'
    )
    for text in (each.id for each in extracted["djangojs"] if not each.pluralizable):
        assert [part[1] for part in Formatter().parse(pseudo(text))] == [part[1] for part in Formatter().parse(text)]


def test_the_check_finds_what_is_not_marked_or_cannot_be_extracted(pseudo_language):
    page = engines["django"].from_string(
        """{% load i18n %}<title>A title</title><h1>{% translate "Journal" %} · {{ name }}</h1>{{ errors }}
        <p>{% translate "In no catalogue" %}</p><p>{% blocktranslate %}Seat {{ seat }}{% endblocktranslate %}</p>
        <img alt="A picture"><input type="submit" value="Send it"><input placeholder="Type" value="Typed">
        <form data-confirm="Sure?" aria-label="{{ name }}'s form"><code>burncard serve</code> As Kd 1,500</form>"""
    )
    form = type("Form", (forms.Form,), {"age": forms.IntegerField()})({})
    with translation.override(CODE):
        html = page.render({"name": "Ann Lee", "seat": "two", "errors": form.errors["age"]})
    assert pseudo("This field is required.") in html
    assert unmarked(texts_in(html), typed=["Ann Lee"]) == [
        "A picture",
        "A title",
        "Ann Lee's form",
        "In no catalogue",
        "Send it",
        "Sure?",
        "Type",
        f"{pseudo('Seat')} two",
    ]


@pytest.mark.django_db
def test_the_product_does_not_offer_it(client):
    page = client.get("/fairness/", headers={"Accept-Language": CODE}).text
    assert '<html lang="en">' in page
