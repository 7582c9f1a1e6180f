"""One object of an export, read by type, with refusals that name the place."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any, TypeVar
from uuid import UUID

from django.db import models

from scoring import Refusal
from scoring.refusals import shown
from tournament.transfer.export_keys import PLAIN

Row = TypeVar("Row", bound=models.Model)
Key = TypeVar("Key")

DEEPEST = 12
YEARS = range(2000, 2200)
# PostgreSQL stores no NUL, and half of a surrogate pair cannot be written as UTF-8.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Each is well inside its column, because play goes on counting from what is loaded.
_LARGEST = (
    (models.PositiveSmallIntegerField, 10_000),
    (models.PositiveBigIntegerField, 2**50),
    (models.PositiveIntegerField, 2**31 - 1),
)


class Node:
    def __init__(self, data: object, path: str = "") -> None:
        self.path = path
        if not isinstance(data, dict):
            raise self.fault(f"must be an object, not {shown(data)}")
        self.data: dict[str, Any] = data

    def fault(self, problem: str, key: str = "") -> Refusal:
        return Refusal("bad_input", f"{self._place(key) or 'The file'} {problem}.")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """Give this place to a refusal from the scorer."""
        try:
            yield
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{self._place(key)}: {refusal.message}") from None

    def child(self, key: str) -> "Node":
        return Node(self._required(key), self._place(key))

    def items(self, key: str, most: int) -> list[Any]:
        items = self.data.get(key, [])
        if not isinstance(items, list):
            raise self.fault(f"must be a list, not {shown(items)}", key)
        if len(items) > most:
            raise self.fault(f"has {len(items):,} items, and the limit is {most:,}", key)
        return items

    def children(self, key: str, most: int) -> list["Node"]:
        return [
            Node(item, f"{self._place(key)}[{index}]") for index, item in enumerate(self.items(key, most))
        ]

    def number(self, key: str, lowest: int = 0, highest: int = 2**31 - 1) -> int:
        value = self._required(key)
        if type(value) is not int or not lowest <= value <= highest:
            raise self.fault(
                f"must be a whole number from {lowest:,} to {highest:,}, not {shown(value)}", key
            )
        return value

    def text(self, key: str, longest: int | None) -> str:
        value = self.data.get(key, "")
        if not isinstance(value, str):
            raise self.fault(f"must be text, not {shown(value)}", key)
        if longest is not None and len(value) > longest:
            raise self.fault(f"is longer than {longest} characters", key)
        if _UNSTORABLE.search(value):
            raise self.fault("holds a character that is not text", key)
        return value

    def one_of(self, key: str, choices: tuple[str, ...]) -> None:
        if self.data.get(key, "") not in choices:
            listed = ", ".join(f'"{choice}"' for choice in choices)
            raise self.fault(f"must be one of {listed}, not {shown(self.data.get(key))}", key)

    def link(self, key: str, rows: Mapping[int, Row]) -> Row:
        """The row that an id in the document stands for."""
        number = self.number(key)
        if number not in rows:
            raise self.fault(f"is {number}, but the file has nothing with that number", key)
        return rows[number]

    def optional_link(self, key: str, rows: Mapping[int, Row]) -> Row | None:
        return None if self.data.get(key) is None else self.link(key, rows)

    def claim(self, key: str, value: Key, taken: set[Key]) -> None:
        """Refuse a value that must be unique and has been seen."""
        if value in taken:
            raise self.fault(f"is {shown(self.data.get(key))}, which an earlier one already has", key)
        taken.add(value)

    def row(self, model: type[Row], **links: object) -> Row:
        """An unsaved row. A column that an older export lacks gets its default."""
        values = {}
        for key in PLAIN[model]:
            column: Any = model._meta.get_field(key)
            optional = column.null or column.blank or column.has_default()
            if key in self.data or not optional:
                values[key] = (
                    None if column.null and self.data.get(key) is None else self._column(key, column)
                )
        return model(**values, **links)

    def _column(self, key: str, column: "models.Field[Any, Any]") -> object:
        value = self._required(key)
        if isinstance(column, models.JSONField):
            self._check_json(key, value, DEEPEST)
        elif isinstance(column, models.BooleanField):
            if not isinstance(value, bool):
                raise self.fault(f"must be true or false, not {shown(value)}", key)
        elif isinstance(column, models.IntegerField):
            self.number(key, 0, next(largest for kind, largest in _LARGEST if isinstance(column, kind)))
        elif isinstance(column, models.DateTimeField | models.TimeField | models.UUIDField):
            return self._parsed(key, column)
        elif column.choices:
            self.one_of(key, tuple(choice for choice, _ in column.flatchoices))
        else:
            self.text(key, column.max_length)
        return value

    def _parsed(self, key: str, column: "models.Field[Any, Any]") -> UUID | time | datetime:
        text = self.text(key, 60)
        try:
            if isinstance(column, models.UUIDField):
                wanted = "a UUID"
                return UUID(text)
            if isinstance(column, models.TimeField):
                wanted = "a time of day, like 19:30"
                return time.fromisoformat(text).replace(tzinfo=None)
            wanted = "a date and time with its offset, like 2026-03-14T19:30:00+00:00"
            instant = datetime.fromisoformat(text)
            if instant.tzinfo is not None and instant.year in YEARS:
                return instant
        except ValueError:
            pass
        raise self.fault(f"must be {wanted}, not {shown(text)}", key)

    def _check_json(self, key: str, value: object, depth: int) -> None:
        if isinstance(value, dict | list):
            if not depth:
                raise self.fault("is nested too deeply", key)
            for item in [*value, *value.values()] if isinstance(value, dict) else value:
                self._check_json(key, item, depth - 1)
        elif isinstance(value, str) and _UNSTORABLE.search(value):
            raise self.fault("holds a character that is not text", key)
        elif isinstance(value, float) and not math.isfinite(value):
            raise self.fault("holds a number that is not finite", key)

    def _required(self, key: str) -> Any:
        if key not in self.data:
            raise self.fault("is missing", key)
        if self.data[key] is None:
            raise self.fault("cannot be null", key)
        return self.data[key]

    def _place(self, key: str) -> str:
        return ".".join(part for part in (self.path, key) if part)
