"""Rows that sit among the teams and start left out: titles, totals, and people who are not coming."""

import re

from tournament.domain.rosters.headings import read_heading
from tournament.domain.rosters.names import is_date, is_number, key
from tournament.domain.rosters.payments import NO_MONEY, payment_in
from tournament.domain.rosters.values import RosterRow

_TITLE = re.compile(r"\b(teams|tournament|tourney|roster|sign[ -]?ups?|entries|list|spades night)\b|:$", re.I)
_ASIDE = re.compile(
    r"((grand |sub)?totals?|count|sum)( teams| players| paid)?\W*[\d.,]*( teams| players)?"
    r"|\d+ (teams|players|rows|records|entries)\b.*|(exported|generated|printed|(last )?updated)\b.*\d.*"
    r"|((pool|group|division|page) (\w|\d+)( of \d+)?|wait(ing)? ?list|reserves|late entries):?"
    r"|(notes?:|source:|nb:|#|//) .*",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"(?is)(e\.g\.|example:|ex:).*|([(\[][^\t]*[)\]](\t|$))+")
GONE = re.compile(
    rf"((payment|order|card|fully) )?({NO_MONEY.pattern}|cancell?ed)|withdrawn|withdrew|dropped( out)?"
    r"|(sorry\W+)?(i |we )?(not|can.?t|cannot|won.t|unable to) (be )?"
    r"(go|going|attend|attending|come|coming|make it)\b[^()]*|invited",
    re.IGNORECASE,
)
_STATUS = re.compile(r"^$|status|state$|pa(id|yment)|note|comment")
_NOT_THEIR_STATUS = re.compile(r"mail|sms|marketing|consent|photo|waiver")
_COMING = re.compile(
    r"((will|are|can|do) you (\w+ ){0,3}?)?"
    r"(attend(ing|ance)?|coming|come|going|playing|make it|rsvp|response|join us)"
    r"( status)?(( on| this| the| our)* (spades|tournament|event|\w+day|\w+ \d+)\b.*)?\W*"
)


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text) or read_heading(text).sure or is_date(text))


def is_aside(*cells: str) -> bool:
    """Whether a row is a total, a section's name, a note or an example."""
    words = [cell for cell in cells if not is_number(cell)]
    example = len(cells) > 1 and _EXAMPLE.fullmatch("\t".join(words))
    return bool(example or (len(words) == 1 and _ASIDE.fullmatch(words[0])))


def left_out(row: int, text: str) -> str:
    return f"Row {row}: “{text[:60]}” does not look like a team, and was left out."


def not_coming(rows: list[RosterRow], titles: dict[int, str]) -> dict[int, str]:
    """The rows that say so under these headings, by number, with their words: "Status: Refunded"."""
    found: dict[int, str] = {}
    for column, title in titles.items():
        coming = _COMING.fullmatch(heading := key(title))
        status = coming or (_STATUS.search(heading) and not _NOT_THEIR_STATUS.search(heading))
        asks_if_gone = GONE.fullmatch(heading.strip("?")) and "invited" not in heading
        label = title[:40] if title.endswith(("?", ":")) or not title else f"{title[:40]}:"
        for number, cell in ((row.number, row.cell(column)) for row in rows):
            if (
                (status and GONE.fullmatch(cell.replace("_", " ")))
                or (coming and re.match(r"(no?|false)\b(?! (resp|reply))", key(cell)))
                or (asks_if_gone and payment_in(cell) is True)
            ):
                found.setdefault(number, f"{label} {cell[:40]}".strip())
    return dict(sorted(found.items()))
