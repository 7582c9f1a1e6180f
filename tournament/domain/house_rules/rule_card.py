"""The ten rules that players argue about: a headline each, over the rules sheet's own sentences."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scoring import Rules, describe
from tournament.domain.words import count

RULES_ON_A_CARD = 10
ARGUED_AT_THE_TABLE = ("Deck", "Leading", "Conduct", "Throwing in", "Deal")
"""Topics of table rules, most argued first. They take the places that the scoring leaves."""


class CardRule(NamedTuple):
    headline: str
    text: str
    exceptions: tuple[tuple[str, str], ...] = ()
    """Where the rule is another, and what it is there."""


class _Headline(NamedTuple):
    words: str
    covers: tuple[str, ...] = ()
    """The sheet's sentences that it makes needless. All others are printed, so no setting is left out."""


def rule_card(
    rules: Rules, elsewhere: Mapping[str, Rules], table_rules: Mapping[str, str], *, timed: bool
) -> list[CardRule]:
    """`elsewhere` has the rules of later stages and rounds, by name."""
    added = {
        "Winning": "The clock can end a game sooner." * timed,
        "Bidding": table_rules.get("Bidding", ""),
    }
    scoring, headlines = [], dict(_headlines(rules))
    for topic, sentences in _sentences(rules).items():
        headline = headlines.get(topic, _Headline(topic))
        said = [*(each for each in sentences if each not in headline.covers), added.get(topic, "")]
        exceptions = tuple(_exceptions(topic, rules, elsewhere))
        scoring.append(CardRule(headline.words, " ".join(said).strip(), exceptions))
    topics = [each for each in dict.fromkeys([*ARGUED_AT_THE_TABLE, *table_rules]) if each != "Bidding"]
    table = [CardRule(each, table_rules[each]) for each in topics if each in table_rules]
    return [*scoring, *table][:RULES_ON_A_CARD]


def _sentences(rules: Rules) -> dict[str, Sequence[str]]:
    return {each.title: re.split(r"(?<=\.) ", " ".join(each.sentences)) for each in describe(rules)}


def _exceptions(topic: str, usual: Rules, elsewhere: Mapping[str, Rules]) -> Iterator[tuple[str, str]]:
    """Each is given whole, or a rule switched off would leave no trace. Only a new target is said alone."""
    before = _sentences(usual)[topic]
    differs = False
    for where, rules in elsewhere.items():
        after = _sentences(rules)[topic]
        if topic == "Sets" and usual.sets_to_lose not in (None, rules.sets_to_lose):
            # The headline states a rule that the sheet has under Winning.
            limit = dict(_headlines(rules)).get("Sets")
            after = [f"{limit.words}." if limit else "There is no limit on sets.", *after]
        # After one exception, a return to the usual rule needs saying too.
        if after == before:
            if differs:
                yield where, "The usual rule."
            continue
        differs = True
        retargeted = usual.target and rules.target and rules.floor == usual.floor
        if retargeted and _sentences(replace(usual, target=rules.target))[topic] == after:
            yield where, f"First to {rules.target}."
        else:
            yield where, " ".join(after)


def _headlines(rules: Rules) -> Iterator[tuple[str, _Headline]]:
    """Each of the sheet's topics that these rules give a headline of its own."""
    if (target := rules.target) is not None:
        yield "Winning", _Headline(f"First to {target} wins", (f"The first team to {target} wins.",))
    span = f"{rules.min_bid} to {rules.max_bid}"
    yield "Bidding", _Headline(f"Bid from {span}", (f"A team bids from {span} books.",))
    if rules.ten_bid_points is not None and 10 in rules.bids():
        # Without its sentence, the rest would read as if a bid of 10 scored 10 a book.
        yield "Making a bid", _Headline(f"Ten for {rules.ten_bid_points}")
    if rules.sets_to_lose:
        yield "Sets", _Headline(f"Out after {count(rules.sets_to_lose, 'set')}")
    if rules.bag_limit is not None and (penalty := rules.bag_penalty):
        bags = count(rules.bag_limit, "bag")
        sentence = f"Each time a team reaches {bags}, it loses {penalty}."
        yield "Bags", _Headline(f"Lose {penalty} at {bags}", (sentence,))
    if rules.nil_points is None and rules.blind_nil_points is None:
        words = "Blinds, but no nil" if rules.bids(blind=True) else "No blinds, no nil"
        yield "Blind bids and nil", _Headline(words, ("There is no blind team bid.", "There is no nil."))
    if rules.renege == "set":
        yield "Reneges and penalties", _Headline("A renege is a set")
    elif rules.renege_books:
        yield "Reneges and penalties", _Headline(f"A renege costs {count(rules.renege_books, 'book')}")
