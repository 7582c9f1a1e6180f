import re
from base64 import b64encode
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString

from tournament import hooks
from tournament.infra import assets
from tournament.published import brackets
from tournament.published.awards import awards
from tournament.published.results import games_of_the_final, placings, podium
from tournament.published.score_sheets import score_sheet
from tournament.published.snapshot import EventSnapshot
from tournament.web.live.pieces import Fragment
from tournament.web.live.topics import Afterward
from tournament.web.public.views.pages import show, snapshot_page

STYLESHEETS = (
    "shared/tokens.css",
    "shared/base.css",
    "public/phone.css",
    "shared/chart.css",
    "shared/bracket.css",
    "event_page/details.css",
)


@partial(snapshot_page, topic=Afterward(scores=False))
def results(request: HttpRequest, snapshot: EventSnapshot) -> HttpResponse:
    if snapshot.event.finished_at is None:
        return show(request, snapshot, "results")
    more = hooks.context("sponsored", snapshot) | hooks.context("afterward", snapshot)
    return show(request, snapshot, "results", results=_results(snapshot), **more)


@snapshot_page
def results_file(request: HttpRequest, snapshot: EventSnapshot) -> HttpResponse:
    if snapshot.event.finished_at is None:
        return redirect("public_results", snapshot.event.slug)
    more = hooks.context("results_file", snapshot)
    response = show(request, snapshot, "results_file", results=_results(snapshot), styles=_styles(), **more)
    response["Content-Disposition"] = (
        content_disposition_header(True, f"{snapshot.event.slug}-results.html") or ""
    )
    return response


def _results(snapshot: EventSnapshot) -> str:
    def render() -> str:
        final, event = games_of_the_final(snapshot), snapshot.event
        has_hands = any(game.hands for game in final)
        shown = {
            "name": event.name,
            "day": event.day,
            "podium": podium(snapshot),
            **hooks.context("results", snapshot),
            "awards": awards(snapshot),
            "final": [score_sheet(snapshot, game) for game in final if has_hands],
            "placings": list(placings(snapshot).values()),
            "drawing": brackets.choose(snapshot).drawing,
        }
        return str(Fragment("public/_results.html", shown))

    return snapshot.memoize("results", render)


def _styles() -> SafeString:
    """The pages' own stylesheets, with their fonts inside them."""

    files = assets.contents()

    def embed(font: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{b64encode(files[font[1]]).decode()}")'

    styles = "\n".join(files[name].decode() for name in STYLESHEETS)
    return SafeString(re.sub(r'url\("\.\./(fonts/[^"]+)"\)', embed, styles))
