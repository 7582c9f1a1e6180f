"""The seeded knockout's bracket, with its third-place game and the four-game semi-finals."""

from tournament.domain.stages import buy_back_bracket, layouts
from tournament.domain.stages.fixed_bracket import FixedBracket
from tournament.domain.stages.interface import Traits
from tournament.domain.stages.layouts import FINAL, THIRD_PLACE, Box, From, Seed, Source, Widest
from tournament.domain.stages.options import BUY_BACK_OPTIONS, Options
from tournament.domain.stages.rounds import depth_of, round_name
from tournament.domain.stages.values import StageSoFar


def layout(stage: StageSoFar) -> list[Box]:
    if stage.options.buy_back:
        return buy_back_bracket.layout(stage)
    sources: list[Source] = [Seed(seed) for seed in layouts.seed_order(layouts.bracket_size(stage))]
    boxes: list[Box] = []
    for_third: list[Source] = []
    number = 1
    while len(sources) > 2:
        four_games = len(sources) == 8 and has_four_game_semis(stage.options, len(stage.entrants))
        depth = "semi-finals" if four_games else depth_of(len(sources))
        this_round = layouts.round_of(sources, str(number), number, round_name(number, depth), depth)
        boxes += this_round
        keys = tuple(box.key for box in this_round)
        if four_games:
            sources, for_third = [Widest(1, keys), Widest(2, keys)], [Widest(3, keys), Widest(4, keys)]
        else:
            sources, for_third = layouts.winners_of(this_round), [From("loser", key) for key in keys]
        number += 1
    if _has_third_place(stage, number):
        boxes.append(layouts.third_place_box(number, (for_third[0], for_third[1])))
        number += 1
    return [*boxes, Box(FINAL, number, "Final", "the final", "final", (sources[0], sources[1]))]


def has_four_game_semis(options: Options, teams: int) -> bool:
    """The option needs at least eight teams, since a bye has no margin to compare."""
    return options.four_game_semis and teams >= 8


def _has_third_place(stage: StageSoFar, number: int) -> bool:
    """Whether there is a third-place game. Once the last rounds are drawn, the option is ignored."""
    recorded = {game.series: game.round for game in stage.games}
    recorded |= {bye.series: bye.round for bye in stage.byes}
    if THIRD_PLACE in recorded or FINAL in recorded:
        return THIRD_PLACE in recorded or recorded[FINAL] > number
    return stage.options.third_place and len(stage.entrants) >= 4


KIND = FixedBracket(
    layout,
    Traits(
        lives=1,
        options=("best_of_three", "third_place", "four_game_semis", *BUY_BACK_OPTIONS),
        shape=lambda options: "a seeded bracket" + ", with buy-backs" * options.buy_back,
        rules=(
            "The bracket is fixed by seed, with the top seeds meeting last. A team that loses is out.",
            "Any byes go to the top seeds.",
        ),
    ),
)
