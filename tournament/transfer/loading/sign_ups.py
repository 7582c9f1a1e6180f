"""The sign-ups in an export, for bringing into an event that is already here."""

from operator import attrgetter

from tournament.domain.sign_ups.values import Copy
from tournament.infra import erasures
from tournament.models import Event, Member, SeenSignUp, Team
from tournament.queries.sign_ups import as_seen, as_sign_up
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.erased import erase_from


def sign_ups_in(contents: Contents, joins: Event, who: str) -> Copy:
    """Whoever has been erased here is a stand-in. That changes `contents`, which must not be loaded after."""
    erase_from(contents, erasures.read(), who, joins)
    return _as_written(contents)


def _as_written(contents: Contents) -> Copy:
    event = contents.event
    rows: list[Team | Member] = [*sorted(contents.teams.values(), key=attrgetter("seed")), *contents.solos]
    return Copy(
        event_name=event.name,
        source=contents.loaded_at or event.created_at,
        as_of=contents.exported_at or event.created_at,
        has_contacts=not contents.contacts_left_out,
        team_fee=contents.charges.team_fee,
        entries=[as_sign_up(row, contents.charges) for row in rows],
        seen=as_seen(contents.seen_sign_ups),
        removed=contents.charges.removed(),
        guessed_encoding=contents.guessed_encoding,
    )


def seen_by_loading(contents: Contents) -> list[SeenSignUp]:
    """A loaded event's `SeenSignUp` rows: the other copy's own, and one for each of its people and teams."""
    file = _as_written(contents)
    said = [file.said_of(entry, party, party.id) for entry in file.entries for party in entry.parties]
    said.append(file.said_of_the_rest())
    return [*contents.seen_sign_ups, *(SeenSignUp(event=contents.event, **seen._asdict()) for seen in said)]
