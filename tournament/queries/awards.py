"""The awards that the hands give, besides the championship."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from scoring import SIDES, Hand, Side, other, score_hand
from tournament.models import Entry, Game
from tournament.queries.games import GameSheet, load_sheet
from tournament.queries.room import Room, isolated
from tournament.words import count

FEWEST_HANDS = 5
"""A team with fewer bid hands has not shown enough for an award that goes by an average."""


@dataclass(frozen=True)
class Award:
    title: str
    winners: Mapping[str, list[str]]
    """The teams that share it, by what they did."""


@dataclass
class Record:
    hands: int = 0
    """Those with a bid: a hand that bids itself shows nothing about bidding."""
    exact: int = 0
    bags: int = 0
    blinds: int = 0
    ten_bids: int = 0
    comeback: int = 0
    comeback_against: str = ""


def awards(room: Room) -> list[Award]:
    """An award that nobody earned is left out."""
    records = _records(room)
    regulars = {name: record for name, record in records.items() if record.hands >= FEWEST_HANDS}
    given = [
        _best(
            "Best bid accuracy",
            {name: record for name, record in regulars.items() if record.exact},
            lambda r: Fraction(r.exact, r.hands),
            lambda r: f"took exactly the bid in {r.exact} of {r.hands} hands ({r.exact / r.hands:.0%})",
        ),
        _best(
            "Fewest bags",
            regulars,
            lambda r: -Fraction(r.bags, r.hands),
            lambda r: f"{count(r.bags, 'bag')} in {r.hands} hands",
        ),
        _best(
            "Biggest comeback",
            {name: record for name, record in records.items() if record.comeback},
            lambda r: r.comeback,
            lambda r: f"won from {r.comeback} behind, against {isolated(r.comeback_against)}",
        ),
        _best(
            "Most blinds made",
            {name: record for name, record in records.items() if record.blinds},
            lambda r: r.blinds,
            lambda r: f"made {count(r.blinds, 'blind bid')}",
        ),
        _best(
            "Most ten-bids made",
            {name: record for name, record in records.items() if record.ten_bids},
            lambda r: r.ten_bids,
            lambda r: f"made {count(r.ten_bids, 'bid')} of ten or more",
        ),
    ]
    return [award for award in given if award.winners]


def _best(
    title: str,
    records: Mapping[str, Record],
    merit: Callable[[Record], Fraction | int],
    say: Callable[[Record], str],
) -> Award:
    best = max(map(merit, records.values()), default=None)
    winners: dict[str, list[str]] = {}
    for name, record in records.items():
        if merit(record) == best:
            winners.setdefault(say(record), []).append(name)
    return Award(title, winners)


def _records(room: Room) -> dict[str, Record]:
    records = {team.name: Record() for team in room.layout.teams.values()}
    for sheet in _finished_sheets(room):
        names = {"a": room.name(sheet.game.a_id), "b": room.name(sheet.game.b_id)}
        for side in SIDES:
            record = records[names[side]]
            _add_hands(record, sheet, side)
            if (comeback := _comeback(sheet, side)) > record.comeback:
                record.comeback, record.comeback_against = comeback, names[other(side)]
    return records


def _finished_sheets(room: Room) -> Iterator[GameSheet]:
    rows = defaultdict(list)
    for row in Entry.objects.filter(game__event=room.event, current=True).only("game", "data"):
        rows[row.game_id].append(row)
    for game in room.games.values():
        if game.status == Game.Status.FINISHED:
            yield load_sheet(game, rows[game.pk])


def _add_hands(record: Record, sheet: GameSheet, side: Side) -> None:
    # With no limit the count is never wound back, so it rises by the hand's own bags.
    no_limit = replace(sheet.rules, bag_limit=None)
    for line in sheet.lines:
        if not isinstance(line.entry, Hand) or line.step is None or line.step.scored is None:
            continue
        play, scored = line.entry[side], line.step.scored[side]
        if play.bid is None:
            continue
        kinds = [each.kind for each in scored.lines]
        record.hands += 1
        record.exact += play.books == play.bid and not {"set", "failed_nil"} & set(kinds)
        record.bags += score_hand(no_limit, line.before, line.entry)[side].bags - line.before[side].bags
        record.blinds += (play.blind and "made" in kinds) + sum(
            nil.blind and not nil.books for nil in play.nils
        )
        record.ten_bids += play.bid >= 10 and "made" in kinds


def _comeback(sheet: GameSheet, side: Side) -> int:
    """The most that the winners were behind, in a game that they went on to win on points."""
    end = sheet.state
    if end.winner != side or end.leader != side or end.ended_by == "forfeit":
        return 0
    return max(line.before[other(side)].score - line.before[side].score for line in sheet.counted)
