"""How to reach an event's people, and whom an invitation may go to. This is for directors only."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from tournament.domain.rosters.names import without_contacts
from tournament.models import Event, Member


class Contact(NamedTuple):
    name: str
    team: str
    text: str
    may_write: bool | None
    players: tuple[UUID, ...]
    """Whose it is: one person's, or both partners' where nobody said which."""

    def parts(self, *, emails: bool) -> list[str]:
        return [each for each in without_contacts(self.text)[1] if ("@" in each) == emails]


def contacts_in(event: Event) -> list[Contact]:
    """Everyone who left a way to reach them, but for the erased. A person's latest answer counts."""
    people = list(event.members.filter(erased=False).exclude(name="").select_related("team"))
    asked = Member.objects.filter(player__in=event.members.values("player"), may_write__isnull=False)
    answers = dict(asked.order_by("event__created_at", "pk").values_list("player", "may_write"))
    found = [
        Contact(one.name, str(one.team or ""), one.contact, answers.get(one.player), (one.player,))
        for one in people
        if one.contact
    ]
    for team in event.teams.exclude(shared_contact=""):
        own = [one for one in people if one.team_id == team.pk]
        said = [answers[one.player] for one in own if one.player in answers]
        names, players = " & ".join(one.name for one in own), tuple(one.player for one in own)
        found.append(Contact(names, team.name, team.shared_contact, all(said) if said else None, players))
    return sorted(found, key=lambda each: (each.name or each.team).casefold())


class Addresses(NamedTuple):
    numbers: list[str]
    emails: list[str]
    left_out: int
    """How many said no."""


def addresses(contacts: Sequence[Contact], *, inviting: bool) -> Addresses:
    """Each number and address once. An invitation skips any that was given with a no, by anyone."""
    refusing = [each for each in contacts if inviting and each.may_write is False]

    def distinct(among: Iterable[Contact], emails: bool) -> dict[str, str]:
        parts = (part for each in among for part in each.parts(emails=emails))
        return {
            part.casefold() if emails else "".join(filter(str.isdigit, part))[-10:]: part for part in parts
        }

    def allowed(emails: bool) -> list[str]:
        barred = distinct(refusing, emails)
        return [part for key, part in distinct(contacts, emails).items() if key not in barred]

    return Addresses(allowed(False), allowed(True), len(refusing))


def contact_rows(event: Event, now: datetime) -> Iterator[Sequence[str]]:
    yield "Name", "Team", "Phone", "Email", "As given", "Invitations"
    for each in contacts_in(event):
        phones, emails = (", ".join(each.parts(emails=which)) for which in (False, True))
        answer = {True: "yes", False: "no", None: "not asked"}[each.may_write]
        yield each.name, each.team, phones, emails, each.text, answer
