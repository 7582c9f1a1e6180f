"""The director's rulings on a stage: a place in the standings, bonus wins, an extra game, an early end."""

from scoring import Refusal, Time
from tournament.domain.stages import values
from tournament.domain.stages.game_short import extra_game
from tournament.domain.stages.rounds import busy
from tournament.domain.stages.standings import with_nobody_last
from tournament.domain.words import count
from tournament.models import Game, Stage, Team
from tournament.queries.draws import can_restore
from tournament.queries.games import load_sheet
from tournament.queries.stages import current_stage, draft_of, kind_of, so_far, standings
from tournament.services.change import Change
from tournament.services.draw import draws, pairings, progress, seating
from tournament.services.games import entries, summary

MOST_BONUS_WINS = 20
"""The most that one ruling can give or take."""


def overrule(change: Change, team: Team, place: int | None, reason: str) -> None:
    """Put a team at a place in the standings. None removes the ruling."""
    stage = _ranked_stage(change)
    entrant = stage.entrants.filter(team=team).first()
    if entrant is None:
        raise Refusal("not_in_stage", f"{team} are not in {stage}.")
    stored = None
    if place is not None:
        teams = stage.entrants.count()
        if not 1 <= place <= teams:
            raise Refusal("bad_input", f"Choose a place from 1 to {teams}.")
        if not reason.strip():
            raise Refusal("bad_input", "Give a reason. The room will see it in the standings.")
        if entrant.team.disqualified_at:
            raise Refusal("disqualified", f"{team} are disqualified, so they are placed last.")
        stored = _counting_the_disqualified(change, stage, team, place)
        if holder := stage.entrants.filter(ruled_place=stored).exclude(team=team).first():
            raise Refusal("place_taken", f"Place {place} has already been given to {holder.team}.")
    draws.discard(change, "The standings were overruled.")
    change.update(entrant, ruled_place=stored, ruled_because=reason.strip() if place else "")
    what = f"are placed {place} by the director" if place else "are placed by their record again"
    change.log("ruling", f"{team} {what}.", team=team, why=reason)
    progress.advance(change)


def _counting_the_disqualified(change: Change, stage: Stage, team: Team, place: int) -> int:
    """Convert a displayed place to the stored one, from before disqualified teams are moved last."""
    played = so_far(stage, change.now)
    last = {entrant.team for entrant in played.entrants if entrant.placed_last}
    others = [row.team for row in kind_of(stage).standings(with_nobody_last(played)) if row.team != team.pk]
    for at, other in enumerate(others, 1):
        if other in last and at < place:
            place += 1
    return min(place, len(others) + 1)


def give_wins(change: Change, team: Team, wins: int, reason: str) -> None:
    """Give bonus wins in the stage being played or, with a number below 0, take wins away."""
    stage = _ranked_stage(change)
    row = next((row for row in standings(stage, change.now) if row.team == team.pk), None)
    if row is None:
        raise Refusal("not_in_stage", f"{team} are not in {stage}.")
    if not 1 <= abs(wins) <= MOST_BONUS_WINS:
        raise Refusal("bad_input", f"Give or take from 1 to {MOST_BONUS_WINS} wins at a time.")
    if wins < 0 and row.wins + wins < 0:
        raise Refusal("bad_input", f"{team} have {count(row.wins, 'win')}, so {-wins} cannot be taken away.")
    if not reason.strip():
        raise Refusal("bad_input", "Give a reason. The room will see it in the standings.")
    bonus = stage.bonuses.create(team=team, wins=wins, reason=reason.strip())
    change.log("bonus-wins", f"{bonus}.", team=team, why=reason)
    _ranks_moved(change, stage)


def undo_bonus(change: Change, bonus_id: int) -> None:
    stage = _ranked_stage(change)
    bonus = stage.bonuses.filter(pk=bonus_id).first()
    if bonus is None:
        raise Refusal("bonus_gone", "That has already been undone, or its stage is over.")
    change.log("bonus-wins", f"Undone: {bonus}.", team=bonus.team, why=bonus.reason)
    bonus.delete()
    _ranks_moved(change, stage)


def _ranks_moved(change: Change, stage: Stage) -> None:
    """After bonus wins change, discard a draft that makes the cut. No other draw depends on them."""
    if (draft := draft_of(change.event)) and draft.stage != stage:
        draws.discard(change, "Bonus wins changed the standings.")
    progress.advance(change)


def seat_extra_game(change: Change, a: Team, b: Team) -> None:
    """Seat one more game before the cut, for teams left a game short. The stop does not apply to it."""
    stage = _ranked_stage(change)
    if not stage.traits.extra_games:
        raise Refusal("not_here", "Extra games belong to winners play winners and round robins.")
    if stage.entrants.filter(team__in=[a, b], left=False).count() != 2:
        raise Refusal("bad_input", "Choose two different teams that are still in the event.")
    played = so_far(stage, change.now)
    if {a.pk, b.pk} & busy(played):
        raise Refusal("team_busy", "One of these teams still has a game to finish.")
    extra = extra_game(kind_of(stage), played, a.pk, b.pk)
    if extra is None:
        raise Refusal("bad_input", "Choose two teams in the same pool that have not met.")
    draws.discard(change, "An extra game was seated.")
    draw = pairings.store(change, stage, values.Draw((extra,)), 0, automatic=True)
    draw.games.update(stop_at=None, extra=True)
    change.log("extra-game", f"{a} and {b} play an extra game.", game=draw.games.get())
    progress.advance(change)


def end_stage(change: Change, ended: bool) -> None:
    """Draw no more games in this stage, or go back on that. Games at the tables are played out."""
    stage = _ranked_stage(change)
    if stage.ended_early != ended:
        draws.discard(change)
        change.update(stage, ended_early=ended)
        change.log("stage", f"{stage}: {'no more games are drawn' if ended else 'the draws go on'}.")
        progress.advance(change)


def restore(change: Change, game: Game) -> None:
    """Bring back a game that was void at the stop, so that hands kept on paper can be entered."""
    if not can_restore(game):
        raise Refusal("moved_on", "Play has moved on since this game, so it stays void.")
    draws.discard(change, f"{game} was brought back.")
    sheet = load_sheet(game)
    game.on_paper = True
    summary.reopen(change, game)
    kept = [entry for entry in sheet.entries if not isinstance(entry, Time)]
    entries.rewrite(change, sheet, kept, "correction", f"{game} is brought back, to be finished from paper.")
    seating.seat_queue(change)


def _ranked_stage(change: Change) -> Stage:
    stage = current_stage(change.event)
    if stage.eliminates or not stage.started_at:
        raise Refusal("not_here", "That can be done only while teams are ranked by their records.")
    return stage
