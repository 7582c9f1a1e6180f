"""A restore takes no time from a game that is still being played, and does not start its clock over."""

from datetime import datetime
from uuid import UUID

from tournament.models import Game
from tournament.queries.games import games_of
from tournament.services.games import clock
from tournament.services.host.access import key_of
from tournament.services.lock import Change

InPlay = dict[tuple[str, UUID], Game]


def read() -> InPlay:
    games = Game.objects.filter(status__in=Game.AT_TABLE).select_related("event", "stage")
    return {(key_of(game.event), game.uuid): game for game in games}


def put_back(change: Change, in_play: InPlay) -> None:
    """Over the rows of a backup. Time that was taken away since then is not kept."""
    key = key_of(change.event)

    def still_played() -> list[tuple[Game, Game]]:
        games = games_of(change.event).filter(status__in=Game.AT_TABLE)
        return [(game, today) for game in games if (today := in_play.get((key, game.uuid)))]

    for stage, stop_at in {game.stage: today.stage.stop_at for game, today in still_played()}.items():
        if _is_later(stop_at, stage.stop_at):
            clock.set_stop(change, stage, stop_at, why="It had been moved since the backup.")
    for game, today in still_played():
        if today.deadline and (game.deadline is None or today.deadline >= game.deadline):
            game.started_at, game.deadline, game.paused_at = today.started_at, today.deadline, today.paused_at
        if _is_later(today.stop_at, game.stop_at):
            game.stop_at = today.stop_at
        clock.clock_moved(change, game)


def _is_later(stop: datetime | None, than: datetime | None) -> bool:
    """No stop at all is the latest."""
    return than is not None and (stop is None or stop > than)
