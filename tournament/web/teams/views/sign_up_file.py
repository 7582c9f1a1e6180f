"""Bringing in the sign-ups of an export: the preview, and doing what it shows."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import compress
from typing import IO, cast

from django.contrib import messages
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from pydantic import TypeAdapter

from scoring import Refusal
from tournament.domain.sign_ups.plan import Plan
from tournament.domain.sign_ups.values import Copy, Place, Step, StepKind
from tournament.domain.text_files import about_guess
from tournament.domain.words import count, dollars, listed
from tournament.infra import erasures
from tournament.models import Event
from tournament.queries.sign_ups import sign_ups_here
from tournament.queries.teams import seats_left
from tournament.services.change import Change
from tournament.services.teams import merge_sign_ups
from tournament.transfer.loading.event import check_export
from tournament.transfer.loading.sign_ups import sign_ups_in
from tournament.web.access import Audience, form_post
from tournament.web.outcomes import Problem, refusals_to, saving
from tournament.web.teams.forms.namesakes import answers_in

MOVED = "The teams here changed while this page was open, and nothing was brought in. Check it again."
ANSWERED = "Your answer changes what is brought in. Check the list again."
_AS_JSON = TypeAdapter(Copy)


def is_an_export(upload: "UploadedFile[bytes]") -> bool:
    start = upload.read(200).replace(b"\0", b"")
    upload.seek(0)
    return (upload.name or "").lower().endswith(".json") or b'"format_version"' in start


def preview_of(request: HttpRequest, event: Event, upload: "UploadedFile[bytes]") -> HttpResponse:
    """Raises a `Refusal` for a file that cannot be used."""
    contents = check_export(cast(IO[bytes], upload))
    return _page(request, event, sign_ups_in(contents, event, request.user.get_username()))


@form_post(Audience.DIRECTOR)
def bring_in(request: HttpRequest, event: Event) -> HttpResponse:
    problem = Problem()
    with refusals_to(request):
        file = _carried_by(request)
        with saving(request, event, problem) as change:
            plan = Plan(file, sign_ups_here(change.event), answers_in(request))
            if request.POST.get("shown") != _fingerprint(plan.steps):
                answered = request.POST.get("answered") != _answered(plan)
                raise Refusal("moved", ANSWERED if answered and plan.questions else MOVED)
            _bring_in(request, change, plan)
            return redirect("teams", event.slug)
        return _page(request, event, file, problem.message)
    return redirect("teams", event.slug)


def _bring_in(request: HttpRequest, change: Change, plan: Plan) -> None:
    wanted, limit = set(request.POST.getlist("step")), change.event.team_cap
    chosen = [step for step in plan.steps if str(step.id) in wanted]
    raise_limit = request.POST.get("past_the_limit") != "wait"
    unplaced = merge_sign_ups.bring_in(change, plan, {step.id for step in chosen}, raise_limit=raise_limit)
    messages.success(request, f"Brought in: {_news(chosen) or 'nothing new'}.")
    if (raised := change.event.team_cap) and raised != limit:
        messages.warning(request, f"The limit is now {count(raised, 'team')}.")
    if unplaced:
        entries = count(unplaced, "sign-up")
        messages.warning(request, f"There was no room for {entries} that had a place. See the waiting list.")


def _page(request: HttpRequest, event: Event, file: Copy, problem: str = "") -> HttpResponse:
    plan = Plan(file, here := sign_ups_here(event), answers_in(request))
    shown = [step for step in plan.steps if step.kind != StepKind.NOTE or step.warnings]
    boxes = {str(step.id): step for step in shown if step.kind != StepKind.NOTE}
    of_kind = {kind.name: [step for step in shown if step.kind == kind] for kind in StepKind}
    waiting = [step for step in of_kind["ADD"] if step.about.place == Place.WAITING]
    # A page that comes back keeps the director's choices for what it had shown.
    asked, wanted = set(request.POST.get("asked", "").split()), set(request.POST.getlist("step"))
    checked = [step for box, step in boxes.items() if (box in wanted if box in asked else step.advised)]
    context = {
        "file": file,
        "carried": signing.dumps(_AS_JSON.dump_python(file, mode="json"), salt=_salt(), compress=True),
        "fingerprint": _fingerprint(plan.steps),
        "asked": " ".join(boxes),
        "questions": plan.questions,
        "answered": _answered(plan),
        "checked": {step.id for step in checked},
        "of_kind": of_kind,
        "new": [step for step in of_kind["ADD"] if step.about.place != Place.WAITING],
        "waiting": sorted(waiting, key=lambda step: step.about.waiting_since or file.as_of),
        "news": _news([step for step in shown if step.kind != StepKind.LEFT_OUT]),
        "same": len(plan.steps) - len(shown),
        "teams_over": (sum(step.places for step in checked) - seats_left(event) + 1) // 2,
        "warnings": list(_warnings(file, here)),
        "problem": problem,
    }
    return render(request, "teams/sign_up_file.html", context)


def _carried_by(request: HttpRequest) -> Copy:
    try:
        return _AS_JSON.validate_python(signing.loads(request.POST.get("file", ""), salt=_salt()))
    except signing.BadSignature:
        raise Refusal("bad_input", "That preview is out of date. Choose the file again.") from None


def _salt() -> str:
    """A preview that was made before an erasure may carry the name."""
    return f"sign-ups-{len(erasures.read())}"


def _fingerprint(steps: list[Step]) -> str:
    """A hash of the steps, sent back with the form so that only what the director saw is done."""
    seen = [(step.id, step.kind, step.advised, step.doings, step.warnings) for step in steps]
    return sha256(ascii(seen).encode()).hexdigest()[:16]


def _answered(plan: Plan) -> str:
    return " ".join(question.answer for question in plan.questions)


def _news(steps: list[Step]) -> str:
    kinds = Counter(step.kind for step in steps)
    added, changed = kinds[StepKind.ADD] + kinds[StepKind.LEFT_OUT], kinds[StepKind.CHANGE]
    gone, paid = kinds[StepKind.REMOVE], kinds[StepKind.PAYMENT]
    parts = (count(added, "new sign-up"), f"{changed} changed", f"{gone} taken off", count(paid, "payment"))
    return listed(list(compress(parts, (added, changed, gone, paid))))


def _warnings(file: Copy, here: Copy) -> Iterator[str]:
    fee = f"The entry fee there is {dollars(file.team_fee)} a team"
    if file.event_name != here.event_name:
        yield f"The file is of {file.event_name}, and this event is {here.event_name}."
    if not file.has_contacts:
        yield "The file has no contact details. To have them, download it again with that box checked."
    if file.team_fee and not here.team_fee:
        yield f"{fee}, and here there is none, so only paid marks come in. For amounts, set the fee first."
    elif file.team_fee not in (0, here.team_fee):
        yield f"{fee}, and here it is {dollars(here.team_fee)}."
    if file.guessed_encoding:
        yield about_guess(file.guessed_encoding)
