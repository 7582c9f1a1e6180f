"""Writing one row with SQL that is put together once.

Django spends longer on an INSERT's or an UPDATE's text than the database does on the row. This is for the
writes that every hand makes, as `queries.prepared` is for its reads. No signal is sent.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)

FEW = 3
"""More new rows than this are quicker in one statement."""


def insert(rows: Sequence[Row]) -> None:
    """Save new rows of one model, giving each its id. Whatever they refer to must have its own already."""
    if len(rows) > FEW:
        type(rows[0])._default_manager.bulk_create(rows)
        return
    database = connections[DEFAULT_DB_ALIAS]
    for row in rows:
        sql, fields = _insert_sql(type(row))
        with database.cursor() as cursor:
            cursor.execute(sql, [f.get_db_prep_save(f.pre_save(row, True), database) for f in fields])
            ((row.pk,),) = cursor.fetchall()
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def save(row: Model, names: Iterable[str]) -> None:
    """Write those fields of a row that exists."""
    update(row, {field.attname: getattr(row, field.attname) for field in _fields(type(row), tuple(names))})


def update(row: Model, values: Mapping[str, object], unless_changed: Iterable[str] = ()) -> bool:
    """Write to the stored row, if its `unless_changed` fields are still as `row` has them. True if so."""
    held = {name: getattr(row, name) for name in ("id", *unless_changed)}
    equal = {name: value for name, value in held.items() if value is not None}
    empty = tuple(name for name in held if name not in equal)
    sql, fields = _update_sql(type(row), tuple(values), tuple(equal), empty)
    database, given = connections[DEFAULT_DB_ALIAS], (*values.values(), *equal.values())
    with database.cursor() as cursor:
        cursor.execute(sql, [f.get_db_prep_save(v, database) for f, v in zip(fields, given, strict=True)])
        return bool(cursor.rowcount)


@cache
def _fields(model: type[Model], names: tuple[str, ...]) -> "list[Field[Any, Any]]":
    by_name = {name: field for field in model._meta.concrete_fields for name in (field.name, field.attname)}
    return [by_name[name] for name in names]


@cache
def _insert_sql(model: type[Model]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    table, blanks = connection.ops.quote_name(model._meta.db_table), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {table} ({', '.join(map(_column, fields))}) VALUES ({blanks}) RETURNING id", fields


@cache
def _update_sql(
    model: type[Model], written: tuple[str, ...], equal: tuple[str, ...], empty: tuple[str, ...]
) -> "tuple[str, list[Field[Any, Any]]]":
    settings = ", ".join(f"{_column(field)} = %s" for field in _fields(model, written))
    tests = [f"{_column(field)} = %s" for field in _fields(model, equal)]
    tests += [f"{_column(field)} IS NULL" for field in _fields(model, empty)]
    table = connection.ops.quote_name(model._meta.db_table)
    return f"UPDATE {table} SET {settings} WHERE {' AND '.join(tests)}", _fields(model, written + equal)


def _column(field: "Field[Any, Any]") -> str:
    return connection.ops.quote_name(str(field.column))
