"""The host's choices, and the health check."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from tournament.models import Site
from tournament.services.host import site
from tournament.web.access import Audience, audience, form_page
from tournament.web.guards.shown import fields_of
from tournament.web.host.forms import SiteForm


@audience(Audience.PUBLIC)
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while the database answers."""
    Site.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@form_page(Audience.HOST, lambda at: fields_of(SiteForm(initial=vars(Site.current()))))
def site_settings(request: HttpRequest) -> HttpResponse:
    form = SiteForm(request.POST if request.method == "POST" else None, initial=vars(Site.current()))
    if form.is_valid():
        site.update(**form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("site_settings")
    return render(request, "host/settings.html", {"form": form})
