"""Reads the top level of an export: the event, its teams and tables, and what was said and done."""

import re
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from scoring import Refusal
from scoring.refusals import shown
from tournament.domain.house_rules.json_text import decode, numbered_lines, parse
from tournament.domain.stages.formats import FORMATS
from tournament.domain.stages.table_rules import BiddingOrder
from tournament.models import Device, Event, LogLine, Operation, Screen, Solo, Table, Team
from tournament.services.draw.tables import CODE_LENGTH, CODE_LETTERS, MOST_TABLES
from tournament.transfer.export_keys import FORMAT_VERSION
from tournament.transfer.loading.contents import MOST_ROWS, MOST_TEAMS, Contents
from tournament.transfer.loading.node import Node
from tournament.transfer.loading.stages import read_stages

MOST_BYTES = 30 * 1024 * 1024


def read_export(content: bytes) -> Contents:
    root = _root(content)
    contents = Contents(_event(root.child("event")))
    _read_teams(root, contents)
    _read_tables(root, contents)
    read_stages(root, contents)
    _read_devices(root, contents)
    contents.champion = root.optional_link("champion", contents.teams)
    numbers: set[int] = set()
    for node in root.children("screens", 100):
        node.claim("number", node.number("number", 1), numbers)
        contents.screens.append(node.row(Screen, event=contents.event))
    contents.log = [
        node.row(
            LogLine,
            event=contents.event,
            game=node.optional_link("game", contents.games),
            table=node.optional_link("table", contents.tables),
            team_a=node.optional_link("team_a", contents.teams),
            team_b=node.optional_link("team_b", contents.teams),
        )
        for node in root.children("log", MOST_ROWS)
    ]
    return contents


def _root(content: bytes) -> Node:
    if len(content) > MOST_BYTES:
        raise Refusal("too_large", f"An export can be at most {MOST_BYTES // 2**20} MB.")
    if content.startswith(b"SQLite format"):
        raise Refusal("bad_input", "This is a backup, not an export. Restore it from the Backups page.")
    text = decode(content).strip().strip("\ufeff\x1a")
    if not text:
        raise Refusal("bad_input", "This file is empty.")
    if sum(line.startswith('{"format_version"') for _, line in numbered_lines(text)) > 1:
        raise Refusal("bad_input", "This file holds several events, one on each line. Load one at a time.")
    if not text.startswith(("{", "[")):
        raise Refusal("bad_input", "This is not an event's export, which comes from “Download the event”.")
    data = parse(text)
    if not isinstance(data, dict) or "format_version" not in data:
        raise Refusal("bad_input", 'This is not an event\'s export: it has no "format_version".')
    root = Node(data)
    if root.number("format_version", 1) > FORMAT_VERSION:
        raise Refusal("too_new", "This export is from a newer Spadework. Update this one, and load it again.")
    return root


def _event(node: Node) -> Event:
    event = node.row(Event)
    node.one_of("format", tuple(FORMATS))
    if "bidding_order" in node.data:
        node.one_of("bidding_order", tuple(BiddingOrder))
    if not event.name.strip():
        raise node.fault("is empty", "name")
    try:
        ZoneInfo(event.time_zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise node.fault(f"is {shown(event.time_zone)}, which is not a time zone", "time_zone") from None
    for rule in node.items("table_rules", 100):
        if not isinstance(rule, list) or [type(part) for part in rule] != [str, str]:
            raise node.fault("must hold pairs of a topic and its text", "table_rules")
    if event.table_limit is not None:
        node.number("table_limit", 1, MOST_TABLES)
    return event


def _read_teams(root: Node, contents: Contents) -> None:
    ids: set[int] = set()
    names: set[str] = set()
    for node in root.children("teams", MOST_TEAMS):
        players = Node(dict(zip("01", node.items("players", 2), strict=False)), f"{node.path}.players")
        team = node.row(
            Team,
            event=contents.event,
            player_1=players.text("0", Team._meta.get_field("player_1").max_length),
            player_2=players.text("1", Team._meta.get_field("player_2").max_length),
            contact=node.text("contact", Team._meta.get_field("contact").max_length),
        )
        if not team.name.strip():
            raise node.fault("is empty", "name")
        node.claim("id", node.number("id"), ids)
        node.claim("name", team.name, names)
        contents.teams[node.number("id")] = team
    solos: set[str] = set()
    for node in root.children("solo_players", 2 * MOST_TEAMS):
        contact = node.text("contact", Solo._meta.get_field("contact").max_length)
        contents.solos.append(node.row(Solo, event=contents.event, contact=contact))
        node.claim("name", contents.solos[-1].name, solos)


def _read_tables(root: Node, contents: Contents) -> None:
    codes: set[str] = set()
    kept_for: set[int] = set()
    for index, node in enumerate(root.children("tables", MOST_TABLES), 1):
        team, code = node.optional_link("kept_for", contents.teams), node.text("code", None)
        table = node.row(Table, event=contents.event, kept_for=team, code=code)
        if table.number != index:
            raise node.fault(f"must be {index}: tables are numbered from 1, in order", "number")
        if code:
            if not re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code):
                raise node.fault("is not a table code", "code")
            node.claim("code", code, codes)
        if team:
            node.claim("kept_for", node.number("kept_for"), kept_for)
        contents.tables[index] = table


def _read_devices(root: Node, contents: Contents) -> None:
    ids: set[int] = set()
    tokens: set[str] = set()
    for node in root.children("devices", MOST_ROWS):
        device = node.row(Device, table=node.link("table", contents.tables))
        node.claim("id", node.number("id"), ids)
        node.claim("token_hash", device.token_hash, tokens)
        contents.devices[node.number("id")] = device
    for node in root.children("operations", MOST_ROWS):
        operation = node.row(
            Operation, event=contents.event, device=node.optional_link("device", contents.devices)
        )
        with node.blaming("text"):
            sent = parse(operation.text)
        Node(sent, f"{node.path}.text")
        contents.operations.append(operation)
