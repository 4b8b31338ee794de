from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.access import game_view
from accounts.forms import Form
from accounts.models import Game, Member, Role
from tournaments.calls import services
from tournaments.calls.reading import link_in

LONGEST_INVITATION = 10_000


class CallForm(Form):
    link = forms.CharField(
        label=_("Link or invitation"),
        max_length=LONGEST_INVITATION,
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "spellcheck": "false"}),
        help_text=_("Paste the link, or the whole invitation. Only the link is kept."),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@game_view(Role.ORGANIZER, run_here=True)
def edit(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """`?table=` is the number of the table to go back to."""
    if game.real_cards:
        raise Http404
    table = next((each for each in game.tables.only("number") if str(each.number) == request.GET.get("table")), None)
    back = (table or game).get_absolute_url()
    form = CallForm(request.POST or None, initial={"link": game.call_link})
    if form.is_valid():
        with form.showing_refusal("link"):
            typed = form.cleaned_data["link"]
            services.pin(game=game, by=member, link=typed and link_in(typed), seen=request.POST.get("seen", ""))
            return redirect(back)
    context = {"game": game, "form": form, "back": back, "seen": services.version(game)}
    return render(request, "calls/edit.html", context)
