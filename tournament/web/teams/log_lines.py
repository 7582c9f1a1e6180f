"""What each line of the log changed, in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import scoring
from tournament.models import LogLine
from tournament.queries.sentences import describe


@dataclass(frozen=True)
class Difference:
    what: str
    before: str
    after: str


def without_amounts(line: LogLine) -> str:
    """The line's sentence, less what a buy-back cost."""
    if "buy-back" not in line.kind:
        return line.sentence
    return re.sub(r"( for|:) \$[\d,]+(\.\d\d)?", "", line.sentence)


def differences(line: LogLine) -> list[Difference]:
    """What the line's sentence does not already say."""
    if line.before in (None, "", [], {}):
        return []
    found = _compare(line, "", line.before, line.after)
    return [each for each in found if each.what or each.before not in line.sentence]


def _compare(line: LogLine, what: str, before: object, after: object) -> Iterator[Difference]:
    if isinstance(before, dict) and isinstance(after, dict) and not _as_entry(line, before):
        for key in {**before, **after}:
            # A line about seeds is keyed by the teams' names, which stay as typed.
            label = key if line.kind == "seeds" else key.replace("_", " ").capitalize()
            within = f"{what}: {label.lower()}" if what else label
            yield from _compare(line, within, before.get(key), after.get(key))
    elif before != after:
        yield Difference(what, _in_words(line, before), _in_words(line, after))


def _in_words(line: LogLine, value: object) -> str:
    match value:
        case None | "" | []:
            return "none"
        case bool():
            return "yes" if value else "no"
        case list():
            between = ". " if isinstance(value[0], dict) else ", "
            return between.join(_in_words(line, item) for item in value)
        case dict():
            return _as_entry(line, value) or ", ".join(
                f"{key.replace('_', ' ')}: {_in_words(line, item)}" for key, item in value.items()
            )
        case _:
            return str(value)


def _as_entry(line: LogLine, value: object) -> str:
    try:
        return describe(line.game, scoring.read_entry(value)) if line.game else ""
    except scoring.Refusal:
        return ""
