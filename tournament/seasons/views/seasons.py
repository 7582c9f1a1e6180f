import django_tables2 as tables
from django.contrib import messages
from django.db.models import Count
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from scoring import Refusal
from tournament.domain.words import count, listed
from tournament.models import Event
from tournament.queries.people import directed_by
from tournament.seasons import form_state
from tournament.seasons.form_state import own_season
from tournament.seasons.forms import NightsForm, SchemeForm, WeightForm
from tournament.seasons.models import Season, SeasonNight
from tournament.seasons.queries.overview import overview_of
from tournament.seasons.queries.regulars import matched_by_name
from tournament.seasons.queries.seasons import public_seasons, view_of
from tournament.seasons.services import seasons
from tournament.services.lock import exclusive
from tournament.web.access import Audience, form_data, form_page, form_post, read_only, signed_in
from tournament.web.desk.forms.downloads import ExportForm
from tournament.web.outcomes import done, refusals_to
from tournament.web.tables import PagedTable, page_of


class SeasonTable(PagedTable):
    name = tables.Column("Season", order_by=("lower_name", "pk"), linkify=("season", [tables.A("slug")]))
    size = tables.Column("Events", order_by=("size", "pk"))

    def render_size(self, value: int) -> str:
        return count(value, "event")


@read_only(Audience.ORGANIZER)
def season_list(request: HttpRequest) -> HttpResponse:
    own = seasons.run_by(signed_in(request)).annotate(size=Count("nights"), lower_name=Lower("name"))
    return render(request, "seasons/list.html", {"table": SeasonTable(request, own.order_by("-pk"))})


@read_only(Audience.DIRECTOR)
def of_event(request: HttpRequest, event: Event) -> HttpResponse:
    night = SeasonNight.objects.select_related("season").filter(event=event).first()
    own = list(seasons.run_by(signed_in(request)))
    is_public = public_seasons().filter(nights__event=event).exists()
    context = {"night": night, "own": own, "page": page_of(request, own, size=10), "is_public": is_public}
    return render(request, "seasons/of_event.html", context)


@form_page(Audience.ORGANIZER)
def new_season(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = SchemeForm(form_data(request), season=Season())
    nights = NightsForm(form_data(request), user=user, ticked=request.GET.getlist("event"))
    if form.is_valid() and nights.is_valid():
        with refusals_to(form), exclusive():
            season = seasons.create(user, form.cleaned_data["name"], form.scheme())
            seasons.add(user, season, *nights.cleaned_data["events"])
            return redirect("season", season.slug)
    return render(request, "seasons/new.html", {"form": form, "nights": nights})


@read_only(Audience.ORGANIZER)
def season_page(request: HttpRequest, season_slug: str) -> HttpResponse:
    user, season = signed_in(request), own_season(request, season_slug)
    directed = set(directed_by(user).filter(season_night__season=season).values_list("pk", flat=True))
    overview = overview_of(season, user, directed)
    latest = page_of(request, overview["fixtures"][::-1], "nights", PagedTable.per_page)
    events = Event.objects.only("name", "slug", "unlisted").in_bulk([each.event for each in latest])
    context = {
        "season": season,
        "rows": page_of(request, overview["rows"]),
        "latest": latest,
        "fixtures": [(x, events[x.event], x.event in directed) for x in latest if x.event in events],
        "nights": NightsForm(user=user, most=PagedTable.per_page),
        "matched": matched_by_name(season.nights.filter(event__in=directed)),
        "weighing": WeightForm(season=season, among=events),
        "export": ExportForm(label_suffix=""),
    }
    return render(request, "seasons/season.html", overview | context)


@form_page(Audience.ORGANIZER, form_state.scheme)
def settings(request: HttpRequest, season_slug: str) -> HttpResponse:
    season = own_season(request, season_slug)
    form = SchemeForm(form_data(request), season=season)
    if form.is_valid():
        seasons.set_scheme(signed_in(request), season, form.cleaned_data["name"], form.scheme())
        return done(request, "The season's settings are saved.", "season", season.slug)
    return render(request, "seasons/settings.html", {"season": season, "form": form})


@form_page(Audience.ORGANIZER, form_state.events)
def delete(request: HttpRequest, season_slug: str) -> HttpResponse:
    season = own_season(request, season_slug)
    if "delete" in request.POST:
        seasons.delete(signed_in(request), season)
        return done(request, f"The season {season} is deleted. Its events are still here.", "seasons")
    return render(request, "seasons/delete.html", {"season": season})


@form_post(Audience.ORGANIZER)
def add_nights(request: HttpRequest, season_slug: str) -> HttpResponse:
    user, season = signed_in(request), own_season(request, season_slug)
    form = NightsForm(request.POST, user=user)
    with refusals_to(request), exclusive():
        if not (form.is_valid() and (events := form.cleaned_data["events"])):
            raise Refusal("bad_input", str(form.errors.get("events", ["Check the events to add."])[0]))
        seasons.add(user, season, *events, championship="championship" in request.POST)
        messages.success(request, f"Added to {season}: {listed([event.name for event in events])}.")
    return redirect("season", season.slug)


@form_post(Audience.ORGANIZER)
def remove_night(request: HttpRequest, season_slug: str, event_id: int) -> HttpResponse:
    season = own_season(request, season_slug)
    event = seasons.remove(signed_in(request), season, event_id)
    messages.success(request, f"{event} is out of the season. The event itself has not changed.")
    return redirect("season", season.slug)


@form_post(Audience.ORGANIZER)
def weigh_night(request: HttpRequest, season_slug: str) -> HttpResponse:
    season = own_season(request, season_slug)
    form = WeightForm(request.POST, season=season)
    if form.is_valid():
        seasons.set_weight(signed_in(request), season, **form.cleaned_data)
    for field in form.errors:
        messages.error(request, f"{form[field].label}: {form.errors[field][0]}")
    return redirect("season", season.slug)


@read_only(Audience.ORGANIZER)
def print_table(request: HttpRequest, season_slug: str) -> HttpResponse:
    season = own_season(request, season_slug)
    latest = Event.objects.filter(season_night__season=season).order_by("created_at").last()
    today = timezone.localdate(timezone=latest.zone if latest else None)
    return render(request, "seasons/print.html", {"view": view_of(season), "today": today})
