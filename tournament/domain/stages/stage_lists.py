"""An event's list of stages: which lists make sense, and how one list is made from another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scoring import Refusal
from tournament.domain.stages.fixed_bracket import FixedBracket
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.kinds import KINDS
from tournament.domain.stages.options import NEEDS_A_FINAL, OPTIONS, Options
from tournament.domain.stages.values import Kind

MOST_STAGES = 4
_TITLES: Mapping[Kind, str] = {
    Kind.RANDOM_KNOCKOUT: "Single elimination, random draw",
    Kind.KNOCKOUT: "Single elimination, seeded",
    Kind.DOUBLE_KNOCKOUT: "Double elimination",
}


@dataclass(frozen=True)
class Step:
    """One stage of a list, as a host asks for it."""

    kind: Kind
    cut: int | None = None


def kind_title(kind: Kind) -> str:
    return _TITLES.get(kind, kind.replace("-", " ").capitalize())


def steps_of(plans: Sequence[StagePlan]) -> list[Step]:
    return [Step(plan.kind, plan.options.cut) for plan in plans]


def format_of(plans: Sequence[StagePlan]) -> str | None:
    """The named format that has these kinds of stage, if one does."""
    kinds = [plan.kind for plan in plans]
    return next((name for name, named in FORMATS.items() if [s.kind for s in named.stages] == kinds), None)


def list_title(kinds: Sequence[Kind]) -> str:
    for named in FORMATS.values():
        if [stage.kind for stage in named.stages] == list(kinds):
            return named.title
    ending = "" if KINDS[kinds[-1]].traits.eliminates else ", no playoffs"
    return ", then ".join(kind_title(kind).partition(",")[0] for kind in kinds).capitalize() + ending


def check(plans: Sequence[StagePlan]) -> None:
    if told := list(problems(plans)):
        raise Refusal("bad_stages", " ".join(told))


def problems(plans: Sequence[StagePlan]) -> Iterator[str]:
    """Why the list of stages is invalid. A cut larger than the field is allowed: every team advances."""
    if not 1 <= len(plans) <= MOST_STAGES:
        yield f"An event has from 1 to {MOST_STAGES} stages, not {len(plans)}."
        return
    given = None
    for number, plan in enumerate(plans, 1):
        stage, cut = f"Stage {number} ({plan.name})", plan.options.cut
        if number == len(plans):
            if cut:
                yield f"{stage} is the last, so its top {cut} have nowhere to go."
                yield "Remove its cut, or add a stage after it."
        elif cut is None:
            yield f"{stage} has a stage after it, so say how many teams advance."
        elif given and cut > given:
            yield f"{stage} cannot advance {cut} teams, because stage {number - 1} gives it only {given}."
        elif plan.traits.eliminates:
            yield from (f"{stage} {problem}" for problem in _elimination_problems(plan, cut, given))
        if plan.options.buy_back and plan.options.four_game_semis:
            yield "Semi-finals of four games put winners out, so they cannot be played with buy-backs."
        given = cut


def _elimination_problems(plan: StagePlan, cut: int, given: int | None) -> Iterator[str]:
    if cut == 1:
        yield "would leave one team, with nobody to play in the next stage."
    elif cut == given:
        yield f"starts with {given} teams and advances {cut}, so it would have no games."
    elif isinstance(KINDS[plan.kind], FixedBracket) and cut.bit_count() > 1:
        fewer = 1 << (cut.bit_length() - 1)
        yield f"halves the field, so it can stop at {fewer} or {2 * fewer} teams, but not at {cut}."
    for name in NEEDS_A_FINAL:
        if getattr(plan.options, name):
            yield f"stops before a final, so it cannot have “{OPTIONS[name].label}”."


def arranged(plans: Sequence[StagePlan], steps: Sequence[Step]) -> list[StagePlan]:
    """Build the stages for `steps`. A moved stage keeps its settings; a new one copies a neighbor's rules."""
    stays = {n for n, (plan, step) in enumerate(zip(plans, steps, strict=False)) if plan.kind == step.kind}
    spare = [plan for number, plan in enumerate(plans) if number not in stays]
    made: list[StagePlan] = []
    for number, step in enumerate(steps):
        plan = plans[number] if number in stays else next((p for p in spare if p.kind == step.kind), None)
        if plan is None:
            replaces = number < len(plans) and plans[number] in spare
            plan = _new(step.kind, plans[number] if replaces else made[-1] if made else plans[0], replaces)
        elif number not in stays:
            spare.remove(plan)
        made.append(_fit_to_position(plan, step, number, {each.name for each in made}))
    return made


def switched_off(old: Sequence[StagePlan], new: Sequence[StagePlan]) -> Iterator[str]:
    """A message for each option that was on in `old` and that no stage of `new` has."""
    for name in NEEDS_A_FINAL:
        had, has = (any(getattr(plan.options, name) for plan in plans) for plans in (old, new))
        if had and not has and not OPTIONS[name].needs:
            yield f"“{OPTIONS[name].label}” is now off. Only a last stage of single elimination can have it."


def _new(kind: Kind, like: StagePlan, replaces: bool) -> StagePlan:
    alike = replaces and KINDS[kind].traits.eliminates == like.traits.eliminates
    shared = set(KINDS[kind].traits.options) & set(like.traits.options) if alike else set()
    options = Options(**{name: getattr(like.options, name) for name in shared})
    timing = like.timing if alike else replace(like.timing, stop=None, opens=None, stage_minutes=None)
    by_round = dict(like.round_rules) if alike else {}
    by_round.pop("losers", None)
    return StagePlan(kind, "", like.rules, options, timing, by_round, like.own_target)


def _fit_to_position(plan: StagePlan, step: Step, number: int, titles: set[str]) -> StagePlan:
    """Fit a stage to its place in the list: its cut, its options and, unless the host chose it, its name."""
    options, by_round, name = replace(plan.options, cut=step.cut), plan.round_rules, plan.name
    if step.cut and plan.traits.eliminates:
        series = tuple(depth for depth in options.best_of_three if depth == "early")
        off = {name: getattr(Options, name) for name in NEEDS_A_FINAL}
        options = replace(options, best_of_three=series, **off)
        by_round = {key: rules for key, rules in by_round.items() if key in ("early", "losers")}
    usual = {_usual_name(plan.kind, cut=cut, first=first) for cut in (True, False) for first in (True, False)}
    if name.rstrip(" 234") in {"", *usual}:
        name = _usual_name(plan.kind, cut=bool(step.cut), first=number == 0)
    plan = replace(plan, name=name, options=options, round_rules=by_round, after_cut=number > 0)
    names = (plan.name, *(f"{plan.name[:38]} {times}" for times in range(2, MOST_STAGES + 2)))
    return replace(plan, name=next(name for name in names if name not in titles))


def _usual_name(kind: Kind, *, cut: bool, first: bool) -> str:
    traits = KINDS[kind].traits
    if traits.lives == 1:
        return "Elimination stage" if cut else "Single elimination" if first else "Playoffs"
    if kind == Kind.WINNERS_PLAY_WINNERS:
        return "Qualifying" if cut else "League night"
    return kind_title(kind)
