"""The editor's import: a file or pasted text, its preview, and the questions that the preview asks."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from accounts.spreadsheets import Ambiguous, Unreadable
from accounts.spreadsheets.forms import SpreadsheetForm
from tables.models.table import ANTE_KINDS
from tournaments.blinds.rows import MinutesField
from tournaments.rules.structure_files import Reading, read_structure
from tournaments.rules.structures import Level


class QuestionsForm(forms.Form):
    """Only what the file leaves open."""

    prefix = "import"
    use_required_attribute = False

    def __init__(self, data: QueryDict | None, reading: Reading, *, is_running: bool) -> None:
        super().__init__(data)
        if reading.ante_kind and not is_running:
            self.fields["ante_kind"] = forms.ChoiceField(
                label=_("Who pays this ante?"), choices=ANTE_KINDS, initial=reading.ante_kind, widget=forms.RadioSelect
            )
        untimed = {line.is_break for line in reading.lines if line.seconds is None}
        if False in untimed:
            self.fields["minutes"] = MinutesField(label=_("How many minutes is a level?"))
        if True in untimed:
            self.fields["break_minutes"] = MinutesField(label=_("How many minutes is a break?"))


class Import:
    """Whatever was brought stays on the page, previewed, until it is used or discarded."""

    def __init__(
        self,
        data: QueryDict | None = None,
        files: "MultiValueDict[str, Any] | None" = None,
        *,
        is_running: bool = False,
    ) -> None:
        self._data, self._files, self._is_running = data or QueryDict(), files, is_running
        self.source = SpreadsheetForm()
        self.reading: Reading | None = None
        self.questions: QuestionsForm | None = None
        self.error = ""
        self._is_new = bool((files and files.get("upload")) or self._data.get("pasted", "").strip())
        self.is_waiting = self._is_new or bool(self._data.get("kept"))
        if self.is_waiting:
            self.preview()

    @property
    def is_shown(self) -> bool:
        return self.source.is_bound

    @property
    def ante_kind(self) -> str | None:
        return self.questions.cleaned_data.get("ante_kind") if self.questions else None

    def preview(self) -> None:
        if self.source.is_bound:
            return
        self.source = SpreadsheetForm(self._data, self._files)
        if not self.source.is_valid():
            return
        [file] = self.source.sources
        try:
            self.reading = read_structure(
                file.content, may_begin_with_break=self._is_running, encoding=file.encoding, meant=self.source.meant
            )
        except Ambiguous as question:
            self.source.question = question
        except Unreadable as error:
            self.error = str(error)
        else:
            answered = not self._is_new and any(key.startswith("import-") for key in self._data)
            self._ask(self.reading, self._data if answered else None)

    def levels(self) -> list[Level] | None:
        """The levels, once the file reads, the person has seen how, and the questions are answered."""
        if (
            self.reading is None
            or self.source.is_reread
            or not (questions := self._ask(self.reading, self._data)).is_valid()
        ):
            return None
        minutes = {
            False: questions.cleaned_data.get("minutes", 0),
            True: questions.cleaned_data.get("break_minutes", 0),
        }
        return [line.level(round(minutes[line.is_break] * 60)) for line in self.reading.lines]

    def _ask(self, reading: Reading, answers: QueryDict | None) -> QuestionsForm:
        self.questions = QuestionsForm(answers, reading, is_running=self._is_running)
        return self.questions
