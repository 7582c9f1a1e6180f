"""Scores, places and times as the pages show them. These filters need no `load`."""

from collections.abc import Sequence
from datetime import datetime

from django import template

from tournament.domain import words
from tournament.domain.rosters.names import is_named_after
from tournament.models import Event, Game, Team
from tournament.queries.sentences import how_far

register = template.Library()
register.filter(words.day, expects_localtime=True)
register.filter(words.ordinal)
register.filter(words.points)
register.filter(words.signed)
register.filter(how_far)
register.filter(Team.players_in)


@register.filter
def has_scores_in(game: Game, event: Event) -> bool:
    return game.has_scores and not game.score_is_on_paper(event)


@register.filter
def day_at(instant: datetime, event: Event) -> str:
    """The date in the event's time zone."""
    return words.day(instant.astimezone(event.zone))


@register.filter
def time_at(instant: datetime, event: Event) -> str:
    """The time in the event's time zone: "8:00 pm"."""
    return event.time_of_day(instant)


@register.filter
def under(players: Sequence[object], team_name: str) -> Sequence[object]:
    """The players to list under a team's name: none if it is named after them."""
    names = [str(getattr(player, "name", player)) for player in players or ()]
    return [] if is_named_after(team_name or "", names) else players
