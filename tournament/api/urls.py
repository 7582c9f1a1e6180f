"""django-ninja's routes, each declared public and open to pages on other sites."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from tournament.access import Audience, View, audience
from tournament.api.v1 import api


def _public(view: View) -> View:
    @wraps(view)
    def readable_anywhere(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        response["Access-Control-Allow-Origin"] = "*"
        response["Cache-Control"] = "no-cache"
        return response

    return audience(Audience.PUBLIC)(readable_anywhere)


def _home(request: HttpRequest) -> HttpResponseBase:
    return redirect("api:openapi-view")


def _no_such_route(request: HttpRequest, rest: str) -> HttpResponseBase:
    return JsonResponse({"detail": "There is no such route. /api/v1/docs lists them all."}, status=404)


_routes, _, app_name = api.urls
urlpatterns = [
    *(
        URLPattern(
            route.pattern, _public(route.callback if route.name != "api-root" else _home), name=route.name
        )
        for route in _routes
        if isinstance(route, URLPattern)
    ),
    path("<path:rest>", _public(_no_such_route), name="no_such_route"),
]
