"""Stores and removes the games and byes of a draw."""

from collections.abc import Collection, Iterable
from random import Random

from tournament.domain.stages import values
from tournament.domain.stages.values import StageSoFar
from tournament.models import Bye, Draw, Game, Round, Stage, Table
from tournament.queries.plans import plan_of
from tournament.queries.stages import bye_rows, kind_of
from tournament.services.change import Change
from tournament.services.draw import seating


def draw_lots(change: Change, stage: Stage, played: StageSoFar) -> tuple[values.Draw, int]:
    """Draw what can be played now. Also returns the random seed, to store with the draw."""
    seed = change.rng.randrange(2**31)
    return kind_of(stage).draw(played, Random(seed)), seed


def store(change: Change, stage: Stage, drawn: values.Draw, seed: int, *, automatic: bool) -> Draw:
    """An automatic draw is published at once, with its games queued. Any other is a draft."""
    draw = stage.draws.create(seed=seed, automatic=automatic, published_at=change.now if automatic else None)
    names = {bye.round: bye.round_name for bye in drawn.byes}
    names |= {pairing.round: pairing.round_name for pairing in drawn.pairings}
    rounds = {number: _round(change, stage, number, name) for number, name in sorted(names.items())}
    plan, kept = plan_of(stage), _tables_kept(change, drawn)
    games = [
        Game(
            event=change.event,
            stage=stage,
            round=rounds[pairing.round],
            draw=draw,
            revision=change.revision,
            bracket=pairing.bracket.value,
            pool=pairing.pool,
            series=pairing.series,
            number=pairing.number,
            depth=pairing.depth or "",
            a_id=pairing.a,
            b_id=pairing.b,
            a_from=pairing.a_from,
            b_from=pairing.b_from,
            table=kept.get(pairing),
            note=pairing.note[:300],
            status=Game.Status.QUEUED if automatic else Game.Status.DRAFT,
            rules=plan.rules_for(pairing.depth, pairing.bracket).as_dict(),
            stop_at=stage.stop_at,
        )
        for pairing in drawn.pairings
    ]
    if not automatic:
        seating.allot(change.event, games, seating.free_tables(change.event, once_confirmed=True))
    Game.objects.bulk_create(games)
    Bye.objects.bulk_create(
        Bye(draw=draw, round=rounds[bye.round], team_id=bye.team, kind=bye.kind.value, series=bye.series)
        for bye in drawn.byes
    )
    change.quiet = False
    if automatic:
        log_byes(change, draw)
    return draw


def log_byes(change: Change, draw: Draw) -> None:
    for bye in draw.byes.select_related("team", "round"):
        change.log("bye", f"{bye} ({bye.round}).", team=bye.team)


def take_back_byes(change: Change, stage: Stage, given: Collection[values.Bye]) -> None:
    byes = bye_rows(stage, given)
    for bye in byes:
        change.log("bye", f"{bye.team} no longer {bye.verb} ({bye.round}).", team=bye.team)
    remove(change, [], byes, "")


def remove(change: Change, games: Iterable[Game], byes: Iterable[Bye], because: str) -> None:
    """Take games and byes out of the draw. A game with anything entered stays on record as void."""
    games = list(games)
    seating.void(change, [game for game in games if game.begun], because)
    unplayed = {game.pk for game in games if not game.begun}
    change.forget(unplayed)
    Game.objects.filter(pk__in=unplayed).delete()
    Bye.objects.filter(pk__in=[bye.pk for bye in byes]).delete()
    for model in (Draw, Round):
        model.objects.filter(stage__event=change.event, games=None, byes=None).delete()
    change.quiet = False


def _tables_kept(change: Change, drawn: values.Draw) -> dict[values.Pairing, Table | None]:
    """Each staying winner's table, if still free. A table reserved for either team takes precedence."""
    staying = {pairing.at_table_of: pairing for pairing in drawn.pairings if pairing.at_table_of}
    if not staying:
        return {}
    have_one = set(change.event.tables.filter(in_use=True).values_list("kept_for", flat=True))
    free = {table.pk: table for table in seating.free_tables(change.event)}
    won_at = dict(Game.objects.filter(pk__in=staying).values_list("pk", "table"))
    return {
        pairing: free.get(won_at[game])
        for game, pairing in staying.items()
        if not have_one & {pairing.a, pairing.b}
    }


def _round(change: Change, stage: Stage, number: int, name: str) -> Round:
    found, _ = stage.rounds.get_or_create(number=number, defaults={"name": name or f"Round {number}"})
    # A late team or a redraw can change what a round is: a final may become semi-finals.
    if name and found.name != name:
        change.update(found, name=name)
    return found
