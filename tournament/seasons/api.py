"""The seasons' routes of version 1, and what they answer."""

import datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from tournament.seasons.queries.seasons import listed_seasons, public_seasons, view_of
from tournament.seasons.rules import wording
from tournament.seasons.rules.values import Scheme, SeasonStanding
from tournament.web.api.schemas import Answer, Problem

router = Router()


class SeasonName(Answer):
    """A season in the list."""

    slug: str
    """Names the season in its own route."""
    name: str


class SeasonEvent(Answer):
    """One of a season's events."""

    number: int | None
    """From 1, by date. Null for a championship, which adds nothing to the table."""
    slug: str | None
    """Null if the event is unlisted. Its name is then only its number."""
    name: str
    date: datetime.date
    state: Literal["coming", "playing", "over"]
    champion: str | None
    weight: float
    """Its wins or points are multiplied by this: 2 if it counts double."""


class SeasonPlayer(Answer):
    """A player, who has one id on every night."""

    id: str
    name: str


class SeasonScore(Answer):
    """What one night gave a player or a team."""

    night: int
    """The event's number."""
    value: float
    """Wins, or points to one decimal place, with the night's weight applied."""
    counted: bool
    """False if it is not among the best nights."""
    team: str
    players: list[SeasonPlayer]
    """A player's partners, or all who played for a team."""
    place: int | None
    """The team's. Null while the night is in play."""
    sharing: int
    """How many teams have that place."""
    wins: int
    losses: int
    games: int
    team_games: int
    """More than games, if a substitute came in."""


class SeasonWhy(Answer):
    """A row compared with the nearest one that has another place."""

    step: Literal["total", "wins"]
    """What parts them."""
    rival: str
    ahead: bool
    own: float
    theirs: float


class SeasonRow(Answer):
    """One player or team in the table."""

    id: str
    place: int
    sharing: int
    """How many have that place."""
    name: str
    players: list[SeasonPlayer]
    total: float
    wins: int
    """On every night, counted or not. So are losses."""
    losses: int
    why: SeasonWhy | None
    reason: str
    """Why it stands there, as the pages say it."""
    scores: list[SeasonScore]


class Season(SeasonName):
    """A season, with its table."""

    ranks: Literal["players", "teams"]
    by: Literal["wins", "places"]
    points: list[int]
    """By places: for first, second and so on."""
    other_points: int
    """By places: for each place below those."""
    best_nights: int | None
    """Null if every night counts."""
    provisional: bool
    """The table has wins from a night that is still in play."""
    events: list[SeasonEvent]
    rows: list[SeasonRow]


@router.get("/seasons", response=list[SeasonName], operation_id="tournament_web_api_seasons_seasons")
def seasons(request: HttpRequest) -> list[SeasonName]:
    """Every season that has a listed event, newest first."""
    return [SeasonName(slug=each.slug, name=each.name) for each in listed_seasons()]


@router.get(
    "/seasons/{slug:season}",
    response={200: Season, 404: Problem},
    operation_id="tournament_web_api_seasons_season",
)
def season(request: HttpRequest, season: str) -> Season:
    """A season's events and its table, with the reason for every place."""
    found = public_seasons().filter(slug=season).first()
    if found is None:
        raise HttpError(404, "There is no season with that slug.")
    view = view_of(found)
    parts = {
        "provisional": view.provisional,
        "events": [vars(each) | {"date": each.day} for each in view.fixtures],
        "rows": [_row(view.scheme, each) for each in view.lines],
    }
    # A season by wins still stores the points that it would give.
    unused = {"points": [], "other_points": 0} if found.by == "wins" else {}
    return Season.model_validate(vars(found) | parts | unused)


def _row(scheme: Scheme, line: SeasonStanding) -> dict[str, object]:
    scores = [vars(each) | {"team": each.team_name} for each in line.scores]
    return vars(line) | {"reason": wording.standing(scheme, line), "scores": scores}
