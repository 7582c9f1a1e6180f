from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes

from tournament.domain.typed_text import clean
from tournament.infra import addresses, health, host_key, listeners
from tournament.services.lock import one_writer
from tournament.web import errors, sign_in_policy

Handler = Callable[[HttpRequest], HttpResponseBase]


def policy(connect: str = "'self'") -> str:
    """The content security policy: nothing inline, and nothing from another host."""
    return (
        f"default-src 'self'; connect-src {connect}; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    )


def content_policy(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", policy())
        # Even the front page and an event's own name people.
        response["X-Robots-Tag"] = "noindex"
        return response

    return handle


def secure_over_https(get_response: Handler) -> Handler:
    """On a listener whose address is https, keep its cookies and its visitors there."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not listeners.is_https():
            return response
        if request.is_secure():
            response["Strict-Transport-Security"] = f"max-age={180 * 24 * 3600}"
            # Browsers ignore this header on plain http, and log an error to say so.
            response["Cross-Origin-Opener-Policy"] = "same-origin"
        # Safari keeps no Secure cookie from plain http, even on loopback.
        if request.is_secure() or not sign_in_policy.stays_on_this_computer(request):
            for name in {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME} & response.cookies.keys():
                response.cookies[name]["secure"] = True
        return response

    return handle


def take_the_host_key(get_response: Handler) -> Handler:
    """Move the key from a link into a cookie, and out of the address bar."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        given = settings.PUBLIC_URL and request.GET.get(host_key.PARAMETER)
        if not (given and host_key.is_right(given)):
            return get_response(request)
        onward = HttpResponseRedirect(escape_leading_slashes(request.path))
        host_key.give(request, onward)
        return onward

    return handle


def guard_the_database(get_response: Handler) -> Handler:
    """Keep requests off a database that awaits repair, and Django's own writes under the process's lock."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if health.state.closed and (damage := health.state.damage):
            here = addresses.from_this_computer(request)
            needs_no_database = {
                reverse("repair"): here,
                reverse("setup_code"): sign_in_policy.takes_setup_code(request),
                reverse("healthz"): settings.ON_RENDER,
            }
            if not needs_no_database.get(request.path):
                wants_html = "text/html" in request.headers.get("Accept", "")
                is_page = wants_html and not request.path.startswith("/table/")
                return redirect("repair") if here and is_page else errors.database_fault(request, damage)
        with connection.execute_wrapper(_lock_lone_writes):
            return get_response(request)

    return handle


def _lock_lone_writes(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """Take the writer's lock for a write outside any transaction, such as those of signing in."""
    alone = not connection.in_atomic_block and sql.startswith(("INSERT", "UPDATE", "DELETE"))
    with one_writer() if alone else nullcontext():
        return execute(sql, *rest)


class CleanTypedText(MiddlewareMixin):
    """Cleans every posted field but a password before any view or form reads it, so that none can forget."""

    def process_view(self, request: HttpRequest, view: Handler, *_: object) -> None:
        # The views that are exempt take JSON, and read the body themselves.
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return
        cleaned = QueryDict(mutable=True)
        for name, values in request.POST.lists():
            cleaned.setlist(name, values if "password" in name else [clean(value) for value in values])
        request.POST = cleaned  # type: ignore[assignment]


def staff_at_the_laptop(get_response: Handler) -> Handler:
    """Treat a request as anonymous if staff may not sign in from its device, even if it once did."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and not sign_in_policy.stays_signed_in(request):
            request.user = AnonymousUser()
        return get_response(request)

    return handle
