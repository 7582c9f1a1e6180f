import django_tables2 as tables
from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.middleware import HtmxDetails

from tournament.domain.stages.stage_lists import list_title
from tournament.domain.stages.values import Kind
from tournament.infra import listeners
from tournament.models import Event, Game, Staff, Team
from tournament.queries.harm import DestructiveEffect
from tournament.services.event import setup
from tournament.services.event.events import delete_event
from tournament.web.access import (
    Audience,
    check_may_create_events,
    form_data,
    form_page,
    read_only,
    signed_in,
)
from tournament.web.guards.questions import intends
from tournament.web.outcomes import done, refusals_to, saving
from tournament.web.setup import form_state
from tournament.web.setup.forms.events import CopyForm, DetailsForm, EveningForm, NewEventForm
from tournament.web.tables import PagedTable, unsorted


class EventTable(PagedTable):
    name = tables.Column("Event", order_by=("lower_name", "pk"))
    status = unsorted("Status")
    made = tables.Column("Made", order_by=("created_at", "pk"))
    actions = unsorted()


@read_only(Audience.SIGNED_IN)
def event_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    events = listeners.events().filter(casual=False).alias(lower_name=Lower("name"))
    events = events.prefetch_related("stages", "champion", "season_night__season")
    table = EventTable(
        request, events if user.is_superuser else events.filter(staff__user=user), order_by="-made"
    )
    roles = dict(user.posts.filter(event__in=table.records).values_list("event", "role"))
    teams = Team.objects.filter(event__in=table.records, waiting_since=None)
    counts = dict(teams.order_by().values_list("event").annotate(Count("pk")))
    if user.is_superuser:
        roles = dict.fromkeys(roles, Staff.Role.DIRECTOR)
    for event in table.records:
        event.role, event.team_count = roles.get(event.pk), counts.get(event.pk, 0)
        event.begun = any(stage.started_at for stage in event.stages.all())
        event.format_title = list_title([Kind(stage.kind) for stage in event.stages.all()])
    return render(request, "setup/events.html", {"table": table})


@form_page(Audience.ORGANIZER)
def new_event(request: HttpRequest) -> HttpResponse:
    if HtmxDetails(request).target == "formats":
        asked = EveningForm(request.GET)
        return render(request, "setup/_formats.html", {"form": asked, **asked.offers()})
    form = NewEventForm(form_data(request))
    if form.is_valid():
        with refusals_to(form):
            format, plans = form.chosen()
            name, zone = form.cleaned_data["name"], form.cleaned_data["time_zone"]
            event = setup.new_event(signed_in(request), name, format, zone, plans, **form.when())
            return redirect("readings", event.slug)
    return render(request, "setup/new_event.html", {"form": form, **form.offers()})


@form_page(Audience.DIRECTOR)
def copy_event(request: HttpRequest, event: Event) -> HttpResponse:
    check_may_create_events(request)
    form = CopyForm(form_data(request), initial={"name": event.name})
    if form.is_valid():
        with refusals_to(form):
            copy = setup.copy_event(signed_in(request), event, **form.cleaned_data)
            messages.success(request, f"This is the new event. It has the rules and settings of {event}.")
            return redirect("promote" if event.finished_at else "settings", copy.slug)
    return render(request, "setup/copy_event.html", {"form": form})


@form_page(Audience.DIRECTOR, form_state.details)
def event_details(request: HttpRequest, event: Event) -> HttpResponse:
    form = DetailsForm(form_data(request), initial=vars(event))
    if form.is_valid():
        with saving(request, event, form) as change:
            setup.set_details(change, **form.cleaned_data)
            return done(request, "The details are saved.", "event_details", event.slug)
    return render(request, "setup/details.html", {"form": form})


@form_page(Audience.DIRECTOR, form_state.contents)
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    if "delete" in request.POST:
        intends(request, told=set(DestructiveEffect))
        with saving(request, event) as change:
            delete_event(change)
            return done(request, f"{event} is deleted.", "events")
    lost = event.games.filter(status__in=Game.LIVE).aggregate(
        games=Count("id"), hands=Sum("hands", default=0), open=Count("id", filter=Q(status__in=Game.OPEN))
    )
    return render(request, "setup/delete_event.html", {**lost, "teams": event.teams.count()})
