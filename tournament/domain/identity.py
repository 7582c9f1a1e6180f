"""Whether two mentions of a person are one person. Every way into an event asks here."""

from dataclasses import dataclass
from enum import Enum, auto

from tournament.domain.likeness import alike
from tournament.domain.rosters.merging import ways
from tournament.domain.rosters.names import key


class Verdict(Enum):
    SAME = auto()
    DIFFERENT = auto()
    ASK = auto()


@dataclass(frozen=True)
class Someone:
    """What is known of a person. `names` has the present spelling first, and then any earlier ones."""

    names: tuple[str, ...]
    contact: str = ""
    team: tuple[str, ...] = ()
    """Their team's names. Empty if they are waiting for a partner."""
    team_contact: str = ""
    """It may be the partner's."""
    partner: tuple[str, ...] = ()


def who_is_this(
    one: Someone, other: Someone, *, typed_over: bool = False, another_night: bool = False
) -> Verdict:
    """`typed_over` says that one name replaced the other, and `another_night` that the events differ."""
    if typed_over:
        # On a list copied from another night, Anna Lee may well be coming in place of Ann Lee.
        respelled = not another_night and any(alike(name, old) for name in one.names for old in other.names)
        return Verdict.SAME if respelled or overlap(one.names, other.names) else Verdict.ASK
    if not overlap(one.names, other.names):
        return Verdict.DIFFERENT
    if overlap(one.partner, other.partner) or overlap(one.team, other.team):
        return Verdict.SAME
    if ways(one.contact, one.team_contact) & ways(other.contact, other.team_contact):
        # A father and son may share a name and a phone, and play on two teams.
        return Verdict.ASK if one.team and other.team and not another_night else Verdict.SAME
    if {"@" in way for way in ways(one.contact)} & {"@" in way for way in ways(other.contact)}:
        # Two phones, or two email addresses. One person may have both, but hardly signs up alone twice.
        both_alone = not (one.team or other.team or another_night)
        return Verdict.ASK if has_full_name(one) and not both_alone else Verdict.DIFFERENT
    return Verdict.SAME if another_night and has_full_name(one) else Verdict.ASK


def is_likely(one: Someone, other: Someone) -> bool:
    """The answer to start from where `who_is_this` says to ask. Many people share a first name."""
    if one.team and other.team:
        partners = (*one.partner[:1], *other.partner[:1])
        return alike(*partners) if len(partners) == 2 else has_full_name(one)
    return has_full_name(one) or not (one.team or other.team)


def overlap(names: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return not set(map(key, names)).isdisjoint(map(key, others))


def has_full_name(one: Someone) -> bool:
    return " " in one.names[0]
