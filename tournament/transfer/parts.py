"""Base classes and field types for an export's objects."""

import math
import re
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Annotated, Any, Generic, Self, TypeVar, cast
from uuid import UUID

from django.db import models
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    PlainSerializer,
    ValidationInfo,
    field_validator,
)

from scoring.refusals import shown
from tournament.domain.links import is_web_link
from tournament.domain.typed_text import clean

Row = TypeVar("Row", bound=models.Model)
Item = TypeVar("Item")
Ids = dict[Any, dict[int | None, int]]
"""For each model, the document's ids by primary key."""

DEEPEST = 12
# PostgreSQL stores no NUL, and half of a surrogate pair cannot be written as UTF-8.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(value: Any, depth: int = DEEPEST) -> Any:
    """The value, with all of its text cleaned as if it had been typed."""
    if isinstance(value, dict | list):
        if not depth:
            raise ValueError("is nested too deeply")
        if isinstance(value, list):
            return [storable(item, depth - 1) for item in value]
        return {storable(key): storable(item, depth - 1) for key, item in value.items()}
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise ValueError("holds a character that is not text")
        return clean(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("holds a number that is not finite")
    return value


def at_most(most: int) -> BeforeValidator:
    """A list's limit, checked before any of its items."""

    def check(items: object) -> object:
        if isinstance(items, list) and len(items) > most:
            raise ValueError(f"has {len(items):,} items, and the limit is {most:,}")
        return items

    return BeforeValidator(check)


def _with_offset(instant: datetime) -> datetime:
    if instant.tzinfo is None or not 1900 < instant.year < 3000:
        raise ValueError("must be a date and time with its offset, like 2026-03-14T19:30:00+00:00")
    return instant.astimezone(UTC)


def _in_living_memory(day: date) -> date:
    if not 1900 < day.year < 3000:
        raise ValueError("must be a date, like 2026-03-14")
    return day


def _on_the_web(link: str) -> str:
    if link and not is_web_link(link):
        raise ValueError("must be a link that starts with http:// or https://")
    return link


_FROM_TEXT = Field(strict=False)
_TO_TEXT = PlainSerializer(lambda value: value.isoformat(), str, when_used="json")

Instant = Annotated[datetime, _FROM_TEXT, AfterValidator(_with_offset), _TO_TEXT]
Day = Annotated[date, _FROM_TEXT, AfterValidator(_in_living_memory), _TO_TEXT]
WebLink = Annotated[str, AfterValidator(_on_the_web)]
TimeOfDay = Annotated[time, _FROM_TEXT, AfterValidator(lambda value: value.replace(tzinfo=None)), _TO_TEXT]
Uuid = Annotated[UUID, _FROM_TEXT]
# Each is well inside its column, because play goes on counting from what is loaded.
Small = Annotated[int, Field(ge=0, le=10_000)]
Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
Revision = Annotated[int, Field(ge=0, le=2**50)]
Id = Count
"""Counts from 1 within the document. A table's is its number."""
Private = Annotated[str | None, Field(exclude_if=lambda value: value is None)]
"""Left out of the file unless it was asked for."""
Many = Annotated[list[Item], Field(fail_fast=True)]
JsonObject = dict[str, JsonValue]


class Part(BaseModel):
    """One object of the document. Unknown keys are ignored."""

    model_config = ConfigDict(strict=True, defer_build=True)


class RowPart(Part, Generic[Row]):
    """A part that maps to a model. A field named like one of its columns is copied to and from it."""

    @classmethod
    @cache
    def row_class(cls) -> Any:
        """The model between the brackets of `RowPart[...]`."""
        return cast(type[BaseModel], cls.__base__).__pydantic_generic_metadata__["args"][0]

    @classmethod
    @cache
    def columns(cls, *, links: bool = False) -> dict[str, "models.Field[Any, Any]"]:
        """The columns that the part has fields for: the plain ones, or with `links` the foreign keys."""
        named = (each for each in cls.row_class()._meta.fields if each.name in cls.model_fields)
        return {each.name: each for each in named if each.is_relation == links and not each.primary_key}

    @classmethod
    def of(cls, row: Row, ids: Ids | None = None, **others: Any) -> Self:
        """Build the part from a row without validation, so that nothing can stop an export.

        With `ids`, it gets its own id in the document, and those of the rows that it links to.
        """
        values = {name: getattr(row, name) for name in cls.columns()}
        if ids:
            for name, link in cls.columns(links=True).items():
                values[name] = ids[link.related_model].get(getattr(row, link.attname))
            if "id" in cls.model_fields:
                values["id"] = ids[type(row)][row.pk]
        return cls.model_construct(**values | others)

    def row(self, **others: object) -> Row:
        """An unsaved model instance. A column that the part lacks gets its default."""
        given = {name: value for name in self.columns() if (value := getattr(self, name)) is not None}
        return cast(Row, self.row_class()(**given | others))

    @field_validator("*")
    @classmethod
    def _fits_its_column(cls, value: Any, info: ValidationInfo) -> Any:
        column = cls.columns().get(info.field_name or "")
        if column is None:
            return value
        if column.choices and value not in (choices := dict(column.flatchoices)):
            raise ValueError(f"must be one of {', '.join(choices)}, not {shown(value)}")
        if not isinstance(value, str):
            return storable(value)
        if len(value) > (column.max_length or math.inf):
            raise ValueError(f"is longer than {column.max_length} characters")
        text = storable(value)[: column.max_length]
        # Earlier releases took a name with nothing visible in it, and its file must still load.
        return "?" if value.strip() and not (text.strip() or column.blank) else text
