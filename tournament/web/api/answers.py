"""Builds the API's responses from a snapshot."""

from datetime import datetime
from math import ceil

from ninja.errors import HttpError

from scoring import Hand, Side, Step, write_start
from tournament import hooks
from tournament.models import Event, Game
from tournament.published import snapshot_cache
from tournament.published.snapshot import EventSnapshot
from tournament.published.stage_view import StageView
from tournament.queries.clock import Clock, clock_of
from tournament.queries.games import load_sheet
from tournament.web.api import schemas


def event(snapshot: EventSnapshot) -> schemas.Event:
    row = snapshot.event
    worked_out = {
        "finished": row.finished_at is not None,
        "starts": row.starts if row.date else None,
        "contact": row.public_contact,
        "sign_up_open": row.takes_sign_ups,
        "champion": snapshot.teams[row.champion_id] if row.champion_id else None,
        "stages": [vars(view.stage) | {"started": bool(view.stage.started_at)} for view in snapshot.stages],
    }
    return schemas.Event.model_validate(vars(row) | worked_out | hooks.context("api_event", snapshot))


def teams(snapshot: EventSnapshot) -> list[schemas.Team]:
    return [
        schemas.Team(
            id=team.pk,
            name=team.name,
            players=team.players,
            withdrawn=team.withdrawn,
            disqualified=team.disqualified_at is not None,
            bought_back=team.pk in snapshot.bought_back,
        )
        for team in snapshot.teams.values()
        if (team.checked_in and snapshot.is_listed(team.pk)) or snapshot.games_of(team.pk)
    ]


def clock(reading: Clock, now: datetime) -> schemas.Clock:
    answer = schemas.Clock(
        now=now, state="none", ends_at=reading.ends, seconds_left=None, at_stop=reading.at_stop
    )
    if reading.time_up:
        answer.state, answer.seconds_left = "time-up", 0
    elif reading.paused_with is not None:
        answer.state, answer.seconds_left = "paused", ceil(reading.paused_with.total_seconds())
    elif reading.ends:
        answer.state, answer.seconds_left = "running", ceil((reading.ends - now).total_seconds())
    return answer


def game(snapshot: EventSnapshot, row: Game) -> schemas.Game:
    table, round_ = snapshot.table_of(row), snapshot.rounds[row.round_id]
    a, b = snapshot.teams[row.a_id], snapshot.teams[row.b_id]
    finished = row.status == Game.Status.FINISHED
    return schemas.Game(
        id=row.pk,
        stage=next(view.stage.number for view in snapshot.stages if view.stage.pk == row.stage_id),
        round=round_.number,
        round_name=round_.name,
        bracket=row.bracket,
        pool=row.pool,
        game_in_series=row.number,
        table=table.number if table else None,
        status=row.status,
        a=_named(snapshot, row.a_id),
        b=_named(snapshot, row.b_id),
        players=schemas.Players(a=a.players_in(row), b=b.players_in(row)),
        score=schemas.Score(a=row.score_a, b=row.score_b) if row.score else None,
        hands_played=row.hands,
        winner=row.winner if finished and row.winner else None,
        ended_by=row.ended_by if finished else None,
        went_on=row.went_on or None,
    )


def game_sheet(snapshot: EventSnapshot, row: Game, now: datetime) -> schemas.GameSheet:
    sheet = load_sheet(row)
    steps = [line.step for line in sheet.lines if line.step]
    return schemas.GameSheet(
        **dict(game(snapshot, row)),
        clock=clock(clock_of(row, now) if row.status in Game.AT_TABLE else Clock(), now),
        hands=[_hand(step, step.entry) for step in steps if isinstance(step.entry, Hand)],
        rules=sheet.rules,
        start=schemas.Start.model_validate(write_start(sheet.start)),
        entries=[line.row.data for line in sheet.counted],
    )


def pairings(snapshot: EventSnapshot) -> list[schemas.Round]:
    numbers = {view.stage.pk: view.stage.number for view in snapshot.started}
    rounds = {
        (numbers[row.stage_id], row.number): schemas.Round(
            stage=numbers[row.stage_id], number=row.number, name=row.name, games=[], byes=[]
        )
        for row in snapshot.rounds.values()
        if row.stage_id in numbers
    }
    for row in snapshot.games.values():
        answer = game(snapshot, row)
        if listed := rounds.get((answer.stage, answer.round)):
            listed.games.append(answer)
    for view in snapshot.started:
        for bye in view.so_far.byes:
            if listed := rounds.get((view.stage.number, bye.round)):
                listed.byes.append(schemas.Bye(team=_named(snapshot, bye.team), kind=bye.kind))
    # A round that has only a draft is not yet public.
    return [rounds[key] for key in sorted(rounds) if rounds[key].games or rounds[key].byes]


def standings(view: StageView) -> schemas.Standings:
    rows = []
    for row in view.standings:
        team, situation = {"id": row.team, "name": row.name}, view.situations[row.team]
        worked_out = {"byes": row.byes, "team": team, "situation": situation}
        rows.append(schemas.Standing.model_validate(vars(row) | worked_out))
    return schemas.Standings(
        stage=view.stage.number,
        name=view.stage.name,
        cut=view.so_far.options.cut,
        provisional=view.provisional,
        rows=rows,
    )


def _named(snapshot: EventSnapshot, team: int) -> schemas.TeamName:
    return schemas.TeamName(id=team, name=snapshot.name(team))


def _hand(step: Step, hand: Hand) -> schemas.Hand:
    return schemas.Hand(number=step.state.hands, a=_half(step, hand, "a"), b=_half(step, hand, "b"))


def _half(step: Step, hand: Hand, side: Side) -> schemas.HalfHand:
    assert step.scored is not None
    worked_out = {"nils": len(hand[side].nils), "total": step.state[side].score}
    scored = {key: getattr(step.scored[side], key) for key in ("points", "was_set", "bags", "explanation")}
    return schemas.HalfHand.model_validate(vars(hand[side]) | scored | worked_out)


def snapshot_of(slug: str) -> EventSnapshot:
    found = Event.objects.filter(slug=slug, casual=False).first()
    if found is None:
        raise HttpError(404, "There is no event with that slug.")
    return snapshot_cache.current(found)
