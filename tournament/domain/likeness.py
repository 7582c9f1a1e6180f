"""Fuzzy matching of people's names. A match is only ever a suggestion."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from unicodedata import combining, normalize

from tournament.domain.rosters.names import key

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_NICKNAMES = """
    robert bob bobby rob, william bill billy will, james jim jimmy, richard dick rick rich, michael mike,
    joseph joe, thomas tom, charles chuck charlie, anthony tony, edward ed ted, john jack johnny, david dave,
    steven stephen steve, lawrence larry, andrew andy, elizabeth liz beth betty, margaret peggy maggie,
    katherine kate kathy, deborah debbie, susan sue, rebecca becky, dorothy dot, cynthia cindy,
    patricia patty trish
"""
_FORMAL = {name: group.split()[0] for group in _NICKNAMES.split(",") for name in group.split()}
_A_SLIP = 0.85
"""How similar two names must be for the difference to count as a typo."""


@lru_cache(maxsize=20_000)
def words_of(name: str) -> tuple[str, ...]:
    """The name's words, without case, accents or punctuation."""
    plain = "".join(letter for letter in normalize("NFKD", key(name)) if not combining(letter))
    return tuple(re.findall(r"\w+", plain.replace("'", "")))


def is_found_by(typed: str, name: str) -> bool:
    """Whether each word of a search is somewhere in the name."""
    return all(word in " ".join(words_of(name)) for word in words_of(typed))


def alike(one: str, other: str) -> bool:
    """Whether two names differ only by word order, a short form, a nickname, a middle name or a typo."""
    ours, theirs = words_of(one), words_of(other)
    if not ours or not theirs:
        return key(one) == key(other)
    if _differ(_SUFFIXES.intersection(ours), _SUFFIXES.intersection(theirs)):
        return False
    if _differ(*(frozenset(filter(str.isdigit, words)) for words in (ours, theirs))):
        return False
    ours, theirs = (
        tuple(word for word in words if word not in _SUFFIXES) or words for words in (ours, theirs)
    )
    if sorted(ours) == sorted(theirs) or _nicknamed(one, other):
        return True
    if len(ours) == 1 or len(theirs) == 1:
        return ours[0] == theirs[0] or _slip(ours, theirs)
    (first, last), (given, family) = (ours[0], ours[-1]), (theirs[0], theirs[-1])
    if (first == given and _shortened(last, family)) or (last == family and _shortened(first, given)):
        return True
    return first[0] == given[0] and _slip(ours, theirs)


def _nicknamed(one: str, other: str) -> bool:
    """Whether two names differ only by a common nickname, as Bob Jones and Robert Jones do."""
    ours, theirs = words_of(one), words_of(other)
    if not (ours and theirs) or ours[1:] != theirs[1:]:
        return False
    return _FORMAL.get(ours[0], "") == _FORMAL.get(theirs[0])


def look_alikes(names: Iterable[str], among: Iterable[str]) -> dict[str, set[str]]:
    """For each name, those `among` that are `alike`, itself included. It compares only plausible pairs."""
    found: dict[str, set[str]] = {name: set() for name in names}
    seeking = defaultdict(list)
    for name in found:
        for mark in _marks(name)[0]:
            seeking[mark].append(name)
    for other in among:
        for name in {name for mark in _marks(other)[1] if mark in seeking for name in seeking[mark]}:
            if alike(name, other):
                found[name].add(other)
    return found


@lru_cache(maxsize=20_000)
def _marks(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What a name is looked for by, and what it is found by. Like names have one word and a letter more."""
    words = [word for word in words_of(name) if word not in _SUFFIXES] or words_of(name) or [key(name)]
    first, last = words[0], words[-1]
    formal = _FORMAL.get(first, first)
    if len(words) == 1:
        return (formal, f"{formal} *"), (formal,)
    by_first = f"{first} {words[1][0]}*", f"{first} {last[0]}*", f"{first} *{last[-2:]}"
    shared = *by_first, f"{first[0]}* {last}", f"{formal[0]}* {last}", " ".join(sorted(words))
    return (*shared, formal), (*shared, f"{formal} *")


def _differ(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    return bool(ours and theirs) and ours != theirs


def _shortened(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


@lru_cache(maxsize=20_000)
def _slip(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    matcher = SequenceMatcher(None, "".join(ours), "".join(theirs))
    return matcher.quick_ratio() >= _A_SLIP and matcher.ratio() >= _A_SLIP
