"""The page that a request which cannot be met gets, or the same in JSON for a tablet or a script."""

import errno
import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _answer(request, 413, "too_large", "That is too much at once", "Send less at a time.")
    return _answer(request, 400, "bad_request", "That did not make sense", "Go back, reload and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) or "You do not have the right to open this page."
    return _answer(request, 403, "forbidden", "That is not open to you", reason)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The address may be mistyped, or what it led to has been removed."
    return _answer(request, 404, "not_found", "There is no such page", advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and try again. The browser must accept cookies."
    return _answer(request, 403, "stale_form", "That page had gone stale", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if is_disk_full(error):
        advice = "The server's disk is full, so that was not saved. Free some space and try again."
        return _answer(request, 503, "disk_full", "The disk is full", advice)
    if isinstance(error, OperationalError | InterfaceError):
        advice = "The database is not answering, or its disk is failing or full. Try again in a moment."
        return _answer(request, 503, "database_down", "The database is not answering", advice)
    advice = "Every saved hand is safe. Go back and try again. The server's window has the details."
    return _answer(request, 500, "server_error", "Something went wrong", advice)


def is_disk_full(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOSPC
    # SQLite's words, then PostgreSQL's.
    return isinstance(error, OperationalError) and any(
        words in str(error) for words in ("disk is full", "No space left")
    )


def _answer(request: HttpRequest, status: int, code: str, title: str, advice: str) -> HttpResponse:
    if request.content_type == "application/json" or request.path.startswith("/api/"):
        return JsonResponse({"error": {"code": code, "message": advice}}, status=status)
    # Rendered without the request: looking up its user would need the database, which may be the fault.
    return HttpResponse(render_to_string("error.html", {"title": title, "advice": advice}), status=status)
