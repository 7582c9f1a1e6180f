"""The flags of `simulate` that change a format, and the stages that they give."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, time
from typing import Any, get_args

from scoring import Refusal, Rules, read_rules
from tournament.domain.house_rules.json_text import parse
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.values import Depth, Kind

_QUALIFYING = (Kind.WINNERS_PLAY_WINNERS, Kind.ROUND_ROBIN)
_OPTIONS: Mapping[str, tuple[Kind, ...]] = {
    "rounds": (Kind.WINNERS_PLAY_WINNERS,),
    "rolling": (Kind.WINNERS_PLAY_WINNERS,),
    "pools": (Kind.ROUND_ROBIN,),
    "cut": _QUALIFYING,
    "best_of_three": (Kind.RANDOM_KNOCKOUT, Kind.KNOCKOUT, Kind.DOUBLE_KNOCKOUT),
    "third_place": (Kind.KNOCKOUT,),
    "four_game_semis": (Kind.KNOCKOUT,),
}
"""Each option, and the kinds of stage that read it."""


def add_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("changes to the format")
    group.add_argument(
        "--rules", type=house_rules, help="a preset, or a game sheet's rules as JSON, for every stage"
    )
    group.add_argument("--minutes", type=whole_number(1, 600), help="a clock on every game")
    group.add_argument("--rounds", type=whole_number(1, 30), help="winners play winners: the most games each")
    group.add_argument("--rolling", action="store_true", help="winners play winners: rolling play")
    group.add_argument("--pools", type=whole_number(1, 512), help="round robin: how many pools")
    group.add_argument("--cut", type=whole_number(1, 1024), help="how many teams go on to the knockout")
    group.add_argument("--best-of-three", nargs="+", choices=get_args(Depth), help="these knockout rounds")
    group.add_argument("--third-place", action="store_true", help="seeded knockout: a third-place game")
    group.add_argument(
        "--four-game-semis", action="store_true", help="the two widest wins of four play the final"
    )


def stages_for(flags: Mapping[str, Any]) -> list[StagePlan]:
    stages = FORMATS[flags["format"]].stages
    given = {name: flags[name] for name in _OPTIONS if flags[name]}
    if "best_of_three" in given:
        given["best_of_three"] = tuple(given["best_of_three"])
    for name in given:
        if not any(stage.kind in _OPTIONS[name] for stage in stages):
            raise Refusal(
                "bad_input", f"--{name.replace('_', '-')} does not apply to the {flags['format']} format."
            )
    return [
        replace(
            stage,
            rules=flags["rules"] or stage.rules,
            options=replace(
                stage.options, **{name: given[name] for name in given if stage.kind in _OPTIONS[name]}
            ),
            timing=replace(
                stage.timing,
                minutes=flags["minutes"] or stage.timing.minutes,
                # With no starting time, play is taken to begin early enough for any stop.
                stop=stage.timing.stop if flags["start"] else None,
            ),
        )
        for stage in stages
    ]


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
    """19:30, 7:30 pm or 7pm. Of a full date and time, the time on the hall's clock is taken."""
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
