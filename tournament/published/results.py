"""How an event came out."""

from dataclasses import dataclass, replace

from tournament.domain.stages.values import Bracket
from tournament.models import Game
from tournament.published.room import Room


@dataclass(frozen=True)
class Placing:
    place: int
    team: int
    name: str
    players: tuple[str, ...]
    wins: int
    losses: int
    reached: str


@dataclass(frozen=True)
class Podium:
    champion: Placing | None
    next_best: tuple[Placing, ...]
    final_score: tuple[int, int] | None
    """The champions' first."""


def placings(room: Room) -> list[Placing]:
    """Every team that played, by the last stage that it reached. Records add up over the stages."""
    placed: dict[int, Placing] = {}
    for view in reversed(room.layout.started):
        place, previous = 0, None
        for row in view.standings:
            if known := placed.get(row.team):
                placed[row.team] = replace(
                    known, wins=known.wins + row.wins, losses=known.losses + row.losses
                )
                continue
            if row.place != previous:
                place, previous = len(placed) + 1, row.place
            players = tuple(room.layout.teams[row.team].players)
            reached = row.reached or view.stage.name
            placed[row.team] = Placing(place, row.team, row.name, players, row.wins, row.losses, reached)
    return list(placed.values())


def final_of(room: Room) -> Game | None:
    """The latest game of the final, once it has been drawn."""
    view = room.layout.current
    if view is None or view.then is not None:
        return None
    games = (game for game in reversed(list(room.games.values())) if game.stage_id == view.stage.pk)
    return next((game for game in games if game.depth == "final" and game.bracket == Bracket.WINNERS), None)


def podium(room: Room) -> Podium:
    placed, final = placings(room), final_of(room)
    champion = next((each for each in placed if each.team == room.event.champion_id), None)
    next_best = tuple(each for each in placed if champion and each is not champion and each.place <= 3)
    return Podium(champion, next_best[:3], _score(final, champion.team) if final and champion else None)


def _score(final: Game, champion: int) -> tuple[int, int] | None:
    if not final.has_scores or final.forfeited or champion not in final.team_ids:
        return None
    return (final.score_a, final.score_b) if champion == final.a_id else (final.score_b, final.score_a)
