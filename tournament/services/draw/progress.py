"""What follows by itself from a result: the next game of a series, a free table, the champion."""

from random import Random

from django.db.models import Q

from tournament.domain.stages import values
from tournament.domain.stages.situations import State
from tournament.models import Game, Stage
from tournament.models.games import CONFIRM_WITHIN
from tournament.queries.conflicts import closed_in_question
from tournament.queries.plans import options_of
from tournament.queries.stages import current_stage, kind_of, next_stage, so_far
from tournament.services.change import Change
from tournament.services.draw import countdown, line, pairings, stages


def advance(change: Change) -> None:
    """Settle old results, make automatic draws, fill tables and name the champion. Safe to repeat."""
    countdown.start_over(change)
    settle(change, Q(finished_at__lte=change.now - CONFIRM_WITHIN))
    stage, held = current_stage(change.event), bool(closed_in_question(change.event))
    if stage.started_at and not stage.traits.queue:
        stages.cancel_lapsed_buy_backs(change, stage)
        while not held and _draw_automatically(change, stage):
            pass
    line.fill_tables(change, stage)
    _crown(change, stage, held=held)


def unname_champion(change: Change) -> None:
    """Take the title back while a score is in question. `advance` gives it again afterward."""
    if change.event.finished_at or change.event.champion_id:
        change.update(change.event, finished_at=None, champion=None)
        change.log("champion", "Nobody is champion until the conflict is settled.")


def settle(change: Change, which: Q) -> None:
    """Settle the unconfirmed results that match `which`."""
    unanswered = change.event.games.filter(which, status=Game.Status.FINISHED, settled_at=None)
    if unanswered.update(settled_at=change.now, revision=change.revision):
        change.quiet = False


def _draw_automatically(change: Change, stage: Stage) -> bool:
    """Publish what needs no draft. True if that included a bye, which may let more be drawn."""
    # Matching a whole field is the one costly draw, and outside rolling play it is always a draft.
    if stage.traits.could_roll(options_of(stage)):
        return False
    played = so_far(stage, change.now, settled_only=True)
    drawn, seed = pairings.draw_lots(change, stage, played)
    draft = stage.draws.filter(published_at=None).first()
    drafted = {team for game in draft.games.all() for team in game.team_ids} if draft else set()
    games = tuple(p for p in drawn.pairings if p.automatic and not {p.a, p.b} & drafted)
    byes = drawn.byes if games == drawn.pairings and draft is None else ()
    if games or byes:
        pairings.store(change, stage, values.Draw(games, byes), seed, automatic=True)
    return bool(byes)


def _one_game_left(stage: Stage, played: values.StageSoFar, open_games: int) -> bool:
    """Whether a knockout has at most one game left, so that it may already have a champion."""
    return stage.eliminates and open_games + len(kind_of(stage).draw(played, Random(0)).pairings) <= 1


def _crown(change: Change, stage: Stage, *, held: bool) -> None:
    """Update the champion and the event's end. While `held` by a conflict, neither is newly set."""
    event, over, champion = change.event, False, None
    open_games = event.games.filter(status__in=Game.OPEN).count()
    # The final can be won while one other game, for third place, is still being played.
    if stage.started_at and open_games <= 1 and next_stage(stage) is None:
        played, kind = so_far(stage, change.now), kind_of(stage)
        over = not open_games and (not played.entrants or kind.is_over(played))
        decided = played.entrants and (over or _one_game_left(stage, played, open_games))
        situations = kind.situations(played) if decided else {}
        champion = next((team for team, each in situations.items() if each.state == State.CHAMPION), None)
    was = event.champion_id
    if held:
        over, champion = over and event.finished_at is not None, champion if champion == was else None
    if (over, champion) == (event.finished_at is not None, was):
        return
    change.update(event, finished_at=change.now if over else None, champion_id=champion)
    if event.champion and champion != was:
        change.log("champion", f"{event.champion} are the champions.", team=event.champion)
    else:
        ending = "The event is over." if champion else "The event is over, with no champion."
        change.log("champion", ending if over else "Play goes on.")
