"""The double elimination bracket: a first loss drops a team among the losers, and a second puts it out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tournament.domain.stages import layouts
from tournament.domain.stages.fixed_bracket import FixedBracket
from tournament.domain.stages.interface import Traits
from tournament.domain.stages.layouts import FINAL, Box, From, Seed, Source
from tournament.domain.stages.rounds import depth_of, round_name
from tournament.domain.stages.values import Bracket, StageSoFar

FINAL_RULE = "The winners of the two brackets play the final. If the unbeaten team loses it, they play again."
SECOND_FINAL = "Second final"
Feed = Source | None
"""Where a seat's team comes from, or None if a bye leaves it empty."""
Drop = Callable[[int, str], Feed]
"""Maps a winners' box (its winners' round number and key) to what it feeds the losers' bracket."""


def layout(stage: StageSoFar, drop: Drop = lambda step, key: From("loser", key)) -> list[Box]:
    seeds = {entrant.seed for entrant in stage.entrants}
    order = layouts.seed_order(layouts.bracket_size(stage))
    boxes = _winners_round([Seed(seed) for seed in order], step=1, number=1)
    unbeaten = layouts.winners_of(boxes)
    beaten: list[Feed] = [
        drop(1, box.key) if {upper, lower} <= seeds else None
        for box, upper, lower in zip(boxes, order[::2], order[1::2], strict=True)
    ]
    step, number = 2, 2
    while len(unbeaten) > 1:
        upper = _winners_round(unbeaten, step, number)
        unbeaten = layouts.winners_of(upper)
        among_themselves, beaten = _losers_round(beaten[::2], beaten[1::2], number + 1)
        against_drops, beaten = _losers_round(_drop_order(upper, step, drop), beaten, number + 2)
        boxes += upper + among_themselves + against_drops
        step, number = step + 1, number + 3

    finalists = (unbeaten[0], beaten[0] or From("loser", boxes[0].key))
    again = (From("loser", FINAL), From("winner", FINAL))
    second_final = Box("reset", number + 1, SECOND_FINAL, "the second final", "final", again)
    return [
        *_with_losers_rounds_named(boxes),
        Box(FINAL, number, "Final", "the final", "final", finalists),
        replace(second_final, unless_won_by=From("winner", f"W{step - 1}.1")),
    ]


def _winners_round(sources: list[Source], step: int, number: int) -> list[Box]:
    name = f"Winners' {round_name(step, depth_of(len(sources))).lower()}"
    # House rules go by the teams left, and as many again are still in the losers' bracket.
    return layouts.round_of(sources, f"W{step}", number, name, depth_of(2 * len(sources)))


def _losers_round(
    uppers: Sequence[Feed], lowers: Sequence[Feed], number: int
) -> tuple[list[Box], list[Feed]]:
    """One losers' round, and its feeds to the next. A team with no opponent skips it, with no bye."""
    boxes = []
    onward: list[Feed] = []
    depth = depth_of(4 * len(uppers))
    for place, (upper, lower) in enumerate(zip(uppers, lowers, strict=True), 1):
        if upper and lower:
            boxes.append(Box(f"L{number}.{place}", number, "", "", depth, (upper, lower), Bracket.LOSERS))
            onward.append(From("winner", boxes[-1].key))
        else:
            onward.append(upper or lower)
    return boxes, onward


def _drop_order(boxes: list[Box], step: int, drop: Drop) -> list[Feed]:
    """Order a round's drops to the losers' bracket, differently each round, to avoid early rematches."""
    drops = [drop(step, box.key) for box in boxes]
    if step % 4 in (2, 3):
        drops.reverse()
    if step % 4 in (3, 0):
        half = len(drops) // 2
        drops = drops[half:] + drops[:half]
    return drops


def _with_losers_rounds_named(boxes: list[Box]) -> list[Box]:
    """Name the losers' rounds, counting only those that byes have not emptied."""
    numbers = sorted({box.round for box in boxes if box.bracket == Bracket.LOSERS})
    named = [box for box in boxes if box.bracket != Bracket.LOSERS]
    for step, number in enumerate(numbers, 1):
        name = "Losers' final" if number == numbers[-1] else f"Losers' round {step}"
        named += layouts.renamed([box for box in boxes if box.round == number], name)
    return sorted(named, key=lambda box: box.round)


KIND = FixedBracket(
    layout,
    Traits(
        lives=2,
        options=("best_of_three",),
        shape=lambda options: "out on a second loss",
        rules=("A first loss drops a team to the losers' bracket, and a second puts it out.", FINAL_RULE),
    ),
)
