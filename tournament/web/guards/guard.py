"""The decorators that guard a form.

A form that carries `{% form_guard %}` is handled in one transaction, under its event's lock:

1. If it has been acted on already, it gets the same redirect again and nothing more.
2. Fields that the user left alone take their saved values. If anything else has moved, the user is asked.
3. The view runs. If that ended, voided or deleted play, it is undone and the user is asked.

A POST without the token is refused.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone

from scoring import Refusal
from tournament.domain.words import listed
from tournament.models import Site
from tournament.queries.harm import play_in
from tournament.services import sent_forms
from tournament.services.lock import atomic, one_writer, writing
from tournament.web.errors import stale_form
from tournament.web.guards import questions, token
from tournament.web.guards.form_state import Fact, FormContext, Reader, Value, merge
from tournament.web.outcomes import done, refusals_to, was_refused

View = Callable[..., HttpResponseBase]


def guarded(*readers: Reader, repeatable: bool = False) -> Callable[[View], View]:
    """Guard a view, which must redirect when it has acted. `readers` yield what its form shows.

    A form needs none if it only adds something, or names exactly what it sets. A `repeatable` one is
    harmless when sent twice, so it is only merged, and its view runs with no lock held.
    """
    return _decorator(_merged if repeatable else _in_one_transaction, readers)


def guarded_outside_a_transaction(*readers: Reader) -> Callable[[View], View]:
    """Like `guarded`, for a view that must open its own transaction."""
    return _decorator(_outside_a_transaction, readers)


def also_shows(request: HttpRequest, *readers: Reader, **arguments: Any) -> None:
    """Add readers for a page's forms that post elsewhere. Call this before reading the page's data."""
    context = FormContext(request, arguments, drawing=True)
    # If what the readers look for is gone, the view reports that itself.
    with suppress(Refusal):
        token.note(request, _read(context, readers))


def restores(context: FormContext) -> Iterator[Fact]:
    """After a restore, the ids in an older page may stand for other rows."""
    yield Fact("Backups restored", str(Site.current().restores or "None"))


def _decorator(
    handle: Callable[[View, FormContext, Sequence[Reader]], HttpResponseBase], readers: Sequence[Reader]
) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guard(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if request.method != "POST":
                also_shows(request, *readers, **arguments)
                return view(request, **arguments)
            if token.FIELD not in request.POST:
                return stale_form(request)
            with refusals_to(request):
                return handle(view, FormContext(request, arguments), readers)
            return redirect(questions.way_back(request))

        guard.__dict__["readers"] = readers
        return guard

    return decorate


def _read(context: FormContext, readers: Sequence[Reader]) -> list[Fact | Value]:
    return [item for reader in readers for item in reader(context)]


def _in_one_transaction(view: View, context: FormContext, readers: Sequence[Reader]) -> HttpResponseBase:
    with _locked(context):
        return _once(context.request, lambda: _unless_harmful(view, context, readers))


def _outside_a_transaction(view: View, context: FormContext, readers: Sequence[Reader]) -> HttpResponseBase:
    with one_writer():
        return _once(context.request, lambda: _merged(view, context, readers))


def _once(request: HttpRequest, act: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    key, now = token.sending_key(request), timezone.now()
    if earlier := sent_forms.claim(key, now):
        return done(request, "That was sent twice, and done once.", earlier)
    response = act()
    acted = isinstance(response, HttpResponseRedirect) and not was_refused(request)
    sent_forms.settle(key, response["Location"] if acted else "", now)
    return response


@contextmanager
def _locked(context: FormContext) -> Iterator[None]:
    """Open the transaction, lock the event, and replace the view's `event` with the locked row."""
    try:
        with atomic():
            if "event" in context.arguments:
                with writing(context.event, "", quiet=True) as change:
                    context.arguments["event"] = change.event
            yield
    except BaseException:
        _drop_messages(context.request)
        raise


def _unless_harmful(view: View, context: FormContext, readers: Sequence[Reader]) -> HttpResponseBase:
    if "event" not in context.arguments:
        return _merged(view, context, readers)
    request, now = context.request, timezone.now()
    before = play_in(context.event, now, context.arguments.get("game_id"))
    with transaction.atomic():
        response = _merged(view, context, readers)
        harm = before.harm_since(but=questions.intent_of(request).told)
        if not harm or request.POST.get("agreed") == harm.token:
            return response
        transaction.set_rollback(True)
    _drop_messages(request)
    return questions.ask_about_harm(request, harm)


def _merged(view: View, context: FormContext, readers: Sequence[Reader]) -> HttpResponseBase:
    request, seen = context.request, token.read(context.request)
    # A player's forms hold no ids, so a restore does not affect them.
    present = _read(context, [*readers, restores] if request.user.is_authenticated else readers)
    merged = merge(request.POST, seen, present)
    # Any page that answers, a question or the form with errors, gets a token for what is saved now.
    token.note(request, present)
    if merged.moved:
        return questions.ask_about_moves(request, merged)
    request.POST = merged.mine  # type: ignore[assignment]
    response = view(request, **context.arguments)
    if merged.kept and isinstance(response, HttpResponseRedirect) and not was_refused(request):
        messages.warning(request, f"Changed since you opened the page, and kept: {listed(merged.kept)}.")
    return response


def _drop_messages(request: HttpRequest) -> None:
    """Discard queued messages, which may report a success that was rolled back."""
    list(messages.get_messages(request))
