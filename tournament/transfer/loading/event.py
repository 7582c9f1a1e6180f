"""Writes a checked export into the database, all of it or none."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from io import BytesIO
from typing import IO

from django.contrib.auth.models import User
from django.utils import timezone

from scoring import Refusal
from tournament import hooks
from tournament.domain.stages.import_validation import fault_in
from tournament.domain.stages.values import Kind
from tournament.infra import erasures
from tournament.models import Device, Event, Staff, Table, TeamKey
from tournament.queries.devices import IN_TOUCH_WITHIN
from tournament.queries.sign_ups import LOADED
from tournament.queries.stages import so_far
from tournament.services.draw import countdown, tables
from tournament.services.event import events, moves
from tournament.services.event.unfinished import Unfinished, unfinished
from tournament.services.games import clock_jumps
from tournament.services.lock import atomic, exclusive, writing
from tournament.services.players.event_erasure import EventErasure
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.erased import erase_from, scrub
from tournament.transfer.loading.reading import read_export
from tournament.transfer.loading.sign_ups import seen_by_loading
from tournament.upgrades import ranking


@dataclass(frozen=True)
class Loaded:
    event: Event
    same_codes: bool
    codes_clash: bool
    """The file had table codes, but another event here uses them, so the tables have new ones."""
    contacts_left_out: bool
    guessed_encoding: str


@dataclass(frozen=True)
class Staged:
    """An export that has been checked and written, and is still hidden."""

    contents: Contents
    stored: Unfinished
    codes: list[str]
    """The file's table codes, in order. Until `open_event`, the rows hold random ones."""
    tokens: list[str]
    """The same for its devices' token hashes."""


def load_event(user: User, source: IO[bytes] | bytes, now: datetime | None = None) -> Loaded:
    """Load an export as a new event, with `user` as its director. No existing event is touched."""
    with staged(check_export(source), now, who=user.get_username()) as ready:
        return open_event(user, ready, now)


def check_export(source: IO[bytes] | bytes) -> Contents:
    """Check all but the games, the operations and the log's links, which `staged` checks as it writes."""
    return read_export(BytesIO(source) if isinstance(source, bytes) else source)


@contextmanager
def staged(contents: Contents, now: datetime | None = None, *, who: str = "") -> Iterator[Staged]:
    """Write the event, hidden, and delete it on exit unless `open_event` was called. Hold no lock."""
    codes, tokens = _swap_secrets(contents)
    contents.seen_sign_ups = seen_by_loading(contents)
    erased = erase_from(contents, record := erasures.read(), who)
    with unfinished(contents.event) as stored:
        # From here on, an erasure stops the load itself.
        if erasures.read() != record:
            raise Refusal("interrupted", "A player was erased meanwhile. Load the file again.")
        _write(contents, stored, erased)
        for stage in contents.stages:
            if fault := fault_in(Kind(stage.kind), so_far(stage, now or timezone.now())):
                raise Refusal("bad_input", f"The stage {stage} cannot be played on: {fault}.")
        for stage in contents.reranked:
            with exclusive():
                ranking.keep_outcome(stage, getattr(contents.champion, "pk", None), now or timezone.now())
        contents.forget_rows()
        yield Staged(contents, stored, codes, tokens)


def open_event(user: User, ready: Staged, now: datetime | None = None) -> Loaded:
    """Make a staged event visible, in one short transaction whatever its size."""
    contents, event, slug = ready.contents, ready.contents.event, ready.stored.slug
    with exclusive():
        if not re.fullmatch(r"[a-z0-9][-a-z0-9_]*", slug) or Event.objects.filter(slug=slug).exists():
            slug = events.free_slug(event.name)
        event.champion = contents.champion
        ready.stored.finish(slug)
        has_codes = bool(ready.codes) and "" not in ready.codes
        same_codes = has_codes and not _codes_are_taken(ready)
        if same_codes:
            _restore_codes(ready)
        else:
            Device.objects.filter(table__event=event).delete()
            TeamKey.objects.filter(team__event=event).delete()
        # No device has reached this computer yet, however lately it reached the one that wrote the file.
        silent_since = (now or timezone.now()) - IN_TOUCH_WITHIN - timedelta(seconds=1)
        Device.objects.filter(table__event=event, last_seen__gt=silent_since).update(last_seen=silent_since)
        event.staff.create(user=user, role=Staff.Role.DIRECTOR)
        with writing(event, user.get_username(), now=now) as change:
            codes = "the same table codes" if same_codes else "new table codes"
            change.log(LOADED, f"{event} is loaded from an export, with {codes}.")
            moves.host_here(change)
            countdown.hold(change, "The tables may not have found this computer yet.")
            clock_jumps.note_load(change, contents.exported_at or change.now)
    clash = has_codes and not same_codes
    return Loaded(change.event, same_codes, clash, contents.contacts_left_out, contents.guessed_encoding)


def _swap_secrets(contents: Contents) -> tuple[list[str], list[str]]:
    """Give the tables and devices new secrets, and return the file's."""
    codes = [table.code for table in contents.tables.values()]
    tokens = [device.token_hash for device in contents.devices.values()]
    fresh: set[str] = set()
    while len(fresh) < len(codes):
        fresh.add(tables.new_code())
    for table, code in zip(contents.tables.values(), fresh, strict=True):
        table.code = code
    for device in contents.devices.values():
        device.token_hash = secrets.token_hex(16)
    return codes, tokens


def _codes_are_taken(ready: Staged) -> bool:
    """Whether another event has the file's secrets. If both did, its tablets' hands would come here."""
    tokens = Device.objects.values_list("token_hash", flat=True)
    return Table.objects.filter(code__in=ready.codes).exists() or not set(ready.tokens).isdisjoint(tokens)


def _restore_codes(ready: Staged) -> None:
    contents = ready.contents
    for table, code in zip(contents.tables.values(), ready.codes, strict=True):
        table.code = code
    for device, token in zip(contents.devices.values(), ready.tokens, strict=True):
        device.token_hash = token
    Table.objects.bulk_update(contents.tables.values(), ["code"])
    Device.objects.bulk_update(contents.devices.values(), ["token_hash"])


def _write(contents: Contents, stored: Unfinished, erased: list[EventErasure]) -> None:
    assert contents.play
    own = [one for work in erased for one in work.own]
    # No backup may come between a photo of their team and its removal.
    with atomic() if own else nullcontext():
        for rows in contents.feature_rows:
            stored.add(rows)
        hooks.erased_again.send(own)
    for rows in contents.core_rows():
        stored.add(rows)
    for rows in contents.play(contents):
        scrub(rows, erased)
        stored.add(rows)
