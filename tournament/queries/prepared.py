"""Queries that are turned into SQL once.

Django takes far longer to write a query with a few joins than SQLite takes to answer it. This is for
the few queries that every hand makes; it leans on the ORM's compiler, which the pinned Django holds still.
"""

from collections.abc import Callable
from copy import copy
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import ModelIterable

Row = TypeVar("Row", bound=Model)


class Blank(Expression):
    """Stands in a filter for the value that will be given at `position`, which is of this field's kind."""

    def __init__(self, position: int, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """`Prepared(lambda: Game.objects.filter(pk=Blank(0, IntegerField())))(7)` gives a list of rows."""

    def __init__(self, build: Callable[[], QuerySet[Row]]) -> None:
        self._build = build
        self._compiled: dict[str, tuple[Any, Any, tuple[str, Any]]] = {}

    def __call__(self, *values: object) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        if database.vendor not in self._compiled:
            built = self._build()
            first = built.query.get_compiler(DEFAULT_DB_ALIAS)
            self._compiled[database.vendor] = (built, first, first.as_sql())
        built, first, (sql, parameters) = self._compiled[database.vendor]
        filled = [
            each.output_field.get_db_prep_value(values[each.position], database)
            if isinstance(each, Blank)
            else each
            for each in parameters
        ]
        # Copies, since other threads run the same query on connections of their own.
        rows, compiler = built.all(), copy(first)
        compiler.connection, compiler.as_sql = database, lambda: (sql, filled)
        rows.query.get_compiler = lambda using: compiler
        return list(ModelIterable(rows))

    def first(self, *values: object) -> Row | None:
        return next(iter(self(*values)), None)
