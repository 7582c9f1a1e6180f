"""Form-guard readers for seasons: what each form's page showed. See `web/guards`."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournament.domain.words import count
from tournament.seasons.forms import SchemeForm
from tournament.seasons.models import Season
from tournament.seasons.queries.seasons import view_of
from tournament.seasons.services.seasons import run_by
from tournament.web.access import signed_in
from tournament.web.guards.form_state import Fact, FormContext, Value, digest, fields_of


def own_season(request: HttpRequest, slug: str) -> Season:
    return get_object_or_404(run_by(signed_in(request)), slug=slug)


def _season(at: FormContext) -> Season:
    return own_season(at.request, at.arguments["season_slug"])


def scheme(at: FormContext) -> Iterator[Value]:
    return fields_of(SchemeForm(season=_season(at)))


def events(at: FormContext) -> Iterator[Fact]:
    """The season's events, so that two tabs cannot each start next week's night."""
    ids = sorted(_season(at).nights.values_list("event", flat=True))
    yield Fact("The season has", count(len(ids), "event"), digest(ids))


def table(at: FormContext) -> Iterator[Fact]:
    view = view_of(_season(at))
    places = [(line.id, line.place, line.total) for line in view.lines]
    yield Fact("The season's table", view.about, digest(places))
