"""How a round robin counts a team that leaves, so that all of its rivals are treated alike."""

from collections import defaultdict
from dataclasses import replace

from tournament.domain.stages import rounds
from tournament.domain.stages.standings import by_record
from tournament.domain.stages.values import Entrant, Played, StageSoFar, StandingsRow, TeamId
from tournament.domain.words import count


def standings(stage: StageSoFar, *, over: bool) -> list[StandingsRow]:
    """By record, without the games that count for nobody, and with a forfeit for each that a leaver owed."""
    if not any(entrant.withdrawn for entrant in stage.entrants):
        return by_record(stage, over=over)
    met = rounds.meetings(stage)
    rivals_of = _leavers(stage)
    played = {leaver: sum(_sat_down(leaver.team, game) for game in stage.games) for leaver in rivals_of}
    struck = {leaver.team for leaver, rivals in rivals_of.items() if 2 * played[leaver] < len(rivals)}
    games = [game for game in stage.games if not struck & {game.a, game.b}]
    notes: dict[TeamId, list[str]] = defaultdict(list)
    for leaver, rivals in rivals_of.items():
        left = f"Left after {played[leaver]} of {count(len(rivals), 'game')}"
        if leaver.team in struck:
            notes[leaver.team].append(f"{left}. That is under half, so none counts for anyone.")
            for team in met[leaver.team].keys() - struck:
                notes[team].append(f"The game against {leaver.name} does not count: they left early.")
        elif unmet := [rival for rival in rivals if rival.team not in {*struck, *met[leaver.team]}]:
            notes[leaver.team].append(f"{left}. The others count as forfeits.")
            for rival in unmet:
                forfeit = Played(0, 0, rival.team, leaver.team, finished=True, winner="a", forfeited="b")
                if rival not in rivals_of:
                    games.append(forfeit)
                    notes[rival.team].append(f"One win is by forfeit against {leaver.name}, who left.")
                elif rival.team < leaver.team:
                    games.append(replace(forfeit, winner=None, forfeited="both"))
    rows = by_record(replace(stage, games=tuple(games)), over=over, struck=struck)
    return [replace(row, note=" ".join(notes[row.team])) if row.team in notes else row for row in rows]


def _leavers(stage: StageSoFar) -> dict[Entrant, list[Entrant]]:
    """Each team that left while there was play to miss, with the others of its pool."""
    met = rounds.meetings(stage)
    leavers = {}
    for leaver in (entrant for entrant in stage.entrants if entrant.withdrawn):
        rivals = [other for other in stage.entrants if other.pool == leaver.pool and other != leaver]
        owes = not stage.stopped and any(
            not (each.withdrawn or each.team in met[leaver.team]) for each in rivals
        )
        if owes or not leaver.left_after_play:
            leavers[leaver] = rivals
    return leavers


def _sat_down(team: TeamId, game: Played) -> bool:
    """Whether the team played this finished game, rather than forfeiting before the first hand."""
    side = "a" if game.a == team else "b"
    absent = game.forfeited in (side, "both") and not game.hands
    return team in (game.a, game.b) and game.finished and not absent
