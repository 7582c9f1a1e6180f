from collections.abc import Iterator
from typing import IO

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.messages import SUCCESS, WARNING
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from scoring import Refusal
from tournament.domain.text_files import about_guess
from tournament.domain.words import count, listed
from tournament.infra.jobs import Job
from tournament.models import Game
from tournament.queries.people import directed_by
from tournament.seasons import loading
from tournament.seasons.export import write
from tournament.seasons.form_state import own_season
from tournament.seasons.forms import LoadSeasonForm
from tournament.seasons.loading import Fate
from tournament.seasons.models import Season
from tournament.web import jobs
from tournament.web.access import Audience, form_page, read_only, signed_in
from tournament.web.desk.forms.downloads import ExportForm

WARNINGS = {
    Fate.DIFFERS: "Both computers have changed {}. The season still counts this computer's copy, and the "
    "file's is under Your events, unlisted. To count that one, take this one out below and add the other.",
    Fate.IN_ANOTHER_SEASON: "Already here in another season, and left there: {}.",
}


@read_only(Audience.ORGANIZER)
def download(request: HttpRequest, season_slug: str) -> HttpResponseBase:
    season, form = own_season(request, season_slug), ExportForm(request.GET)
    if other := season.nights.exclude(event__in=directed_by(signed_in(request))).first():
        messages.error(
            request, f"You are not a director of {other.event}. Ask the host to download the season."
        )
        return redirect("season", season.slug)
    form.full_clean()
    name = f"{season.slug}-season-{timezone.localdate()}.json"
    games = Game.objects.filter(event__season_night__season=season).count()
    back_to = reverse("season", args=[season.slug])
    return jobs.download(
        request, _write, name, games=games, back_to=back_to, slug=season.slug, **form.cleaned_data
    )


@form_page(Audience.ORGANIZER, repeatable=True)
def load(request: HttpRequest) -> HttpResponse:
    return jobs.load_page(request, LoadSeasonForm, _load, "seasons/load.html")


def _write(file: IO[bytes], slug: str, **options: bool) -> None:
    if (season := Season.objects.filter(slug=slug).first()) is None:
        raise Refusal("gone", "The season has been deleted.")
    write(season, file, **options)


def _load(job: Job) -> None:
    user = User.objects.get(pk=job.user_id)
    with job.file.open("rb") as file, loading.staged(user, file) as staged:
        done = loading.open_season(user, staged)
    job.next_url, job.messages = reverse("season", args=[done.season.slug]), list(_report(done))
    if staged.guessed_encoding:
        job.messages.append((WARNING, about_guess(staged.guessed_encoding)))


def _report(done: loading.LoadedSeason) -> Iterator[tuple[int, str]]:
    names = {fate: [event.name for event, its in done.fates if its is fate] for fate in Fate}
    told = [f"{done.season} is loaded." if done.new else f"{done.season} was already here."]
    if names[Fate.LOADED]:
        told.append(f"New on this computer: {count(len(names[Fate.LOADED]), 'event')}.")
    if names[Fate.REPLACES]:
        told.append(f"Brought up to date: {listed(names[Fate.REPLACES])}.")
    if names[Fate.HERE]:
        told.append(f"Already here, with all that the file has: {count(len(names[Fate.HERE]), 'event')}.")
    yield SUCCESS, " ".join(told)
    for fate, sentence in WARNINGS.items():
        if names[fate]:
            yield WARNING, sentence.format(listed(names[fate]))
    if done.settings_differ:
        yield WARNING, "The file names or scores the season differently. The settings here are kept."
    if any(each.contacts_left_out for each in done.loaded):
        yield WARNING, "The file was saved without the teams' contact details, so it brought none."
    if recoded := [one.event.name for one in done.loaded if not (one.same_codes or one.event.finished_at)]:
        yield WARNING, f"The tables have new codes, so print new table cards for {listed(recoded)}."
