"""Reading the ledger's pages as a person does."""

import re

from django.urls import reverse
from django.utils.html import strip_tags


def at(route, *parts):
    return reverse(f"ledger:{route}", args=[part.pk for part in parts])


def words(response):
    return " ".join(strip_tags(response.text).split())


def forms_of(response, having):
    """The hidden fields of each form that has this one."""
    forms = re.findall(r"<form.*?</form>", response.text, re.DOTALL)
    found = (dict(re.findall(r'<input type="hidden" name="([\w-]+)"(?: value="([^"]*)")?', form)) for form in forms)
    return [fields for fields in found if having in fields]


def due_in(form):
    return tuple(int(form[name]) for name in ("payer", "payee", "amount"))


def asked(response):
    """The payer, payee and amount of each "Mark as paid"."""
    return [due_in(form) for form in forms_of(response, "payer")]
