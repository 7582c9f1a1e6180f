"""The shape of a fixed bracket: its boxes, and where each box's two teams come from."""

from dataclasses import dataclass, replace
from typing import Literal

from tournament.domain.stages.values import Bracket, Depth, StageSoFar


@dataclass(frozen=True)
class Seed:
    seed: int


@dataclass(frozen=True)
class From:
    outcome: Literal["winner", "loser"]
    key: str

    def __str__(self) -> str:
        return f"{self.outcome}:{self.key}"


@dataclass(frozen=True)
class BuysBack(From):
    """A source: the box's loser, if that was its first loss and it pays to play on."""


@dataclass(frozen=True)
class Widest:
    """A source: the winner of these boxes with the widest margin (`place` 1), or the next widest."""

    place: int
    keys: tuple[str, ...]


THIRD_PLACE, FINAL = "third", "final"
Source = Seed | From | Widest


@dataclass(frozen=True)
class Box:
    key: str
    round: int
    round_name: str
    label: str
    """As in "Winner of semi-final 1"."""
    depth: Depth
    sources: tuple[Source, Source]
    bracket: Bracket = Bracket.WINNERS
    unless_won_by: From | None = None
    """The box is played only if this team did not win the box that feeds it."""
    through: frozenset[Source] = frozenset()
    """The outcomes of this box that advance to the next stage, in a bracket that stops at a cut."""

    challenger: int | None = None
    """The seat that buy-backs fill. If nobody comes to it, the other team has won without this box."""
    unless_bought_back: tuple[BuysBack, ...] = ()
    """The box is played only if none of these buys back."""
    loser_reaches: float | None = None
    """The round by which an eliminated loser is ranked, if not the box's own."""

    @property
    def feeders(self) -> set[str]:
        keys: set[str] = set()
        for source in self.sources:
            if isinstance(source, From):
                keys.add(source.key)
            elif isinstance(source, Widest):
                keys.update(source.keys)
        return keys

    @property
    def closes(self) -> set[str]:
        """The boxes whose winner has no place left to go once this one has its teams."""
        drops = (source for source in self.sources if isinstance(source, From) and source.outcome == "loser")
        return self.feeders if self.unless_won_by else self.feeders - {source.key for source in drops}


def third_place_box(number: int, pair: tuple[Source, Source]) -> Box:
    label = "the third-place game"
    return Box(THIRD_PLACE, number, "Third place", label, "semi-finals", pair, Bracket.THIRD_PLACE)


def bracket_size(stage: StageSoFar) -> int:
    """The power of two that holds every seed. Teams that have left keep their places."""
    return 1 << (max([2, *(entrant.seed for entrant in stage.entrants)]) - 1).bit_length()


def seed_order(size: int) -> list[int]:
    """Top to bottom: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    while len(order) < size:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


def round_of(sources: list[Source], prefix: str, number: int, name: str, depth: Depth) -> list[Box]:
    """A round's boxes, each of two neighbors. Their keys begin with `prefix`."""
    pairs = list(zip(sources[::2], sources[1::2], strict=True))
    return [
        Box(f"{prefix}.{place}", number, name, _label(name, place, len(pairs)), depth, pair)
        for place, pair in enumerate(pairs, 1)
    ]


def renamed(boxes: list[Box], name: str) -> list[Box]:
    """One round's boxes, under another name."""
    return [
        replace(box, round_name=name, label=_label(name, place, len(boxes)))
        for place, box in enumerate(boxes, 1)
    ]


def winners_of(boxes: list[Box]) -> list[Source]:
    return [From("winner", box.key) for box in boxes]


def _label(round_name: str, place: int, boxes: int) -> str:
    name = round_name.lower()
    if boxes == 1:
        return name if name[-1].isdigit() else f"the {name}"
    return f"{name[:-1]} {place}" if name.endswith("finals") else f"{name}, game {place}"
