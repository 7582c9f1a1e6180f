"""An event's final placings and podium."""

from dataclasses import dataclass
from itertools import groupby

from tournament.domain.stages.places import places_filled
from tournament.domain.stages.values import Bracket, wins_without_play
from tournament.models import Game
from tournament.published.final_summary import how_the_final_was_won
from tournament.published.matchups import Matchup, matchup
from tournament.published.snapshot import EventSnapshot, isolated
from tournament.published.stage_view import StageView, Standing


@dataclass(frozen=True)
class Placing:
    place: int
    team: int
    name: str
    players: tuple[str, ...]
    wins: int
    losses: int
    counting: str
    """What is in `wins` but was no game, as in "1 bye"."""
    reached: str
    certain: bool
    """No game still to be played can change the team's place."""
    earns: tuple[int, ...]
    """The places whose prizes and season points are divided among the teams with the same `earns`."""


@dataclass(frozen=True)
class Podium:
    champion: Placing | None
    next_best: tuple[Placing, ...]
    how_won: str
    """As in "took the final 510 to 300"."""
    others: tuple[Matchup, ...]
    """The games still being played."""
    why_first: str = ""
    """With no playoff, what put the champions ahead of the next team."""


def placings(snapshot: EventSnapshot) -> dict[int, Placing]:
    """Every team that played, best first, by the last stage reached. Records cover all stages."""
    return snapshot.memoize("placings", lambda: _placings(snapshot))


def _placings(snapshot: EventSnapshot) -> dict[int, Placing]:
    last_rows: dict[int, tuple[StageView, Standing]] = {}
    for view in reversed(snapshot.started):
        for row in view.standings:
            last_rows.setdefault(row.team, (view, row))
    order = sorted(last_rows.values(), key=lambda each: each[1].disqualified)
    ties = groupby(order, lambda each: each[1].disqualified or (each[0], each[1].place))
    groups = [list(group) for _, group in ties]
    first_is_won = any(
        view is snapshot.current and row.place == 1 and not row.disqualified for view, row in order
    )
    placed = {}
    for places, group in zip(places_filled(map(len, groups), first_is_won=first_is_won), groups, strict=True):
        earners = [row.team for _, row in group if can_win(snapshot, row.team)]
        earned = [place for place in places[: len(earners)] if place > 1 or snapshot.event.champion_id]
        for view, row in group:
            placed[row.team] = _placing(snapshot, view, row, places.start, earned * (row.team in earners))
    return placed


def _placing(
    snapshot: EventSnapshot, view: StageView, row: Standing, place: int, earns: list[int]
) -> Placing:
    team = row.team
    players = tuple(snapshot.teams[team].players_over(snapshot.games_of(team)))
    reached = "Disqualified" if row.disqualified else row.reached or view.stage.name
    reached = "Champion" if team == snapshot.event.champion_id else reached
    rows = [each.standing_of[team] for each in snapshot.started if team in each.teams]
    wins, losses = sum(each.wins for each in rows), sum(each.losses for each in rows)
    certain = row.disqualified or view.situations[team].place is not None
    return Placing(
        place, team, row.name, players, wins, losses, wins_without_play(*rows), reached, certain, tuple(earns)
    )


def can_win(snapshot: EventSnapshot, team: int) -> bool:
    """False for a team that is disqualified, or that never sat down to a game."""
    entered = snapshot.teams[team]
    games = [game for game in snapshot.games_of(team) if game.status == Game.Status.FINISHED]
    if entered.disqualified_at:
        return False
    if not games:
        return not entered.withdrawn or team == snapshot.event.champion_id
    return any(
        game.hands or game.forfeited not in ("a" if team == game.a_id else "b", "both") for game in games
    )


def final_of(snapshot: EventSnapshot) -> Game | None:
    """The latest game of the final, once it has been drawn."""
    return next(reversed(games_of_the_final(snapshot)), None)


def games_of_the_final(snapshot: EventSnapshot) -> list[Game]:
    """The final's games: several in a best of 3, or with a second final."""
    view = snapshot.current
    if view is None or view.then is not None:
        return []
    finals = (game for game in snapshot.games.values() if game.depth == "final")
    return [game for game in finals if game.stage_id == view.stage.pk and game.bracket == Bracket.WINNERS]


def podium(snapshot: EventSnapshot) -> Podium:
    placed = placings(snapshot)
    champion = placed.get(snapshot.event.champion_id or 0)
    top_three = (each for each in placed.values() if each.place <= 3 and each is not champion)
    next_best = [each for each in top_three if each.certain and each.earns]
    how_won = how_the_final_was_won(snapshot)
    others = tuple(matchup(snapshot, game) for game in snapshot.open_games)
    return Podium(champion, tuple(next_best[:3] if champion else ()), how_won, others, _why_first(snapshot))


def _why_first(snapshot: EventSnapshot) -> str:
    view = snapshot.current
    first = view.standing_of.get(snapshot.event.champion_id or 0) if view else None
    return f"Ahead of {isolated(first.ahead_of)}: {first.why}" if first and first.ahead_of else ""
