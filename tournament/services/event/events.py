from collections.abc import Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.contrib.auth.models import User
from django.db.models import Model
from django.utils import timezone
from django.utils.text import slugify

from scoring import Refusal
from tournament.domain.stages import game_limit
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.options import OPTIONS
from tournament.domain.stages.table_rules import table_rules_of
from tournament.domain.words import count
from tournament.models import Entrant, Event, Game, Staff, Stage
from tournament.queries.clock import planned_stop
from tournament.queries.devices import contact
from tournament.queries.games import depth_of
from tournament.queries.house_rules import plans_of
from tournament.queries.plans import plan_of, stage_fields
from tournament.queries.stages import current_stage
from tournament.services.change import Change
from tournament.services.draw import draws, progress
from tournament.services.games import clock
from tournament.services.host import access
from tournament.services.lock import exclusive, writing


def create_event(
    user: User | None,
    name: str,
    format: str,
    time_zone: str,
    *,
    stages: Sequence[StagePlan] | None = None,
    now: datetime | None = None,
    **fields: Any,
) -> Event:
    """`stages` replaces the format's own, and `fields` are any other fields of `Event`."""
    if format not in FORMATS:
        raise Refusal("bad_input", f"There is no format {format!r}. Use {', '.join(FORMATS)}.")
    try:
        ZoneInfo(time_zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Refusal("bad_input", f"There is no time zone {time_zone!r}.") from None
    plan = FORMATS[format]
    fields = table_rules_of(plan.preset) | fields | {"name": name, "format": format, "time_zone": time_zone}
    with exclusive():
        event = Event.objects.create(slug=free_slug(name), created_at=now or timezone.now(), **fields)
        for number, stage in enumerate(stages or plan.stages, 1):
            event.stages.create(number=number, **stage_fields(stage))
        if user is not None:
            event.staff.create(user=user, role=Staff.Role.DIRECTOR)
        with writing(event, user.get_username() if user else "Spadework", now=now) as change:
            change.log("created", f"{name} is created. Format: {plan.title}.")
    return change.event


def free_slug(name: str, among: type[Model] = Event) -> str:
    stem = slugify(name)[:50].strip("-_") or among.__name__.lower()
    taken = set(among._default_manager.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(taken) + 2))
    return next(slug for slug in slugs if slug not in taken)


def field_size(event: Event) -> int:
    """The teams entered so far. Once play has begun, those that were drawn: any of them can be reinstated."""
    drawn = Entrant.objects.filter(stage__event=event, stage__number=1, stage__started_at__isnull=False)
    return drawn.count() or event.teams.filter(withdrawn=False, on_hold=False).count()


def check_games(event: Event, plans: Sequence[StagePlan]) -> None:
    """Refuse new plans that give the event too many games."""
    game_limit.check_change(plans_of(event), plans, field_size(event))


def set_plan(change: Change, stage: Stage, plan: StagePlan) -> str:
    """Change a stage's rules, options or timing. Returns a sentence on which games that reaches, or ""."""
    stage.refresh_from_db()
    old = plan_of(stage)
    if plan == old:
        return ""
    _check_change(change, stage, old, plan)
    if plan.options != old.options or plan.kind != old.kind:
        draws.discard(change, "The stage's settings changed.")
    before, after = stage_fields(old), stage_fields(plan)
    change.update(stage, **after)
    new_rules = (plan.rules, plan.round_rules) != (old.rules, old.round_rules)
    reach = _apply_rules(change, stage, plan) if new_rules else ""
    differing = [key for key in after if before[key] != after[key]]
    change.log(
        "settings",
        f"The settings of {plan.name} are changed. {reach}".strip(),
        before={key: before[key] for key in differing},
        after={key: after[key] for key in differing},
    )
    if stage.started_at:
        resized = not plan.timing.stop and plan.timing.stage_minutes != old.timing.stage_minutes
        if plan.timing.stop != old.timing.stop or resized:
            clock.set_stop(change, stage, planned_stop(change.event, stage, change.now))
        progress.advance(change)
    return reach


def delete_event(change: Change) -> None:
    access.remember(change.event)
    change.event.delete()


def _check_change(change: Change, stage: Stage, old: StagePlan, plan: StagePlan) -> None:
    if not stage.started_at:
        return
    was, now = old.options, plan.options
    if current_stage(change.event) != stage and (now != was or plan.kind != old.kind):
        raise Refusal("stage_over", f"The cut has been made, so how {stage} was drawn and ranked is fixed.")
    fixed = [name for name, option in OPTIONS.items() if option.fixed_once_begun]
    if plan.kind != old.kind or any(getattr(now, name) != getattr(was, name) for name in fixed):
        raise Refusal("stage_begun", f"{stage} has begun, so its pools and its bracket cannot change shape.")
    if stage.eliminates and now.cut != was.cut:
        raise Refusal("stage_begun", f"{stage} has begun, so where it stops cannot change.")
    games = stage.games.filter(status__in=Game.LIVE)
    if games.filter(depth__in=set(was.best_of_three) ^ set(now.best_of_three)).exists():
        raise Refusal("stage_begun", "A round that has been drawn cannot change to or from best of 3.")
    if was.third_place and not now.third_place and games.filter(bracket="third-place").exists():
        raise Refusal("stage_begun", "The third-place game has already been drawn.")
    if now.rounds < was.rounds and games.filter(round__number__gt=now.rounds).exists():
        raise Refusal("stage_begun", f"More than {count(now.rounds, 'round')} have already been drawn.")


def _apply_rules(change: Change, stage: Stage, plan: StagePlan) -> str:
    """Give the new rules to games not begun. One out of touch or on paper may have begun, so is skipped."""
    unheard = {table for table, device in contact(change.event, change.now).items() if device.may_hold_hands}
    kept = 0
    for game in stage.games.filter(status__in=(Game.Status.DRAFT, *Game.OPEN)):
        unseen = game.table_id in unheard or (change.event.on_paper and game.started_at is not None)
        if game.begun or (game.status in Game.AT_TABLE and unseen):
            kept += 1
        else:
            game.rules = plan.rules_for(depth_of(game), game.bracket).as_dict()
            change.save(game, "rules")
    if not stage.started_at:
        return ""
    under_way = f" {count(kept, 'game')} under way will finish under the old rules." if kept else ""
    return f"The new rules apply to games that have not started.{under_way}"
