"""The three named rule sheets, and reading rules that start from one."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from types import MappingProxyType

from scoring.refusals import Refusal, shown
from scoring.rules import Rules

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "ace-high": Rules(),
        "jokers": Rules(
            target=350,
            first_hand_bids_itself=True,
            sets_to_lose=2,
            overbook_points=0,
            ten_bid_extra=0,
            blind_min_bid=None,
            renege_books=3,
            renege_transfers=False,
            cheating_points=None,
        ),
        "standard": Rules(
            min_bid=1,
            ten_bid_points=None,
            ten_bid_extra=0,
            blind_min_bid=None,
            nil_points=100,
            blind_nil_points=200,
            renege_books=3,
            cheating_points=None,
        ),
    }
)


def read_rules(data: object) -> Rules:
    """Rules from JSON: a `preset` (`ace-high` if none is named) and any settings that differ from it."""
    if not isinstance(data, dict):
        raise Refusal("bad_rules", f"The rules must be an object of settings, not {shown(data)}.")
    settings = dict(data)
    name = settings.pop("preset", "ace-high")
    if not isinstance(name, str) or name not in PRESETS:
        raise Refusal("bad_rules", f"There is no preset {shown(name)}. Use {', '.join(PRESETS)}.")
    known = PRESETS[name].as_dict()
    for setting in settings:
        if setting not in known:
            near = get_close_matches(str(setting)[:60], known, n=1)
            hint = f" Did you mean {near[0]}?" if near else ""
            raise Refusal("bad_rules", f"There is no setting {shown(setting)}.{hint}")
    return replace(PRESETS[name], **settings)
