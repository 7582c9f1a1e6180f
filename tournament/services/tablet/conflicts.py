"""Settling what a device sent and the server could not apply."""

from scoring import Refusal
from tournament.models import Game, Operation
from tournament.queries.conflicts import Conflict, conflicts_of
from tournament.queries.games import GameSheet
from tournament.queries.sentences import where
from tournament.services.draw import rulings
from tournament.services.games import corrections, entries, results
from tournament.services.lock import Change

VERDICTS = {
    "desk": "the desk's sheet stands",
    "device": "its version is used",
    "both": "its hands are added to the desk's",
}


def can_change(conflict: Conflict) -> bool:
    """Whether there is a game for the device's version to go into."""
    game = conflict.sheet.game if conflict.sheet else None
    return game is not None and (game.status in Game.LIVE or rulings.can_restore(game))


def settle(
    change: Change,
    conflict_id: int,
    verdict: str,
    token: str,
    *,
    choice: str = "",
    seen: str | None = None,
    why: str = "",
) -> None:
    """`token` is the conflict's as the desk saw it. `choice` and `seen` answer `corrections.NeedsChoice`."""
    if verdict not in VERDICTS:
        raise Refusal("bad_input", "Choose one of the versions.")
    conflict = next((each for each in conflicts_of(change.event) if each.id == conflict_id), None)
    if conflict is None:
        raise Refusal("settled", "That conflict has already been settled.")
    if conflict.token != token:
        raise Refusal(
            "changed", "More has been entered since you looked. Here are the versions as they are now."
        )
    game = conflict.sheet.game if conflict.sheet else None
    outcome = VERDICTS[verdict] if game else "it is put aside"
    sentence = f"The conflict from {conflict.rows[0].by} is settled: {outcome}."
    change.log("conflict", sentence, game=game, before=[row.text for row in conflict.rows], why=why)
    Operation.objects.filter(pk__in=[row.pk for row in conflict.rows]).update(open=False)
    if verdict == "desk":
        return
    if game is None or not can_change(conflict):
        raise Refusal("no_such_game", "This game is void or gone, so nothing can be added to it.")
    bids, wanted = conflict.bids, conflict.version(both=verdict == "both")
    if bids:
        game.bids = bids.stored()
        change.save(game, "bids")
        return
    if game.status == Game.Status.VOID:
        rulings.restore(change, game)
        results.mark_paper(change, game, False)

    def rewrite(sheet: GameSheet) -> GameSheet:
        if len(wanted) != len(sheet.lines):
            game.bids = None
        said = f"{where(game)}: the sheet is corrected from what {conflict.rows[0].by} sent."
        return entries.rewrite(change, sheet, wanted, "correction", said, why=why)

    corrections.correct(change, game, rewrite, choice=choice, seen=seen, why=why)
