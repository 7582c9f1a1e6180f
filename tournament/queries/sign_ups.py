"""An event's teams and solo players as sign-ups that can be compared with another computer's."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from tournament import hooks
from tournament.domain.sign_ups.values import Copy, Party, Place, Seen, SignUp
from tournament.models import Event, Member, SeenSignUp, Team
from tournament.queries.teams import as_listed, drawn_teams, entries_of

LOADED = "loaded"
"""The kind of the log line with which an export becomes a new copy of its event."""
PERSONAL = ("name", "contact", "erased", "agreed_at", "agreed_terms", "may_write")
"""What a member and their `Party` have alike."""


def sign_ups_here(event: Event) -> Copy:
    charges, drawn = hooks.fees.charges(event), set(drawn_teams(event).values_list("pk", flat=True))
    loaded_at = event.log.filter(kind=LOADED).order_by("pk").values_list("at", flat=True).last()
    since = loaded_at or event.created_at
    entries = [as_sign_up(row, charges, drawn) for row in entries_of(event)]
    seen = as_seen(event.seen_sign_ups.all())
    return Copy(event.name, since, since, charges.team_fee, entries, seen, charges.removed())


def as_sign_up(row: Team | Member, charges: hooks.Charges, drawn: Collection[int] = ()) -> SignUp:
    """The row need not be saved."""
    charge, team = charges.of(row), row if isinstance(row, Team) else None
    place = Place.WAITING if row.waiting_since else Place.HELD if row.on_hold else Place.IN
    people = row.sat_in(None) if isinstance(row, Team) else [row]
    return SignUp(
        as_listed(row, charge),
        _as_party(team, charges) if team else None,
        tuple(_as_party(one, charges) for one in people),
        tuple(_as_party(one, charges) for one in (team.people if team else ()) if one.name and not one.seat),
        Place.OUT if team and team.withdrawn else place,
        charge.fee_cents,
        row.waiting_since,
        # Bringing in one that is on hold there vouches for it.
        "" if place == Place.HELD else row.signed_up_from,
        row.checked_in,
        drawn=bool(team) and row.pk in drawn,
    )


def _as_party(row: Team | Member, charges: hooks.Charges) -> Party:
    charge, theirs = charges.of(row), map(charges.of, row.people if isinstance(row, Team) else ())
    is_own = charge.early or (charge.has_own_fee and not any(each.has_own_fee for each in theirs))
    party = Party(row.uuid, row.name, "", charge.paid, charge.receipts, charge.fee_cents if is_own else None)
    if isinstance(row, Team):
        return replace(party, contact=row.shared_contact)
    personal = {name: vars(row)[name] for name in PERSONAL}
    return replace(party, player=row.player, former_names=tuple(row.former_names), **personal)


def as_seen(rows: Iterable[SeenSignUp]) -> list[Seen]:
    return [Seen._make(getattr(row, name) for name in Seen._fields) for row in rows]
