"""Accounts, roles, table codes and teams' keys, which a restore leaves as they are now."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model
from django.utils import timezone

from tournament import hooks
from tournament.models import (
    Device,
    Event,
    FormerAccess,
    Invitation,
    PrintedCards,
    SavedRules,
    Staff,
    Table,
    TeamKey,
)
from tournament.services.draw.tables import new_code
from tournament.services.event import moves


@dataclass(frozen=True)
class EventAccess:
    revision: int = 0
    roles: list[tuple[int, str]] = field(default_factory=list)
    """Each account's id, with its role."""
    codes: list[tuple[int, str]] = field(default_factory=list)
    """Each table's number, with its code."""
    retired: list[tuple[int, str]] = field(default_factory=list)
    """The table's number and the token's hash, for each device whose code has been replaced."""
    sign_up_open: bool = True
    hide_sign_ups: bool = False
    unlisted: bool = False
    hosted_since: int = 0
    moved_to: str = ""
    keys: list[tuple[str, str, int | None, str]] = field(default_factory=list)
    """Each key's team (its uuid), hash, table's number, and time."""


@dataclass(frozen=True)
class Access:
    accounts: list[User]
    events: dict[str, EventAccess]
    """By `key_of`. It includes events that were deleted, or that a restore took away."""
    invitations: list[tuple[str, Invitation]]
    public: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each event's public contact and payment details. Not kept for a deleted event."""
    cards: dict[str, str] = field(default_factory=dict)
    """The address on each event's printed table cards."""


_OF_AN_EVENT = ("events", "public", "cards")


def key_of(event: Event) -> str:
    """Identifies an event across backups, since another laptop's may reuse its id."""
    return f"{event.slug} {event.created_at.astimezone(UTC).isoformat()}"


def read() -> Access:
    former = {row.key: EventAccess(**row.access) for row in FormerAccess.objects.all()}
    events = {key_of(event): event for event in Event.objects.filter(casual=False)}
    return Access(
        list(User.objects.all()),
        former | _of(events.values()),
        [(key_of(each.event), each) for each in Invitation.objects.select_related("event")],
        {
            key: {"public_contact": event.public_contact, "payment_link": event.payment_link}
            for key, event in events.items()
        },
        {key_of(each.event): each.url for each in PrintedCards.objects.select_related("event")},
    )


def remember(event: Event) -> None:
    """Store the event's access, in case a backup brings it back. Call this before deleting it."""
    if not event.casual:
        for key, known in _of([event]).items():
            FormerAccess.objects.update_or_create(key=key, defaults={"access": asdict(known)})


def put_back(access: Access) -> None:
    """Reapply `access` after a restore. If this computer had no accounts, the backup's stay."""
    events = {key_of(event): event for event in Event.objects.filter(casual=False)}
    Invitation.objects.all().delete()
    if not access.accounts:
        return
    _put_back_accounts(access.accounts)
    accounts = {account.pk for account in access.accounts}
    FormerAccess.objects.all().delete()
    Staff.objects.bulk_create(
        Staff(event=events[key], user_id=user, role=role)
        for key, known in access.events.items()
        for user, role in known.roles
        if key in events and user in accounts
    )
    restored = read()
    for key, known in access.events.items():
        if all(vars(access)[part].get(key) == vars(restored)[part].get(key) for part in _OF_AN_EVENT):
            continue
        if event := events.get(key):
            row = Event.objects.filter(pk=event.pk)
            row.update(
                hide_sign_ups=event.hide_sign_ups or known.hide_sign_ups,
                unlisted=event.unlisted or known.unlisted,
            )
            # A backup that is ahead was played on elsewhere, and the tablets have its codes.
            if event.revision <= known.revision:
                _put_back_codes(event, known)
                row.update(
                    revision=known.revision,
                    sign_up_open=event.sign_up_open and known.sign_up_open,
                    **access.public.get(key, {}),
                )
                if key in access.cards:
                    PrintedCards.objects.update_or_create(event=event, defaults={"url": access.cards[key]})
            _put_back_keys(event, known)
            if event.hosted_since < known.hosted_since:
                moves.put_back(event, known.hosted_since, known.moved_to)
        else:
            FormerAccess.objects.create(key=key, access=asdict(known))
    for key, invitation in access.invitations:
        if key in events:
            invitation.event = events[key]
            invitation.save(force_insert=True)


def _of(events: Collection[Event]) -> dict[str, EventAccess]:
    def by_event(model: type[Model], path: str, *columns: str, **only: bool) -> dict[int, list[Any]]:
        found, rows = defaultdict(list), model._default_manager.filter(**{f"{path}__in": events}, **only)
        for row in rows.values_list(path, *columns):
            found[row[0]].append(row[1:])
        return found

    roles, codes = by_event(Staff, "event", "user_id", "role"), by_event(Table, "event", "number", "code")
    retired = by_event(Device, "table__event", "table__number", "token_hash", retired=True)
    keys = by_event(TeamKey, "team__event", "team__uuid", "token_hash", "table__number", "given_at")
    return {
        key_of(event): EventAccess(
            event.revision,
            roles[event.pk],
            codes[event.pk],
            retired[event.pk],
            event.sign_up_open,
            event.hide_sign_ups,
            event.unlisted,
            event.hosted_since,
            event.moved_to,
            [(str(team), hashed, table, at.isoformat()) for team, hashed, table, at in keys[event.pk]],
        )
        for event in events
    }


def _put_back_accounts(accounts: list[User]) -> None:
    """Replace the backup's accounts, which deletes every event's staff."""
    ids = {(account.username, account.date_joined): account.pk for account in accounts}
    models: list[type[Model]] = [SavedRules, *hooks.owned_models]
    owned = [model._default_manager.all() for model in models]
    owners: list[tuple[Any, ...]] = [
        (rows, *row)
        for rows in owned
        for row in rows.values_list("pk", "owner__username", "owner__date_joined")
    ]
    User.objects.all().delete()
    User.objects.bulk_create(accounts)
    for rows, pk, name, joined in owners:
        rows.filter(pk=pk).update(owner=ids.get((name, joined)))


def _put_back_codes(event: Event, known: EventAccess) -> None:
    tables = {table.number: table for table in event.tables.all()}
    for number, code in known.codes:
        # A table that was added since the backup stays, so that its card and its tablet still work.
        table = tables.setdefault(
            number, Table(event=event, number=number, in_use=number <= (event.table_limit or number))
        )
        if table.code != code:
            table.code = new_code() if Table.objects.filter(code=code).exists() else code
            table.save()
            table.devices.update(retired=True)
    # A retired device cannot join again. It keeps its token, so the hands that it holds reach the desk.
    now = timezone.now()
    for number, token_hash in known.retired:
        new = {"table": tables[number], "retired": True, "active_at": now, "last_seen": now}
        Device.objects.update_or_create(
            token_hash=token_hash, defaults={"retired": True}, create_defaults=new
        )


def _put_back_keys(event: Event, known: EventAccess) -> None:
    gone = TeamKey.objects.filter(team__event=event).exclude(token_hash__in=[each[1] for each in known.keys])
    Device.objects.filter(key__in=gone).update(retired=True)
    gone.delete()
    teams, tables = {str(team.uuid): team for team in event.teams.all()}, event.tables.all()
    for team, token_hash, number, given_at in known.keys:
        if team in teams:
            table = next((each for each in tables if each.number == number), None)
            new = {"table": table, "given_at": datetime.fromisoformat(given_at)}
            TeamKey.objects.get_or_create(team=teams[team], token_hash=token_hash, defaults=new)
