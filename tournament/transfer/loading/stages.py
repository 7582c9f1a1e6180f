"""Reads an export's stages: their plans, entrants, draws and rounds."""

import json
from dataclasses import asdict
from typing import TypeVar, get_args

from scoring import read_rules
from tournament.domain.stages.formats import StagePlan, Timing
from tournament.domain.stages.values import Depth, Kind, Options
from tournament.models import Bye, Draw, Entrant, Round, Stage, Team
from tournament.queries.plans import stage_fields
from tournament.transfer.loading.contents import MOST_ROWS, MOST_TEAMS, Contents
from tournament.transfer.loading.games import read_game
from tournament.transfer.loading.node import Node

Settings = TypeVar("Settings", Options, Timing)

MOST_STAGES = 10
MOST_ROUNDS = 2 * MOST_TEAMS
LARGEST_SETTING = 1440
"""A day in minutes, which is also more than any count of rounds, pools or teams."""
_MAY_BE_ZERO = ("last_start_minutes", "min_hands_at_stop", "grace_minutes")


def read_stages(root: Node, contents: Contents) -> None:
    nodes = root.children("stages", MOST_STAGES)
    if not nodes:
        raise root.fault("must hold at least one stage", "stages")
    draw_ids: set[int] = set()
    for number, node in enumerate(nodes, 1):
        stage = node.row(Stage, event=contents.event, number=number)
        for key, value in stage_fields(_plan(node, stage)).items():
            setattr(stage, key, value)
        if stage.started_at and contents.stages and not contents.stages[-1].started_at:
            raise node.fault("is set, but the stage before it has not started", "started_at")
        contents.stages.append(stage)
        draws = {}
        for draw in node.children("draws", MOST_ROWS):
            draw.claim("id", draw.number("id"), draw_ids)
            draws[draw.number("id")] = draw.row(Draw, stage=stage)
        contents.draws.update(draws)
        _read_rounds(node, stage, _read_entrants(node, stage, contents), draws, contents)
    if sum(draw.published_at is None for draw in contents.draws.values()) > 1:
        raise root.fault("has more than one draft")


def _plan(node: Node, stage: Stage) -> StagePlan:
    by_round = node.child("round_rules").data if "round_rules" in node.data else {}
    if not by_round.keys() <= set(get_args(Depth)):
        raise node.fault(f"can only have the keys {', '.join(get_args(Depth))}", "round_rules")
    with node.blaming("rules"):
        rules = read_rules(stage.rules)
    with node.blaming("round_rules"):
        round_rules = {depth: read_rules(by_round[depth]) for depth in get_args(Depth) if depth in by_round}
    options, timing = _settings(node.child("options"), Options), _settings(node.child("timing"), Timing)
    if timing.stop and timing.stop.tzinfo:
        raise node.fault("must be a time of day, like 20:00", "timing.stop")
    if len(set(options.tie_breaks)) < len(options.tie_breaks):
        raise node.fault("names a tie-break twice", "options.tie_breaks")
    return StagePlan(Kind(stage.kind), stage.name, rules, options, timing, round_rules)


def _settings(node: Node, kind: type[Settings]) -> Settings:
    from pydantic import TypeAdapter, ValidationError  # Too slow to import while the server starts.

    try:
        settings = TypeAdapter(kind).validate_json(json.dumps(node.data), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise node.fault(f"is wrong. {first['msg']}", ".".join(map(str, first["loc"]))) from None
    for key, value in asdict(settings).items():
        if type(value) is int and key in node.data:
            node.number(key, 0 if key in _MAY_BE_ZERO else 1, LARGEST_SETTING)
    return settings


def _read_entrants(node: Node, stage: Stage, contents: Contents) -> dict[int, Team]:
    teams: set[int] = set()
    seeds: set[int] = set()
    for each in node.children("entrants", MOST_TEAMS):
        contents.entrants.append(each.row(Entrant, stage=stage, team=each.link("team", contents.teams)))
        each.claim("team", each.number("team"), teams)
        each.claim("seed", each.number("seed", 1, MOST_TEAMS), seeds)
        each.number("joins_round", 1, MOST_ROUNDS)
    return {number: contents.teams[number] for number in teams}


def _read_rounds(
    node: Node, stage: Stage, entrants: dict[int, Team], draws: dict[int, Draw], contents: Contents
) -> None:
    numbers: set[int] = set()
    for each in node.children("rounds", MOST_ROUNDS):
        round_ = each.row(Round, stage=stage)
        each.claim("number", each.number("number", 1, MOST_ROUNDS), numbers)
        contents.rounds.append(round_)
        published = []
        for detail in each.children("bye_details", MOST_TEAMS):
            draw = detail.link("draw", draws)
            contents.byes.append(detail.row(Bye, round=round_, draw=draw, team=detail.link("team", entrants)))
            if draw.published_at:
                published.append(detail.number("team"))
        if each.items("byes", MOST_TEAMS) != published:
            raise each.fault("does not agree with bye_details", "byes")
        for game in each.children("games", MOST_ROWS) + each.children("draft_games", MOST_ROWS):
            read_game(game, round_, game.link("draw", draws), entrants, contents)
