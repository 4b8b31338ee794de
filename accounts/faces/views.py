"""Choosing a face, fetching a photo, and an organizer's removal of one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.access import club_view
from accounts.faces import darkroom, services
from accounts.faces.addresses import address_of
from accounts.faces.drawings import DRAWINGS
from accounts.faces.forms import PhotoForm
from accounts.faces.limits import KEPT_SECONDS
from accounts.models import Member, Photo, Role
from accounts.views.attempts import attempt
from accounts.views.common import next_path
from accounts.views.members import about_person


@club_view()
def choose(request: HttpRequest, member: Member) -> HttpResponse:
    back = next_path(request) or reverse("accounts:profile")
    if "drawing" in request.POST:
        return attempt(request, back, lambda: services.pick(member=member, drawing=request.POST["drawing"]))
    form = PhotoForm(request.POST, request.FILES) if request.method == "POST" else PhotoForm()
    if form.is_valid():
        with form.showing_refusal("photo"):
            services.set_photo(member=member, prints=darkroom.develop(form.cleaned_data["photo"], member_id=member.pk))
            messages.success(request, _("Your photo is saved."))
            return redirect(request.get_full_path())  # To see how it was cropped.
    drawings = [(key, name, address_of(key)) for key, name in DRAWINGS.items()]
    return render(request, "faces/choose.html", {"form": form, "drawings": drawings, "back": back})


@require_safe
@cache_control(private=True, max_age=KEPT_SECONDS)
def photo(request: HttpRequest, token: str) -> HttpResponse:
    """It asks for no sign-in, since a shared screen has none. The token is the secret."""
    pictures = Photo.objects.values_list("large" if "large" in request.GET else "small", flat=True)
    return HttpResponse(get_object_or_404(pictures, token=token), content_type="image/webp")


@club_view(Role.ORGANIZER)
@require_POST
@about_person
def remove_photo(request: HttpRequest, member: Member, person: Member) -> HttpResponse:
    def remove() -> None:
        services.remove_photo(actor=member, member=person, seen=request.POST.get("seen", ""))
        messages.success(request, _("The photo of {name} is removed.").format(name=person))

    return attempt(request, reverse("accounts:member", args=[person.club_id, person.pk]), remove)
