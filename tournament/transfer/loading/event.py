"""Writes a checked export into the database, all of it or none."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from django.contrib.auth.models import User
from django.db.models import Model

from scoring import Refusal
from tournament.domain.stages.soundness import fault_in
from tournament.domain.stages.values import Kind
from tournament.models import Device, Event, Game, Staff, Table
from tournament.queries.stages import so_far
from tournament.services.draw import tables
from tournament.services.event import events
from tournament.services.lock import exclusive, writing
from tournament.transfer.loading.contents import Contents

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Loaded:
    event: Event
    same_codes: bool
    codes_clash: bool
    """The file had table codes, but another event here uses them, so the tables have new ones."""
    contacts_left_out: bool
    guessed_encoding: str


def load_event(user: User, content: bytes, now: datetime | None = None) -> Loaded:
    """A new event, with `user` as its director. No event that is already here is touched."""
    return save_event(user, check_export(content), now)


def check_export(content: bytes) -> Contents:
    """The slow part of a load. It needs no lock."""
    from tournament.transfer.loading.reading import read_export  # Too slow to import while the server starts.

    contents = read_export(content)
    _check_seating(list(contents.games.values()))
    return contents


def save_event(user: User, contents: Contents, now: datetime | None = None) -> Loaded:
    event = contents.event
    with exclusive():
        loaded = _settle_codes(contents)
        slug_fits = re.fullmatch(r"[a-z0-9][-a-z0-9_]*", event.slug)
        if not slug_fits or Event.objects.filter(slug=event.slug).exists():
            event.slug = events.free_slug(event.name)
        _save(contents)
        event.staff.create(user=user, role=Staff.Role.DIRECTOR)
        with writing(event, user.get_username(), now=now) as change:
            for stage in contents.stages:
                if fault := fault_in(Kind(stage.kind), so_far(stage, change.now)):
                    raise Refusal("bad_input", f"The stage {stage} cannot be played on: {fault}.")
            codes = "the same table codes" if loaded.same_codes else "new table codes"
            change.log("loaded", f"{event} is loaded from an export, with {codes}.")
    return replace(loaded, event=change.event)


def _check_seating(games: Sequence[Game]) -> None:
    seated = [game for game in games if game.status in Game.AT_TABLE]
    clashes = {
        "Two games have the id {}.": [str(game.uuid) for game in games],
        "Two games are being played at {}.": [str(game.table) for game in seated if game.table],
        "{} are playing two games at once.": [team.name for game in seated for team in (game.a, game.b)],
    }
    for sentence, values in clashes.items():
        for value, times in Counter(values).items():
            if times > 1:
                raise Refusal("bad_input", sentence.format(value))


def _settle_codes(contents: Contents) -> Loaded:
    """Taking over another event's codes would send its tablets' hands here, so that is never done."""
    codes = {table.code for table in contents.tables.values()}
    tokens = {device.token_hash for device in contents.devices.values()}
    given = bool(codes) and "" not in codes
    in_use = {
        *Table.objects.values_list("code", flat=True),
        *Device.objects.values_list("token_hash", flat=True),
    }
    clash = given and bool((codes | tokens) & in_use)
    if clash or not given:
        fresh: set[str] = set()
        while len(fresh) < len(contents.tables):
            fresh.add(tables.new_code())
        for table, code in zip(contents.tables.values(), fresh, strict=True):
            table.code = code
        contents.devices.clear()
        for operation in contents.operations:
            operation.device = None
    return Loaded(
        contents.event,
        same_codes=given and not clash,
        codes_clash=clash,
        contacts_left_out=contents.contacts_left_out,
        guessed_encoding=contents.guessed_encoding,
    )


def _save(contents: Contents) -> None:
    contents.event.save()
    in_order: Iterable[Sequence[Model]] = (
        *(_by_id(contents.teams), contents.solos, _by_id(contents.tables), contents.screens),
        *(contents.stages, contents.entrants, contents.bonuses, _by_id(contents.draws), contents.rounds),
        *(contents.byes, _by_id(contents.games), contents.entries),
        *(_by_id(contents.devices), contents.operations, contents.log),
    )
    for rows in in_order:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows, batch_size=500)
    contents.event.champion = contents.champion
    contents.event.save(update_fields=["champion"])


def _by_id(rows: Mapping[int, Row]) -> list[Row]:
    return [rows[number] for number in sorted(rows)]
