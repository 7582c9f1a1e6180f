"""The plain values that go into a kind of stage, and those that come out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, TypeVar, cast

from tournament.domain.words import count, listed

if TYPE_CHECKING:
    from tournament.domain.stages.options import Options

T = TypeVar("T")
TeamId = int
Side = Literal["a", "b"]
Depth = Literal["early", "quarter-finals", "semi-finals", "final"]
"""How far into a knockout a round is. House rules and best of 3 are chosen by it."""
DEPTHS: Mapping[Depth, str] = {
    "early": "Early rounds",
    "quarter-finals": "Quarter-finals",
    "semi-finals": "Semi-finals",
    "final": "Final",
}
RulesKey = Literal[Depth, "losers"]
"""A part of a knockout that can have house rules of its own."""
RULES_KEYS: Mapping[RulesKey, str] = {
    **{depth: DEPTHS[depth] for depth in DEPTHS},
    "losers": "Losers' bracket",
}


class Kind(StrEnum):
    RANDOM_KNOCKOUT = "random-knockout"
    WINNERS_PLAY_WINNERS = "winners-play-winners"
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double-knockout"
    OPEN_PLAY = "open-play"


class Bracket(StrEnum):
    POOL = "pool"
    WINNERS = "winners"
    LOSERS = "losers"
    THIRD_PLACE = "third-place"


class ByeKind(StrEnum):
    BYE = "bye"
    SITS_OUT = "sits-out"
    """A round robin's odd team out, which is not a win."""
    WALKOVER = "walkover"
    """The opponent has left, or neither team of the feeding game went on."""

    @property
    def label(self) -> str:
        return _BYE_WORDS[self][0]

    @property
    def verb(self) -> str:
        """The phrase that follows a team's name, or "You"."""
        return _BYE_WORDS[self][1]


_BYE_WORDS = {
    ByeKind.BYE: ("Bye", "have a bye"),
    ByeKind.SITS_OUT: ("Sits out", "sit out"),
    ByeKind.WALKOVER: ("No opponent", "advance without playing"),
}


@dataclass(frozen=True)
class BuyBack:
    """A team's answer about its first loss."""

    round: int
    """The round of the loss. The answer applies to no other round."""
    taken: bool


@dataclass(frozen=True)
class Entrant:
    team: TeamId
    name: str
    seed: int
    """From 1, unique in the stage."""
    lot: int
    """Drawn once and stored. The lower number wins the last tie-break."""
    pool: int | None = None
    """From 1. In the argument to `enter`, the pool that the team came from."""
    joins_round: int = 1
    withdrawn: bool = False
    left_after_play: bool = False
    """The team withdrew with no game left to play in this stage."""
    disqualified: bool = False
    on_break: bool = False
    """The team gets no new game until it is back."""
    joined_line_at: datetime | None = None
    """When it arrived late, or came back."""
    buy_back: BuyBack | None = None

    @property
    def quit(self) -> bool:
        """Whether the team left with a game of this stage still to play."""
        return self.withdrawn and not self.left_after_play

    @property
    def placed_last(self) -> bool:
        """Whether the team ranks last for disqualification: not in a stage that it had advanced from."""
        return self.disqualified and self.withdrawn


@dataclass(frozen=True)
class Played:
    """A published game, finished or not. Void games are left out."""

    id: int
    round: int
    a: TeamId
    b: TeamId
    bracket: Bracket = Bracket.WINNERS
    pool: int | None = None
    series: str = ""
    """Names the tie within the stage. The games of a best of 3 share it."""
    number: int = 1
    """The game's place in its series."""
    finished: bool = False
    """False while it is queued, in play or disputed."""
    winner: Side | None = None
    """None in a finished game means that both sides forfeited."""
    score: tuple[int, int] | None = (0, 0)
    """None for a `result` entered without scores."""
    forfeited: Literal["a", "b", "both"] | None = None
    hands: int = 0
    went_on: Side | None = None
    """The side that advances whatever `winner` says: later games were kept after a correction."""
    finished_at: datetime | None = None


@dataclass(frozen=True)
class Bye:
    team: TeamId
    round: int
    kind: ByeKind = ByeKind.BYE
    series: str = ""
    round_name: str = ""


@dataclass(frozen=True)
class Ruling:
    """The director puts a team at a place (from 1), overruling the cut or a tie."""

    team: TeamId
    place: int
    reason: str


@dataclass(frozen=True)
class BonusWins:
    """The director gives a team wins, or with a number below 0 takes them."""

    team: TeamId
    wins: int
    reason: str

    @property
    def title(self) -> str:
        return bonus_title(self.wins)


@dataclass(frozen=True)
class StageSoFar:
    options: "Options"
    entrants: tuple[Entrant, ...]
    games: tuple[Played, ...] = ()
    """In the order in which they were published."""
    byes: tuple[Bye, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    stopped: bool = False
    """The stage's stop is near or past, or the director has ended it: nothing more is drawn."""
    bonuses: tuple[BonusWins, ...] = ()
    free_tables: int | None = None
    """For a kind that pairs teams only as tables come free. None: as many as it can fill."""
    _memo: dict[object, object] = field(default_factory=dict, init=False, compare=False, repr=False)

    def memoize(self, key: object, make: Callable[[], T]) -> T:
        """Cache a value, which callers share and must not change. A copy made by `replace` starts empty."""
        if key not in self._memo:
            self._memo[key] = make()
        return cast(T, self._memo[key])


@dataclass(frozen=True)
class Pairing:
    a: TeamId
    b: TeamId
    round: int
    """From 1, in playing order. One number always has one name."""
    round_name: str
    bracket: Bracket = Bracket.WINNERS
    pool: int | None = None
    series: str = ""
    number: int = 1
    depth: Depth | None = None
    a_from: str = ""
    """`winner:SERIES` or `loser:SERIES`, where the side comes from an earlier series."""
    b_from: str = ""
    note: str = ""
    """Why this pairing is an exception, as a sentence for the director."""
    automatic: bool = False
    """Seated with no draft: rolling play, and the later games of a series."""
    at_table_of: int | None = None
    """The game whose table it takes over, because a winner stays."""


@dataclass(frozen=True)
class Draw:
    """All that can be played now. Empty when the stage must wait, or is over."""

    pairings: tuple[Pairing, ...] = ()
    byes: tuple[Bye, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.pairings or self.byes)


@dataclass(frozen=True)
class Credit:
    """One win or loss of a team's record."""

    won: bool
    margin: float
    game: int | None = None
    """None for a bye, and for the forfeit of a game that was never drawn."""
    opponent: TeamId | None = None
    bye: Bye | None = None


@dataclass(frozen=True)
class StandingsRow:
    team: TeamId
    place: int
    """From 1, across the whole stage. Knockouts share places."""
    wins: int
    losses: int
    games: int
    """Finished games and byes that count."""
    margin: float
    points: float
    opponents_wins: int
    why: str
    """Why the team ranks above the next ("tied on wins; average margin +112 to +87")."""
    pool: int | None = None
    pool_place: int | None = None
    goes_on: bool = False
    """Above the cut as things stand; in the last stage, still in the running."""
    reached: str = ""
    """Knockouts: the furthest round's name, the place that it played for, or "Champion". Only for show."""
    ruling: str = ""
    withdrawn: bool = False
    disqualified: bool = False
    why_in_pool: str = ""
    """Why the team ranks above the next of its pool."""
    note: str = ""
    """Sentences on games that count, or do not, because a team left."""
    credits: tuple[Credit, ...] = ()
    bonus_wins: int = 0
    """The part of `wins` that the director gave. The rest are the wins in `credits`."""
    bonus_note: str = ""
    """Sentences on the wins given and taken, with the reasons."""

    @property
    def byes(self) -> int:
        """How many of `wins` are byes, or rounds with no opponent."""
        return sum(credit.bye is not None for credit in self.credits)

    @property
    def gone(self) -> str:
        """Either "disqualified" or "withdrawn", or empty for a team that has stayed."""
        return "disqualified" if self.disqualified else "withdrawn" * self.withdrawn

    @property
    def reasons(self) -> str:
        """The reasons on one line, for a file."""
        scoped = (("in its pool", self.why_in_pool), ("overall", self.why))
        whys = [f"{scope}: {why}" for scope, why in scoped if why] if self.pool else [self.why]
        byes = f"Wins include {count(self.byes, 'bye')}." if self.byes else ""
        return " · ".join(
            filter(None, ["Disqualified." * self.disqualified, *whys, byes, self.note, self.bonus_note])
        )


@dataclass(frozen=True)
class RoundPlan:
    """A round that has been played or is expected."""

    number: int
    name: str
    games: int
    depth: Depth | None = None
    for_third: bool = False


@dataclass(frozen=True)
class Slot:
    team: TeamId | None
    label: str = ""
    """What to show while the team is unknown: "Winner of semi-final 1", "Bye"."""
    winner_of: str = ""
    """The key of the box whose winner comes here."""
    asked: TeamId | None = None
    """The team that comes here if it buys back."""


@dataclass(frozen=True)
class Series:
    """One box of a bracket."""

    key: str
    round: int
    round_name: str
    bracket: Bracket
    a: Slot
    b: Slot
    games: tuple[int, ...] = ()
    best_of: int = 1
    wins: tuple[int, int] = (0, 0)
    """Each side's games in a best of 3."""
    winner: Side | None = None
    """The side that went on."""
    won_by: Side | None = None
    """By the scores. It is not `winner` where later games were kept after a correction."""
    bye: bool = False
    empty: bool = False
    """No team will reach either seat."""
    undecided: bool = False


@dataclass(frozen=True)
class Stale:
    """Games and byes that were drawn on a result which has since changed."""

    games: frozenset[int] = frozenset()
    byes: frozenset[Bye] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.games or self.byes)


def bonus_title(wins: int) -> str:
    return count(wins, "bonus win") if wins > 0 else f"{count(-wins, 'win')} taken away"


def wins_without_play(*rows: StandingsRow) -> str:
    """What a team's wins in these stages include besides games, as in "1 bye and 2 bonus wins"."""
    byes, bonus = sum(row.byes for row in rows), sum(row.bonus_wins for row in rows)
    return listed([*([count(byes, "bye")] if byes else []), *([bonus_title(bonus)] if bonus else [])])
