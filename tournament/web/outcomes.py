"""How a view tells its user what came of a form: that it is done, or why it was refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring import Refusal
from tournament.models import Event
from tournament.services.change import Change
from tournament.services.lock import writing


@dataclass
class Problem:
    """Holds a refusal's message, for a page that has no Django form."""

    message: str = ""


Outlet = BaseForm | Problem | HttpRequest
"""Where a refusal is shown. For a request, that is the top of the next page."""


def done(request: HttpRequest, message: str, to: str, *args: object) -> HttpResponse:
    """Redirect, and show `message` at the top of that page."""
    messages.success(request, message)
    return redirect(to, *args)


def sent_away(request: HttpRequest, message: str, to: str, *args: object) -> HttpResponse:
    """Redirect from a page whose subject is gone, with a warning unless the page is only refreshing itself.

    A refresh may have been set off by the page's own form, and its warning would turn up on some later page.
    """
    if "HX-Request" not in request.headers:
        messages.warning(request, message)
    return redirect(to, *args)


@contextmanager
def refusals_to(outlet: Outlet, field: str | None = None) -> Iterator[None]:
    """Catch a refusal and show it in `outlet`. The view continues after the block."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(outlet, BaseForm):
            outlet.add_error(field, refusal.message)
        elif isinstance(outlet, Problem):
            outlet.message = refusal.message
        else:
            messages.error(outlet, refusal.message)
            outlet.__dict__["refused"] = True


def was_refused(request: HttpRequest) -> bool:
    return "refused" in request.__dict__


@contextmanager
def saving(
    request: HttpRequest, event: Event, outlet: Outlet | None = None, field: str | None = None
) -> Iterator[Change]:
    """Write to the event as whoever is signed in. A refusal undoes the change, and goes to `outlet`."""
    with refusals_to(outlet or request, field), writing(event, request.user.get_username()) as change:
        yield change
