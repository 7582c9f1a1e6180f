"""The rules that a game can start from, and how an event deals and bids."""

from dataclasses import dataclass

from scoring import PRESETS, Rules
from tournament.domain.stages.formats import StagePlan
from tournament.domain.stages.table_rules import FIRST_DEALER, BiddingOrder
from tournament.models import Event, SavedRules
from tournament.queries.plans import plan_of

PRESET_TITLES = {"ace-high": "Ace high", "jokers": "Jokers", "standard": "Standard, with nil"}
_DECKS = {"ace-high": "No jokers", "jokers": "Both jokers and the 2♠ are high", "standard": "No jokers"}


@dataclass(frozen=True)
class NamedRules:
    title: str
    rules: Rules
    deck: str = ""


@dataclass(frozen=True)
class Dealing:
    bidding_order: BiddingOrder
    first_dealer: str
    """How the first dealer is found, in the director's words. Empty if the table rules do not say."""


def named_rules() -> dict[str, NamedRules]:
    """The presets by name, then the saved rules as `saved-ID`."""
    presets = {name: NamedRules(PRESET_TITLES[name], rules, _DECKS[name]) for name, rules in PRESETS.items()}
    saved = {f"saved-{row.pk}": NamedRules(row.name, Rules(**row.rules)) for row in SavedRules.objects.all()}
    return presets | saved


def dealing_of(event: Event) -> Dealing:
    texts = {topic.casefold(): text for topic, text in event.table_rules}
    return Dealing(BiddingOrder(event.bidding_order), texts.get(FIRST_DEALER.casefold(), ""))


def plans_of(event: Event) -> list[StagePlan]:
    return [plan_of(stage) for stage in event.stages.all()]
