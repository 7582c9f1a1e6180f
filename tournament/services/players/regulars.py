"""Saying that a name just typed is a player of earlier nights."""

from collections.abc import Mapping
from uuid import UUID

from django.contrib.auth.models import User

from scoring import Refusal
from tournament.domain.rosters.names import key
from tournament.models import Member
from tournament.queries.regulars import known_to
from tournament.services.change import Change


def recognize(change: Change, user: User, chosen: Mapping[Member, UUID]) -> None:
    """Give each member the id of the player who was chosen, unless the name has been typed over since."""
    for member, player in chosen.items():
        rows = known_to(user).filter(player=player)
        known = next((one for one in rows if key(one.name) == key(member.name)), None)
        if known is None or member.player == player:
            continue
        if change.event.members.filter(player=player).exclude(team__withdrawn=True).exists():
            raise Refusal("has_a_seat", f"That {member} is already in this event.")
        change.update(member, player=player, apart_from=known.apart_from)
