"""The few rules that every host checks before play, as the questions that a host would ask."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from datetime import time
from typing import Any

from tournament.domain.house_rules.labels import LABELS
from tournament.domain.house_rules.scopes import Plans, Scope, with_rules
from tournament.domain.stages.formats import USUAL_STAGE_MINUTES, StagePlan
from tournament.domain.stages.options import OPTIONS


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    _: KW_ONLY
    words: str = "_"
    """What stands around its box, which is the underscore."""
    stage: int | None = None
    """From 0. None: the whole event."""

    @property
    def key(self) -> str:
        return self.name if self.stage is None else f"stage{self.stage + 1}-{self.name}"

    @property
    def part(self) -> str:
        """The part of a stage's plan that holds it."""
        return "rules" if self.name in LABELS else "options" if self.name in OPTIONS else "timing"

    def stages(self, plans: Plans) -> list[int]:
        return [self.stage or 0]

    def value(self, plans: Plans) -> Any:
        return getattr(getattr(plans[self.stages(plans)[0]], self.part), self.name)

    def answered(self, plans: Plans, value: Any) -> list[StagePlan]:
        plans = list(plans)
        for number in self.stages(plans):
            changed = replace(getattr(plans[number], self.part), **{self.name: value})
            if self.part == "rules":
                return with_rules(plans, Scope("", self.stage), changed)
            plans[number] = replace(plans[number], **{self.part: changed})
        return plans


@dataclass(frozen=True)
class Question:
    text: str
    settings: tuple[Setting, ...]
    if_yes: int | time | None = None
    """Makes it a switch: no is None for its first setting, and yes offers this."""


def main_rules(plans: Plans) -> dict[str, list[Question]]:
    game = [question for number in range(len(plans)) for question in _of_a_stage(plans, number)]
    return {"The game": game, "Bidding": _BIDDING, "Sets, bags and reneges": _PENALTIES}


def main_settings(plans: Plans) -> list[Setting]:
    return [setting for group in main_rules(plans).values() for each in group for setting in each.settings]


def _of_a_stage(plans: Plans, number: int) -> Iterator[Question]:
    plan = plans[number]
    where = f" in {plan.name}" if plans[1:] else ""

    def one(name: str, label: str, words: str) -> tuple[Setting]:
        label = f"{plan.name}: {label.lower()}" if plans[1:] else label
        return (Setting(name, label, words=words, stage=number),)

    target = one("target", "Points", "_ points")
    if plan.rules.target is None:
        yield Question(f"Do you play to a score{where}?", target, 500)
    else:
        yield Question(f"What do you play to{where}?", target)
    yield Question(f"Is there a time limit{where}?", one("minutes", "Minutes a game", "_ minutes a game"), 45)
    if plan.traits.queue:
        length = one("stage_minutes", "Length, in minutes", "_ minutes, unless it has a stop")
        yield Question(f"Does {plan.name} have a set length?", length, USUAL_STAGE_MINUTES)
        yield Question("Does it start at a set time?", one("opens", "Starts at", "at _"), time(19))
    if plan.traits.queue or number == 0:
        what = plan.name if plans[1:] else "play"
        yield Question(f"Does {what} stop at a set time?", one("stop", "Stops at", "at _"), time(21))


def _ask(text: str, if_yes: int | None = None, **settings: tuple[str, str]) -> Question:
    boxes = (Setting(name, label, words=words) for name, (label, words) in settings.items())
    return Question(text, tuple(boxes), if_yes)


_BIDDING = [
    _ask("What is the lowest bid?", min_bid=("Lowest team bid", "_ books")),
    _ask("Does the first hand bid itself?", first_hand_bids_itself=("The first hand bids itself", "")),
    _ask("Do you play ten for 200?", 200, ten_bid_points=("A made bid of ten scores", "Ten scores _")),
    _ask("Do you play nil?", 100, nil_points=("A nil is worth", "Worth _ points")),
    _ask("Do you play blind nil?", 200, blind_nil_points=("A blind nil is worth", "Worth _ points")),
    _ask("Can a team bid blind?", 6, blind_min_bid=("Lowest blind bid", "At least _ books")),
    _ask("Who may go blind?", blind_deficit=("Points behind before going blind", "A team down _")),
]
_PENALTIES = [
    _ask("What does a set cost?", set_points=("Points lost for each book bid", "_ a book")),
    _ask("Can sets lose the game?", 2, sets_to_lose=("Sets that lose the game", "After _ sets")),
    _ask("What does a bag score?", overbook_points=("Points for each bag", "_ each")),
    _ask(
        "Is there a bag penalty?",
        10,
        bag_limit=("Bags that bring a penalty", "Every _ bags"),
        bag_penalty=("The bag penalty", "cost _"),
    ),
    _ask(
        "What about a renege?", renege=("A renege", "_"), renege_books=("Books lost for a renege", "_ books")
    ),
]
