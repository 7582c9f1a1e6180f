"""Reads the top level of an export: the event, its teams and tables, and what was said and done."""

import re
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import ValidationError

from scoring.refusals import shown
from tournament.domain.house_rules.json_text import parse
from tournament.domain.stages.formats import FORMATS
from tournament.domain.stages.table_rules import BiddingOrder
from tournament.domain.text_files import decode
from tournament.services.draw.tables import CODE_LENGTH, CODE_LETTERS
from tournament.transfer import document as doc
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import (
    Fault,
    blaming,
    check_choice,
    check_unique,
    link,
    optional_link,
    refusal_for,
)
from tournament.transfer.loading.file_kinds import EXPORT, top_level
from tournament.transfer.loading.logos import read_logos
from tournament.transfer.loading.members import read_members
from tournament.transfer.loading.money import read_money
from tournament.transfer.loading.stages import read_stages


def read_export(content: bytes) -> Contents:
    text, guess = decode(content)
    document = _document(text)
    contents = Contents(document.event.row(), guess, document.exported_at)
    try:
        _check_event(document.event)
        _read_teams(document, contents)
        read_money(document, contents)
        _read_tables(document, contents)
        read_stages(document, contents)
        _check_waiting_list(document)
        _read_devices(document, contents)
        _read_log(document, contents)
        contents.logos = read_logos(document, contents.event)
    except Fault as fault:
        raise fault.refusal(document) from None
    return contents


def _document(text: str) -> doc.Document:
    try:
        return doc.Document.model_validate(top_level(text, EXPORT, doc.FORMAT_VERSION))
    except ValidationError as error:
        raise refusal_for(error) from None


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
        players = dict(zip(("player_1", "player_2"), team.players, strict=False))
        contents.teams[team.id] = team.row(event=contents.event, uuid=team.uuid, **players)
        contents.members += read_members(team, contents.teams[team.id])
    contents.solos = [solo.row(event=contents.event, uuid=solo.uuid) for solo in document.solo_players]
    contents.seen_sign_ups = [seen.row(event=contents.event) for seen in document.seen_sign_ups]
    people: list[doc.Team | doc.Solo] = [*document.teams, *document.solo_players]
    contents.contacts_left_out = any(each.contact is None for each in people)
    contents.champion = optional_link(document, "champion", contents.teams)


def _check_waiting_list(document: doc.Document) -> None:
    """The room does not know a team that waits, so none may have a part in the play."""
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
        kept_for = optional_link(table, "kept_for", contents.teams)
        contents.tables[number] = table.row(event=contents.event, kept_for=kept_for)
    contents.screens = [screen.row(event=contents.event) for screen in document.screens]


def _read_devices(document: doc.Document, contents: Contents) -> None:
    check_unique(document.devices, "id", "token_hash")
    for device in document.devices:
        contents.devices[device.id] = device.row(table=link(device, "table", contents.tables))
    for operation in document.operations:
        with blaming(operation, "text"):
            if not isinstance(parse(operation.text), dict):
                raise Fault(operation, "must hold an object", "text")
        sender = optional_link(operation, "device", contents.devices)
        contents.operations.append(operation.row(event=contents.event, device=sender))


def _read_log(document: doc.Document, contents: Contents) -> None:
    contents.log = [
        line.row(
            event=contents.event,
            game=optional_link(line, "game", contents.games),
            table=optional_link(line, "table", contents.tables),
            team_a=optional_link(line, "team_a", contents.teams),
            team_b=optional_link(line, "team_b", contents.teams),
        )
        for line in document.log
    ]
