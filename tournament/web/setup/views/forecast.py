from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django_htmx.middleware import HtmxDetails

from tournament.domain.forecast.advice import Evening
from tournament.domain.forecast.hall import CHANGEOVER, Hall
from tournament.domain.forecast.lengths import trials
from tournament.domain.house_rules.comparison import compare
from tournament.models import Event
from tournament.published import snapshot_cache
from tournament.queries.house_rules import plans_of
from tournament.queries.teams import play_has_begun
from tournament.services.change import Change
from tournament.services.event import setup
from tournament.web.access import Audience, form_page
from tournament.web.guards.guard import also_shows
from tournament.web.outcomes import refusals_to, saving
from tournament.web.setup import form_state
from tournament.web.setup.forecast_outlook import pace_of, pace_sentence
from tournament.web.setup.forms.events import USUAL_FIELD, USUAL_START
from tournament.web.setup.forms.forecast import ForecastForm


@form_page(Audience.DIRECTOR, form_state.event_format, form_state.hall)
def forecast(request: HttpRequest, event: Event) -> HttpResponse:
    """A GET only forecasts. A POST changes the format, or else saves the hall's hours and tables."""
    pace = pace_of(event.pk)
    entered = event.teams.filter(withdrawn=False, waiting_since=None).count()
    known = {
        "teams": entered if entered > 1 else USUAL_FIELD,
        "tables": event.table_limit,
        "starts": event.starts or USUAL_START,
        "closes": event.hall_closes,
        "minutes_a_hand": f"{round(pace.minutes_a_hand, 1):g}",
    }
    form = ForecastForm(request.POST or (request.GET if "teams" in request.GET else known))
    if request.POST and form.is_valid():
        with saving(request, event, form) as change:
            messages.success(request, _save(request, change, form.cleaned_data))
            what_if = {name: request.POST[name] for name in form.fields if name in request.POST}
            return redirect(f"{request.path}?{urlencode(what_if)}")
    if request.POST:
        also_shows(request, form_state.hall, event=event)
    context = {"form": form, "begun": play_has_begun(event), "pace": pace}
    if form.errors.keys() <= {NON_FIELD_ERRORS}:
        with refusals_to(form):
            context |= _outlooks(event, form.cleaned_data)
    if HtmxDetails(request).target == "outlooks":
        return render(request, "setup/_outlooks.html", context)
    context["tonight"] = pace_sentence(snapshot_cache.current(event), timezone.now())
    return render(request, "setup/forecast.html", context)


def _save(request: HttpRequest, change: Change, asked: dict[str, Any]) -> str:
    if "format" in request.POST:
        if lost := setup.switch_format(change, request.POST["format"], asked["teams"]):
            return f"The format is changed. It has no place for: {'; '.join(lost)}. Everything else stays."
        return "The format is changed. It keeps this event's house rules."
    if "rolling" in request.POST:
        setup.start_rolling(change)
        return "Teams are now seated as they finish."
    setup.set_hall(change, starts=asked["starts"], closes=asked["closes"], table_limit=asked["tables"])
    return "The tables and the hall's hours are saved."


def _outlooks(event: Event, asked: dict[str, Any]) -> dict[str, object]:
    plans = plans_of(event)
    hall = Hall(asked["tables"], asked["minutes_a_hand"])
    evening = Evening(asked["starts"] or USUAL_START, asked["closes"])
    return {
        "outlooks": compare(event.format, plans, asked["teams"], hall, evening),
        "hall": hall,
        "buy_backs": any(plan.options.buy_back for plan in plans),
        "changeover": CHANGEOVER,
        "hands": trials(plans[0].rules).usual,
    }
