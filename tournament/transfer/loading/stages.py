import json
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter

from scoring import read_rules
from tournament.domain.stages import stage_lists
from tournament.domain.stages.formats import StagePlan, Timing
from tournament.domain.stages.options import Options
from tournament.domain.stages.values import Kind
from tournament.models import Bye
from tournament.queries.plans import stage_fields
from tournament.transfer import document as doc
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import Fault, blaming, check_unique, link
from tournament.transfer.loading.games import RoundOfFile
from tournament.upgrades import ranking

Settings = TypeVar("Settings", Options, Timing)


def read_stages(document: doc.Document, contents: Contents) -> list[RoundOfFile]:
    """Read the stages into `contents`, and return their rounds, whose games are still unread."""
    rounds = []
    every_draw = [draw for part in document.stages for draw in part.draws]
    check_unique(every_draw, "id")
    if sum(draw.published_at is None for draw in every_draw) > 1:
        raise Fault(document, "has more than one draft")
    plans = [replace(_plan(part), after_cut=place > 0) for place, part in enumerate(document.stages)]
    with blaming(document, "stages"):
        stage_lists.check(plans)
    for number, (part, plan) in enumerate(zip(document.stages, plans, strict=True), 1):
        stage = part.row(event=contents.event, number=number, **stage_fields(plan))
        if stage.started_at and contents.stages and not contents.stages[-1].started_at:
            raise Fault(part, "is set, but the stage before it has not started", "started_at")
        check_unique(part.entrants, "team", "seed")
        check_unique(part.rounds, "number")
        entrants = {each.team: link(each, "team", contents.teams) for each in part.entrants}
        draws = {draw.id: draw.row(stage=stage) for draw in part.draws}
        contents.stages.append(stage)
        if ranking.is_old(part.options):
            contents.reranked.append(stage)
        contents.other_rows.append([contents.row(each, stage=stage) for each in part.entrants])
        contents.other_rows.append([contents.row(each, stage=stage) for each in part.bonuses])
        contents.draws.update(draws)
        rounds += [RoundOfFile(each, each.row(stage=stage), draws, entrants) for each in part.rounds]
    contents.other_rows += [[each.row for each in rounds], [bye for each in rounds for bye in _byes(each)]]
    return rounds


def _plan(part: doc.Stage) -> StagePlan:
    with blaming(part, "rules"):
        rules = read_rules(part.rules)
    with blaming(part, "round_rules"):
        round_rules = {depth: read_rules(each) for depth, each in part.round_rules.items()}
    options = _settings(part, "options", Options, ranking.upgraded(part.options))
    timing = _settings(part, "timing", Timing, part.timing)
    plan = StagePlan(Kind(part.kind), part.name, rules, options, timing, round_rules, part.own_target)
    if plan.has_no_end or (plan.traits.queue and part.started_at and not part.stop_at):
        raise Fault(part, "is open play with no end: it needs a stop, or timing.stage_minutes")
    return plan


def _settings(part: doc.Stage, key: str, kind: type[Settings], stored: object) -> Settings:
    with blaming(part, key):
        return TypeAdapter(kind).validate_json(json.dumps(stored), strict=True)


def _byes(within: RoundOfFile) -> Iterator[Bye]:
    part, round_, draws, entrants = within
    for bye in part.bye_details:
        yield bye.row(round=round_, draw=link(bye, "draw", draws), team=link(bye, "team", entrants))
    if part.byes != [bye.team for bye in part.bye_details if draws[bye.draw].published_at]:
        raise Fault(part, "does not agree with bye_details", "byes")
