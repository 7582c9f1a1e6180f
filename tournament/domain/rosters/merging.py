"""Merges two entries into one team, keeping each one's contact details and paid mark."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tournament.domain.rosters.names import key, tidy
from tournament.domain.rosters.values import MAX_CONTACT, Listed


def people(entry: Listed) -> frozenset[str]:
    return frozenset(map(key, entry.players))


def joined_contacts(contacts: Iterable[str], limit: int | None = MAX_CONTACT) -> str:
    parts = (part for contact in contacts for part in tidy(contact).split(", "))
    return ", ".join(dict.fromkeys(filter(None, parts)))[:limit]


def unclaimed_contacts(contact: str, claimed: Iterable[str]) -> str:
    """What is left of a team's contact details without those of its people."""
    theirs = {part for each in claimed for part in each.split(", ")}
    return ", ".join(part for part in contact.split(", ") if part not in theirs)[:MAX_CONTACT]


def own_contacts(entry: Listed) -> tuple[str, ...]:
    """One for each player."""
    known = (entry.contact,) if entry.is_solo else entry.contacts
    return (*known, *[""] * len(entry.players))[: len(entry.players)]


def ways(*contacts: str) -> set[str]:
    """Each email address, and each phone number without its punctuation or country code."""
    parts = (part.strip() for contact in contacts for part in key(contact).split(","))
    return {part if "@" in part else re.sub(r"\W", "", part)[-10:] for part in parts} - {""}


def teamed_up(one: Listed, other: Listed) -> Listed:
    return replace(
        one,
        players=one.players + other.players,
        seed=one.seed or other.seed,
        contact=joined_contacts([one.contact, other.contact]),
        contacts=own_contacts(one) + own_contacts(other),
        members=one.members + other.members,
        payments=one.payments + other.payments,
    ).paid_by([entry.paid for entry in (one, other) for _ in entry.players] or [one.paid])


def counted_once(entry: Listed, again: Listed) -> Listed:
    """An entry that is listed twice has the contacts of both rows, and has paid the larger amount."""
    return replace(
        entry,
        seed=entry.seed or again.seed,
        contact=joined_contacts([entry.contact, again.contact]),
        paid=entry.paid or again.paid,
        payments=max(entry, again, key=lambda one: (one.cents, one.paid)).payments,
    )


def with_solo(team: Listed, solo: Listed) -> Listed:
    """The team, with the contact and paid mark that one of its players gave while waiting for a partner."""
    seat = [key(player) for player in team.players].index(key(solo.players[0]))
    contacts, members = list(own_contacts(team)), list(team.members or [0] * len(team.players))
    contacts[seat], members[seat] = joined_contacts([contacts[seat], solo.contact]), sum(solo.members)
    return replace(
        team,
        contact=joined_contacts([team.contact, solo.contact]),
        contacts=tuple(contacts),
        members=tuple(members),
        payments=team.payments + tuple(one for one in solo.payments if not (one.cents and team.cents)),
    ).paid_by([team.paid or team.paid_player == n + 1 or (solo.paid and n == seat) for n in (0, 1)])
