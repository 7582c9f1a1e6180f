"""The hidden field in which a page's forms carry what the page showed."""

import secrets
from collections.abc import Iterable
from hashlib import sha256

from django.core import signing
from django.http import HttpRequest

from scoring import Refusal
from tournament.web.guards.form_state import Fact, Seen, Value

FIELD = "guard"


def note(request: HttpRequest, shown: Iterable[Fact | Value]) -> None:
    """Add to the token that the response's forms will carry."""
    request.__dict__.setdefault("seen", {}).update({item.key: item.state for item in shown})


def is_written(request: HttpRequest) -> bool:
    return "token" in request.__dict__


def written(request: HttpRequest) -> str:
    if not is_written(request):
        # The random part tells apart two drawings of the same page.
        contents = [secrets.token_hex(8), request.__dict__.get("seen", {})]
        request.__dict__["token"] = signing.dumps(contents, salt=FIELD, compress=True)
    return str(request.__dict__["token"])


def read(request: HttpRequest) -> Seen:
    try:
        return dict(signing.loads(request.POST[FIELD], salt=FIELD)[1])
    except signing.BadSignature:
        raise Refusal("stale_form", "That page was out of date, so nothing was changed. Try again.") from None


def sending_key(request: HttpRequest) -> str:
    """A hash of the address, fields and file sizes, which identifies a duplicate submission."""
    files = [(name, request.FILES.getlist(name)[0].size) for name in request.FILES]
    return sha256(repr((request.get_full_path(), list(request.POST.lists()), files)).encode()).hexdigest()
