"""Bringing in the sign-ups of an export: the preview, and doing what it shows."""

from functools import cache
from hashlib import sha256
from typing import IO, cast

from django.contrib import messages
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter

from scoring import Refusal
from tournament.domain.sign_ups.plan import Plan
from tournament.domain.sign_ups.values import Copy, Place, Step, StepKind
from tournament.domain.text_files import about_guess
from tournament.domain.words import count, dollars, listed
from tournament.models import Event
from tournament.queries.sign_ups import sign_ups_here
from tournament.queries.teams import seats_left
from tournament.services.teams import merge_sign_ups
from tournament.transfer.loading.event import check_export
from tournament.transfer.loading.sign_ups import sign_ups_in
from tournament.web.access import Audience, audience
from tournament.web.guards.guard import guarded
from tournament.web.refusals import Problem, refusals_to, saving
from tournament.web.teams.forms.namesakes import answers_in

MOVED = "The teams here changed while this page was open, and nothing was brought in. Check it again."
ANSWERED = "Your answer changes what is brought in. Check the list again."
_SALT = "sign-ups-by-person"


def is_an_export(upload: "UploadedFile[bytes]") -> bool:
    start = upload.read(200).replace(b"\0", b"")
    upload.seek(0)
    return (upload.name or "").lower().endswith(".json") or b'"format_version"' in start


def preview_of(request: HttpRequest, event: Event, upload: "UploadedFile[bytes]") -> HttpResponse:
    """Raises a `Refusal` for a file that cannot be used."""
    contents = check_export(cast(IO[bytes], upload))
    return _page(request, event, sign_ups_in(contents, event, request.user.get_username()))


@audience(Audience.DIRECTOR)
@require_POST
@guarded()
def bring_in(request: HttpRequest, event: Event) -> HttpResponse:
    problem = Problem()
    with refusals_to(request):
        file = _carried_by(request)
        with saving(request, event, problem) as change:
            plan = Plan(file, sign_ups_here(change.event), answers_in(request))
            if request.POST.get("shown") != _fingerprint(plan.steps):
                answered = request.POST.get("answered") != _answered(plan)
                raise Refusal("moved", ANSWERED if answered and plan.questions else MOVED)
            wanted = set(request.POST.getlist("step"))
            chosen = {step.id for step in plan.steps if str(step.id) in wanted}
            raise_limit = request.POST.get("past_the_limit") != "wait"
            _tell(request, merge_sign_ups.bring_in(change, plan, chosen, raise_limit=raise_limit))
            return redirect("teams", event.slug)
        return _page(request, event, file, problem.message)
    return redirect("teams", event.slug)


def _page(request: HttpRequest, event: Event, file: Copy, problem: str = "") -> HttpResponse:
    here = sign_ups_here(event)
    plan = Plan(file, here, answers_in(request))
    steps = plan.steps
    shown = [step for step in steps if step.kind != StepKind.NOTE or step.warnings]
    of_kind = {kind: [step for step in shown if step.kind == kind] for kind in StepKind}
    waiting = [step for step in of_kind[StepKind.ADD] if step.about.place == Place.WAITING]
    # A page that comes back keeps the director's choices for what it had shown.
    asked, wanted = set(request.POST.get("asked", "").split()), set(request.POST.getlist("step"))
    checked = [step for step in shown if (str(step.id) in wanted if str(step.id) in asked else step.advised)]
    wanted_seats = sum(step.places for step in checked if step.kind != StepKind.NOTE)
    context = {
        "file": file,
        "carried": signing.dumps(_as_json().dump_python(file, mode="json"), salt=_SALT, compress=True),
        "fingerprint": _fingerprint(steps),
        "asked": " ".join(str(step.id) for step in shown if step.kind != StepKind.NOTE),
        "questions": plan.questions,
        "answered": _answered(plan),
        "checked": {step.id for step in checked},
        "new": [step for step in of_kind[StepKind.ADD] if step.about.place != Place.WAITING],
        "waiting": sorted(waiting, key=lambda step: step.about.waiting_since or file.as_of),
        "changed": of_kind[StepKind.CHANGE],
        "gone": of_kind[StepKind.REMOVE],
        "payments": of_kind[StepKind.PAYMENT],
        "notes": of_kind[StepKind.NOTE],
        "left_out": of_kind[StepKind.LEFT_OUT],
        "news": _news(of_kind),
        "same": len(steps) - len(shown),
        "teams_over": (wanted_seats - seats_left(event) + 1) // 2 if event.team_cap else 0,
        "warnings": _warnings(event, file, here),
        "problem": problem,
    }
    return render(request, "teams/sign_up_file.html", context)


def _carried_by(request: HttpRequest) -> Copy:
    try:
        return _as_json().validate_python(signing.loads(request.POST.get("file", ""), salt=_SALT))
    except signing.BadSignature:
        raise Refusal("bad_input", "That preview is out of date. Choose the file again.") from None


@cache
def _as_json() -> TypeAdapter[Copy]:
    return TypeAdapter(Copy)


def _fingerprint(steps: list[Step]) -> str:
    """A hash of the steps, sent back with the form so that only what the director saw is done."""
    seen = [(step.id, step.kind, step.advised, step.doings, step.warnings) for step in steps]
    return sha256(ascii(seen).encode()).hexdigest()[:16]


def _answered(plan: Plan) -> str:
    return " ".join(question.answer for question in plan.questions)


def _news(of_kind: dict[StepKind, list[Step]]) -> str:
    added, changed, gone = (len(of_kind[kind]) for kind in (StepKind.ADD, StepKind.CHANGE, StepKind.REMOVE))
    parts = [
        (added, count(added, "new sign-up")),
        (changed, f"{changed} changed"),
        (gone, f"{gone} taken off"),
        (len(of_kind[StepKind.PAYMENT]), count(len(of_kind[StepKind.PAYMENT]), "payment")),
    ]
    return listed([words for number, words in parts if number])


def _warnings(event: Event, file: Copy, here: Copy) -> list[str]:
    found = []
    if file.event_name != event.name:
        found.append(f"The file is of {file.event_name}, and this event is {event.name}.")
    if not file.has_contacts:
        found.append(
            "The file has no contact details. To have them, download it again with that box checked."
        )
    if file.team_fee and not here.team_fee:
        found.append(
            f"The entry fee there is {dollars(file.team_fee)} a team, and this event has none, "
            "so only the paid marks come in. To bring in the amounts, set the fee first."
        )
    elif file.team_fee not in (0, here.team_fee):
        found.append(
            f"The entry fee is {dollars(file.team_fee)} a team there, and {dollars(here.team_fee)} here."
        )
    if file.guessed_encoding:
        found.append(about_guess(file.guessed_encoding))
    return found


def _tell(request: HttpRequest, done: merge_sign_ups.Brought) -> None:
    numbers = {"added": done.added, "changed": done.changed, "removed": done.removed}
    news = listed([f"{number} {what}" for what, number in numbers.items() if number]) or "nothing was changed"
    messages.success(request, f"The sign-ups are brought in: {news}.")
    if done.raised_limit:
        messages.warning(request, f"The limit is now {count(done.raised_limit, 'team')}.")
    if done.without_a_place:
        entries = count(done.without_a_place, "sign-up")
        messages.warning(request, f"There was no room for {entries} that had a place. See the waiting list.")
