"""Starting a download or a load as a job, and the page that shows its progress.

Small work is done within its request. So is a script's, since a script cannot follow a progress page.
"""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string

from tournament.infra import jobs
from tournament.infra.jobs import Job
from tournament.web import upload_pass
from tournament.web.access import Audience, read_only, signed_in
from tournament.web.file_downloads import Download, file_download
from tournament.web.guards import token
from tournament.web.live.pages import following

LARGE_DOWNLOAD = 200
"""In games."""
LARGE_UPLOAD = 2**20
"""In bytes."""
JSON = "application/json"


def download(
    request: HttpRequest, write: Callable[..., None], name: str, *, games: int, back_to: str, **arguments: Any
) -> HttpResponseBase:
    """Answers with the JSON that `write(file, **arguments)` makes. The arguments must be JSON too."""
    if games < LARGE_DOWNLOAD or not _is_browser(request):
        return file_download(partial(write, **arguments), name, JSON)
    arguments["write"] = _path(write)
    user, work = signed_in(request), _path(_write_download)
    job = Job(secrets.token_hex(16), user.pk, "Your download", back_to, work, arguments, download_name=name)
    jobs.create(job)
    jobs.start(job.id)
    return redirect("job", job.id)


def load_page(
    request: HttpRequest, form_class: type[Form], work: Callable[[Job], None], template: str
) -> HttpResponse:
    """A page whose form uploads `export`. `work` reads the job's file, and sets its `next_url`."""
    form = form_class(request.POST, request.FILES) if request.method == "POST" else form_class()
    if form.is_valid():
        upload, user = form.cleaned_data["export"], signed_in(request)
        job_id = token.sending_key(request)
        large = upload.size >= LARGE_UPLOAD
        job = Job(job_id, user.pk, f"Loading {upload.name}", request.path, _path(work), large=large)
        jobs.create(job, upload.file)
        if large and _is_browser(request):
            jobs.start(job_id)
            return redirect("job", job_id)
        jobs.run(job_id)
        if not (job := _own_job(request, job_id)).error:
            return _redirect_when_done(request, job)
        form.add_error("export", f"Nothing was loaded. {job.error}")
    return render(request, template, {"form": form, "upload_pass": upload_pass.query()})


@read_only(Audience.SIGNED_IN)
def job_page(request: HttpRequest, job_id: str) -> HttpResponse:
    job = _own_job(request, job_id)
    if not job.finished:
        following(request).every = 1
    elif job.next_url:
        return _redirect_when_done(request, job)
    return render(request, "job.html", {"job": job})


@read_only(Audience.SIGNED_IN)
def job_file(request: HttpRequest, job_id: str) -> HttpResponseBase:
    job = _own_job(request, job_id)
    if job.error or not (job.finished and job.download_name):
        raise Http404
    return Download(job.file.open("rb"), as_attachment=True, filename=job.download_name)


def _write_download(job: Job, write: str, **arguments: Any) -> None:
    with job.file.open("wb") as file:
        import_string(write)(file, **arguments)


def _own_job(request: HttpRequest, job_id: str) -> Job:
    job = jobs.get(job_id)
    if job is None or job.user_id != request.user.pk:
        raise Http404
    return job


def _redirect_when_done(request: HttpRequest, job: Job) -> HttpResponse:
    for level, text in job.messages:
        messages.add_message(request, level, text)
    job.messages = []
    job.save()
    return redirect(job.next_url)


def _is_browser(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _path(function: Callable[..., None]) -> str:
    return f"{function.__module__}.{function.__name__}"
