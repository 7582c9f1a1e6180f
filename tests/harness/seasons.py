"""Seasons for the tests, and nights whose people are the same from one to the next."""

from uuid import NAMESPACE_OID, uuid5

from tests.harness.events import Night
from tournament.domain.rosters.values import Listed
from tournament.models import Member
from tournament.seasons.queries.seasons import view_of
from tournament.seasons.rules.values import Measure, Ranks, Scheme
from tournament.seasons.services import seasons
from tournament.services.teams import teams

FOUR_TEAMS = {"Aces": "Ann Ben", "Books": "Cleo Dev", "Cuts": "Eva Finn", "Deuces": "Gia Hal"}


def season_with(user, *nights, name="Winter League", ranks="players", by="wins", **scheme):
    season = seasons.create(user, name, Scheme(Ranks(ranks), Measure(by), **scheme))
    seasons.add(user, season, *(night.event for night in nights))
    season.refresh_from_db()
    return season


def regulars(director, name, field=None, format="seeded", **settings):
    """`field` has each team's name and its players' first names, in the order of their seeds."""
    night = Night(director, format, 0, name=name, **settings)
    listed = [
        Listed(team, tuple(pair.split()), contact="555-0100") for team, pair in (field or FOUR_TEAMS).items()
    ]
    night.do(teams.add, listed, checked_in=True)
    for member in Member.objects.filter(team__event=night.id):
        Member.objects.filter(pk=member.pk).update(player=uuid5(NAMESPACE_OID, member.name))
    return night


def played(director, name, field=None, format="seeded", **settings):
    """The better seed wins every game."""
    night = regulars(director, name, field, format, **settings)
    night.finish()
    return night


def totals(season):
    season.refresh_from_db()
    return {row.line.name: row.total for row in view_of(season).rows}
