"""The answers to "Is this the same Mike?", which any form that names players may have to ask."""

from django.http import HttpRequest

from tournament.domain.seats import Answers
from tournament.web.guards import token


def sent_by_a_page(request: HttpRequest) -> bool:
    return token.FIELD in request.POST


def answers_in(request: HttpRequest) -> Answers | None:
    """None for a program's POST, since nobody is there to ask."""
    given = {number: answer for number in (1, 2) if (answer := request.POST.get(f"same_{number}"))}
    return given if given or sent_by_a_page(request) else None
