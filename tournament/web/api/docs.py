"""The OpenAPI document as a plain page. Swagger UI needs inline styles, which the policy forbids."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from tournament.models import Event

_WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false"}


@dataclass(frozen=True)
class Shape:
    """A type in words: `before`, then a link to the object called `name` if there is one, then `after`."""

    before: str = ""
    name: str = ""
    after: str = ""


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = api.get_openapi_schema()
        latest = Event.objects.filter(hidden=False).order_by("created_at").last()
        context = {
            "info": document["info"],
            "document_url": self.get_openapi_url(api, kwargs),
            "routes": [_route(path, methods["get"], latest) for path, methods in document["paths"].items()],
            "objects": [
                _object(name, schema)
                for name, schema in sorted(document["components"]["schemas"].items())
                if not name.endswith("Filter")
            ],
        }
        return render(request, "api/docs.html", context)


def _route(path: str, operation: dict[str, Any], latest: Event | None) -> dict[str, Any]:
    example = path.replace("{slug}", latest.slug) if latest else path
    return {
        "path": path,
        "description": operation["description"],
        "answer": _shape(operation["responses"][200]["content"]["application/json"]["schema"]),
        "filters": [parameter for parameter in operation["parameters"] if parameter["in"] == "query"],
        "example": "" if "{" in example else example,
    }


def _object(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    keys = [
        {"name": key, "shape": _shape(value), "description": value.get("description", "")}
        for key, value in schema["properties"].items()
    ]
    return {"name": name, "description": schema.get("description", ""), "fields": keys}


def _shape(schema: dict[str, Any]) -> Shape:
    if "$ref" in schema:
        return Shape(name=schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        inner = _shape(schema["anyOf"][0])
        return Shape(inner.before, inner.name, " or null")
    if "items" in schema:
        inner = _shape(schema["items"])
        return Shape(f"list of {inner.before}", inner.name)
    if "enum" in schema:
        return Shape(", ".join(schema["enum"]))
    return Shape("date and time" if "format" in schema else _WORDS.get(schema["type"], schema["type"]))
