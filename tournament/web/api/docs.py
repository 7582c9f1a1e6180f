"""The OpenAPI document as a plain page. Swagger UI needs inline styles, which the policy forbids."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase
from pydantic import AliasPath, BaseModel, Field

from tournament.published.front_page import listed_events

_WORDS = {
    "string": "text",
    "integer": "whole number",
    "boolean": "true or false",
    "date-time": "date and time",
}


@dataclass(frozen=True)
class Shape:
    """A type in words: `before`, then a link to the object called `name` if there is one, then `after`."""

    before: str = ""
    name: str = ""
    after: str = ""


class JsonSchema(BaseModel):
    description: str = ""
    type: str = ""
    format: str = ""
    ref: str = Field("", alias="$ref")
    any_of: list["JsonSchema"] = Field([], alias="anyOf")
    items: "JsonSchema | None" = None
    enum: list[str] = []
    properties: dict[str, "JsonSchema"] = {}

    @property
    def shape(self) -> Shape:
        if self.ref:
            return Shape(name=self.ref.rpartition("/")[2])
        if self.any_of:
            return Shape(self.any_of[0].shape.before, self.any_of[0].shape.name, " or null")
        if self.items:
            return Shape(f"list of {self.items.shape.before}", self.items.shape.name)
        kind = self.format or self.type
        return Shape(", ".join(self.enum) or _WORDS.get(kind, kind))


class Parameter(BaseModel):
    name: str
    place: str = Field(alias="in")
    description: str = ""


class Route(BaseModel):
    description: str
    parameters: list[Parameter]
    answer: JsonSchema = Field(
        validation_alias=AliasPath("responses", 200, "content", "application/json", "schema")
    )


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = api.get_openapi_schema()
        latest = listed_events().order_by("created_at").last()
        context = {
            "info": document["info"],
            "document_url": self.get_openapi_url(api, kwargs),
            "routes": [
                (
                    path,
                    Route.model_validate(methods["get"]),
                    path.replace("{slug}", latest.slug) if latest else path,
                )
                for path, methods in document["paths"].items()
            ],
            "objects": [
                (name, JsonSchema.model_validate(schema))
                for name, schema in sorted(document["components"]["schemas"].items())
                if not name.endswith("Filter")
            ],
        }
        return render(request, "api/docs.html", context)
