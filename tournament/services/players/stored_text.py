"""Every column in which a player's name can end up, besides those that are meant for one."""

import json
from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_

from django.db.models import Model, Q

from tournament import hooks, models
from tournament.domain.scrubbing import Scrubber

EVENT_COLUMNS = ("announcement", "description", "public_contact", "table_rules")
COLUMNS: list[tuple[type[Model], str, tuple[str, ...]]] = [
    (models.Event, "pk", EVENT_COLUMNS),
    (models.Team, "event", ("former_names", "shared_contact")),
    (models.Member, "event", ("contact",)),
    (models.LogLine, "event", ("who", "sentence", "why", "before", "after")),
    (models.Table, "event", ("name",)),
    (models.Game, "event", ("note", "void_because", "dealing")),
    (models.Entry, "game__event", ("by",)),
    (models.Operation, "event", ("text", "by", "reason")),
    (models.Entrant, "stage__event", ("ruled_because",)),
    (models.BonusWins, "stage__event", ("reason",)),
]
"""Each model, the lookup for its event, and its columns."""
_SIGNATURES = ("who", "by")
_CONTACTS = ("contact", "shared_contact")
_JSON_AS_TEXT = "text"


def holding(needles: Collection[str], *columns: str) -> Q:
    return reduce(
        or_, (Q(**{f"{name}__icontains": each}) for name in columns for each in needles), Q(pk=None)
    )


def rows_holding(event: models.Event, needles: Collection[str]) -> Iterator[Model]:
    """In reverse, so that a ledger's line is read while its account still has the name."""
    for model, path, columns in reversed(COLUMNS + hooks.text_columns):
        yield from model._base_manager.filter(holding(needles, *columns), **{path: event.pk})


def scrub(row: Model, scrubber: Scrubber, in_a_contact: Scrubber, staff: Collection[str]) -> list[str]:
    """Change a row of any model, in memory. Returns the columns that changed."""
    changed = []
    for column in next((each for model, _, each in COLUMNS + hooks.text_columns if model is type(row)), ()):
        value = json.loads(getattr(row, column)) if column == _JSON_AS_TEXT else getattr(row, column)
        clean = (in_a_contact if column in _CONTACTS else scrubber).within(value)
        # Which of the staff did something stays on the record, whatever their account is called.
        if clean == value or (column in _SIGNATURES and value in staff):
            continue
        if column == _JSON_AS_TEXT:
            clean = json.dumps(clean, sort_keys=True)
        limit = getattr(row._meta.get_field(column), "max_length", None)
        setattr(row, column, clean[:limit] if limit else clean)
        changed.append(column)
    return changed
