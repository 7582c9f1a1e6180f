"""What holds for every request that reaches Django."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponseBase

from tournament.web import sign_in_policy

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
        return response

    return handle


def staff_at_the_laptop(get_response: Handler) -> Handler:
    """Turning off sign-in from other devices also shuts out those who had signed in."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and not sign_in_policy.allowed_from(request):
            request.user = AnonymousUser()
        return get_response(request)

    return handle
