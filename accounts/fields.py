"""Form fields for amounts."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts.amounts import parse_amount, parse_chips
from accounts.words.numbers import Currency, format_amount, format_number


class ChipsField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
        super().__init__(widget=widget, **options)

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return parse_chips(str(value))
        except ValueError as error:
            raise forms.ValidationError(str(error), code="invalid") from None


class AmountField(forms.Field):
    """Money in minor units, or chips when `unit` is None. The unit and the limits may be set later, by the form."""

    def __init__(
        self,
        *,
        unit: Currency | None = None,
        min_value: int | None = None,
        max_value: int | None = None,
        **options: Any,
    ) -> None:
        options.setdefault("widget", forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"}))
        super().__init__(**options)
        self.unit = unit
        self.min_value = min_value
        self.max_value = max_value

    def prepare_value(self, value: Any) -> Any:
        return format_number(value, self.unit) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return parse_amount(str(value), self.unit)
        except ValueError as error:
            raise forms.ValidationError(str(error), code="invalid") from None

    def validate(self, value: int | None) -> None:
        super().validate(value)
        if value is None:
            return
        if self.min_value is not None and value < self.min_value:
            least = format_amount(self.min_value, self.unit)
            raise forms.ValidationError(_("Enter at least {amount}.").format(amount=least), "min_value")
        if self.max_value is not None and value > self.max_value:
            most = format_amount(self.max_value, self.unit)
            raise forms.ValidationError(_("Enter at most {amount}.").format(amount=most), "max_value")
