"""How an event came out."""

from dataclasses import dataclass, replace

from tournament.domain.stages.values import Bracket
from tournament.models import Game
from tournament.published.matchups import Matchup, matchup
from tournament.published.room import Room, isolated


@dataclass(frozen=True)
class Placing:
    place: int
    team: int
    name: str
    players: tuple[str, ...]
    wins: int
    losses: int
    reached: str
    certain: bool
    """No game still to be played can change its place."""


@dataclass(frozen=True)
class Podium:
    champion: Placing | None
    next_best: tuple[Placing, ...]
    final_score: tuple[int, int] | None
    """The champions' first."""
    others: tuple[Matchup, ...]
    """The games still being played."""
    why_first: str = ""
    """With no playoff, what put the champions ahead of the next team."""


def placings(room: Room) -> dict[int, Placing]:
    """Every team that played, best first, by the last stage that it reached. Records add up."""
    return room.layout.once("placings", lambda: _placings(room))


def _placings(room: Room) -> dict[int, Placing]:
    placed: dict[int, Placing] = {}
    place = 0
    for view in reversed(room.layout.started):
        previous = None
        for row in view.standings:
            if known := placed.get(row.team):
                placed[row.team] = replace(
                    known, wins=known.wins + row.wins, losses=known.losses + row.losses
                )
                continue
            if row.place != previous:
                place, previous = max(len(placed), place) + 1 if placed else row.place, row.place
            players = tuple(room.layout.teams[row.team].players_over(room.games_of(row.team)))
            reached, certain = row.reached or view.stage.title, view.situations[row.team].place is not None
            reached = "Champion" if row.team == room.event.champion_id else reached
            placed[row.team] = Placing(
                place, row.team, row.name, players, row.wins, row.losses, reached, certain
            )
    return placed


def final_of(room: Room) -> Game | None:
    """The latest game of the final, once it has been drawn."""
    return room.games.get(room.layout.once("final", lambda: _final(room)))


def _final(room: Room) -> int:
    view = room.layout.current
    if view is None or view.then is not None:
        return 0
    finals = (game for game in room.games.values() if game.depth == "final")
    return max(
        (g.pk for g in finals if g.stage_id == view.stage.pk and g.bracket == Bracket.WINNERS), default=0
    )


def podium(room: Room) -> Podium:
    placed, final = placings(room), final_of(room)
    champion = placed.get(room.event.champion_id or 0)
    next_best = [
        each for each in placed.values() if each is not champion and each.certain and each.place <= 3
    ]
    score = _score(final, champion.team) if final and champion else None
    others = tuple(matchup(room, game) for game in room.open_games)
    return Podium(champion, tuple(next_best[:3] if champion else ()), score, others, _why_first(room))


def _why_first(room: Room) -> str:
    view = room.layout.current
    first = view.standing_of.get(room.event.champion_id or 0) if view else None
    return f"Ahead of {isolated(first.ahead_of)}: {first.why}" if first and first.ahead_of else ""


def _score(final: Game, champion: int) -> tuple[int, int] | None:
    if not final.has_scores or final.forfeited or champion not in final.team_ids:
        return None
    return (final.score_a, final.score_b) if champion == final.a_id else (final.score_b, final.score_a)
