"""What an organizer can say about how the files are read."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts import clock
from accounts.spreadsheets.decoding import WESTERN
from accounts.spreadsheets.encoding_form import ENCODINGS, EncodingForm
from tournaments.importing.folder import Folder
from tournaments.importing.plan import Answers, Plan, Sheet
from tournaments.rules.result_files import ROLES
from tournaments.rules.result_files.results import Column
from tournaments.rules.result_files.shapes import column_name

FILES_SAMPLED, BYTES_SAMPLED = 3, 100_000


class ReadingForm(forms.Form):
    """Its fields stand in the preview. When one of them changes, the files are read again before anything is saved."""

    order = forms.ChoiceField(choices=[("day", _("The day comes first")), ("month", _("The month comes first"))])
    ids_apart = forms.BooleanField(
        label=_("Ask about each Poker Now id"),
        required=False,
        help_text=_("For two people who used one name on different nights."),
    )

    def __init__(self, folder: Folder, plan: Plan, answers: Answers, data: QueryDict | None) -> None:
        order = {True: "day", False: "month", None: ""}[answers.day_first]
        super().__init__(data, initial={"order": order, "ids_apart": answers.ids_apart})
        self.answers = answers
        if plan.date_in_doubt or order:
            field = self.fields["order"]
            field.widget, field.required = forms.RadioSelect(choices=field.widget.choices), False
            field.label = gettext("In a date such as {date}, which is the day?").format(
                date=plan.date_in_doubt or "03/04/2019"
            )
        else:
            del self.fields["order"]
        if not answers.ids_apart and not any(each.has_several_ids for each in plan.people):
            del self.fields["ids_apart"]
        doubted = [file for file in plan.files if file.in_doubt]
        samples = [(file.name, _start_of(folder, file.stored_as)) for file in doubted[:FILES_SAMPLED]]
        choice = EncodingForm(samples, answers.encoding or WESTERN) if doubted else None
        self.encoding_form = choice if choice and choice.is_possible else None

    def new_answers(self) -> Answers:
        self.is_valid()  # Whatever is not one of the choices stays as it was.
        typed, old = self.cleaned_data, self.answers
        encoding = self.data.get("encoding")
        return replace(
            old,
            day_first=typed["order"] == "day" if typed.get("order") else old.day_first,
            ids_apart=typed.get("ids_apart", False),
            encoding=encoding if encoding in ENCODINGS and encoding != (old.encoding or WESTERN) else old.encoding,
        )


def _start_of(folder: Folder, stored_as: str) -> bytes:
    with (folder.path / stored_as).open("rb") as file:
        start = file.read(BYTES_SAMPLED)
    return start if len(start) < BYTES_SAMPLED else start.rpartition(b"\n")[0]


class SheetForm(forms.Form):
    year = forms.IntegerField(label=_("The year of dates that have none"), min_value=1970)

    def __init__(self, sheet: Sheet, answers: Answers, data: QueryDict | None) -> None:
        super().__init__(data, initial={"year": answers.years.get(sheet.key)})
        self.sheet, self.answers = sheet, answers
        if sheet.reading.asks != "year" and sheet.key not in answers.years:
            del self.fields["year"]
        else:
            self.fields["year"].validators.append(forms.IntegerField(max_value=clock.now().year).validators[0])
        choices = [(role, label.translated()) for role, label in ROLES.items()]
        for column in sheet.reading.columns:
            label = gettext("Column {letter}: {heading}") if column.heading else gettext("Column {letter}")
            self.fields[_field_of(column)] = forms.ChoiceField(
                label=label.format(letter=column_name(column.index), heading=column.heading),
                help_text=column.sample,
                choices=choices,
                initial=column.role,
            )

    def new_answers(self) -> Answers:
        old, typed = self.answers, self.cleaned_data
        roles = {column.index: typed[_field_of(column)] for column in self.sheet.reading.columns}
        is_changed = any(roles[column.index] != column.role for column in self.sheet.reading.columns)
        # What was refused as a guess may be read once it is confirmed.
        is_told = is_changed or bool(self.sheet.reading.fault and not self.sheet.reading.asks)
        return replace(
            old,
            years=old.years | ({self.sheet.key: typed["year"]} if "year" in typed else {}),
            roles=old.roles | ({self.sheet.layout: roles} if is_told else {}),
        )


def _field_of(column: Column) -> str:
    return f"column-{column.index}"
