"""The question that a preview asks about a file whose encoding is in doubt."""

import re
from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from . import delimited
from .decoding import Undecodable, decode

# What Excel's plain "CSV" is on each language's Windows, and then the likeliest others.
ENCODINGS = {
    "cp1252": _("Western European (Windows-1252)"),
    "cp1250": _("Central European (Windows-1250)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1253": _("Greek (Windows-1253)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1255": _("Hebrew (Windows-1255)"),
    "cp1256": _("Arabic (Windows-1256)"),
    "cp1257": _("Baltic (Windows-1257)"),
    "cp1258": _("Vietnamese (Windows-1258)"),
    "cp874": _("Thai (Windows-874)"),
    "cp932": _("Japanese (Shift JIS)"),
    "cp949": _("Korean (Windows-949)"),
    "gbk": _("Simplified Chinese (GBK)"),
    "cp950": _("Traditional Chinese (Big5)"),
    "mac-roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
    "iso8859-2": _("Central European (ISO 8859-2)"),
    "utf-8": _("Unicode (UTF-8)"),
}
_WORD = re.compile(r'[^\t\r\n ,;|"]+')
_SAMPLE_LENGTH = 20


class EncodingForm(forms.Form):
    """It offers the encodings that these files can be in, each with a word as it would read. It is never bound."""

    use_required_attribute = False

    def __init__(self, files: Sequence[tuple[str, bytes]], wanted: str | None) -> None:
        super().__init__()
        self.file_names = [name for name, _content in files]
        labels = {name: label for name in ENCODINGS if (label := _label(name, [content for _name, content in files]))}
        self.chosen = wanted if wanted in labels else None
        self.is_possible = bool(labels)
        self.fields["encoding"] = forms.ChoiceField(
            label=_("Encoding"),
            choices=[*([] if self.chosen else [("", _("Choose…"))]), *labels.items()],
            initial=self.chosen,
            show_hidden_initial=True,
        )

    @property
    def read_as(self) -> str:
        return str(ENCODINGS.get(self.chosen or "", ""))


def _label(encoding: str, contents: Sequence[bytes]) -> str | None:
    try:
        text = "\n".join(decode(content, encoding).text for content in contents)
    except Undecodable:
        return None
    if delimited.BINARY.search(text):
        return None
    sample = next((word[0] for word in _WORD.finditer(text) if not word[0].isascii()), "")
    return f"{sample[:_SAMPLE_LENGTH]} · {ENCODINGS[encoding]}" if sample else str(ENCODINGS[encoding])
