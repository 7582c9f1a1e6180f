"""Every route that the URL resolver knows."""

import re
import uuid

from django.urls import URLResolver


def walk(patterns, prefix="/"):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from walk(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def address(route, known):
    """Fill a route in with the event's own rows where a parameter's name says which."""
    made_up = {"int": 1, "uuid": uuid.UUID(int=1)}
    return re.sub(
        r"<(?:(\w+):)?(\w+)>", lambda part: str(known.get(part[2], made_up.get(part[1], "x"))), route
    )
