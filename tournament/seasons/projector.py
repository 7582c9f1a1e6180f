"""Drawn partners on the projector, and the season's table, which follows all of the season's events."""

from collections.abc import Collection

from tournament.models import Screen
from tournament.published.snapshot import EventSnapshot
from tournament.queries.namesakes import labels_by_last_partner
from tournament.seasons.queries.regulars import odd_players, partners_are_drawn
from tournament.seasons.queries.seasons import public_season_of, view_of
from tournament.seasons.rules.wording import figure
from tournament.web.live.pieces import Fragment, Pieces

VIEW = Screen.View.SEASON
MOST_ROWS = 72


def pieces(snapshot: EventSnapshot, wanted: Collection[str], site_version: str) -> Pieces:
    """The season's pieces. While no game is open, `between` has it alternate with the automatic view."""
    season, between = public_season_of(snapshot), bool(snapshot.games) and not snapshot.open_games
    if season is None or not (VIEW in wanted or between):
        return {}

    def make() -> Pieces:
        view = view_of(season)
        top = view.lines[:MOST_ROWS]
        rows = [(line.place, line.label, line.wins, line.losses, figure(line.total)) for line in top]
        shown = {"name": view.name, "about": view.about, "rows": rows, "more": len(view.lines) - len(top)}
        return {f"view:{VIEW.value}": Fragment("public/projector/_season.html", shown)} if rows else {}

    found = snapshot.memoize(("season table", site_version), make)
    return found | {"between": VIEW.value} if found and between else found


def partners(snapshot: EventSnapshot, wanted: Collection[str], site_version: str) -> Pieces:
    """Who plays with whom, from the draw of partners to the first games. An open sign-up takes turns."""
    event = snapshot.event
    if snapshot.games or event.finished_at or not partners_are_drawn(snapshot):
        return {}
    teams = [team for team in snapshot.listed_teams if not team.withdrawn]
    odd = {
        one: name for one, name in odd_players(snapshot) if not (event.hide_sign_ups and one.signed_up_from)
    }
    people = [*(one for team in teams for one in team.sat_in(None)), *odd]
    labels = snapshot.memoize(("namesakes", site_version), lambda: labels_by_last_partner(people))
    shown = {
        "pairs": [[labels.get(one, one.name) for one in team.sat_in(None)] or [team.name] for team in teams],
        "odd": list(odd.values()),
    }
    found: Pieces = {"suits": "partners", "view:partners": Fragment("public/projector/_partners.html", shown)}
    return found | ({"between": Screen.View.WELCOME.value} if event.sign_up_open else {})
