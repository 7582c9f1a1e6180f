"""The parts of an event that can have house rules of their own: all of it, a stage, or a knockout round."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from scoring import Refusal, Rules
from tournament.domain.house_rules.checks import oddities, problems
from tournament.domain.house_rules.labels import differences
from tournament.domain.stages import stage_lists
from tournament.domain.stages.formats import NO_END, StagePlan
from tournament.domain.stages.values import DEPTHS, RULES_KEYS, RulesKey

Plans = Sequence[StagePlan]


@dataclass(frozen=True)
class Scope:
    title: str
    stage: int | None = None
    """From 0. None: every stage."""
    depth: RulesKey | None = None

    @property
    def key(self) -> str:
        if self.stage is not None and self.depth == "losers":
            return f"losers-{self.stage + 1}"
        return "all" if self.stage is None else self.depth or f"stage-{self.stage + 1}"

    def plan(self, plans: Plans) -> StagePlan:
        return plans[self.stage or 0]

    def rules(self, plans: Plans) -> Rules:
        return self.plan(plans).rules_for(self.depth)

    def usual_rules(self, plans: Plans) -> Rules:
        """The rules that this scope inherits: a round's from its stage, and a stage's from the event."""
        return self.plan(plans).rules if self.depth else plans[0].rules

    def own_settings(self, plans: Plans) -> list[str]:
        """The settings that this scope overrides, even where the value now equals the event's."""
        plan = self.plan(plans)
        own_target = self.depth in plan.round_rules if self.depth else plan.own_target
        return differences(self.usual_rules(plans), self.rules(plans), also=["target"] * own_target)


WHOLE_EVENT = Scope("Whole event")


def scopes(plans: Plans) -> list[Scope]:
    """The event's scopes. Early rounds have none: they play by their stage's rules."""
    last = len(plans) - 1
    stages = [Scope(plan.name, number) for number, plan in enumerate(plans)] if last else []
    rounds = [Scope(name, last, depth) for depth, name in DEPTHS.items() if depth != "early"]
    two_lives = [number for number, plan in enumerate(plans) if plan.has_losers_bracket]
    losers = [
        Scope(f"{plans[number].name}: " * (len(two_lives) > 1) + RULES_KEYS["losers"], number, "losers")
        for number in two_lives
    ]
    return [WHOLE_EVENT, *stages, *losers, *(rounds if plans[last].traits.eliminates else [])]


def with_rules(plans: Plans, scope: Scope, rules: Rules, *, follows: bool = False) -> list[StagePlan]:
    """Give a scope new rules. The scopes inside it inherit them, except for their overrides.

    An override is a setting in which a scope differs and, once it has been given rules, its points to win.
    With `follows`, giving a scope its inherited rules clears its overrides.
    """
    old, own = scope.rules(plans), not (follows and rules == scope.usual_rules(plans))
    changed = list(plans)
    for number, plan in enumerate(plans):
        if scope.stage not in (None, number):
            continue
        if scope.depth:
            others = {depth: each for depth, each in plan.round_rules.items() if depth != scope.depth}
            changed[number] = replace(plan, round_rules={**others, scope.depth: rules} if own else others)
            continue
        if scope.stage is None:
            # A stage that had a target of its own keeps it when the event's becomes the same.
            own_target = plan.own_target or old.target != plan.rules.target == rules.target
            usual = _inherit(plan.rules, old, rules, own_target=own_target)
        else:
            usual, own_target = rules, number > 0 and own
        by_round = {
            depth: _inherit(each, plan.rules, usual, own_target=True)
            for depth, each in plan.round_rules.items()
        }
        changed[number] = replace(plan, rules=usual, round_rules=by_round, own_target=own_target)
    return changed


def check(plans: Plans) -> None:
    """Refuse a list of stages that makes no sense, or rules under which a game might never end."""
    if any(plan.has_no_end for plan in plans):
        raise Refusal("no_end", NO_END)
    for timing in (plan.timing for plan in plans if not plan.timing.stop):
        if timing.stage_minutes and timing.stage_minutes <= timing.last_start_minutes:
            no_start = f"No game starts in the last {timing.last_start_minutes} minutes"
            raise Refusal("too_short", f"{no_start}, so open play must last longer than that.")
    stage_lists.check(plans)
    if told := _messages_by_scope(plans, lambda rules, plan: problems(rules, plan.timing)):
        raise Refusal("bad_rules", " ".join(told))


def warnings(plans: Plans) -> list[str]:
    return _messages_by_scope(plans, lambda rules, _: oddities(rules))


def _messages_by_scope(plans: Plans, find: Callable[[Rules, StagePlan], Iterable[str]]) -> list[str]:
    """Run `find` on each scope's rules. A message that is not true of all is prefixed with where it is."""
    places = [(plan, depth) for plan in plans for depth in (None, *plan.round_rules)]
    found: dict[str, list[str]] = {}
    for plan, depth in places:
        for problem in find(plan.round_rules[depth] if depth else plan.rules, plan):
            found.setdefault(problem, []).append(RULES_KEYS[depth] if depth else plan.name)
    return [text if len(at) == len(places) else f"{', '.join(at)}: {text}" for text, at in found.items()]


def _inherit(own: Rules, old: Rules, new: Rules, *, own_target: bool) -> Rules:
    shared = {name: now for name, now in new.as_dict().items() if getattr(own, name) == getattr(old, name)}
    return replace(own, **(shared | {"target": own.target} if own_target else shared))
