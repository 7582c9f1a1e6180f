"""What a column's heading says that it holds, in a spreadsheet's words or a sign-up form's."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tournament.domain.rosters.names import is_contact
from tournament.domain.rosters.values import NAME_ROLES, Role, RosterRow

_PARTNER = "partner|partners|teammate|teammates|mate|co|cocaptain|companero|pareja|partenaire"
_SPARE = "sub|substitute|alternate|reserve"
_PERSON = f"{_PARTNER}|{_SPARE}|player|players|p|captain|leader|member|members|attendee|participant|people"
_PERSON += "|participants|person|guest|registrant|jugador|jugadores|joueur|joueurs|spieler"
_ALIAS = "nick|nickname|display|screen|user|username|badge|handle|alias"
_BUYER = "buyer|purchaser|billing|payer|order|ticket"
_NUMBER = "no|nr|num|number|id|code|ref"
_CONTACT = "email|mail|phone|mobile|cell|tel|telephone|contact|whatsapp|telefono|correo"
_OTHER = "timestamp|date|time|type|notes|note|comments|comment|status|size|shirt|age|fee|address|city|table"
_OTHER += "|pool|group|division|score|wins|losses|points|emergency|middle|colour|color|checked|signature"
_OTHER += "|level|experience|diet|dietary|rsvp"
_NOT_YET = "not|unpaid|due|owed|owing|preferred|methods?|type|options?|plan|will|how|id|reference|processing"
_NOT_THE_FEE = "tax|refund|donation|raffle|t?shirts?|dinner|lunch|meals?|food|last (year|time|week)"
_ASKED_FOR = f"who|names?|paid|payment|seeded|{_CONTACT}"
_SIGNS = [
    (Role.PAID, "paid|payment"),
    (Role.PRICE, "amount"),
    (Role.SEED, "seed|seeds|seeding|seeded|rank|ranking"),
    (Role.CONTACT, _CONTACT),
    (Role.OTHER, _OTHER),
    (Role.FIRST, "first|firstname|fname|given|forename|vorname|prenom"),
    (Role.LAST, "last|lastname|lname|surname|family|nachname|apellido"),
    (Role.PLAYER, _PERSON),
    (Role.TEAM, "team|teams|teamname|squad|pair|duo|partnership|equipo|equipe|mannschaft"),
    (Role.PLAYER, f"{_ALIAS}|name|names|fullname|nombre|nom|who"),
    (Role.OTHER, f"{_BUYER}|{_NUMBER}"),
]
"""A heading has the first of these roles for which it has a word."""
_PLAINER = {
    r"\bfirst (?=player|partner|member|team member)": "1 ",
    r"\bfirst (\w+ ){0,2}(last|surname)\b|\b(last|surname) (\w+ ){0,2}first\b": "full name",
    r"^(your |team )*contact( s)?( full)? name$": "person",
    r"\bcontact\b(?=.* name)": "buyer",
    rf"(?<=name) (and )?({_CONTACT})\b": "",
    r"^(?=.*\b(who|name)\b).*\b(play|pair|team|partner)\w* (up )?with\b.*": "partner",
    rf"^(?!.*\b({_PERSON})\b).*\bwho\b.*\b(playing|team)\b.*": "players",
    r"payment(?=.* amount)|(?<=amount )(of )?payment": "",
    r"(?<=^did you )pay\b": "paid",
    r"amount (received|collected)": "paid",
    # The rest only look like a role: "Payment due", "Player no.", "Are you a member?"
    rf"^(?=.*\b({_NOT_YET}|{_NOT_THE_FEE})\b).*\b(paid|payment|amount)\b.*": "note",
    rf"^.*\b(emergency.*|({_PERSON}|{_ALIAS}|name)( s| \d)? ({_NUMBER})|order|ticket)$": "note",
    rf"^(are|is|do|did|have|will|would|can|how|why|when|where|any\w*) (?!.*\b({_ASKED_FOR})\b).*": "note",
}
"""Wordings whose words alone would mislead, and what each comes to."""
_ORDINALS = {"1": 1, "one": 1, "1st": 1, "2": 2, "two": 2, "2nd": 2, "second": 2, "b": 2, "3": 3, "three": 3}
_FILLER = "what|whats|whos|is|are|the|your|you|yours|our|of|s|a|an|and|or|full|please|enter|both|other|e"
_FILLER += "|optional|required|if|any|known|for|in|de|del|du"
_KNOWN = "|".join([*(words for _, words in _SIGNS), *_ORDINALS, _FILLER])
_BEYOND_DOUBT = re.compile(r"(team|team name|(your |full )?name|players|player ?1):?", re.IGNORECASE)


class Heading(NamedTuple):
    role: Role | None
    """None if no word of the heading is known."""
    sure: bool
    """Every word is one that headings use, so it is no team's or person's name."""
    player: int
    """The number of the player that the heading is about, or 0."""
    bare: bool
    """Just "Name" or "First name", which does not say whose."""
    vague: bool
    """Like "Church name" or "Spouse name": it may not be a player's."""
    last_resort: bool
    """A nickname, or the name on an order, which is used only where no other column names anyone."""


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading:
    phrase, outside = _phrase(text), _phrase(re.sub(r"\([^)]*\)", " ", text))
    # "Name (first)" and "Player (2)" say which, but "Name (as on your ticket)" only explains.
    if _role(outside) and (not _only(_KNOWN, phrase) or _has(f"{_OTHER}|{_CONTACT}|{_BUYER}", phrase)):
        phrase = outside
    known, bare = _only(_KNOWN, phrase), _only(r"(first|last|full|sur|f|l)?(name)?|nombre|nom", phrase)
    for wording, plainer in _PLAINER.items():
        phrase = re.sub(wording, plainer, phrase)
    role, last_resort = _role(phrase), _has(f"{_ALIAS}|{_BUYER}", phrase)
    if role is Role.OTHER and not known and _has("name", phrase):
        role = None  # A long question can use a word such as "time" in passing.
    implied = 3 if _has(_SPARE, phrase) else 2 if _has(_PARTNER, phrase) else 0
    ordinal = next((_ORDINALS[word] for word in phrase.split() if word in _ORDINALS), 0)
    # "Team 1" and "A Team" are teams.
    is_a_team = role is Role.TEAM and (ordinal or _has("a|the|our", phrase)) and not _has("name", phrase)
    # "Spades partner" names a person. "Partner's church" and "Guest of" do not.
    whose = rf"({_PERSON}|names)( s)?( (?!s\b)({_KNOWN})|$)|your (\w+ and \w+ |full )?name"
    vague = last_resort or phrase.endswith(" of") or not (_only(_KNOWN, phrase) or _has(whose, phrase))
    player = (ordinal or implied) if known else (implied or ordinal)
    return Heading(role, bool(known and role and not is_a_team), player, bare, vague, last_resort)


def _phrase(text: str) -> str:
    """The words in lower case, with no accents or punctuation."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).replace("#", " number ")
    plain = "".join(char for char in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(char))
    return " ".join(re.findall(r"1st|2nd|\d+|[^\W\d_]+", re.sub(r"number (?=\s*\d)", "", plain.casefold())))


def _has(words: str, phrase: str) -> bool:
    return bool(re.search(rf"\b({words})\b", phrase))


def _only(words: str, phrase: str) -> bool:
    return all(re.fullmatch(words, word) for word in phrase.split())


def _role(phrase: str) -> Role | None:
    return next((role for role, words in _SIGNS if _has(words, phrase)), None)


def strength(row: RosterRow) -> int:
    """How many cells are surely headings, or 0 if this is not a row of headings."""
    headings = [read_heading(cell) for cell in row.filled]
    if len(headings) < 2 or not any(heading.role in (*NAME_ROLES, Role.CONTACT) for heading in headings):
        return 0
    sure = sum(heading.sure or cell.endswith("?") for heading, cell in zip(headings, row.filled, strict=True))
    beyond_doubt = any(_BEYOND_DOUBT.fullmatch(cell) for cell in row.filled)
    return sure if (sure >= 2 or beyond_doubt) and not any(map(is_contact, row.filled)) else 0


def find_headings(rows: list[RosterRow]) -> int | None:
    """The index of the row of headings. A title such as "Teams, 3 March" loses to a better row below."""
    rows = rows[:50]
    found = [index for index, row in enumerate(rows) if strength(row) and not _is_like_the_rest(index, rows)]
    widest = max((len(row.filled) for row in rows), default=0)
    first_full = next((index for index, row in enumerate(rows) if len(row.filled) * 2 > widest), None)
    plain = (index for index in found if strength(rows[index]) >= 2)
    return next(plain, first_full if first_full in found else None)


def _is_like_the_rest(index: int, rows: list[RosterRow]) -> bool:
    """Whether a row that looks like headings is data, as "Player, Paid" is in a ticket export."""
    row = rows[index]
    sure = [column for column, cell in enumerate(row.cells) if cell and read_heading(cell).sure]
    continues = index >= 2 and all(len(above.filled) == len(row.filled) for above in rows[index - 2 : index])
    alike = sum(one.cells != row.cells and any(one.cell(c) == row.cells[c] for c in sure) for one in rows)
    return (continues and 2 <= len(sure) < len(row.filled)) or alike * 2 >= len(rows)
