"""Teams that come late, leave, come back or never show."""

from scoring import Forfeit, Refusal
from tournament.domain.stages import values
from tournament.models import Game, Stage, Team
from tournament.queries.attendance import LatePlace, has_played_out, late_place, spare_bye
from tournament.queries.clock import is_stopped
from tournament.queries.games import depth_of, games_of, load_sheet
from tournament.queries.lineups import games_of_team
from tournament.queries.stages import current_stage, so_far
from tournament.queries.teams import seats_left
from tournament.services.change import Change
from tournament.services.draw import draws, line, pairings, progress, stages, tables
from tournament.services.games import entries


def withdraw(change: Change, team: Team, why: str = "") -> None:
    """Withdraw a team: its current game is forfeited, its results stay, and it is not drawn again."""
    if mark(change, team, withdrawn=True):
        change.log("withdrawn", f"{team} withdraw.", team=team, why=why)
        forfeit_games(change, team, why)


def forfeit_games(change: Change, team: Team, why: str) -> None:
    while game := games_of_team(team).filter(status__in=Game.OPEN, ended_by="").first():
        if game.status == Game.Status.PENDING:
            game.status, game.judge_called_at = Game.Status.PLAYING, None
        entries.add(change, load_sheet(game), Forfeit("a" if game.a == team else "b"), why=why)
    progress.advance(change)


def reinstate(change: Change, team: Team) -> None:
    """Draw a team again, unless a knockout has gone past it. It gets nothing for missed rounds."""
    _check_may_play(change, team)
    if not mark(change, team, withdrawn=False):
        return
    tables.top_up(change)
    stages.unmark_after_the_cut(change, team)
    stage = current_stage(change.event)
    place = late_place(stage, team, change.now) if stage.entrants.filter(team=team).exists() else None
    passed = ", but play has gone past them" if place is None and team.entrants.exists() else ""
    change.log("reinstated", f"{team} are reinstated{passed}.", team=team)
    if place:
        stages.take_back_in(stage, place)
        _take_place(change, stage, place)


def admit(change: Change, team: Team) -> None:
    """Give a late team the bye's place, or a place in the next draw. No published game moves."""
    stage = current_stage(change.event)
    if stage.entrants.filter(team=team).exists():
        return
    if team.waiting_since:
        raise Refusal(
            "no_place", f"{team} are on the waiting list. Give them a place on the Door page first."
        )
    _check_may_play(change, team)
    draws.discard(change, f"{team} arrived late.")
    place = late_place(stage, team, change.now, lot=change.rng.randrange(2**31))
    if place is None:
        raise Refusal("too_late", f"Play has gone too far for {team} to join.")
    Team.objects.filter(pk=team.pk).update(withdrawn=False)
    team.members.filter(seat__gt=0).update(checked_in=True)
    stages.enter(stage, [place.entrant])
    tables.top_up(change)
    change.log("late", f"{team} arrive late, and {place.how}.", team=team)
    _take_place(change, stage, place)


def _take_place(change: Change, stage: Stage, place: LatePlace) -> None:
    if stage.traits.queue:
        line.join(change, stage, place.entrant.team)
    if place.byes:
        pairings.take_back_byes(change, stage, place.byes)
        drawn, seed = pairings.draw_lots(change, stage, so_far(stage, change.now, settled_only=True))
        if theirs := tuple(p for p in drawn.pairings if place.entrant.team in (p.a, p.b)):
            pairings.store(change, stage, values.Draw(theirs), seed, automatic=True)
    progress.advance(change)


def seat_bye_team(change: Change, game: Game, missing: Team) -> None:
    """The team that has the bye takes a no-show's seat, and the no-show is withdrawn."""
    bye = spare_bye(game)
    if bye is None or game.begun or game.status not in Game.OPEN or missing.pk not in game.team_ids:
        raise Refusal("no_bye", "Nobody with a bye in this round is free to take the seat.")
    waiting = game.b if missing == game.a else game.a
    change.log("no-show", f"{missing} did not show. {bye.team} give up the bye to play {waiting}.", game=game)
    draws.discard(change, f"{missing} did not show.")
    stand_in = values.Pairing(
        waiting.pk, bye.team_id, game.round.number, game.round.name, values.Bracket(game.bracket),
        series=game.series, depth=depth_of(game),
    )  # fmt: skip
    draw = pairings.store(change, game.stage, values.Draw((stand_in,)), 0, automatic=True)
    pairings.remove(change, [game], [bye], "")
    if game.table_id:
        tables.move_game(change, games_of(change.event).get(draw=draw), game.table_id)
    withdraw(change, missing, "They did not show.")


def _check_may_play(change: Change, team: Team) -> None:
    stored = change.event.teams.get(pk=team.pk)
    if stored.disqualified_at:
        raise Refusal("disqualified", f"{team} are disqualified. Undo that first.")
    # A team that withdrew may have had its place given away.
    if change.event.team_cap and stored.withdrawn and seats_left(change.event) < 2:
        advice = f"To take {team} back, raise the limit on the Door page."
        raise Refusal("event_full", f"The event is full. {advice}")


def mark(change: Change, team: Team, *, withdrawn: bool) -> bool:
    """Record that the team has left, or is back. False if that was already so."""
    if not change.event.teams.filter(pk=team.pk, withdrawn=not withdrawn).update(withdrawn=withdrawn):
        return False
    team.withdrawn = withdrawn
    draws.discard(change, f"{team} {'withdrew' if withdrawn else 'came back'}.")
    stage = current_stage(change.event)
    after_play = is_stopped(stage, change.now) or has_played_out(stage, team, change.now)
    stages.mark_leavers(stage, after_play=after_play)
    return True
