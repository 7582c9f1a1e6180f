"""Open play's waiting line: arrivals join it, and free tables are filled from it."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import F, Q

from scoring import Refusal
from tournament.domain.stages.waiting_line import WaitingLine
from tournament.models import Game, Stage, Team
from tournament.queries.attendance import has_room, late_place, late_teams
from tournament.queries.clock import is_stopped
from tournament.queries.games import games_of
from tournament.queries.plans import options_of
from tournament.queries.stages import current_stage, so_far
from tournament.services.change import Change
from tournament.services.draw import pairings, seating, stages


def fill_tables(change: Change, stage: Stage | None = None) -> None:
    """Seat the games that are waiting and then, where the current stage has a line, its teams."""
    seating.seat_queue(change)
    stage = stage or current_stage(change.event)
    if not (stage.traits.queue and stage.started_at) or is_stopped(stage, change.now):
        return
    _admit_arrivals(change, stage)
    # A game that must wait for a reserved table leaves its free one to the next pair.
    while True:
        _line_up_unseated_winners(change, stage)
        if not (free := seating.free_tables(change.event)):
            return
        played = replace(so_far(stage, change.now, settled_only=True), free_tables=len(free))
        drawn, seed = pairings.draw_lots(change, stage, played)
        if not drawn:
            return
        pairings.store(change, stage, drawn, seed, automatic=True)
        seating.seat_queue(change)


def join(change: Change, stage: Stage, team: int) -> None:
    """Put a team at the end of the line."""
    stage.entrants.filter(team=team).update(on_break=False, joined_line_at=change.now)


def start_break(change: Change, team: Team, *, gives_up_seat: bool = False) -> None:
    """Start a break after the team's game, or now if it `gives_up_seat`: its opponent keeps its place."""
    stage = _stage_with_a_line(change, team)
    games = list(games_of(change.event).filter(Q(a=team) | Q(b=team), status__in=Game.OPEN))
    if gives_up_seat and games:
        if any(game.begun for game in games):
            raise Refusal("game_begun", f"{team} have begun their game. They can take a break after it.")
        change.log("break", f"{games[0]} is called off: {team} give up their seats.", team=team)
        pairings.remove(change, games, [], "")
    if stage.entrants.filter(team=team, on_break=False).update(on_break=True):
        when = " after this game" if games and not gives_up_seat else ""
        change.log("break", f"{team} take a break{when}.", team=team)
    fill_tables(change, stage)


def end_break(change: Change, team: Team) -> None:
    stage = _stage_with_a_line(change, team)
    if stage.entrants.filter(team=team, on_break=True).exists():
        if team.pk in seating.busy_teams(change.event):
            # Its break had not begun, so its wins at this table still count toward the limit.
            stage.entrants.filter(team=team).update(on_break=False)
        else:
            join(change, stage, team.pk)
        change.log("break", f"{team} are back from their break.", team=team)
        fill_tables(change, stage)


def follow_the_clock(change: Change, set_by: timedelta) -> None:
    """Shift the line's times after the computer's clock is set, so that every wait keeps its length."""
    stage = current_stage(change.event)
    if stage.traits.queue and stage.started_at:
        Stage.objects.filter(pk=stage.pk).update(started_at=F("started_at") + set_by)
        stage.entrants.update(joined_line_at=F("joined_line_at") + set_by)
        stage.games.exclude(settled_at=None).update(finished_at=F("finished_at") + set_by)


def _line_up_unseated_winners(change: Change, stage: Stage) -> None:
    """Send a winner whose table is closed or taken to the line, or it would take the next winner's."""
    if options_of(stage).winner_stays < 2:
        return
    line = WaitingLine(so_far(stage, change.now))
    usable = change.event.tables.filter(in_use=True).exclude(games__status__in=Game.AT_TABLE)
    won = games_of(change.event).filter(pk__in=[line.last_game[team].id for team in line.staying])
    for game in won.exclude(table__in=usable):
        team = game.team(game.winner)
        stage.entrants.filter(team=team).update(joined_line_at=game.finished_at)
        change.log("line", f"{team} have no table to keep, and join the line.", team=team)


def _admit_arrivals(change: Change, stage: Stage) -> None:
    """Add late teams to the line. This runs after every result, so it skips a team rather than refuse."""
    for team in late_teams(stage):
        if not has_room(stage):
            return
        if place := late_place(stage, team, change.now, lot=change.rng.randrange(2**31)):
            stages.enter(stage, [place.entrant])
            join(change, stage, team.pk)
            change.log("late", f"{team} arrive, and join the line.", team=team)


def _stage_with_a_line(change: Change, team: Team) -> Stage:
    stage = current_stage(change.event)
    if not (stage.traits.queue and stage.started_at):
        raise Refusal("not_here", "A team can take a break only during open play.")
    if not stage.entrants.filter(team=team, left=False).exists():
        raise Refusal("not_in_stage", f"{team} are not in {stage}.")
    return stage
