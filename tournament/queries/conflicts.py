"""What a device sent that could not be applied, as a second version of the sheet to set beside the desk's."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass

import scoring
from scoring import Forfeit, Hand, Refusal, Result, Time
from tournament.domain import tablet_protocol
from tournament.domain.tablet_protocol import (
    AddHand,
    CallTime,
    FixHand,
    LockBids,
    LockedBids,
    Resume,
    SwapSides,
    UndoHand,
)
from tournament.models import Event, Game, Operation
from tournament.queries.devices import locked_bids
from tournament.queries.games import GameSheet, games_of, load_sheet


@dataclass(frozen=True)
class Conflict:
    """All that one device has left open about one game."""

    rows: list[Operation]
    sent: list[tablet_protocol.Operation]
    """Those of the rows that can be read."""
    sheet: GameSheet | None
    """None if the game no longer exists."""

    @property
    def id(self) -> int:
        return self.rows[0].pk

    @property
    def token(self) -> str:
        """Changes with either version, so that the desk settles only what it has seen."""
        lines = [line.row.pk for line in self.sheet.lines] if self.sheet else []
        return hashlib.sha256(repr(([row.pk for row in self.rows], lines)).encode()).hexdigest()[:16]

    @property
    def hands(self) -> list[AddHand]:
        return [sent for sent in self.sent if isinstance(sent, AddHand)]

    @property
    def clashes(self) -> bool:
        """Whether it sent a new hand under a number that the sheet has given to another."""
        return any(self._desks_hand(sent.hand) and not self._agrees(sent) for sent in self.hands)

    @property
    def bids(self) -> LockedBids | None:
        """Other bids for the hand that is still in play."""
        game = self.sheet.game if self.sheet else None
        if game is None or game.ended_by or self.hands:
            return None
        sent = [each for each in self.sent if isinstance(each, LockBids) and each.hand == game.hands + 1]
        bids = LockedBids.of(sent[-1].hand, sent[-1].unplayed) if sent else None
        return None if bids == locked_bids(game) else bids

    def version(self, *, both: bool = False) -> list[scoring.Entry]:
        """The sheet as the device has it or, with `both`, with its hands added beside those that clash."""
        entries = self.sheet.entries if self.sheet else []
        carried = self.sheet.start.hands if self.sheet else 0
        closing: list[scoring.Entry] = []
        if self._came_late():
            closing = [entry for entry in entries if isinstance(entry, Time)]
            entries = [entry for entry in entries if not isinstance(entry, Forfeit | Result | Time)]
        for sent in self.sent:
            if not (both and isinstance(sent, AddHand) and self._agrees(sent)):
                entries = _forced(entries, sent, carried, insert=both)
        # The horn has still gone, only after more hands than the desk knew of.
        return entries if Time() in entries else entries + closing

    def _desks_hand(self, number: int) -> scoring.Entry | None:
        index = self.sheet.index_of_hand(number) if self.sheet else None
        return self.sheet.lines[index].entry if self.sheet and index is not None else None

    def _agrees(self, sent: AddHand) -> bool:
        return tablet_protocol.same_hand(self._desks_hand(sent.hand), sent.entry)

    def _came_late(self) -> bool:
        sheet = self.sheet
        if sheet is None or not (sheet.state.over or sheet.game.status == Game.Status.VOID):
            return False
        return any(sent.hand > sheet.state.hands for sent in self.hands)


def conflicts_of(event: Event) -> list[Conflict]:
    grouped = defaultdict(list)
    for row in Operation.objects.filter(event=event, open=True):
        grouped[row.game_uuid, row.device_id].append(row)
    published = games_of(event).exclude(status=Game.Status.DRAFT)
    games = {game.uuid: game for game in published.filter(uuid__in=[uuid for uuid, _ in grouped if uuid])}
    return [
        Conflict(rows, _readable(rows), load_sheet(games[uuid]) if uuid in games else None)
        for (uuid, _), rows in grouped.items()
    ]


def _readable(rows: list[Operation]) -> list[tablet_protocol.Operation]:
    sent = []
    for row in rows:
        try:
            sent.append(tablet_protocol.read_operation(row.text))
        except Refusal:
            continue
    return sent


def _places_of_hands(entries: list[scoring.Entry]) -> list[int]:
    return [index for index, entry in enumerate(entries) if isinstance(entry, Hand)]


def _forced(
    entries: list[scoring.Entry], sent: tablet_protocol.Operation, carried: int, *, insert: bool
) -> list[scoring.Entry]:
    """The entries after an operation, with no question asked."""
    place = dict(enumerate(_places_of_hands(entries), carried + 1)).get(
        getattr(sent, "hand", 0), len(entries)
    )
    untimed: list[scoring.Entry] = [entry for entry in entries if not isinstance(entry, Time)]
    match sent:
        case AddHand() | FixHand() if sent.hand <= carried:
            return [sent.entry, *entries] if insert else entries
        case AddHand() if insert:
            return [*entries[:place], sent.entry, *entries[place:]]
        case AddHand() | FixHand():
            return [*entries[:place], sent.entry, *entries[place + 1 :]]
        case UndoHand():
            return [*entries[:place], *(e for e in entries[place + 1 :] if not isinstance(e, Time))]
        case SwapSides():
            return [tablet_protocol.swapped(entry) if isinstance(entry, Hand) else entry for entry in entries]
        case Resume():
            return untimed
        case CallTime():
            later = [] if insert else _places_of_hands(untimed)[max(sent.hand - carried, 0) :]
            end = later[0] if later else len(untimed)
            return [*untimed[:end], Time(), *untimed[end:]]
    return entries
