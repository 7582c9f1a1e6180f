"""The key in the links that `serve` prints and the app's window opens.

With a public address, a proxy's or a tunnel's visitors come from loopback too. Holding this key then stands
for sitting at the computer: only someone who can see its window or its output has it.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

PARAMETER = "host-key"
COOKIE = "spadework_host_key"


def key() -> str:
    # The setup code earns this key, so changing the code takes it back.
    return salted_hmac("host-key", settings.SETUP_CODE, algorithm="sha256").hexdigest()[:24]


def is_right(given: str) -> bool:
    return constant_time_compare(given, key())


def is_held(request: HttpRequest) -> bool:
    return COOKIE in request.COOKIES and is_right(request.COOKIES[COOKIE])


def give(request: HttpRequest, response: HttpResponseBase) -> None:
    lasts, secure = settings.SESSION_COOKIE_AGE, request.is_secure()
    response.set_cookie(COOKIE, key(), max_age=lasts, secure=secure, httponly=True, samesite="Lax")


def query() -> str:
    """The query string that carries the key. Empty with no public address, where none is needed."""
    return f"?{PARAMETER}={key()}" if settings.PUBLIC_URL else ""
