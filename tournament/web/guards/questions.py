"""Confirmation pages. Each resubmits the form, with the answer."""

from collections.abc import Collection
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from tournament.queries.harm import DestructiveEffect, DestructiveEffects
from tournament.web.guards import token
from tournament.web.guards.form_state import Merge


@dataclass(frozen=True)
class Intent:
    step: str = ""
    """As a button would say it: "Take back round 2"."""
    told: Collection[DestructiveEffect] = ()
    """What the page has already said that this step does."""
    note: str = ""


def intends(
    request: HttpRequest, step: str = "", *, told: Collection[DestructiveEffect] = (), note: str = ""
) -> None:
    """Name the step that a view is taking, in case the user must confirm it."""
    request.__dict__["intent"] = Intent(step, told, note)


def intent_of(request: HttpRequest) -> Intent:
    return getattr(request, "intent", Intent())


def way_back(request: HttpRequest) -> str:
    """The page that the form was on, even if a question has come between."""
    page = request.POST.get("back") or request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(page, request.get_host()):
        return page
    staff = getattr(request, "staff", None)
    return reverse("desk", args=[staff.event.slug]) if staff else reverse("events")


def sent_again(data: QueryDict, *but: str) -> list[tuple[str, str]]:
    """A form's data as hidden fields."""
    left_out = {"csrfmiddlewaretoken", token.FIELD, "back", "agreed", *but}
    return [(name, value) for name, values in data.lists() if name not in left_out for value in values]


def ask_about_moves(request: HttpRequest, merged: Merge) -> HttpResponse:
    both_changed = any(moved.yours for moved in merged.moved)
    context = {
        "moved": merged.moved,
        "mine": sent_again(merged.mine),
        "theirs": sent_again(merged.theirs) if both_changed else None,
    }
    return _ask(request, "guards/moved.html", context)


def ask_about_harm(request: HttpRequest, harm: DestructiveEffects) -> HttpResponse:
    context = {"harm": harm, "intent": intent_of(request), "mine": sent_again(request.POST)}
    return _ask(request, "guards/harm.html", context)


def _ask(request: HttpRequest, template: str, context: dict[str, object]) -> HttpResponse:
    frame = "desk/base.html" if hasattr(request, "staff") else "base.html"
    # Hide the view's messages, since its success was rolled back.
    return render(request, template, context | {"frame": frame, "back": way_back(request), "messages": ()})
