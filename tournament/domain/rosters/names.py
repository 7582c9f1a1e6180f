"""One cell's text: tidying it, comparing names, and finding two players or a phone number in it."""

import html
import re
import unicodedata
from collections.abc import Container, Sequence
from itertools import count

from tournament.domain.rosters.values import MAX_NAME
from tournament.domain.typed_text import clean

_EMAIL = r"(?<![\w.+-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"
_YEARS = r"(?:19|20)\d\d\D{1,3}(?:19|20)\d\d"
_PHONE = rf"(?<![\w.])(?!{_YEARS})\+?(?:\((?=\d+\)))?\d(?:[ .()-]{{0,2}}\d){{6,14}}(?!\w)"
_CONTACT = re.compile(f"{_EMAIL}|{_PHONE}")
_AND = re.compile(r"\s+(?:and|with|w/)\s+|\s*(?:[&+;|\n]|(?<!<)/(?!>))\s*", re.IGNORECASE)
_AND_ABROAD = re.compile(r"\s+(?:y|et|und|-|–)\s+")
_COMMA = re.compile(r",(?!\s*(?:jr|sr|ii|iii|iv|md|phd|esq)\b)\s*", re.IGNORECASE)
# Words that a sentence has and a name has not. The last few are names too, unless they are in lower case.
_REMARK = re.compile(
    r"(?i:\b(please|needs?|needed|looking|partner\b(?! \w\b)|(any|some|no |who) ?(one|body|ever)|don.t|i.m)\b"
    r"|^(not|pair|random|single|free agent|assign\w*|same as|to be|i (am|do|have))\b)"
    r"|\b(me|my|us|you|yet|not)\b"
)
_NO_NAME = re.compile(
    r"n[/.]?a|no|nope|none|null|nil|yes|tb[adc]|idk|unknown|unsure|undecided|deciding|pending|waiting|open"
    r"|solo|single|individual|alone|(my)?self|find|finding|pick|choose|match|unassigned|applicable|later"
)
_AROUND_NO_NAME = re.compile(
    r"i|ll|am|a|an|the|one|will|can|still|just|only|by|for|as|at|on|up|now|there|door|player|entry|coming"
    r"|playing|yet|you|me|us"
)

is_blank = re.compile(r"[-–—?._ ]*|\(?(#?n[/.]?a\.?|tb[adc]\??|none)\)?", re.IGNORECASE).fullmatch
is_number = re.compile(r"[#$€£(]?-?\d+([.,]\d+)?[.)]?").fullmatch
is_date = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|(\d\d?[-/.]\d\d?[-/.]|\w+ \d\d?, 20)\d{2,4}|\d\d?:\d\d)(\b|T)"
).match
is_mark = re.compile(r"y(es)?|no?|true|false|x|(un|not )?paid|owes|maybe|cash|card|[✓✔✅☑☐]", re.I).fullmatch
_is_code = re.compile(r"https?:\S+|(?=\S*\d)[\w.:#-]{5,}|[a-z]+_\d+|[A-Z]+-\d+|\W").fullmatch


def tidy(text: str) -> str:
    """The text as typed, on one line, without stray spaces or invisible characters."""
    return " ".join(clean(text).split())


def tidy_cell(text: str) -> str:
    """Tidy a cell, keeping line breaks, which may separate players, and dropping Excel's text markers."""
    text = "\n".join(filter(None, map(tidy, text.splitlines())))
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if re.match(r"'([=+@-]|\d+$)", text) else text


def key(name: str) -> str:
    """A comparison key that ignores case, spacing and the style of apostrophe."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'")


def is_nobody(text: str) -> bool:
    """Whether a whole answer names no one. Beside a name, as in "Ben Solo", its words are names too."""
    words = [word for word in re.findall(r"n[/.]a|\w+", key(text)) if not _AROUND_NO_NAME.fullmatch(word)]
    return bool(is_blank(text) or (words and all(map(_NO_NAME.fullmatch, words))))


def person_in(text: str) -> str:
    """The name in "Ann (needs a partner)". Empty for "NA", "Solo player" or "Please pair me up"."""
    name = re.sub(r"\s*\(.*\)$|(\s+[-–—]|,)\s.*", lambda end: "" if _REMARK.search(end[0]) else end[0], text)
    return "" if _REMARK.search(name) or is_nobody(name) else name


def is_data(text: str) -> bool:
    """A number, date, code, contact, bullet, yes or no: nobody's name."""
    return any(test(text) for test in (is_number, is_date, is_mark, _is_code, is_contact))


def is_contact(text: str) -> bool:
    name, contacts = without_contacts(text)
    return bool(contacts) and not name and not is_date(text)


def without_contacts(text: str) -> tuple[str, list[str]]:
    """Split email addresses and phone numbers out of a name, since names are public."""
    contacts = _CONTACT.findall(text)
    if not contacts:
        return text, []
    rest = re.sub(r"[(<\[][\s,/]*[)>\]]", "", _CONTACT.sub("", text))
    return rest.strip(" \n,;:/-–("), contacts


def split_players(text: str, *, commas: bool = True) -> list[str]:
    """The people in one cell. Without `commas`, "Example, Ann" is one person."""
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    parts = [part.strip(" ,") for part in _AND.split(re.sub(r"(?i)\bn/a\b", "", text))]
    if len(parts) == 1 and commas:
        parts = _AND_ABROAD.split(text)
    surnames_first = len(parts) > 1 and all(len(_COMMA.split(part)) == 2 for part in parts)
    if commas and not surnames_first:
        parts = [name for part in parts for name in _COMMA.split(part)]
    return [tidy(part) for part in parts if not is_blank(part)]


def names_several(text: str) -> bool:
    return len(split_players(text)) > 1


def is_pair(text: str) -> bool:
    """Whether the text joins names with "and" or a sign for it. A comma alone proves nothing."""
    return len(split_players(text, commas=False)) > 1


def name_after(players: tuple[str, ...]) -> str:
    """What a team with no name of its own is called."""
    name = " & ".join(players)
    if len(name) <= MAX_NAME:
        return name
    return " & ".join(player[: (MAX_NAME - 3) // 2].strip() for player in players[:2])


def is_named_after(team: str, players: Sequence[str]) -> bool:
    """Whether a team of two has no name of its own."""
    return len(players) == 2 and key(team) in {key(name_after(tuple(players[::way]))) for way in (1, -1)}


def free_name(wanted: str, taken: Container[str]) -> str:
    """The name, with a number after it if its `key` is taken."""
    names = (wanted if number == 1 else f"{wanted[: MAX_NAME - 5]} {number}" for number in count(1))
    return next(name for name in names if key(name) not in taken)
