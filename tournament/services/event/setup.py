"""Setting an event up: its rules, its format, its details, and a copy of it for next time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, time
from typing import Any

from django.contrib.auth.models import User
from django.forms import model_to_dict

from scoring import Refusal, Rules
from tournament import hooks
from tournament.domain.house_rules import scopes
from tournament.domain.house_rules.combining import in_format, left_behind, nearest_preset
from tournament.domain.house_rules.main_rules import main_settings
from tournament.domain.house_rules.readings import readings
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.stage_lists import format_of
from tournament.domain.stages.table_rules import TABLE_RULES, table_rules_of
from tournament.domain.words import count, day
from tournament.models import Event, Game, SavedRules, Team
from tournament.queries.house_rules import plans_of
from tournament.queries.plans import stage_fields, timing_of
from tournament.queries.stages import current_stage
from tournament.services.change import Change
from tournament.services.draw import draws, tables
from tournament.services.event import events
from tournament.services.games import clock
from tournament.services.lock import exclusive, writing
from tournament.services.players import members

_NOT_COPIED = ["id", "name", "date", "announcement", "sign_up_open"]


def new_event(
    user: User, name: str, format: str, time_zone: str, plans: Sequence[StagePlan], **when: Any
) -> Event:
    scopes.check(plans)
    at_table = table_rules_of(nearest_preset(plans[0].rules))
    return events.create_event(user, name, format, time_zone, stages=plans, **at_table, **when)


def copy_event(user: User, model: Event, name: str, *, with_teams: bool) -> Event:
    """Make a new event like `model`. Any copied teams have yet to check in or pay."""
    fields = model_to_dict(model, exclude=_NOT_COPIED)
    with exclusive():
        event = events.create_event(user, name, stages=plans_of(model), **fields)
        with writing(event, user.get_username()) as change:
            known = list(model.teams.with_members().filter(waiting_since=None)) if with_teams else []
            teams = Team.objects.bulk_create(
                Team(event=event, seed=seed, name=team.name, shared_contact=team.shared_contact)
                for seed, team in enumerate(known, 1)
            )
            teams = members.bring_along(model, list(zip(known, teams, strict=True)))
            _copy_hall(model, event)
            hooks.event_copied.send(model, event)
            draws.field_changed(change)
            brought = f", with {count(len(teams), 'team')}" if teams else ""
            change.log("created", f"The rules and settings are copied from {model}{brought}.")
    return event


def _copy_hall(model: Event, event: Event) -> None:
    """Copy the tables and screens. Tables get new codes, since a code belongs to one event."""
    teams = {team.name: team for team in event.teams.all()}
    for table in model.tables.select_related("kept_for"):
        kept_for = teams.get(table.kept_for.name) if table.kept_for else None
        same = model_to_dict(table, ["number", "name", "in_use"])
        event.tables.create(**same, kept_for=kept_for, code=tables.new_code())
    for screen in model.screens.values("number", "view", "theme"):
        event.screens.create(**screen)


def set_plans(change: Change, plans: Sequence[StagePlan]) -> str:
    """Change every stage at once. Returns a sentence on which games that reaches, or ""."""
    scopes.check(plans)
    events.check_games(change.event, plans)
    stages = list(change.event.stages.all())
    reaches = [events.set_plan(change, stage, plan) for stage, plan in zip(stages, plans, strict=True)]
    return max(reaches, key=len)


def confirm_readings(change: Change, answers: Mapping[str, Any]) -> str:
    plans = plans_of(change.event)
    asked = {setting.key: setting for setting in (*readings(plans), *main_settings(plans))}
    changed = [key for key in asked if key in answers and answers[key] != asked[key].value(plans)]
    for key in changed:
        plans = asked[key].answered(plans, answers[key])
    reach = set_plans(change, plans)
    _update(change, "The rules are confirmed.", readings_confirmed=True)
    return reach


def start_rolling(change: Change) -> None:
    first, *later = plans_of(change.event)
    if "rolling" not in first.traits.options:
        raise Refusal("bad_input", "Only winners play winners can seat teams as they finish.")
    set_plans(change, [replace(first, options=replace(first.options, rolling=True)), *later])


def switch_format(change: Change, format: str, teams: int) -> list[str]:
    """Change the format, sized for `teams`. Returns the settings that were dropped."""
    event = change.event
    if format not in FORMATS:
        raise Refusal("bad_input", "There is no such format.")
    if format == event.format and format_of(plans_of(event)):
        return []
    if event.games.exclude(status=Game.Status.DRAFT).exists():
        raise Refusal("stage_begun", "Games have been published, so the format can no longer change.")
    old = plans_of(event)
    plans = in_format(format, old, teams)
    scopes.check(plans)
    draws.discard(change, "The format changed.")
    event.stages.all().delete()
    for number, plan in enumerate(plans, 1):
        event.stages.create(number=number, **stage_fields(plan))
    _update(change, f"The format is now {FORMATS[format].title}.", format=format, readings_confirmed=False)
    return left_behind(old, plans)


def set_details(change: Change, **details: Any) -> None:
    """Renaming leaves the slug alone, because it may be on printed cards."""
    moved = details["time_zone"] != change.event.time_zone
    _update(change, "The event's details are changed.", **details)
    stage = current_stage(change.event)
    if moved and stage.stop_at and timing_of(stage).stop:
        clock.move_stop(change, stage, timing_of(stage).stop)


def set_page(change: Change, **details: Any) -> None:
    """Update the public page's details. The contact, like all contacts, stays out of the log."""
    event, contact = change.event, details.pop("public_contact")
    _update(change, "The event's page is changed.", **details)
    if contact != event.public_contact:
        change.update(event, public_contact=contact)
        change.log("settings", "The contact on the event's page is changed.")


def set_hall(change: Change, *, starts: time | None, closes: time | None, table_limit: int | None) -> None:
    _update(change, "The hall's hours are changed.", starts=starts, hall_closes=closes)
    if table_limit != change.event.table_limit:
        tables.set_limit(change, table_limit)


def set_table_rules(change: Change, *, table_rules: list[list[str]], bidding_order: str) -> None:
    _update(change, "The table rules are changed.", table_rules=table_rules, bidding_order=bidding_order)


def follow_preset(change: Change, preset: str) -> bool:
    """Give the event a preset's table rules, unless the director has written any. True if they changed."""
    present = {"table_rules": change.event.table_rules, "bidding_order": change.event.bidding_order}
    if present == table_rules_of(preset) or present not in map(table_rules_of, TABLE_RULES):
        return False
    set_table_rules(change, **table_rules_of(preset))
    return True


def save_rules(user: User, name: str, rules: Rules) -> bool:
    """Keep rules under a name. True if they replace earlier ones of that name."""
    with exclusive():
        earlier = SavedRules.objects.filter(name__iexact=name).first()
        if earlier and not may_change(user, earlier):
            raise Refusal("name_taken", f"Someone else has saved rules as {earlier}. Choose another name.")
        saved = earlier or SavedRules(owner=user)
        saved.name, saved.rules = name, rules.as_dict()
        saved.save()
    return earlier is not None


def forget_rules(user: User, saved: SavedRules) -> None:
    if not may_change(user, saved):
        raise Refusal("not_yours", f"Only whoever saved {saved}, or the host, can remove it.")
    with exclusive():
        saved.delete()


def may_change(user: User, saved: SavedRules) -> bool:
    return user.is_superuser or saved.owner_id == user.pk


def _update(change: Change, sentence: str, **values: Any) -> None:
    """Store and log those of the event's fields that differ."""
    event = change.event
    if changed := {field: value for field, value in values.items() if getattr(event, field) != value}:
        before = {field: _as_json(getattr(event, field)) for field in changed}
        after = {field: _as_json(value) for field, value in changed.items()}
        change.update(event, **changed)
        change.log("settings", sentence, before=before, after=after)


def _as_json(value: object) -> object:
    if isinstance(value, time):
        return value.isoformat("minutes")
    return day(value) if isinstance(value, date) else value
