"""The variants in the reader's words, for a page's scripts."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from tables.engine import VARIANTS, Discipline, Limit

register = template.Library()


@register.simple_tag
def variant_words() -> SafeString:
    """What static/js/lib/variants.js reads."""
    words = {
        name: {
            "title": variant.worded(),
            "titles": {limit.value: Discipline(name, limit).worded() for limit in Limit},
            "rule": variant.rule.translated(),
            "has_low": variant.has_low,
        }
        for name, variant in VARIANTS.items()
    }
    return json_script(words, "variants")
