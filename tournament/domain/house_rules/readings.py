"""Where a rule sheet is silent or can be read two ways: the questions that a director confirms at set-up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from scoring import Rules
from tournament.domain.house_rules.combining import nearest_preset
from tournament.domain.house_rules.main_rules import Setting
from tournament.domain.house_rules.scopes import Plans
from tournament.domain.stages.formats import StagePlan
from tournament.domain.stages.tie_breaks import DEFAULT_ORDER, first_after_record

_OPEN_SETTINGS = {
    "ace-high": {"bids_over_ten_count_as_ten", "blind_doubles_ten_bid"},
    "jokers": {"overbook_points", "ten_bid_set_points", "renege_transfers"},
}
_OPEN_IN_BOTH = {"bags_carry", "ten_bid_extra", "renege_moves_bags"}


@dataclass(frozen=True)
class Reading(Setting):
    answers: Mapping[Any, str]
    applies: Callable[[StagePlan], object] = lambda plan: True

    def stages(self, plans: Plans) -> list[int]:
        """Those in which it has anything to act on. House rules are asked about for the whole event."""
        held = (n for n, plan in enumerate(plans) if self.part != "options" or self.name in plan.option_names)
        found = [number for number in held if self.applies(plans[number])]
        return [0] if found and self.part == "rules" else found


def readings(plans: Plans) -> list[Reading]:
    """The questions that apply to an event, the most important first."""
    rules = plans[0].rules
    preset = nearest_preset(rules)
    open_settings = _OPEN_SETTINGS[preset] | _OPEN_IN_BOTH if preset in _OPEN_SETTINGS else set()
    cuts_to_eight = any((plan.options.cut or 0) >= 8 for plan in plans)
    return [
        reading
        for reading in _questions(rules)
        if reading.stages(plans)
        and (reading.part != "rules" or reading.name in open_settings)
        and (reading.name != "four_game_semis" or cuts_to_eight)
    ]


def _questions(rules: Rules) -> list[Reading]:
    ten, limit = rules.ten_bid_points or 0, rules.bag_limit or 0
    return [
        Reading(
            "overbook_points",
            "Does a bag score a point?",
            {0: "No. Bid 5 and take 7 scores 50.", 1: "Yes. Bid 5 and take 7 scores 52."},
        ),
        Reading(
            "dealt_hand_counts",
            "If time runs out in the middle of a hand, does that hand count?",
            {True: "Yes. A hand already dealt is finished.", False: "No. Only finished hands count."},
        ),
        Reading(
            "four_game_semis",
            "Eight teams are left. How do they get to the final?",
            {
                False: "Quarter-finals, then semi-finals.",
                True: "One round of four games. The two widest wins go to the final.",
            },
        ),
        Reading(
            "renege_transfers",
            "A team loses books for a renege. Does the other team gain them?",
            {False: "No. The books are simply lost.", True: "Yes. They go to the other team."},
            lambda plan: plan.rules.renege == "books",
        ),
        Reading(
            "ten_bid_extra",
            f"A made bid of 10 scores {ten}. What does a made bid of 11 score?",
            {extra: str(ten + extra) for extra in (10, 0, 1)},
            lambda plan: plan.rules.ten_bid_points is not None,
        ),
        Reading(
            "top_scorer_after_every_bye",
            "A team that had a bye next meets the top scorer. After which byes?",
            {True: "Every bye.", False: "Only the bye in the first round."},
            lambda plan: plan.options.bye_meets_top_scorer,
        ),
        Reading(
            "bags_carry",
            f"A team goes 2 bags past {limit}, and takes the penalty. What is left?",
            {True: "The 2 bags carry on.", False: "Nothing. It starts again from 0."},
            lambda plan: plan.rules.bag_limit and plan.rules.bag_penalty,
        ),
        Reading(
            "bids_over_ten_count_as_ten",
            "A team bids 11 and takes 10. Is it set?",
            {False: "Yes. It needs the whole bid.", True: "No. Any bid above 10 counts as 10."},
            lambda plan: plan.rules.ten_bid_points is not None,
        ),
        Reading(
            "ten_bid_set_points",
            "A team bids 10 or more and is set. What does it lose?",
            {None: f"The same as any set: {rules.set_points} a book.", ten: f"A flat {ten}."},
            lambda plan: plan.rules.ten_bid_points is not None,
        ),
        Reading(
            "blind_doubles_ten_bid",
            "What does a made blind 10 score?",
            {False: str(max(200, ten)), True: f"{2 * ten}, twice the bonus"},
            lambda plan: plan.rules.ten_bid_points is not None and plan.rules.blind_min_bid is not None,
        ),
        Reading(
            "renege_moves_bags",
            "After a renege, which books do the bags come from?",
            {True: "The books after the penalty.", False: "The books really taken."},
            lambda plan: plan.rules.renege == "books",
        ),
        Reading(
            "tie_breaks",
            "Teams have the same wins and losses. What separates them first?",
            {
                DEFAULT_ORDER: "Head to head, then average margin, then average points.",
                first_after_record("margin"): "Average margin, then head to head.",
                first_after_record("points"): "Average points, then head to head.",
                first_after_record("total-points"): "Total points, then head to head.",
            },
        ),
        Reading(
            "bye_counts_as_win",
            "Is a bye a win?",
            {True: "Yes, by the average winning margin and points.", False: "No. It counts for nothing."},
        ),
        Reading(
            "rolling",
            "Does each round wait for its slowest table?",
            {False: "Yes. Play in rounds.", True: "No. Seat teams as they finish."},
        ),
        Reading(
            "leader_wins_at_stop",
            "A game is still going at the stop. What happens to it?",
            {True: "The leader wins.", False: "It is void."},
            lambda plan: plan.timing.ends,
        ),
        Reading(
            "last_start_minutes",
            "How late can a game start?",
            {
                15: "15 minutes before the stop.",
                30: "30 minutes before the stop.",
                0: "Right up to the stop.",
            },
            lambda plan: plan.timing.ends,
        ),
        Reading(
            "min_hands_at_stop",
            "How many hands must a game have at the stop, or be void?",
            {2: "Two hands.", 1: "One hand.", 3: "Three hands."},
            lambda plan: plan.timing.ends,
        ),
    ]
