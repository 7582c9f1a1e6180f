"""The API's routes, each open to any site and cached."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt

from tournament.models import Event
from tournament.published import snapshot_cache, versions
from tournament.web.access import Audience, View, audience
from tournament.web.api.v1 import api
from tournament.web.live.pages import cached_page

WITH_A_CLOCK = ("clock", "game")
"""These routes include the current time, so they are never cached."""


def _public(view: Callable[..., HttpResponse], cache: bool) -> View:
    """Wrap an API view with caching and open CORS, which is safe as nothing writes or is private."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if cache and request.method == "GET":
            event = "slug" in arguments and Event.objects.filter(slug=arguments["slug"]).first()
            version = event and f"{event.revision} {snapshot_cache.current(event).version}"
            response = cached_page(request, version or versions.of_site(), lambda: view(request, **arguments))
        else:
            response = view(request, **arguments)
        response["Access-Control-Allow-Origin"] = "*"
        response["Cache-Control"] = "no-cache"
        return response

    return csrf_exempt(audience(Audience.PUBLIC)(answer))


def home(request: HttpRequest) -> HttpResponse:
    return redirect("api:openapi-view")


def no_such_route(request: HttpRequest, rest: str) -> HttpResponse:
    return JsonResponse({"detail": "There is no such route. /api/v1/docs lists them all."}, status=404)


app_name = "api"
urlpatterns = [
    path("", _public(home, cache=False), name="api-root"),
    *(
        path(str(route.pattern), _public(route.callback, route.name not in WITH_A_CLOCK), name=route.name)
        for route in api.urls[0]
        if isinstance(route, URLPattern) and str(route.pattern)
    ),
    path("<path:rest>", _public(no_such_route, cache=False)),
]
