"""The API's routes. django-ninja is slow to import, so the first request loads it."""

from functools import cache

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import Resolver404, URLResolver, path
from django.urls.resolvers import RoutePattern
from django.views.decorators.csrf import csrf_exempt

from tournament.web.access import Audience, audience


@cache
def _routes() -> URLResolver:
    from tournament.web.api.v1 import api

    return URLResolver(RoutePattern(""), api.urls[0])


@csrf_exempt
@audience(Audience.PUBLIC)
def answer(request: HttpRequest, rest: str) -> HttpResponseBase:
    """Nothing here writes or is private, so a page on any site may read it."""
    response: HttpResponseBase
    try:
        route = _routes().resolve(rest)
    except Resolver404:
        response = JsonResponse(
            {"detail": "There is no such route. /api/v1/docs lists them all."}, status=404
        )
    else:
        response = route.func(request, **route.kwargs)
    response["Access-Control-Allow-Origin"] = "*"
    response["Cache-Control"] = "no-cache"
    return response


@audience(Audience.PUBLIC)
def home(request: HttpRequest) -> HttpResponseBase:
    return redirect("api:openapi-view")


# django-ninja looks up the first three by these names.
app_name = "api"
urlpatterns = [
    path("", home, name="api-root"),
    path("docs", answer, {"rest": "docs"}, name="openapi-view"),
    path("openapi.json", answer, {"rest": "openapi.json"}, name="openapi-json"),
    path("<path:rest>", answer, name="answer"),
]
