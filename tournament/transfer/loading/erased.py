"""Takes those who were erased here out of a file as it is read, so that no name of theirs is ever written."""

from collections.abc import Iterator, Sequence
from itertools import chain
from uuid import UUID

from django.db.models import Model

from tournament.domain.identity import Verdict
from tournament.domain.seats import Namesakes, people_of
from tournament.infra.erasures import Erasure, instant
from tournament.models import Event, Member, Team
from tournament.queries.teams import as_listed, entries_in
from tournament.services.players.erasing_again import Line, OlderCopy, mentioned_at
from tournament.services.players.event_erasure import EventErasure
from tournament.transfer.loading.contents import Contents


def erase_from(
    contents: Contents, record: Sequence[Erasure], who: str, joins: Event | None = None
) -> list[EventErasure]:
    """Change the rows that have been read. Those of `Contents.play` are still to be given to `scrub`."""
    if not record:
        return []
    members, pointed_to = [*contents.members, *contents.solos], mentioned_at(record)
    log = [Line.of(x) for x in contents.log if x.game is None or x.why or instant(x.at) in pointed_to]
    here = Member.objects.filter(uuid__in=[one.uuid for one in members], erased=False)
    trusted = {*here.values_list("uuid", flat=True), *(_entered_in(joins, contents) if joins else ())}
    copy = OlderCopy(contents.event, list(contents.teams.values()), members, log, [who], joins, trusted)
    # In reverse, so that a ledger's line is read while its account still has the name.
    rows = list(chain([contents.event], *contents.core_rows(), *reversed(contents.feature_rows)))
    erasures = []
    for erasure in record:
        if work := copy.erase(erasure):
            scrub(rows, [work])
            erasures.append(work)
    return erasures


def scrub(rows: Sequence[Model], erasures: Sequence[EventErasure]) -> None:
    for work in erasures:
        for row in rows:
            work.scrub(row)


def _entered_in(event: Event, contents: Contents) -> Iterator[UUID]:
    """The file's people whom the event surely has too, not erased, under other ids."""
    staying = event.members.filter(erased=False).values("uuid")
    yield from event.seen_sign_ups.filter(stands_for__in=staying).values_list("entry", flat=True)
    namesakes = Namesakes(entries_in(event))
    rows: list[Team | Member] = [*contents.teams.values(), *contents.solos]
    for row in rows:
        people = row.sat_in(None) if isinstance(row, Team) else [row]
        for member, one in zip(people, people_of(as_listed(row)), strict=True):
            if any(namesakes.of(one, Verdict.SAME)):
                yield member.uuid
