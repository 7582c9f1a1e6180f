"""Reading and writing amounts of money, and shares of the pot."""

import re
from decimal import Decimal
from unicodedata import category, normalize

from scoring import Refusal
from tournament.domain.words import dollars

CURRENCY = "USD"
MOST_CENTS = 1_000_000 * 100
LONGEST = 40
WHOLE = 100 * 100
"""A share is held in hundredths of a percent, so this is all of the pot."""

_DOLLARS = re.compile(r"^(?:usd|us\$|\$) ?\$?|(?: ?(?:\$|usd|dollars?|bucks))+$")
_PERCENT = re.compile(r" ?(?:%|per ?cent)(?: of (?:the )?pot)?$")
_NUMBER = re.compile(
    r"([0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}(?: [0-9]{3})+)(?:\.([0-9]{0,2}))?"
)


def decimal(hundredths: int) -> Decimal:
    """For programs and spreadsheets: always two places, as in 25.00."""
    return Decimal(hundredths).scaleb(-2)


def percent(share: int) -> str:
    return f"{decimal(share).normalize():f}%"


def amount_or_share(cents: int, share: int = 0) -> str:
    """Empty if there is neither."""
    return percent(share) if share else dollars(cents) if cents else ""


def read_amount(text: str) -> int:
    """Cents, from an amount as people type it."""
    plain = _plain(text)
    if plain == "free":
        return 0
    if re.search(r"[€£¥₹¢]|\b(eur|gbp|cad|euros?|pounds?|cents?)\b", plain):
        raise _bad(text, "is not in dollars. Write it in dollars, like $25 or 0.50")
    number = _DOLLARS.sub("", plain)
    if found := re.fullmatch(r"([1-9][0-9]{0,2})\.([0-9]{3})", number):
        thousands, part = f"{found[1]},{found[2]}", f"{found[1]}.{found[2][:2]}"
        raise _bad(text, f"could mean {thousands} or {part}. Write one of those")
    cents = _hundredths(text, number, "an amount. Write it like $25, 25.50 or 1,500")
    if cents > MOST_CENTS:
        raise _bad(text, f"is over the limit of {dollars(MOST_CENTS)}")
    return cents


def read_amount_or_share(text: str) -> tuple[int, int]:
    """Cents and a share, of which one is 0. Only a percent sign or the word makes it a share."""
    plain = _plain(text)
    if not _PERCENT.search(plain):
        return read_amount(text), 0
    share = _hundredths(text, _PERCENT.sub("", plain), "a share. Write it like 50% or 12.5%")
    if share > WHOLE:
        raise _bad(text, "is more than the whole pot")
    return 0, share


def _plain(text: str) -> str:
    if len(text.strip()) > LONGEST:
        raise _bad(text, "is too long to be an amount")
    if any(letter.isnumeric() and not letter.isdecimal() for letter in text):
        raise _bad(text, "needs plain digits, like 12.50")
    # What is pasted can carry invisible marks, such as those that set the direction of text.
    visible = "".join(letter for letter in text if category(letter) != "Cf")
    return " ".join(normalize("NFKC", visible).casefold().split())


def _hundredths(text: str, number: str, wanted: str) -> int:
    found = _NUMBER.fullmatch(number)
    if found and any(found.groups()):
        return int(re.sub("[, ]", "", found[1]) or 0) * 100 + int((found[2] or "").ljust(2, "0"))
    if re.fullmatch(r"[-−–(]\$? ?[0-9.,]+\)?", number):
        raise _bad(text, "is below zero. Write it with no minus sign")
    if re.fullmatch(r"[0-9]*\.[0-9]{3,}", number):
        raise _bad(text, "has more than two digits after the point")
    if re.fullmatch(r"[0-9][0-9.,]*", number) and "," in number:
        raise _bad(text, "is unclear: a comma marks thousands and a point marks cents, as in 1,500.50")
    raise _bad(text, f"is not {wanted}")


def _bad(text: str, why: str) -> Refusal:
    return Refusal("bad_input", f"“{text.strip()[:LONGEST]}” {why}.")
