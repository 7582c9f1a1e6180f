"""Repeating erasures in whatever comes from before them: a backup, or a file.

An erased person is known by their player id, or else by their name. Whoever else had the name then, and
whoever has been entered under it since, is someone else.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db.models import Q

from tournament import hooks
from tournament.domain.rosters.names import without_contacts
from tournament.domain.scrubbing import is_full
from tournament.infra import erasures
from tournament.infra.erasures import Erasure, instant
from tournament.models import ErasureDone, Event, Member, Staff, Team
from tournament.models.cache_tokens import new_cache_token
from tournament.queries.people import spellings_of
from tournament.services.event import unfinished
from tournament.services.players.event_erasure import EventErasure, called, contacts_of, everyone_in
from tournament.services.players.stored_text import EVENT_COLUMNS
from tournament.upgrades import erasures as of_1_2_0

_ENTERING = ("team", "solo", "player", "substitute")
"""The kinds of the log's line with which someone comes into an event."""


class Line(NamedTuple):
    at: str
    words: str
    kind: str

    @classmethod
    def of(cls, line: Any) -> Self:
        """From a line of the log, in the database or in a file."""
        return cls(instant(line.at), f"{line.sentence}\n{line.why}", line.kind)


@dataclass
class OlderCopy:
    """An event's rows, saved or not, which may have people who were erased."""

    event: Event
    teams: list[Team]
    members: list[Member]
    log: list[Line]
    directors: Collection[str]
    joins: Event | None = None
    """The event here that its people are being brought into."""
    trusted: Collection[UUID] = ()
    """The uuids of its members who are known to be here now, and not erased."""

    def __post_init__(self) -> None:
        self._comings_and_goings = [line for line in self.log if line.kind in _ENTERING]
        """As they were written, since one erasure scrubs the lines that the next one needs."""

    def erase(self, erasure: Erasure) -> EventErasure | None:
        """Change its members and teams, in memory. Returns what scrubs its other rows, if they need it."""
        made = [instant(each.created_at) for each in (self.event, self.joins) if each]
        was_here = any(each in erasure.events for each in made)
        is_theirs = erasure.by in ("", *map(erasure.fingerprint, self.directors))
        in_reach = bool(erasure.at) and (was_here or is_theirs)
        found = self._from_before(erasure) if in_reach else set()
        old = set(of_1_2_0.mentioned(erasure.mentions, made[0], self.log, erasure.stand_in))
        contacts = {each for each in found | old if without_contacts(each)[1]}
        spellings = (found | old) - contacts
        # With nothing else to go by, a first name could be anyone.
        telling = spellings if was_here or contacts or old else set(filter(is_full, spellings))
        own = self._own(erasure, called(self.members, telling), in_reach=in_reach)
        spellings = spellings | spellings_of(own) if own else set(filter(is_full, spellings))
        if not own and (not spellings or called(self.members, spellings)):
            return None
        contacts |= contacts_of(own)
        work = EventErasure(erasure.stand_in, spellings, contacts, own, self.teams, self.members)
        self.log = [line._replace(words=work.about_them(line.words)) for line in self.log]
        return work

    def _from_before(self, erasure: Erasure) -> set[str]:
        """The erased spellings and contacts that the event had by the time of the erasure."""

        def since(text: str) -> str:
            first = next((line for line in self.log if text.lower() in line.words.lower()), None)
            return first.at if first and first.kind in _ENTERING else instant(self.event.created_at)

        texts = [
            *(line.words for line in self.log),
            *(str(getattr(self.event, name)) for name in EVENT_COLUMNS),
            *(text for one in self.members for text in (one.name, one.contact, *one.former_names)),
            *(team.shared_contact for team in self.teams),
        ]
        return {text for text in erasure.found_in("\n".join(texts)) if since(text) <= erasure.at}

    def _own(self, erasure: Erasure, named: list[Member], *, in_reach: bool) -> list[Member]:
        # One who was recognized on an earlier night is the same player on a later one.
        erased = Member.objects.filter(name=erasure.stand_in, erased=True).values_list("player", flat=True)
        ids = {*erasure.ids, *(player.hex for player in erased if in_reach)}

        people = [one for one in self.members if not one.erased and one.uuid.hex not in erasure.kept]
        own = [x for x in people if x.player.hex in ids or of_1_2_0.has_mark(x.uuid, spellings_of([x]), ids)]
        for one in (one for one in people if one in named and one not in own):
            is_another = one.player.hex in erasure.kept or one.uuid in self.trusted
            is_another = is_another or (in_reach and self._entered_at(one) > erasure.at)
            if not is_another and not (_plays(one) and any(_plays(x) for x in own if x.player.hex in ids)):
                own.append(one)
        return own

    def _entered_at(self, one: Member) -> str:
        """Empty if anyone of their name has moved or left, since the log then cannot say who is who."""
        lines = [line for line in self._comings_and_goings if one.name.lower() in line.words.lower()]
        entry = rf"({re.escape(one.name)} is|.+ are) (entered|waiting for|on the waiting list)"
        if not all(re.match(entry, line.words, re.IGNORECASE) for line in lines):
            return ""
        theirs = (x for x in lines if x.kind == "solo" or (one.team and x.words.startswith(one.team.name)))
        return next((line.at for line in theirs), "")


def _plays(member: Member) -> bool:
    """Nobody plays for two teams of one event."""
    return bool(member.team and member.seat and not member.team.withdrawn)


def mentioned_at(record: Iterable[Erasure]) -> set[str]:
    """The times of the lines that release 1.2.0 points to."""
    return {at for erasure in record for _, at, *_ in erasure.mentions}


def erase_again() -> None:
    """Repeat the erasures that this database has not been through. Call this in a transaction."""
    done = set(ErasureDone.objects.values_list("pk", flat=True))
    if not (due := [each for each in erasures.read() if each.salt not in done]):
        return
    unfinished.give_up(Event.with_unfinished.all())
    about_people = Q(game=None) | Q(why__gt="") | Q(at__in=mentioned_at(due))
    for event in Event.objects.filter(casual=False).order_by("pk"):
        staff = event.staff.filter(role=Staff.Role.DIRECTOR).values_list("user__username", flat=True)
        log = list(map(Line.of, event.log.filter(about_people)))
        copy = OlderCopy(event, *everyone_in(event), log, staff)
        for erasure in due:
            if work := copy.erase(erasure):
                work.save(event)
                hooks.erased_again.send(work.own)
                Event.objects.filter(pk=event.pk).update(cache_token=new_cache_token())
                copy.teams, copy.members = everyone_in(event)
    ErasureDone.objects.bulk_create(ErasureDone(each.salt) for each in due)
