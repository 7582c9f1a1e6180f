"""Hundreds of stored events, made in seconds."""

from datetime import timedelta

from django.apps import apps
from django.db import connection, transaction
from django.db.models import F

from tournament.models import Event

STEP = 10_000
"""Between the ids of one copy's rows and the next's."""


@transaction.atomic
def copy_first_events(copies):
    """Every row of them, with their games, hands and logs, by one INSERT for each table and copy."""
    every = set(apps.get_app_config("tournament").get_models())
    models = {model for model in every if any(each.related_model in every for each in model._meta.fields)}

    def value(field):
        if field.primary_key or field.related_model in models:
            return f'"{field.column}" + :shift'
        return (
            f'"{field.column}" || :shift'
            if field.name in ("slug", "code", "token_hash")
            else f'"{field.column}"'
        )

    for model in models:
        table, fields = model._meta.db_table, model._meta.concrete_fields
        columns, values = ", ".join(f'"{each.column}"' for each in fields), ", ".join(map(value, fields))
        connection.connection.executemany(
            f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} WHERE id < {STEP}",
            [{"shift": STEP * copy} for copy in copies],
        )
    for copy in copies:
        # Before whatever the benchmark makes next, as stored events are.
        made = F("created_at") - timedelta(seconds=STEP - copy)
        Event.objects.filter(pk=STEP * copy + 1).update(name=f"Week {copy}", created_at=made)
