"""The OpenAPI document as a plain page. Swagger UI needs inline styles, which the policy forbids."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from tournament.published.front_page import listed_events

_WORDS = {
    "string": "text",
    "integer": "whole number",
    "boolean": "true or false",
    "date-time": "date and time",
}


def _type_in_words(schema: dict[str, Any]) -> str:
    """A JSON schema's type, with a link to any object that it names."""
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return format_html("{} or null", _type_in_words(schema["anyOf"][0]))
    if "items" in schema:
        return format_html("list of {}", _type_in_words(schema["items"]))
    kind: str = schema.get("format") or schema.get("type", "")
    return ", ".join(schema.get("enum", ())) or _WORDS.get(kind, kind)


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = api.get_openapi_schema()
        latest = listed_events().order_by("created_at").last()
        routes, objects = [], []
        for path, methods in document["paths"].items():
            answer = methods["get"]["responses"][200]["content"]["application/json"]["schema"]
            example = path.replace("{slug}", latest.slug) if latest else path
            routes.append((path, methods["get"], _type_in_words(answer), example))
        for name, schema in sorted(document["components"]["schemas"].items()):
            keys = [(key, _type_in_words(each), each) for key, each in schema["properties"].items()]
            if not name.endswith("Filter"):
                objects.append((name, schema, keys))
        url = self.get_openapi_url(api, kwargs)
        context = {"info": document["info"], "document_url": url, "routes": routes, "objects": objects}
        return render(request, "api/docs.html", context)
