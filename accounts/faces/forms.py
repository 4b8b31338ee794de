"""The form that takes a photo."""

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.faces.limits import PHOTO_BYTES
from accounts.forms import Form


class PhotoForm(Form):
    photo = forms.FileField(
        label=_("Your photo"),
        help_text=format_lazy(_("JPEG, PNG, WebP or GIF, up to {size} MB."), size=PHOTO_BYTES // 1_000_000),
        # With these named, an iPhone sends a JPEG in place of its HEIC.
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        error_messages={"required": _("Choose a photo first.")},
    )
