"""The shared design: its colours are readable, and its tags and error pages render."""

import re
from pathlib import Path

import pytest
from django import forms
from django.template import engines
from django.template.loader import render_to_string

TOKENS = (Path(__file__).parent.parent / "static/css/tokens.css").read_text()
LIGHT, DARK_BY_DEVICE, DARK_BY_CHOICE = (
    dict(re.findall(r"--([\w-]+):\s*([^;]+);", block)) for block in re.findall(r":root[^{]*\{([^}]*)\}", TOKENS)
)
GROUNDS = ["paper", "surface", "sunken"]
TEXT_ON_GROUND = [
    *((text, ground) for text in ["ink", "muted", "link", "accent", "good", "bad"] for ground in GROUNDS),
    *((text, f"{tone}-soft") for tone in ["accent", "good", "bad", "info"] for text in [tone, "ink", "muted", "link"]),
    *((f"suit-{colour}", "card-face") for colour in ["black", "red", "blue", "green"]),
    *((text, felt) for text in ["on-felt", "on-felt-muted", "brass"] for felt in ["felt", "felt-light", "felt-deep"]),
    ("on-primary", "primary"),
    ("on-primary", "primary-hover"),
    *(("on-brass", metal) for metal in ["brass", "silver", "bronze"]),
]
EDGE_ON_GROUND = [(edge, ground) for edge in ["line-strong", "focus"] for ground in GROUNDS]


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def render(source, **context):
    return engines["django"].from_string("{% load design %}" + source).render(context)


@pytest.mark.parametrize("theme", [LIGHT, LIGHT | DARK_BY_CHOICE], ids=["light", "dark"])
@pytest.mark.parametrize(("pairs", "least"), [(TEXT_ON_GROUND, 4.5), (EDGE_ON_GROUND, 3)], ids=["text", "edges"])
def test_colours_meet_wcag_aa(theme, pairs, least):
    ratios = {pair: contrast(theme[pair[0]], theme[pair[1]]) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


def test_dark_theme_is_the_same_by_device_and_by_choice():
    assert DARK_BY_DEVICE == DARK_BY_CHOICE != {}


def test_cards_have_names_for_screen_readers():
    labels = re.findall(r'aria-label="([^"]+)"', render("{% cards hand %}", hand=["As", "Td", None]))
    assert labels == ["Ace of spades", "Ten of diamonds", "Face-down card"]


def test_chips_have_separators():
    source = "{{ 1234567|chips }} {{ missing|chips }}|{{ -1500|chips }} {{ 0|chips }}"
    assert render(source) == "1,234,567 |−1,500 0"


def test_field_is_described_by_its_help_and_its_error():
    class Form(forms.Form):
        name = forms.CharField(help_text="What friends call you.")

    html = render_to_string("parts/form.html", {"form": Form({})})
    described_by = re.search(r'aria-describedby="([^"]+)"', html)[1].split()
    assert len(described_by) == 2
    assert all(f'id="{name}"' in html for name in described_by)


@pytest.mark.parametrize("page", ["400", "403", "403_csrf", "404", "500"])
def test_error_page_needs_no_request_or_database(page):
    assert "Back to your club" in render_to_string(f"{page}.html")
