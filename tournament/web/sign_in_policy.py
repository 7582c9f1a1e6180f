"""Where staff may sign in from, and the link that makes the first account."""

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from tournament.infra import addresses
from tournament.models import Site


def cannot_be_overheard(request: HttpRequest) -> bool:
    return request.is_secure() or addresses.from_this_computer(request)


def allowed_from(request: HttpRequest) -> bool:
    return cannot_be_overheard(request) or Site.current().remote_sign_in


def first_run_token() -> str:
    """It opens nothing once there is an account."""
    return salted_hmac("first-run", "", algorithm="sha256").hexdigest()[:24]
