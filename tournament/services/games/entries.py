"""Writing on a game's sheet. Nothing is overwritten, and the summary is rewritten with it.

These refuse to touch a result that stands: that is a job for `corrections`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace as changed
from itertools import takewhile
from uuid import UUID

import scoring
from scoring import GameState, Hand, Refusal, Rules, Step, Time
from tournament.domain import fouls, swaps
from tournament.domain.words import listed
from tournament.models import Entry, Game
from tournament.queries.clock import clock_of
from tournament.queries.devices import dealing_at, locked_bids
from tournament.queries.games import GameSheet, SheetLine
from tournament.queries.sentences import describe, describe_bids, where
from tournament.services.change import Change
from tournament.services.games import renumbering, summary

MOST_HANDS = 1000
"""The limit for one sheet, from any source, since every entry replays them all."""


def add(
    change: Change,
    sheet: GameSheet,
    entry: scoring.Entry,
    *,
    index: int | None = None,
    uuid: UUID | None = None,
    why: str = "",
) -> GameSheet:
    """Put an entry at the end of the sheet, or before line `index`. `uuid` is its id from a device.

    A hand with an `index` is one that was missed, and any other is the hand in play.
    """
    missed = index is not None
    index = len(sheet.lines) if index is None else index
    before = sheet.state_before(index)
    scoring.apply(sheet.rules, before, entry)
    if isinstance(entry, Hand):
        if missed:
            set_fouls(sheet.game, fouls.moved(_fouls(sheet), before.hands + 1, 1))
            renumbering.renumber(change, sheet, before.hands + 1, 1)
        else:
            sheet.game.bids = None
        entry = fouls.on_hand(_fouls(sheet), before.hands + 1, entry)
    entries = sheet.entries
    entries.insert(index, entry)
    which = f", hand {before.hands + 1}" if isinstance(entry, Hand) else ""
    sentence = f"{where(sheet.game)}{which}: {describe(sheet.game, entry)}."
    return rewrite(change, sheet, entries, scoring.write_entry(entry)["kind"], sentence, uuid=uuid, why=why)


def replace(
    change: Change,
    sheet: GameSheet,
    index: int,
    entry: scoring.Entry,
    *,
    uuid: UUID | None = None,
    why: str = "",
) -> GameSheet:
    line = sheet.lines[index]
    scoring.apply(sheet.rules, changed(line.before, winner=None, ended_by=None), entry)
    entries = sheet.entries
    entries[index] = entry
    old, new = describe(sheet.game, line.entry), describe(sheet.game, entry)
    sentence = f"{_place(sheet, index)} is corrected. It was: {old}. It is now: {new}."
    return rewrite(change, sheet, entries, "correction", sentence, uuid=uuid, why=why)


def remove(change: Change, sheet: GameSheet, index: int, *, why: str = "") -> GameSheet:
    entries = sheet.entries
    removed, number = entries.pop(index), sheet.lines[index].row.hand
    if isinstance(removed, Hand):
        set_fouls(
            sheet.game, fouls.moved((foul for foul in _fouls(sheet) if foul.hand != number), number, -1)
        )
        renumbering.renumber(change, sheet, number + 1, -1)
    elif isinstance(removed, Time):
        sheet.game.dealing = {**sheet.game.dealing, "horn": None}
    sentence = f"{_place(sheet, index)} is removed. It was: {describe(sheet.game, removed)}."
    return rewrite(change, sheet, entries, "correction", sentence, why=why)


def undo_hand(change: Change, sheet: GameSheet) -> GameSheet:
    """Take back the last hand that counts, and a `time` after it, so that the hand can be entered again."""
    index = sheet.index_of_hand(sheet.state.hands)
    if index is None:
        raise Refusal("nothing_to_undo", "There is no hand to take back.")
    entries = sheet.entries
    kept = [*entries[:index], *(entry for entry in entries[index + 1 :] if not isinstance(entry, Time))]
    sentence = f"{_place(sheet, index)} is taken back. It was: {describe(sheet.game, entries[index])}."
    if bids := describe_bids(sheet.game, locked_bids(sheet.game)):
        sentence += f" The bids locked for the next hand are cleared. They were: {bids}."
    sheet.game.bids = None
    return rewrite(change, sheet, kept, "undo", sentence)


def swap_sides(
    change: Change,
    sheet: GameSheet,
    parts: Sequence[swaps.Part] = ("hands",),
    *,
    uuid: UUID | None = None,
    why: str = "",
) -> GameSheet:
    """Swap the named parts of the sheet between the two teams."""
    game, entries = sheet.game, swaps.with_sides_swapped(sheet.entries, parts)
    if "hands" in parts and (bids := game.bids):
        game.bids = {**bids, "a": bids.get("b"), "b": bids.get("a")}
    if "start" in parts:
        game.start = scoring.write_start(changed(sheet.start, a=sheet.start.b, b=sheet.start.a))
    if "rulings" in parts:
        set_fouls(
            game, (foul.model_copy(update={"side": scoring.other(foul.side)}) for foul in _fouls(sheet))
        )
    what = listed([swaps.PARTS[part] for part in parts])
    sentence = f"{where(game)}: the sides are swapped for {what}."
    return rewrite(change, sheet, entries, "correction", sentence, uuid=uuid, why=why)


def carry_in(change: Change, sheet: GameSheet, start: GameState, *, why: str = "") -> GameSheet:
    """Set the score that a game begun on paper had reached before its first entry here."""
    game, limit = sheet.game, sheet.rules.bag_limit
    if limit is not None and max(start.a.bags, start.b.bags) >= limit:
        raise Refusal("bad_input", f"Give the bags left over after any penalty: fewer than {limit}.")
    game.start = scoring.write_start(start)
    # A ruling for a hand further ahead already went by the paper's numbers.
    ahead = [foul for foul in _fouls(sheet) if foul.hand > sheet.state.hands + 1]
    here = (foul for foul in _fouls(sheet) if sheet.start.hands < foul.hand <= sheet.state.hands + 1)
    set_fouls(game, [*fouls.moved(here, 0, start.hands - sheet.start.hands), *ahead])
    if sheet.state.hands:
        renumbering.renumber(change, sheet, sheet.start.hands + 1, start.hands - sheet.start.hands)
    elif start.hands:
        # Bids that were locked for hand 1 are taken to be in the paper's score.
        renumbering.drop_bids(change, sheet)
    sentence = (
        f"{where(game)}: the score is carried over from paper, after hand {start.hands}, "
        f"{game.a} {start.a.score} and {game.b} {start.b.score}."
    )
    return rewrite(change, sheet, sheet.entries, "carry-in", sentence, why=why)


def set_fouls(game: Game, ruled: Iterable[fouls.Foul]) -> None:
    """Replace the game's foul rulings. The caller saves the game."""
    stored = [foul.model_dump() for foul in ruled]
    rest = {key: value for key, value in game.dealing.items() if key != "fouls"}
    game.dealing = {**rest, "fouls": stored} if stored else rest


def _fouls(sheet: GameSheet) -> Sequence[fouls.Foul]:
    return dealing_at(sheet.game).fouls


def rewrite(
    change: Change,
    sheet: GameSheet,
    entries: Sequence[scoring.Entry],
    kind: str,
    sentence: str,
    *,
    uuid: UUID | None = None,
    why: str = "",
) -> GameSheet:
    """Make `entries` the whole sheet, adding a version wherever a position's content differs."""
    game = sheet.game
    if game.status not in Game.LIVE:
        raise Refusal("not_in_play", "This game is void." if game.void_because else "This game is a draft.")
    # A casual game has no judge, so it stays its players' to change.
    if game.is_settled(change.now) and not (change.correcting or change.event.casual):
        raise Refusal("needs_judge", "This result stands, so only a judge can change it.")
    if _count_hands(entries) > max(MOST_HANDS, _count_hands(sheet.entries)):
        raise Refusal(
            "too_many_hands",
            f"A game can have at most {MOST_HANDS:,} hands. The desk can end it with “Final score only”.",
        )
    written = _replayed(change, sheet, entries)
    # A table that saves its last hand calls time itself.
    if (change.correcting or sheet.state.over) and _has_had_its_last_hand(change, written):
        written = _replayed(change, sheet, [*entries, Time()])
        sentence += f" Hand {written.state.hands} was the last, so time is called."
    added = [line.row for line in written.lines if line.row.pk is None]
    kept = {line.row.pk for line in written.lines}
    retired = [line.row for line in sheet.lines if line.row.pk not in kept]
    if uuid and added:
        added[0].uuid = uuid
    if retired:
        Entry.objects.filter(pk__in=[row.pk for row in retired]).update(current=False)
    change.rows.insert(added)
    before, after = ([row.data for row in some] or None for some in (retired, added))
    change.log(kind, sentence, game=game, before=before, after=after, why=why)
    summary.update(change, written)
    return written


def _has_had_its_last_hand(change: Change, sheet: GameSheet) -> bool:
    """Whether the hand that beat the horn is on the sheet, and nothing has ended the game or called time."""
    horn, state = dealing_at(sheet.game).horn, sheet.state
    if horn is None or horn.hand != state.hands or state.over or state.time_called:
        return False
    clock = clock_of(sheet.game, change.now)
    return clock.time_up and clock.ends_ms == horn.deadline


def _replayed(change: Change, sheet: GameSheet, entries: Sequence[scoring.Entry]) -> GameSheet:
    """The sheet with these entries. It is scored from the first that differs. New rows are unsaved."""
    game, start = sheet.game, scoring.read_start(sheet.game.start)
    entries = fouls.on_sheet(_fouls(sheet), start.hands, entries)
    same = takewhile(lambda pair: pair[0].entry == pair[1], zip(sheet.lines, entries, strict=False))
    lines = [line for line, _ in same] if start == sheet.start else []
    state = sheet.state_before(len(lines)) if lines else start
    hand, slot = (lines[-1].row.hand, lines[-1].row.slot) if lines else (start.hands, 0)
    old = {(line.row.hand, line.row.slot): line.row for line in sheet.lines}
    for wanted in entries[len(lines) :]:
        step = None if state.over else _as_played(sheet.rules, state, wanted)
        entry = step.entry if step else wanted
        hand, slot = (hand + 1, 0) if isinstance(entry, Hand) else (hand, slot + 1)
        row, data = old.get((hand, slot)), scoring.write_entry(entry)
        if row is None or row.data != data:
            row = Entry(game=game, hand=hand, slot=slot, data=data, replaces=row.uuid if row else None)
            row.at, row.by = change.now, change.who
        lines.append(SheetLine(row, entry, state, step))
        state = step.state if step else state
    return GameSheet(game, sheet.rules, start, tuple(lines), state)


def _as_played(rules: Rules, state: GameState, entry: scoring.Entry) -> Step:
    """Apply an entry, allowing a blind bid that an earlier correction has made illegal."""
    try:
        return scoring.apply(rules, state, entry)
    except Refusal as refusal:
        if refusal.code == "not_far_enough_behind" and isinstance(entry, Hand):
            return scoring.apply(rules, state, changed(entry, stands=True))
        raise Refusal(refusal.code, f"Hand {state.hands + 1}: {refusal.message}") from None


def _count_hands(entries: Sequence[scoring.Entry]) -> int:
    return sum(isinstance(entry, Hand) for entry in entries)


def _place(sheet: GameSheet, index: int) -> str:
    line = sheet.lines[index]
    return f"{where(sheet.game)}: {f'hand {line.row.hand}' if isinstance(line.entry, Hand) else 'an entry'}"
