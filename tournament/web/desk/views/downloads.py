from collections.abc import Iterator
from functools import partial

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.messages import SUCCESS, WARNING
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from tournament.domain.text_files import about_guess
from tournament.infra.jobs import Job
from tournament.models import Event, Game
from tournament.services.change import Change
from tournament.services.event import moves
from tournament.transfer.export_file import snapshot, write_export
from tournament.transfer.loading import event as loading
from tournament.transfer.spreadsheets import SHEETS, write_csv
from tournament.web import jobs
from tournament.web.access import Audience, action, form_page, read_only
from tournament.web.desk.forms.downloads import ExportForm, LoadForm
from tournament.web.file_downloads import file_download


@read_only(Audience.DIRECTOR)
def downloads(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "desk/downloads.html", {"form": ExportForm(label_suffix="")})


@read_only(Audience.DIRECTOR)
def download_export(request: HttpRequest, event: Event) -> HttpResponseBase:
    form = ExportForm(request.GET)
    form.full_clean()
    name = f"{event.slug}-{timezone.now().astimezone(event.zone):%Y-%m-%d-%H%M}.json"
    games, back_to = event.games.count(), reverse("downloads", args=[event.slug])
    return jobs.download(
        request, write_export, name, games=games, back_to=back_to, slug=event.slug, **form.cleaned_data
    )


@read_only(Audience.DIRECTOR)
def download_csv(request: HttpRequest, event: Event, sheet: str) -> HttpResponseBase:
    if sheet not in SHEETS:
        raise Http404
    rows = SHEETS[sheet](event, timezone.now())
    write = partial(write_csv, rows, semicolons=request.GET.get("separator") == "semicolon")
    with snapshot():
        return file_download(write, f"{event.slug}-{sheet}.csv", "text/csv; charset=utf-8")


@form_page(Audience.ORGANIZER, repeatable=True)
def load_event(request: HttpRequest) -> HttpResponse:
    return jobs.load_page(request, LoadForm, _load, "desk/load_event.html")


@action(Audience.DIRECTOR)
def run_here(request: HttpRequest, change: Change) -> None:
    moves.take_back(change)
    messages.success(
        request, "The event is run here again. Stop the other computer, and the tablets come back."
    )


def _load(job: Job) -> None:
    with job.file.open("rb") as file:
        loaded = loading.load_event(User.objects.get(pk=job.user_id), file)
    job.next_url, job.messages = reverse("desk", args=[loaded.event.slug]), list(_what_next(loaded))


def _what_next(loaded: loading.Loaded) -> Iterator[tuple[int, str]]:
    yield SUCCESS, f"{loaded.event} is loaded. From now on, run it on this computer only."
    if loaded.guessed_encoding:
        yield WARNING, about_guess(loaded.guessed_encoding)
    if loaded.contacts_left_out:
        yield WARNING, "The file was saved without the teams' contact details, so none are here."
    if loaded.codes_clash:
        yield (
            WARNING,
            "Another event here already has this file's table codes, so the tables have new ones. "
            "To keep the codes, delete both copies and load the file again.",
        )
    elif loaded.same_codes:
        yield SUCCESS, "The table codes are the same. Give each tablet this computer's address."
    elif loaded.event.games.filter(status__in=Game.OPEN).exists():
        yield WARNING, "The file had no table codes, so the tables have new ones. Print new table cards."
