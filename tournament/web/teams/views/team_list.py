from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from scoring import Refusal
from tournament import hooks
from tournament.domain.rosters.names import tidy
from tournament.domain.rosters.values import MAX_BYTES, MAX_NAME
from tournament.domain.seats import Seating
from tournament.domain.words import count, dollars, ordinal
from tournament.infra import addresses, qr
from tournament.models import Event, Member
from tournament.queries.people import offers_to
from tournament.queries.regulars import suggestions
from tournament.queries.teams import team_list_of
from tournament.queries.waiting_list import turn_of
from tournament.services.change import Change
from tournament.services.players import regulars
from tournament.services.teams import check_in, entering, sign_ups, teams, waiting_list
from tournament.web.access import Audience, action, audience, form_page, form_post, signed_in
from tournament.web.guards.guard import also_shows
from tournament.web.live.pages import follow_as_staff, following
from tournament.web.outcomes import Problem, done, saving
from tournament.web.teams import form_state
from tournament.web.teams.forms.namesakes import answers_in
from tournament.web.teams.forms.teams import CASH, CapForm, NewTeamForm


def teams_page(request: HttpRequest, event: Event, **parts: Any) -> HttpResponse:
    """`parts` replaces parts of the page, such as a form that was refused."""
    also_shows(request, form_state.clearing, form_state.signed_up, form_state.cap, event=event)
    following(request).url = reverse("teams", args=[event.slug])
    link = addresses.shared_url(request, event) + reverse("sign_up", args=[event.slug])
    team_list = team_list_of(event, timezone.now())
    here = "absent" not in request.GET and not event.is_on_a_later_day(timezone.now())
    context = {
        "team_list": team_list,
        "form": NewTeamForm(None, team_list.methods, initial={"checked_in": here}),
        "cap_form": CapForm(
            initial={"cap": event.team_cap, "waiting_list": event.waiting_list or not event.team_cap}
        ),
        "offers": None if event.finished_at else offers_to(signed_in(request), event),
        "max_bytes": MAX_BYTES,
        "on_a_server": bool(settings.PUBLIC_URL),
        "sign_up_link": link,
        "sign_up_qr": qr.svg(link) if event.sign_up_open else "",
    }
    return render(request, "teams/teams.html", context | parts)


@form_page(Audience.DIRECTOR)
def show(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method != "POST":
        return teams_page(request, event)
    form = NewTeamForm(request.POST, hooks.fees.charges(event).methods)
    questions = []
    if form.is_valid():
        listed, here = form.listed(), form.cleaned_data["checked_in"]
        with saving(request, event, form) as change:
            found = entering.type_in(change, listed, answers_in(request), checked_in=here)
            if not (questions := found.questions):
                _welcome(request, change, form, found)
                say_who_stopped_waiting(request, found)
                return redirect(f"{request.path}?next{'' if here else '&absent'}")
    return teams_page(request, event, form=form, questions=questions)


def _welcome(request: HttpRequest, change: Change, form: NewTeamForm, found: Seating) -> None:
    """Finish a walk-up: who they are, that they are here, and their money."""
    row, is_solo, here = found.entry.row, found.entry.is_solo, form.cleaned_data["checked_in"]
    entry = check_in.find_person(change, row) if is_solo else teams.find(change, row)
    regulars.recognize(change, signed_in(request), form.regulars(entry))
    method = form.cleaned_data["paid_by"]
    if waits := turn_of(change.event, row, is_solo=is_solo):
        full = f"No place is free, so {entry} went on the waiting list, {ordinal(waits.place)} in line."
        messages.warning(request, full + " No payment was recorded." * bool(method))
        return
    if isinstance(entry, Member):
        check_in.set_here(change, entry, here)
        said = f"{entry} is waiting for a partner."
    else:
        said = f"Added {entry}, {'checked in' if here else 'not checked in yet'}."
    if method and (owed := hooks.fees.charges(change.event).of(entry).owed_cents):
        check_in.set_paid(change, entry, True, "" if method == CASH else method)
        said += f" Paid {dollars(owed)}: {method}."
    messages.success(request, said)


@audience(Audience.DIRECTOR)
def suggest(request: HttpRequest, event: Event) -> HttpResponse:
    """The regulars whose names start as typed."""
    found = suggestions(signed_in(request), event, tidy(request.GET.get("name", ""))[:MAX_NAME])
    return render(request, "teams/_suggestions.html", {"regulars": found})


def say_who_stopped_waiting(request: HttpRequest, found: Seating) -> None:
    for solo in found.partnered:
        messages.success(request, f"{solo.players[0]} is no longer waiting for a partner.")


@form_post(Audience.DIRECTOR, repeatable=True)
def marks(request: HttpRequest, event: Event) -> HttpResponse:
    """Check a team or a person in or out, or mark their payment. htmx patches the page with the answer."""
    problem = Problem()
    with saving(request, event, problem) as change:
        _mark(change, request.POST.get("mark", ""), request.POST.get("method", ""))
    event.refresh_from_db()
    follow_as_staff(request, event)
    return teams_page(request, event, problem=problem.message)


def _mark(change: Change, mark: str, method: str) -> None:
    """Apply a mark. It names the wanted state rather than toggling, so sending it twice does no harm."""
    match mark.split():
        case ["everyone"]:
            placed = change.event.teams.with_members().filter(withdrawn=False, waiting_since=None)
            check_in.set_checked_in(change, list(placed), True)
            for solo in change.event.solos.filter(waiting_since=None):
                check_in.set_here(change, solo, True)
        case ["in" | "out" as state, team] if ids([team]):
            check_in.set_checked_in(change, [teams.find(change, int(team))], state == "in")
        case ["paid" | "unpaid" as state, team] if ids([team]):
            check_in.set_paid(change, teams.find(change, int(team)), state == "paid", method)
        case ["in" | "out" as state, "person", person] if ids([person]):
            check_in.set_here(change, check_in.find_person(change, int(person)), state == "in")
        case ["paid" | "unpaid" as state, "person", person] if ids([person]):
            check_in.set_paid(change, check_in.find_person(change, int(person)), state == "paid", method)
        case _:
            raise Refusal("bad_input", "That is not something that this list can do.")


@action(Audience.DIRECTOR, form_state.clearing)
def clear(request: HttpRequest, change: Change) -> None:
    """Remove the teams that have not checked in, or all that have not been drawn."""
    gone = list(form_state.to_clear(change.event, everyone=request.POST.get("which") == "all"))
    teams.remove(change, gone)
    messages.success(request, f"Removed {count(len(gone), 'team')}.")
    hooks.entries_removed.send(request, change)


@action(Audience.DIRECTOR)
def solos(request: HttpRequest, change: Change) -> None:
    chosen, here = ids(request.POST.getlist("solo")), "checked_in" in request.POST
    match request.POST.get("do"):
        case "lot":
            made = check_in.pair_solos_by_lot(change, checked_in=here)
            messages.success(request, f"Made {count(len(made), 'team')} at random.")
        case "remove" if chosen:
            teams.remove_solos(change, chosen)
            hooks.entries_removed.send(request, change)
        case "remove":
            raise Refusal("bad_input", "Choose the players to remove.")
        case _:
            messages.success(request, f"{check_in.pair_solos(change, chosen, checked_in=here)} are a team.")


@action(Audience.DIRECTOR)
def open_sign_up(request: HttpRequest, change: Change) -> HttpResponse:
    if "hide" in request.POST:
        sign_ups.set_hidden(change, request.POST["hide"] == "yes")
    else:
        sign_ups.set_open(change, request.POST.get("open") == "yes")
    return redirect(reverse("teams", args=[change.event.slug], fragment="sign-up"))


@action(Audience.DIRECTOR, form_state.signed_up)
def review_sign_ups(request: HttpRequest, change: Change) -> None:
    """Accept or remove the sign-ups from one address, or remove them all."""
    match request.POST.get("do"), request.POST.get("sender", ""):
        case "accept", sender if sender:
            messages.success(request, f"Accepted {count(sign_ups.accept(change, sender), 'sign-up')}.")
        case "remove", sender:
            messages.success(request, f"Removed {count(sign_ups.remove(change, sender), 'sign-up')}.")
            hooks.entries_removed.send(request, change)
        case _:
            raise Refusal("bad_input", "That is not something that this list can do.")


@action(Audience.DIRECTOR)
def review_waiting_list(request: HttpRequest, change: Change) -> None:
    """Each button names its rows, so clearing the list spares whoever has joined since the page was drawn."""
    if "remove" in request.POST:
        gone = waiting_list.take_off(change, request.POST["remove"].split())
        who = gone[0].row if len(gone) == 1 else count(len(gone), "sign-up")
        messages.success(request, f"Took {who} off the waiting list.")
        hooks.entries_removed.send(request, change)
    else:
        row = waiting_list.give_place(change, request.POST.get("give", "")).row
        reach = f": {row.contact}" if row.contact else ". They left no phone or email"
        messages.success(request, f"The place goes to {row}. Let them know{reach}.")


@form_post(Audience.DIRECTOR, form_state.cap)
def cap(request: HttpRequest, event: Event) -> HttpResponse:
    form = CapForm(request.POST)
    if form.is_valid():
        most = form.cleaned_data["cap"]
        with saving(request, event, form, "cap") as change:
            check_in.set_cap(change, most)
            waiting_list.set_kept(change, bool(most) and form.cleaned_data["waiting_list"])
            said = f"The limit is {most} teams." if most else "There is no limit on teams."
            return done(request, said, "teams", event.slug)
    return teams_page(request, event, cap_form=form)


def ids(texts: list[str]) -> list[int]:
    """The row ids among what was posted."""
    return [int(text) for text in texts if text.isdecimal() and len(text) < 19]
