from collections.abc import Iterator
from datetime import UTC, tzinfo

import django_tables2 as tables
from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from tournament.models import Event, LogLine
from tournament.services.host import backups, contents
from tournament.services.host.restore import restore, take_in
from tournament.web import upload_pass
from tournament.web.access import Audience, audience, form_page, name_of
from tournament.web.file_downloads import Download
from tournament.web.guards.form_state import Fact, FormContext
from tournament.web.guards.guard import guarded_outside_a_transaction
from tournament.web.outcomes import Problem, refusals_to
from tournament.web.tables import PagedTable, unsorted


class BackupTable(PagedTable):
    at = tables.Column("Taken")
    why = tables.Column("Why", order_by=("why", "-at"))
    holds = unsorted("Events")
    actions = unsorted()

    def render_holds(self, record: backups.Backup) -> contents.Contents:
        return contents.read(record)


@form_page(Audience.HOST, repeatable=True)
def backup_list(request: HttpRequest) -> HttpResponse:
    if upload := request.FILES.get("backup"):
        with refusals_to(request):
            return redirect("restore_backup", take_in(upload.name or "", upload.chunks()).path.name)
        return redirect("backups")
    if request.method == "POST":
        # If it fails, the page's standing warning says why.
        with refusals_to(Problem()):
            backups.take(backups.Reason.ASKED)
            messages.success(request, "The backup is made.")
        return redirect("backups")
    context = {
        "table": BackupTable(request, backups.listing()),
        "folder": backups.folder(),
        "now": timezone.now(),
        "upload_pass": connection.vendor == "sqlite" and upload_pass.query(),
    }
    with timezone.override(_hall_zone()):
        return render(request, "host/backups.html", context)


def _taken_out(context: FormContext) -> Iterator[Fact]:
    """What the restore would remove, so that a round drawn while the page was open is not lost unseen."""
    lost = contents.lost_by(_named(context.arguments["name"]))
    names = [game.what for each in lost for game in each.at_tables]
    names += [f"all of {each.event}" for each in lost if each.whole]
    yield Fact("This restore takes out", "; ".join(names) or "No game in play")


@audience(Audience.HOST)
@guarded_outside_a_transaction(_taken_out)
def restore_backup(request: HttpRequest, name: str) -> HttpResponse:
    backup = _named(name)
    if request.method == "POST":
        with refusals_to(request):
            restore(backup, name_of(request))
            messages.success(request, "The backup is restored. To undo that, restore the one at the top.")
        return redirect("backups")
    since = LogLine.objects.filter(at__gt=backup.at, event__casual=False, event__loading_at=None)
    since = since.exclude(kind="erased")
    latest = since.select_related("event").order_by("-pk")[:8]
    context = {"backup": backup, "undone": since.count(), "latest": latest}
    context |= {"holds": contents.read(backup), "lost": contents.lost_by(backup)}
    with timezone.override(_hall_zone()):
        return render(request, "host/restore.html", context)


@audience(Audience.HOST)
def download_backup(request: HttpRequest, name: str) -> HttpResponseBase:
    try:
        file = _named(name).path.open("rb")
    except OSError:
        messages.error(request, "That backup could not be read. Close any program that has it open.")
        return redirect("backups")
    return Download(file, as_attachment=True, content_type="application/octet-stream")


def _named(name: str) -> backups.Backup:
    backup = next((backup for backup in backups.listing() if backup.path.name == name), None)
    if backup is None:
        raise Http404
    return backup


def _hall_zone() -> tzinfo:
    event = Event.objects.filter(casual=False).last()
    return event.zone if event else UTC
