from dataclasses import replace

from django.db.models import Q

from scoring import Refusal
from tournament.domain.stages.buy_back_offers import offers
from tournament.domain.words import count, listed
from tournament.models import Bye, Draw, Game, Stage
from tournament.queries.clock import planned_stop
from tournament.queries.conflicts import closed_in_question
from tournament.queries.draws import last_draws, leaves_a_choice, passed_over, rounds_named, stop_problem
from tournament.queries.games import games_of
from tournament.queries.stages import current_stage, draft_of, kind_of, next_stage, so_far
from tournament.services.change import Change
from tournament.services.draw import countdown, line, pairings, progress, seating, stages, tables


def draft(change: Change) -> Draw | None:
    """Draw whatever comes next, making the cut if that is due. Asked twice, it gives the same draft.

    None means that the event has ended with no draw. A stage that has no games to play is passed over.
    """
    if existing := draft_of(change.event):
        return existing
    _check_no_score_in_question(change)
    stage = current_stage(change.event)
    played = so_far(stage, change.now)
    if stage.started_at and (not played.entrants or kind_of(stage).is_over(played)):
        following = next_stage(stage)
        if following is None and change.event.finished_at is None:
            # The stop passed with no game at a table, so no result has ended the event.
            progress.advance(change)
            return None
        if following is None:
            raise Refusal("event_over", "The event is over, so there is nothing left to draw.")
        stage = following
    if not stage.started_at:
        tables.top_up(change)
        stages.enter(stage, stages.field_of(change, stage))
        played = so_far(stage, change.now)
        if len(played.entrants) < 2 or (stage.eliminates and kind_of(stage).is_over(played)):
            _start(change, stage)
            progress.advance(change)
            return draft(change) if next_stage(stage) else None
    if stage.traits.queue:
        if stage.started_at:
            raise Refusal("nothing_to_draw", f"{stage} has no draws. Teams are seated as tables come free.")
        played = replace(played, free_tables=len(seating.free_tables(change.event, once_confirmed=True)))
    drawn, seed = pairings.draw_lots(change, stage, played)
    if not drawn:
        if asked := [offer.entrant.name for offer in offers(kind_of(stage), played) if offer.taken is None]:
            who = listed(asked) if len(asked) <= 3 else count(len(asked), "team")
            raise Refusal("nothing_to_draw", f"The next draw waits for {who} to say whether they buy back.")
        raise Refusal("nothing_to_draw", "Nothing can be drawn until more games have finished.")
    draw = pairings.store(change, stage, drawn, seed, automatic=False)
    change.log("draft", f"{rounds_named([draw])} drawn as a draft.")
    return draw


def draw_next(change: Change) -> Draw | None:
    """Draft the next draw. If there is nothing in it to choose, publish it too, and return None."""
    draw = draft(change)
    if draw and not leaves_a_choice(draw) and not raises_a_question(change, draw):
        publish(change, draw.pk)
        return None
    return draw


def raises_a_question(change: Change, draw: Draw) -> bool:
    """Whether a director must see this draft before it is published."""
    return bool(stop_problem(change.event, draw.stage, change.now) or passed_over(draw))


def current_draft(change: Change, draw_id: int) -> Draw:
    """The draft that the director was looking at, if it still is one."""
    draw = draft_of(change.event)
    if draw is None or draw.pk != draw_id:
        raise Refusal(
            "draft_gone", "That draft has been published or replaced. This is how things stand now."
        )
    return draw


def publish(change: Change, draw_id: int) -> None:
    """Publish a draft and seat its games. Unconfirmed results now stand."""
    if Draw.objects.filter(stage__event=change.event, pk=draw_id, published_at__isnull=False).exists():
        return
    draw = current_draft(change, draw_id)
    _check_no_score_in_question(change)
    stage = draw.stage
    if question := stop_problem(change.event, stage, change.now):
        raise Refusal("stop_passed", f"{question} Move the stop or play without one.")
    if not stage.started_at:
        _start(change, stage)
    progress.settle(change, Q())
    change.update(draw, published_at=change.now)

    games = list(games_of(change.event).filter(draw=draw))
    seating.allot(change.event, [game for game in games if game.table], seating.free_tables(change.event))
    busy = seating.busy_teams(change.event)
    change.log("published", f"{rounds_named([draw])} published: {count(len(games), 'game')}.")
    for game in games:
        game.status, game.stop_at = Game.Status.QUEUED, stage.stop_at
        if game.table and not game.team_ids & busy:
            seating.seat(change, game, waited=False)
            busy |= game.team_ids
        else:
            game.table = None
        change.save(game)
        change.log("drawn", f"{game.round}: {game}, {game.table or 'waiting for a table'}.", game=game)
    pairings.log_byes(change, draw)
    progress.advance(change)


def discard(change: Change, because: str = "") -> None:
    """Delete the draft, if there is one, and undo any cut that it made."""
    countdown.start_over(change)
    draw = draft_of(change.event)
    if draw is None:
        return
    change.log("draft", f"The draft of {rounds_named([draw])} is discarded.", why=because)
    if draw.stage.started_at:
        pairings.remove(change, draw.games.all(), draw.byes.all(), because)
    else:
        stages.reset(change, draw.stage, because)


def field_changed(change: Change) -> None:
    """To be called after any change to the teams, their check-in or their seeds."""
    tables.top_up(change)
    if not current_stage(change.event).started_at:
        discard(change, "The teams or their seeds changed.")
    line.fill_tables(change)


def take_back(change: Change, draw_id: int, why: str = "") -> None:
    """Undo the last published draw, byes included, if nothing has been entered in it."""
    stage = current_stage(change.event)
    undone = last_draws(stage)
    if not undone or undone[0].pk != draw_id:
        raise Refusal("not_last_draw", "Only the latest draw can be taken back.")
    games = list(games_of(change.event).filter(draw__in=undone, status__in=Game.LIVE))
    if begun := [game for game in games if game.begun]:
        raise Refusal("round_begun", f"{begun[0]} has already begun, so this draw cannot be taken back.")
    discard(change)
    change.log("taken-back", f"{rounds_named(undone)} taken back.", why=why)
    countdown.hold(change, "A draw was taken back.")
    first_round = min(game.round.number for game in games)
    pairings.remove(change, games, Bye.objects.filter(draw__in=undone), why)
    if stage.games.filter(status__in=Game.LIVE).exists():
        stage.entrants.filter(joins_round__gt=first_round).update(joins_round=first_round)
    else:
        stages.reset(change, stage, why)
    progress.advance(change)


def _check_no_score_in_question(change: Change) -> None:
    if games := closed_in_question(change.event):
        raise Refusal("in_question", f"The score of {games[0]} is in question. Settle its conflict first.")


def _start(change: Change, stage: Stage) -> None:
    change.update(stage, started_at=change.now, stop_at=planned_stop(change.event, stage, change.now))
    if stage.number > 1:
        names = ", ".join(entrant.team.name for entrant in stage.entrants.select_related("team"))
        change.log("cut", f"The cut is made. Advancing, in seed order: {names or 'nobody'}.")
