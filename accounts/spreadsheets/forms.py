"""Paste or upload, for any importer. A browser forgets a chosen file, so the page carries it on to the next step."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.words.phrases import phrase

from .decoding import WESTERN, Undecodable
from .encoding_form import EncodingForm
from .reading import read, text_of
from .rows import MAX_BYTES, Ambiguous, Row, Unreadable

MAX_FILES = 60
PASTED = gettext_noop("Pasted text")


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    content: bytes
    encoding: str | None = None

    @property
    def title(self) -> str:
        """Its name, for the reader."""
        return str(_(PASTED)) if self.name == PASTED else self.name

    def rows(self) -> list[Row]:
        return read(self.content, self.encoding)

    @property
    def is_in_doubt(self) -> bool:
        """Whether the person should have a say in its encoding."""
        try:
            decoded = text_of(self.content, self.encoding)
        except Unreadable as error:
            return isinstance(error, Undecodable)
        return decoded is not None and decoded.in_doubt


class _Files(forms.FileInput):
    allow_multiple_selected = True


class SpreadsheetForm(forms.Form):
    """Once bound, `sources` holds what was brought: a new upload, else pasted text, else what the page kept.

    Render `upload` and `pasted` to ask, and the hidden `kept` in every later step. With `several`, it takes many files.
    Include `spreadsheets/encoding.html` beside `kept`, and save nothing while `is_reread`.
    Give the reader `meant`, and put an `Ambiguous` that it raises in `question`, for `spreadsheets/question.html`.
    """

    upload = forms.Field(label=_("Choose a file"), required=False, widget=forms.FileInput)
    pasted = forms.CharField(
        label=_("Or paste the rows"), required=False, strip=False, widget=forms.Textarea({"rows": 5, "wrap": "off"})
    )
    kept = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None = None, files: "MultiValueDict[str, Any] | None" = None, *, several: bool = False
    ) -> None:
        super().__init__(None if data is None else data.copy(), files)
        if several:
            self.fields["upload"].widget = _Files()
            self.fields["upload"].label = _("Choose one file or several")
        self._most = MAX_FILES if several else 1
        self._uploads = files.getlist("upload") if files else []
        self.sources: list[Source] = []
        self.encoding_form: EncodingForm | None = None
        self.is_reread = False  # The person has yet to see the files as they now read.
        self.meant: list[str] = []  # The answers to earlier questions about these same files.
        self.question: Ambiguous | None = None

    def clean(self) -> None:
        carried: Any = self.data
        carried["kept"] = ""
        try:
            sources = self._brought()
            if len(sources) > self._most:
                raise Unreadable(phrase("files_too_many", "Choose at most {most} at a time.", most=self._most))
            if sum(len(source.content) for source in sources) > MAX_BYTES:
                raise Unreadable(
                    phrase("files_too_large", "Bring at most {size} MB at a time.", size=MAX_BYTES // 1000000)
                )
        except Unreadable as error:
            self.add_error("upload", str(error))
        else:
            carried["kept"] = msgspec.json.encode(sources).decode()
            self.sources = self._with_encodings(sources)
            if carried["kept"] == self.cleaned_data.get("kept"):
                self.meant = list(dict.fromkeys(carried.getlist("meant")))

    def _with_encodings(self, sources: list[Source]) -> list[Source]:
        """One choice serves all the files that are in doubt, and leaves the others alone."""
        sources = [replace(each, encoding="utf-8" if each.name == PASTED else None) for each in sources]
        doubted = [each for each in sources if each.is_in_doubt]
        if not doubted:
            return sources
        answers = {} if self._uploads else self.data
        form = EncodingForm([(each.title, each.content) for each in doubted], answers.get("encoding") or WESTERN)
        self.encoding_form = form if form.is_possible else None
        seen = {answers.get(name, form.chosen) for name in ("encoding", "initial-encoding")}
        self.is_reread = "reread" in answers or seen != {form.chosen}
        return [replace(each, encoding=form.chosen) if each in doubted else each for each in sources]

    def _brought(self) -> list[Source]:
        if self._uploads:
            return [Source(upload.name, upload.read(MAX_BYTES + 1)) for upload in self._uploads]
        if (pasted := self.cleaned_data.get("pasted", "")).strip():
            return [Source(PASTED, pasted.encode())]
        try:
            kept = msgspec.json.decode(self.cleaned_data.get("kept", ""), type=list[Source])
        except msgspec.DecodeError:
            kept = []
        if not kept:
            raise Unreadable(phrase("files_missing", "Choose a file, or paste its rows."))
        return kept
