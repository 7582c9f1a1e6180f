"""Reads the top level of an export: the event, its teams, tables and devices."""

import re
from functools import partial
from typing import IO
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from scoring.refusals import shown
from tournament import hooks
from tournament.domain.stages.formats import FORMATS
from tournament.domain.stages.table_rules import BiddingOrder
from tournament.queries.sign_ups import LOADED
from tournament.services.draw.tables import CODE_LENGTH, CODE_LETTERS
from tournament.transfer import document as doc
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import (
    Fault,
    check_choice,
    check_unique,
    optional_link,
    placing_faults,
    validated,
)
from tournament.transfer.loading.file_kinds import EXPORT, read_file
from tournament.transfer.loading.history import History
from tournament.transfer.loading.members import read_members
from tournament.transfer.loading.play import read_play
from tournament.transfer.loading.stages import read_stages
from tournament.transfer.spool import Spool
from tournament.upgrades import names


def read_export(file: IO[bytes]) -> Contents:
    spool = Spool()
    data, guess = read_file(file, EXPORT, doc.FORMAT_VERSION, spool)
    return read_document(data, spool, guess)


def read_document(data: object, spool: Spool, guess: str = "") -> Contents:
    document = validated(doc.with_features(), data, spool)
    _upgrade(document)
    contents = Contents(document.event.row(), guess, document.exported_at)
    with placing_faults(document, spool):
        _check_event(document.event)
        _read_teams(document, contents)
        _read_tables(document, contents)
        contents.play = partial(read_play, document, read_stages(document, contents), spool)
        _check_waiting_list(document)
        _read_devices(document, contents)
        _survey_log(document, contents)
        for section in hooks.export_sections:
            section.read(document, contents)
    return contents


def _upgrade(document: doc.Document) -> None:
    names.give_ids(sorted(document.teams, key=lambda team: team.seed), document.solo_players)
    # Every release after 1.1.0 writes this key.
    if "hosted_since" not in document.event.model_fields_set:
        for number, stage in enumerate(document.stages, 1):
            stage.name = names.stage_name(stage.name, number)


def _check_event(event: doc.Event) -> None:
    check_choice(event, "format", FORMATS)
    check_choice(event, "bidding_order", tuple(BiddingOrder))
    if not event.name.strip():
        raise Fault(event, "is empty", "name")
    try:
        ZoneInfo(event.time_zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Fault(event, f"is {shown(event.time_zone)}, which is not a time zone", "time_zone") from None


def _read_teams(document: doc.Document, contents: Contents) -> None:
    check_unique(document.teams, "id", "name")
    for team in document.teams:
        if not team.name.strip():
            raise Fault(team, "is empty", "name")
        if team.disqualified_at and not team.withdrawn:
            raise Fault(team, "must be true for a team that is disqualified", "withdrawn")
        contents.teams[team.id] = team.row(event=contents.event)
        read_members(team, contents.teams[team.id], contents)
    contents.solos = [solo.row(event=contents.event) for solo in document.solo_players]
    contents.registrations += zip(document.solo_players, contents.solos, strict=True)
    contents.seen_sign_ups = [seen.row(event=contents.event) for seen in document.seen_sign_ups]
    people: list[doc.Team | doc.Solo] = [*document.teams, *document.solo_players]
    contents.contacts_left_out = any(each.contact is None for each in people)
    contents.champion = optional_link(document, "champion", contents.teams)


def _check_waiting_list(document: doc.Document) -> None:
    """Refuse a team on the waiting list that also plays, since the snapshot leaves such teams out."""
    playing = {entrant.team for stage in document.stages for entrant in stage.entrants} | {document.champion}
    people: list[doc.Team | doc.Solo] = [*document.teams, *document.solo_players]
    for each in people:
        plays = isinstance(each, doc.Team) and (each.checked_in or each.id in playing)
        if each.waiting_since and (plays or not each.on_hold):
            raise Fault(each, "must be null for one who has a place", "waiting_since")


def _read_tables(document: doc.Document, contents: Contents) -> None:
    check_unique([table for table in document.tables if table.code], "code")
    check_unique(document.tables, "kept_for")
    check_unique(document.screens, "number")
    for number, table in enumerate(document.tables, 1):
        if table.number != number:
            raise Fault(table, f"must be {number}: tables are numbered from 1, in order", "number")
        if table.code and not re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", table.code):
            raise Fault(table, "is not a table code", "code")
        contents.tables[number] = contents.row(table, event=contents.event)
    contents.other_rows.append([screen.row(event=contents.event) for screen in document.screens])


def _read_devices(document: doc.Document, contents: Contents) -> None:
    check_unique(document.devices, "id", "token_hash")
    check_unique(document.team_keys, "id", "token_hash")
    contents.team_keys = {key.id: contents.row(key) for key in document.team_keys}
    contents.devices = {device.id: contents.row(device) for device in document.devices}


def _survey_log(document: doc.Document, contents: Contents) -> None:
    contents.log = document.log
    contents.history = History(contents.members)
    for line in document.log:
        contents.history.add(line.at, line.kind)
        if line.kind == LOADED:
            contents.loaded_at = line.at
