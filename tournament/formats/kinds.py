"""The code behind each kind of stage."""

from collections.abc import Mapping

from tournament.formats import double_knockout, knockout, random_knockout, round_robin, winners_play_winners
from tournament.formats.fixed_bracket import FixedBracket
from tournament.formats.interface import Format
from tournament.formats.values import Kind

KINDS: Mapping[Kind, Format] = {
    Kind.RANDOM_KNOCKOUT: random_knockout,
    Kind.WINNERS_PLAY_WINNERS: winners_play_winners,
    Kind.ROUND_ROBIN: round_robin,
    Kind.KNOCKOUT: FixedBracket(knockout.layout),
    Kind.DOUBLE_KNOCKOUT: FixedBracket(double_knockout.layout),
}
