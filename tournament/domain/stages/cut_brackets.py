"""A fixed bracket that stops at a cut, and sends the teams that are left to another stage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tournament.domain.stages.layouts import Box, From, Seed, renamed
from tournament.domain.stages.values import Bracket, StageSoFar


def up_to_the_cut(boxes: Sequence[Box], stage: StageSoFar, cut: int) -> list[Box]:
    """The boxes played until at most `cut` teams remain. Empty if the field is no larger than that."""
    boxes = [box for box in boxes if box.bracket != Bracket.THIRD_PLACE]
    onward = {source for box in boxes for source in box.sources}
    seeds = {entrant.seed for entrant in stage.entrants}

    def puts_a_team_out(box: Box) -> bool:
        bye = any(isinstance(source, Seed) and source.seed not in seeds for source in box.sources)
        return not bye and From("loser", box.key) not in onward

    played: list[Box] = []
    left = len(seeds)
    for _, group in groupby(boxes, key=lambda box: box.round):
        if left <= cut:
            break
        in_round = list(group)
        played += in_round
        left -= sum(map(puts_a_team_out, in_round))
    beyond = {source for box in boxes[len(played) :] for source in box.sources}
    return [
        replace(box, through=frozenset(beyond & {From("winner", box.key), From("loser", box.key)}))
        for box in _numbered(played, has_losers=any(box.bracket == Bracket.LOSERS for box in boxes))
    ]


def _numbered(boxes: Sequence[Box], *, has_losers: bool) -> list[Box]:
    """Rename the rounds by number: with more stages to come, none is a final or a semi-final."""
    steps: Counter[Bracket] = Counter()
    named = []
    for _, group in groupby(boxes, key=lambda box: box.round):
        in_round = list(group)
        side = in_round[0].bracket
        steps[side] += 1
        name = f"{side.capitalize()}' round {steps[side]}" if has_losers else f"Round {steps[side]}"
        named += [replace(box, depth="early") for box in renamed(in_round, name)]
    return named
