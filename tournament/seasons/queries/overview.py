"""What the staff's page shows of a season. It is kept apart from the nights' results, which are large."""

from collections import Counter
from collections.abc import Set
from typing import Any

from django.contrib.auth.models import User

from tournament.domain.rosters.names import key
from tournament.domain.words import listed
from tournament.infra import listeners
from tournament.infra.cache import cached
from tournament.queries.people import offers_among
from tournament.seasons.models import Season
from tournament.seasons.queries import pictures
from tournament.seasons.queries.seasons import SeasonRow, SeasonView, view_of


def overview_of(season: Season, user: User, directed: Set[int]) -> dict[str, Any]:
    """Variables for `season.html`. `directed` has those of the season's events that the user directs."""
    nights = list(season.nights.values_list("event", "event__cache_token", "championship", "weight"))

    def make() -> dict[str, Any]:
        view = view_of(season)
        return {
            "view": {name: getattr(view, name) for name in ("slug", "about", "of_teams", "unit", "nights")},
            "rows": [_plain(row, view.of_teams) for row in view.rows],
            "fixtures": view.fixtures,
            "post": pictures.post(view),
            # The page gives only one of the like names, as an example.
            "offers": offers_among(user, view.players, most_likely=1),
            # Players of one name are offered as a match, unless the user cannot reach all of their nights.
            "namesakes": _namesakes(view) if view.of_teams or len(directed) < len(nights) else "",
            "nameless": sum(not team.players for night in view.results for team in night.teams),
        }

    version = season.scheme, nights, directed, listeners.public_url()
    return cached(f"season-overview:{season.pk}:{user.pk}", version, make)


def _plain(row: SeasonRow, of_teams: bool) -> dict[str, object]:
    """What the table shows of it, in plain values, which are quick to unpickle."""
    shown = "id", "label", "place", "wins", "losses", *["players"] * of_teams
    line = {name: getattr(row.line, name) for name in shown}
    return {"line": line, "total": row.total, "why": row.why, "nights": row.nights}


def _namesakes(view: SeasonView) -> str:
    lines = Counter(key(line.name) for line in view.lines)
    names = list({key(line.name): line.name for line in view.lines if lines[key(line.name)] > 1}.values())
    return listed(names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} others"])
