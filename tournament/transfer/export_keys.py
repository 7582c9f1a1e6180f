"""The columns that an export carries under their own names. Once released, a key never goes away."""

from collections.abc import Mapping
from datetime import datetime, time
from typing import Any
from uuid import UUID

from django.db.models import Model

from tournament.models import (
    Bye,
    Device,
    Draw,
    Entrant,
    Entry,
    Event,
    Game,
    LogLine,
    Operation,
    Round,
    Screen,
    Solo,
    Stage,
    Table,
    Team,
)

FORMAT_VERSION = 1

PLAIN: Mapping[type[Model], tuple[str, ...]] = {
    Event: (
        *("name", "slug", "format", "time_zone", "created_at", "finished_at", "revision"),
        *("readings_confirmed", "table_rules", "confirm_results", "table_limit", "starts", "hall_closes"),
        *("sign_up_open", "team_cap", "announcement", "bidding_order"),
    ),
    Team: ("name", "seed", "checked_in", "paid", "withdrawn"),
    Solo: ("name",),
    Table: ("number", "name", "in_use"),
    Screen: ("number", "view", "theme"),
    Stage: (
        "kind",
        "name",
        "rules",
        "round_rules",
        "options",
        "timing",
        "started_at",
        "stop_at",
        "ended_early",
    ),
    Entrant: ("seed", "lot", "pool", "joins_round", "left", "ruled_place", "ruled_because"),
    Draw: ("seed", "automatic", "published_at"),
    Round: ("name", "number"),
    Bye: ("kind", "series"),
    Game: (
        *("status", "rules", "start", "uuid", "revision", "bracket", "pool", "series", "number", "depth"),
        *(
            "a_from",
            "b_from",
            "note",
            "seated_at",
            "waited",
            "started_at",
            "deadline",
            "stop_at",
            "paused_at",
        ),
        *("time_up", "bids", "dealing", "on_paper", "judge_called_at", "confirmed_a", "confirmed_b"),
        *("last_entry_at", "finished_at", "settled_at", "went_on", "void_because", "extra"),
    ),
    Entry: ("uuid", "hand", "slot", "data", "current", "replaces", "at", "by"),
    LogLine: ("at", "who", "kind", "sentence", "why", "before", "after"),
    Device: (
        *("token_hash", "address", "is_phone", "game_uuid", "retired", "left"),
        *("active_at", "last_seen", "asleep", "waiting", "last_operation"),
    ),
    Operation: ("key", "game_uuid", "text", "at", "by", "outcome", "reason", "open"),
}


def plain(row: Model) -> dict[str, Any]:
    return {key: _as_json(getattr(row, key)) for key in PLAIN[type(row)]}


def _as_json(value: object) -> object:
    if isinstance(value, datetime | time):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else value
