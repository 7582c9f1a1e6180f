"""Reading a paper score sheet as it is keyed in: four short cells a hand.

A bid cell is a number, with `b` for blind, `n` for each nil and `bn` for a blind nil. A books cell is a
number, with `r` for each renege and `n` and a number for the books that a nil took: `5n2`. `f` and a
number are the books lost to a foul: `8f3`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring import GameState, Hand, Nil, Play, Refusal, Rules, Step, apply
from scoring.rules import BOOKS
from tournament.domain.fouls import Foul, on_hand

Cells = tuple[str, str, str, str]
"""Side a's bid and books, then side b's. One side's books may be left out."""

_BID = re.compile(r"(?P<number>\d{1,2})|(?P<nil>b?n)|(?P<blind>b)", re.ASCII)
_FOUL = re.compile(r"f(\d{1,2})", re.ASCII)
_BOOKS = re.compile(r"(?P<number>\d{1,2})(?P<nils>(?:n\d{1,2})*)", re.ASCII)


@dataclass(frozen=True)
class KeyedRow:
    cells: Cells
    step: Step | None = None
    problem: str = ""


def read_rows(
    rules: Rules, state: GameState, rows: Sequence[Cells], fouls: Sequence[Foul] = ()
) -> list[KeyedRow]:
    """Score the rows in turn, as far as the first that has a problem. `fouls` are a judge's."""
    read: list[KeyedRow] = []
    stopped = gap = False
    for cells in rows:
        if stopped or not any(cell.strip() for cell in cells):
            gap = True
            read.append(KeyedRow(cells))
            continue
        try:
            if gap:
                raise Refusal("bad_input", "The row above is empty. Close the gap.")
            step = apply(rules, state, on_hand(fouls, state.hands + 1, read_hand(cells)))
        except Refusal as refusal:
            stopped = True
            read.append(KeyedRow(cells, problem=refusal.message))
        else:
            state = step.state
            read.append(KeyedRow(cells, step))
    return read


def read_hand(cells: Cells) -> Hand:
    bid_a, books_a, bid_b, books_b = (re.sub(r"[\s+]", "", cell.lower()) for cell in cells)
    took_a, took_b = _books(books_a), _books(books_b)
    if took_a is None and took_b is None:
        raise Refusal("bad_input", "Give the books of at least one team.")
    return Hand(_play(bid_a, books_a, took_a, took_b), _play(bid_b, books_b, took_b, took_a))


def _books(cell: str) -> tuple[int, list[int]] | None:
    if not (text := _FOUL.sub("", cell).replace("r", "")):
        return None
    if "f" in text:
        raise Refusal("bad_input", f"“{cell}” needs the books lost to the foul, as in 8f3.")
    if not (found := _BOOKS.fullmatch(text)):
        raise Refusal("bad_input", f"“{cell}” is not a number of books.")
    return int(found["number"]), [int(books) for books in found["nils"].split("n")[1:]]


def _play(
    bid: str, books: str, took: tuple[int, list[int]] | None, rest: tuple[int, list[int]] | None
) -> Play:
    parts = list(_BID.finditer(bid))
    numbers = [int(part["number"]) for part in parts if part["number"]]
    if "".join(part[0] for part in parts) != bid or len(numbers) > 1:
        raise Refusal("bad_input", f"“{bid}” is not a bid.")
    blinds = [part["nil"] == "bn" for part in parts if part["nil"]]
    total, by_nils = took or (max(BOOKS - (rest[0] if rest else 0), 0), [])
    if len(by_nils) > len(blinds):
        raise Refusal("bad_input", f"“{books}” gives books to a nil that was not bid.")
    by_nils += [0] * (len(blinds) - len(by_nils))
    nils = tuple(Nil(*nil) for nil in zip(by_nils, blinds, strict=True))
    number = numbers[0] if numbers else 0 if len(nils) == 2 else None
    foul_books = sum(map(int, _FOUL.findall(books)))
    return Play(total, number, any(part["blind"] for part in parts), nils, books.count("r"), foul_books)
