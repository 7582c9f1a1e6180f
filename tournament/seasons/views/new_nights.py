"""Starting a season's next night, and seeding its championship."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from tournament.domain.words import count
from tournament.models import Event, Member
from tournament.queries.people import directed_by, offers_among
from tournament.seasons import form_state
from tournament.seasons.form_state import own_season
from tournament.seasons.forms import ChampionshipForm, FieldSizeForm, NextNightForm
from tournament.seasons.models import Season
from tournament.seasons.queries.seasons import SeasonRow, SeasonView, view_of
from tournament.seasons.rules import championship as seeding
from tournament.seasons.rules.settings import next_day, next_name
from tournament.seasons.rules.table import table
from tournament.seasons.rules.values import Ranks, SeasonStanding
from tournament.seasons.services import new_nights
from tournament.web.access import Audience, form_data, form_page, signed_in
from tournament.web.outcomes import refusals_to
from tournament.web.tables import PER_PAGE
from tournament.web.teams.views.team_list import ids

USUAL_FIELD = 8


@form_page(Audience.ORGANIZER, form_state.events)
def next_night(request: HttpRequest, season_slug: str) -> HttpResponse:
    season = own_season(request, season_slug)
    model = _last_night(request, view_of(season))
    if model is None:
        return _nothing_to_copy(request, season_slug)
    initial = {"name": next_name(model.name), "date": _day_after(model)}
    form = NextNightForm(form_data(request), initial=initial)
    if form.is_valid():
        with refusals_to(form):
            name, day, with_teams = (form.cleaned_data[field] for field in ("name", "date", "with_teams"))
            event = new_nights.next_night(signed_in(request), season, model, name, day, with_teams=with_teams)
            messages.success(request, f"This is the next night of {season}. It has the settings of {model}.")
            return redirect("desk" if with_teams else "regulars", event.slug)
    return render(request, "seasons/next_night.html", {"season": season, "model": model, "form": form})


@form_page(Audience.ORGANIZER, form_state.events, form_state.table)
def championship(request: HttpRequest, season_slug: str) -> HttpResponse:
    season = own_season(request, season_slug)
    view = view_of(season)
    model = _last_night(request, view)
    if model is None:
        return _nothing_to_copy(request, season_slug)
    usual = {"size": str(USUAL_FIELD), "of": season.ranks}
    sizing = FieldSizeForm(usual | request.GET.dict())
    sizing.full_clean()
    ranks = Ranks.TEAMS if view.of_teams else sizing.cleaned_data.get("of", Ranks.PLAYERS)
    scheme = replace(view.scheme, ranks=ranks)
    lines = _not_erased(season, table(scheme, view.results))
    top = seeding.top(lines, ranks, sizing.cleaned_data.get("size", USUAL_FIELD))
    initial = {"name": f"{season.name[:67]} Championship", "date": _day_after(model), "format": "seeded"}
    form = ChampionshipForm(form_data(request), lines, initial | {"lines": [line.id for line in top]})
    if form.is_valid():
        with refusals_to(form):
            data = form.cleaned_data
            field = seeding.qualifiers([line for line in lines if line.id in data["lines"]], ranks)
            event = new_nights.championship(
                signed_in(request), season, model, data["name"], data["date"], data["format"], field
            )
            messages.success(request, f"{count(len(field), 'team')} are entered, seeded from {season}.")
            return redirect("teams", event.slug)
    context = {"season": season, "view": view, "model": model, "sizing": sizing, "form": form}
    context |= {"checked": form["lines"].value(), "tie": seeding.tie_at_the_cut(lines, top)}
    rows = [SeasonRow(scheme, line) for line in lines[: _listed(request, lines, form["lines"].value())]]
    context |= {"rows": rows, "size": len(lines), "step": PER_PAGE, "of_teams": ranks is Ranks.TEAMS}
    context |= {"offers": offers_among(signed_in(request), view.players)}
    return render(request, "seasons/championship.html", context)


def _listed(request: HttpRequest, lines: Sequence[SeasonStanding], checked: Sequence[str]) -> int:
    """How far down the table is shown: a page past the last who is checked, unless more were asked for."""
    last = max((at for at, line in enumerate(lines, 1) if line.id in checked), default=0)
    return max([last + PER_PAGE, *ids(request.GET.getlist("listed"))])


def _last_night(request: HttpRequest, view: SeasonView) -> Event | None:
    """The latest night that the user directs, since a copy takes contact details along."""
    own = directed_by(signed_in(request)).in_bulk([night.event for night in view.nights])
    return next((own[night.event] for night in reversed(view.nights) if night.event in own), None)


def _not_erased(season: Season, lines: Sequence[SeasonStanding]) -> tuple[SeasonStanding, ...]:
    erased = Member.objects.filter(event__season_night__season=season, erased=True)
    gone = {player.hex for player in erased.values_list("player", flat=True)}
    return tuple(line for line in lines if gone.isdisjoint(player.id for player in line.players))


def _day_after(model: Event) -> date:
    return next_day(model.day, timezone.localdate(timezone=model.zone))


def _nothing_to_copy(request: HttpRequest, season_slug: str) -> HttpResponse:
    messages.warning(request, "The season has no night of yours to copy yet. Make an event, and add it here.")
    return redirect("season", season_slug)
