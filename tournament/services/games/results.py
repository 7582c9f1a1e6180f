from scoring import Refusal, Side
from tournament.models import Game
from tournament.queries.devices import contact
from tournament.queries.sentences import where
from tournament.services.change import Change
from tournament.services.draw import draws, follow_up, progress
from tournament.services.games import holds, summary


def confirm(change: Change, game: Game, side: Side) -> None:
    """One team agrees with the result. Once both have, it stands."""
    if game.status != Game.Status.FINISHED:
        raise Refusal("not_finished", "There is no result to confirm.")
    if getattr(game, f"confirmed_{side}"):
        return
    setattr(game, f"confirmed_{side}", True)
    agreed = game.confirmed_a and game.confirmed_b and game.settled_at is None
    if agreed:
        game.settled_at = change.now
    change.save(game, f"confirmed_{side}", "settled_at")
    change.log("confirmed", f"{where(game)}: {game.team(side)} confirm the result.", game=game)
    if agreed:
        follow_up.after_result(change, game)


def dispute(change: Change, game: Game, side: Side | None = None, *, by_judge: bool = False) -> None:
    """Hold a game, and the draws that depend on it, until a judge rules."""
    if game.disputed:
        return
    if game.status not in (*Game.AT_TABLE, Game.Status.FINISHED):
        raise Refusal("not_in_play", "Only a game at a table can be disputed.")
    if game.is_settled(change.now) and not by_judge:
        raise Refusal("needs_judge", "This result stands, so only a judge can change it.")
    if game.status == Game.Status.FINISHED:
        if holds.moved_on(change, game):
            raise Refusal("moved_on", "Play has moved on since this game. Correct its sheet instead.")
        draws.discard(change, f"{game} is disputed.")
    if not game.is_calling_judge(change.now):
        game.judge_called_at = change.now
    game.status, game.settled_at, game.held_by_conflict = Game.Status.PENDING, None, False
    change.save(game)
    who = f"{game.team(side)} dispute" if side else "There is a dispute over"
    what = "the result" if game.ended_by else "a hand"
    change.log("disputed", f"{where(game)}: {who} {what}.", game=game, after=side)
    progress.advance(change)


def call_judge(change: Change, game: Game) -> None:
    if not game.is_calling_judge(change.now):
        game.judge_called_at = change.now
        change.save(game, "judge_called_at")
        change.log("judge-called", f"{where(game)} calls a judge.", game=game)


def rule(change: Change, game: Game, why: str = "") -> None:
    """Close a dispute or a call for a judge. The sheet stands as it now is."""
    pending = game.disputed
    if not pending and game.judge_called_at is None:
        return
    game.judge_called_at = None
    what = "the judge has ruled, and the sheet stands" if pending else "a judge has answered the call"
    change.log("ruled", f"{where(game)}: {what}.", game=game, why=why)
    if pending and game.ended_by:
        summary.finish(change, game, stands=True)
    elif pending and game.table is None:
        summary.reopen(change, game)
    else:
        if pending:
            game.status, game.finished_at = Game.Status.PLAYING, None
        change.save(game)
    progress.advance(change)


def clear_bids(change: Change, game: Game) -> None:
    """Clear the locked bids, which only a judge can do."""
    if game.bids is not None:
        change.log("bids", f"{where(game)}: the locked bids are cleared.", game=game, before=game.bids)
        game.bids = None
        change.save(game, "bids")


def mark_paper(change: Change, game: Game, on_paper: bool) -> None:
    """The sweep never closes a game that is kept on paper."""
    if game.on_paper != on_paper:
        game.on_paper = on_paper
        change.save(game, "on_paper")
        change.log(
            "paper", f"{where(game)} is scored {'on paper' if on_paper else 'on its device'}.", game=game
        )


def desk_keeps_score(change: Change, game: Game) -> None:
    """Mark a game as on paper when the desk enters its hands and its table has no device."""
    if game.status in Game.AT_TABLE and contact(change.event, change.now)[game.table_id or 0].state == "none":
        mark_paper(change, game, True)


def set_event_on_paper(change: Change, on_paper: bool) -> None:
    """Set whether every table keeps score on paper. A device can still score a table."""
    if change.event.on_paper != on_paper:
        change.update(change.event, on_paper=on_paper)
        change.log("paper", f"The tables keep score on {'paper' if on_paper else 'their devices'}.")
