"""What an admin fills in to review a hand."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.history.review_models import MAX_REASON_LENGTH


class RevealForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_("The game's players will see this, with your name."),
        error_messages={"required": _("Give a reason. The game's players will see it.")},
    )
