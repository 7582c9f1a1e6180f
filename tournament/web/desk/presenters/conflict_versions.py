"""A conflict's two versions as rows to read side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import scoring
from scoring import Entry, GameState, Hand, Refusal
from tournament.domain import tablet_protocol
from tournament.domain.tablet_protocol import AddHand, FixHand, UndoHand
from tournament.models import Game, Team
from tournament.queries.conflicts import Conflict
from tournament.queries.devices import locked_bids
from tournament.queries.games import GameSheet
from tournament.queries.sentences import describe, describe_bids


@dataclass(frozen=True)
class Row:
    hand: int | None
    text: str
    state: GameState | None = None
    """None where the entry does not count."""
    differs: bool = True


@dataclass(frozen=True)
class Version:
    rows: list[Row]
    state: GameState | None = None
    """Where it leaves the game. None if it cannot be scored."""
    winner: str = ""


@dataclass(frozen=True)
class Comparison:
    conflict: Conflict
    game: Game
    """For a game that has gone, one that holds only its teams' names."""
    reasons: list[str]
    agreed: int
    """How many hands both versions begin with. They are left out of the rows."""
    desk: Version
    device: Version
    both: Version | None = None
    differs: bool = False


def compare(conflict: Conflict) -> Comparison:
    reasons = list(dict.fromkeys(row.reason for row in conflict.rows))
    sheet = conflict.sheet
    if sheet is None:
        game = _stand_in(conflict)
        hands = [sent for sent in conflict.sent if isinstance(sent, AddHand | FixHand | UndoHand)]
        rows = [
            Row(sent.hand, "Undone" if sent.kind == "undo" else describe(game, sent.entry)) for sent in hands
        ]
        return Comparison(conflict, game, reasons, 0, Version([]), Version(rows))
    ours, theirs = sheet.entries, conflict.version()
    same = len(list(takewhile(lambda pair: _same(*pair), zip(ours, theirs, strict=False))))
    desk, device = _version(sheet, ours, theirs, same), _version(sheet, theirs, ours, same)
    if bids := conflict.bids:
        for version, said in ((desk, locked_bids(sheet.game)), (device, bids)):
            version.rows.append(Row(sheet.state.hands + 1, describe_bids(sheet.game, said) or "No bids"))
    both = _version(sheet, conflict.version(both=True), ours, same) if conflict.clashes else None
    agreed = sheet.start.hands + sum(isinstance(entry, Hand) for entry in ours[:same])
    return Comparison(
        conflict, sheet.game, reasons, agreed, desk, device, both, bool(desk.rows or device.rows)
    )


def _same(one: Entry, other: Entry) -> bool:
    return tablet_protocol.same_hand(one, other) if isinstance(other, Hand) else one == other


def _version(sheet: GameSheet, entries: Sequence[Entry], others: Sequence[Entry], skip: int) -> Version:
    state, hand, rows, legal = sheet.start, sheet.start.hands, [], True
    for index, entry in enumerate(entries):
        hand += isinstance(entry, Hand)
        counts = legal and not state.over
        if counts:
            try:
                played = replace(entry, stands=True) if isinstance(entry, Hand) else entry
                state = scoring.apply(sheet.rules, state, played).state
            except Refusal:
                counts = legal = False
        differs = index >= len(others) or not _same(others[index], entry)
        number = hand if isinstance(entry, Hand) else None
        rows.append(Row(number, describe(sheet.game, entry), state if counts else None, differs))
    winner = sheet.game.team(state.winner).name if state.winner else ""
    return Version(rows[skip:], state if legal else None, winner)


def _stand_in(conflict: Conflict) -> Game:
    names = next((sent.teams for sent in conflict.hands if sent.teams), None)
    return Game(
        a=Team(name=names.a if names else "The first team"),
        b=Team(name=names.b if names else "The second team"),
    )
