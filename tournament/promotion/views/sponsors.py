from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.models import Event
from tournament.promotion import rules as limits
from tournament.promotion import services
from tournament.promotion.forms import LogoForm
from tournament.promotion.uploads import as_logo
from tournament.services.change import Change
from tournament.web.access import Audience, action, form_data, form_page
from tournament.web.outcomes import done, refusals_to, saving


@form_page(Audience.DIRECTOR, repeatable=True)
def sponsors(request: HttpRequest, event: Event) -> HttpResponse:
    """Repeatable, since the guard's lock would keep every hand waiting while a photograph is decoded."""
    form = LogoForm(form_data(request), request.FILES or None)
    if form.is_valid():
        with refusals_to(form, "file"):
            png = as_logo(form.cleaned_data["file"].read())
            with saving(request, event, form) as change:
                services.add(change, form.cleaned_data["name"], png)
                return done(request, change.told, "sponsors", event.slug)
    context = {
        "form": form,
        "logos": event.logos.defer("png"),
        "limits": limits,
        "megabytes": limits.MOST_BYTES // 2**20,
        "megapixels": limits.MOST_PIXELS // 10**6,
    }
    return render(request, "event_page/sponsors.html", context)


@action(Audience.DIRECTOR)
def remove_logo(request: HttpRequest, change: Change) -> None:
    services.remove(change, request.POST.get("logo", ""))
    messages.success(request, change.told)
