"""What the set-up pages share: a refused form comes back as it was typed, with the reason."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from scoring import Refusal


def posted(request: HttpRequest) -> Any:
    """A form's data, or None to leave it unbound."""
    return request.POST if request.method == "POST" else None


def signed_in(request: HttpRequest) -> User:
    return cast(User, request.user)


@contextmanager
def refusals_to(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.message)
