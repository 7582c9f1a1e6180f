"""Maps each kind of stage to its implementation."""

from collections.abc import Mapping

from tournament.domain.stages import double_knockout, knockout
from tournament.domain.stages.interface import StageKind
from tournament.domain.stages.open_play import OpenPlay
from tournament.domain.stages.random_knockout import RandomKnockout
from tournament.domain.stages.round_robin import RoundRobin
from tournament.domain.stages.values import Kind
from tournament.domain.stages.winners_play_winners import WinnersPlayWinners

KINDS: Mapping[Kind, StageKind] = {
    Kind.RANDOM_KNOCKOUT: RandomKnockout(),
    Kind.WINNERS_PLAY_WINNERS: WinnersPlayWinners(),
    Kind.ROUND_ROBIN: RoundRobin(),
    Kind.KNOCKOUT: knockout.KIND,
    Kind.DOUBLE_KNOCKOUT: double_knockout.KIND,
    Kind.OPEN_PLAY: OpenPlay(),
}
