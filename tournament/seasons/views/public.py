from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tournament.domain.likeness import is_found_by
from tournament.drawing.canvas import Look
from tournament.published import versions
from tournament.seasons.queries import pictures
from tournament.seasons.queries.seasons import public_seasons, view_of
from tournament.seasons.rules import wording
from tournament.web.access import Audience, read_only
from tournament.web.live.pages import site_page
from tournament.web.pictures import picture_response, shape_of
from tournament.web.tables import PER_PAGE, page_of, sought


@read_only(Audience.PUBLIC)
@site_page
def table(request: HttpRequest, season_slug: str) -> HttpResponse:
    view = view_of(season := get_object_or_404(public_seasons(), slug=season_slug))
    typed = sought(request)
    found = [row for row in view.rows if is_found_by(typed, row.names)]
    context = {
        "view": view,
        "rows": page_of(request, found),
        "sought": typed,
        "latest": page_of(request, view.fixtures[::-1], "nights"),
        "theme": pictures.theme_of(season),
        "unfolded": pictures.unfolded(view),
    }
    return render(request, "seasons/public.html", context)


@read_only(Audience.PUBLIC)
def picture(request: HttpRequest, season_slug: str, name: str) -> HttpResponse:
    version, season = versions.of_site(), get_object_or_404(public_seasons(), slug=season_slug)
    view = view_of(season)
    if name != "preview" and not (name == "standings" and view.lines):
        raise Http404
    return picture_response(
        request, f"season-{name}", shape_of(request, name), season.pk, version,
        lambda: (Look(pictures.theme_of(season)), pictures.picture(view, name)),
    )  # fmt: skip


@read_only(Audience.PUBLIC)
@site_page
def line(request: HttpRequest, season_slug: str, line_id: str) -> HttpResponse:
    """One standing's page. A merge or correction can remove one, so an unknown id leads to the table."""
    view = view_of(season := get_object_or_404(public_seasons(), slug=season_slug))
    row = next((row for row in view.rows if row.line.id == line_id), None)
    if row is None:
        return redirect("public_season", season_slug)
    scores = [
        (view.nights[score.night - 1], score, wording.figure(score.value), wording.outcome(score))
        for score in row.line.scores
    ]
    # A player's public page has only listed nights.
    listed = any(fixture.slug for fixture, *_ in scores)
    records = [(UUID(player.id), player.name) for player in row.line.players if listed]
    context = {
        "view": view,
        "row": row,
        "table_page": view.rows.index(row) // PER_PAGE + 1,
        "scores": page_of(request, scores[::-1]),
        "records": records,
        "theme": pictures.theme_of(season),
    }
    return render(request, "seasons/line.html", context)
