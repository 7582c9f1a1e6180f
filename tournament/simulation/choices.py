"""The flags of `simulate` that change a format, and the stages that they give."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, time
from typing import Any

from scoring import Refusal, Rules, read_rules
from tournament.domain.house_rules.combining import with_an_end
from tournament.domain.house_rules.json_text import parse
from tournament.domain.stages import stage_lists
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.kinds import KINDS
from tournament.domain.stages.options import OPTIONS, Options
from tournament.domain.stages.stage_lists import Step
from tournament.domain.stages.values import Kind


def add_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("changes to the format")
    group.add_argument(
        "--rules", type=house_rules, help="a preset, or a game sheet's rules as JSON, for every stage"
    )
    group.add_argument("--minutes", type=whole_number(1, 600), help="a clock on every game")
    group.add_argument("--stage-minutes", type=whole_number(30, 600), help="how long open play lasts")
    group.add_argument(
        "--stages",
        nargs="+",
        type=step,
        metavar="KIND[:CUT]",
        help=f"in place of the format's own, such as round-robin:8 double-knockout. Kinds: {', '.join(Kind)}",
    )
    for name, option in OPTIONS.items():
        how: dict[str, Any] = {"action": "store_true"}
        if option.limits:
            # Here a cut can be 1, or 0 for no playoff.
            how = {"type": whole_number(0 if name == "cut" else option.limits[0], option.limits[1])}
        elif option.choices:
            how = {"nargs": "+", "choices": list(option.choices)}
        group.add_argument(_flag(name), dest=name, help=option.label, **how)


def _flag(name: str) -> str:
    """The flag for an option: `--no-NAME` if it is on by default."""
    return f"--{'no-' if getattr(Options, name) is True else ''}{name.replace('_', '-')}"


def stages_for(flags: Mapping[str, Any]) -> list[StagePlan]:
    stages = _listed(flags)
    given = {name: flags[name] for name in OPTIONS if flags.get(name) and name != "cut"}
    what = "these stages" if flags.get("stages") else f"the {flags['format']} format"
    for name, value in given.items():
        if not any(name in stage.option_names for stage in stages):
            raise Refusal("bad_input", f"{_flag(name)} does not apply to {what}.")
        if (needs := OPTIONS[name].needs) and not getattr(Options, needs) and needs not in given:
            raise Refusal("bad_input", f"{_flag(name)} needs {_flag(needs)}.")
        if OPTIONS[name].choices:
            given[name] = tuple(dict.fromkeys(value))
        elif value is True:
            given[name] = not getattr(Options, name)
    length = flags.get("stage_minutes")
    if length and not any(stage.traits.queue for stage in stages):
        raise Refusal("bad_input", f"--stage-minutes does not apply to the {flags['format']} format.")
    plans = []
    for stage in stages:
        timing = replace(
            stage.timing,
            minutes=flags["minutes"] or stage.timing.minutes,
            stage_minutes=stage.timing.stage_minutes and (length or stage.timing.stage_minutes),
            # With no starting time, play is taken to begin early enough for any stop.
            stop=stage.timing.stop if flags["start"] else None,
        )
        options = replace(stage.options, **{name: given[name] for name in given.keys() & stage.option_names})
        plans.append(replace(stage, rules=flags["rules"] or stage.rules, options=options, timing=timing))
    stage_lists.check(plans)
    return plans


def _listed(flags: Mapping[str, Any]) -> list[StagePlan]:
    """The stages that the flags ask for. `--cut` is the first stage's, and 0 makes it the only one."""
    stages = list(FORMATS[flags["format"]].stages)
    steps, cut = flags.get("stages") or stage_lists.steps_of(stages), flags.get("cut")
    if cut is not None:
        if not steps[1:] and KINDS[steps[0].kind].traits.eliminates:
            raise Refusal("bad_input", f"--cut does not apply to the {flags['format']} format.")
        steps = [Step(steps[0].kind, cut), *steps[1:]] if cut else [Step(steps[0].kind)]
    return [with_an_end(plan) for plan in stage_lists.arranged(stages, steps)]


def step(text: str) -> Step:
    kind, _, cut = text.partition(":")
    if kind not in KINDS:
        raise ArgumentTypeError(f"{kind!r} is not a kind of stage. Use {', '.join(Kind)}")
    return Step(Kind(kind), whole_number(1, 1024)(cut) if cut else None)


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text) or not lowest <= int(text) <= highest:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {lowest} to {highest:,}")
        return int(text)

    return read


def house_rules(text: str) -> Rules:
    try:
        return read_rules(parse(text) if text.lstrip().startswith("{") else {"preset": text})
    except Refusal as refusal:
        raise ArgumentTypeError(refusal.message) from None


def time_of_day(text: str) -> time:
    """Parse 19:30, 7:30 pm or 7pm. From a full date and time, take the time as written."""
    twelve_hour = re.fullmatch(r"(0?[1-9]|1[0-2])(?:[:.]([0-5][0-9]))? ?([ap])\.?m\.?", text.strip().lower())
    if twelve_hour:
        hour, minute, half = twelve_hour.groups()
        return time(int(hour) % 12 + 12 * (half == "p"), int(minute or 0))
    try:
        if "-" in text[:5]:
            return datetime.fromisoformat(text).time()
        return time.fromisoformat(re.sub(r"^(\d):", r"0\1:", text.strip())).replace(tzinfo=None)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a time of day, such as 19:30 or 7:30pm") from None
