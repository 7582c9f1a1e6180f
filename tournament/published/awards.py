from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from scoring import SIDES, Hand, Side, other, score_hand
from tournament.domain.words import count
from tournament.models import Entry
from tournament.published.snapshot import EventSnapshot, isolated
from tournament.queries.games import GameSheet, load_sheet

FEWEST_HANDS = 5
"""A team with fewer bid hands has not shown enough for an award that goes by an average."""
LEAST_COMEBACK = 100


@dataclass(frozen=True)
class Award:
    title: str
    winners: Mapping[str, list[str]]
    """The teams that share it, by what they did."""


@dataclass
class TeamFigures:
    hands: int = 0
    """Hands with a bid: one that bids itself shows nothing about bidding."""
    made: int = 0
    exact: int = 0
    bags: int = 0
    blinds: int = 0
    ten_bids: int = 0
    comeback: int = 0
    comeback_against: str = ""


def awards(snapshot: EventSnapshot) -> list[Award]:
    """The event's awards, leaving out any that nobody earned."""
    by_team = _figures_by_team(snapshot)
    regulars = {name: figures for name, figures in by_team.items() if figures.hands >= FEWEST_HANDS}
    given = [
        _best(
            "Best bid accuracy",
            {name: figures for name, figures in regulars.items() if 4 * figures.exact >= figures.hands},
            lambda r: Fraction(r.exact, r.hands),
            lambda r: f"took exactly the bid in {r.exact} of {r.hands} hands ({r.exact / r.hands:.0%})",
        ),
        _best(
            "Fewest bags",
            # A team that is always set takes no bags either.
            {name: r for name, r in regulars.items() if r.bags <= r.hands <= 2 * r.made},
            lambda r: -Fraction(r.bags, r.hands),
            lambda r: f"{count(r.bags, 'bag')} in {r.hands} hands",
        ),
        _best(
            "Biggest comeback",
            {name: figures for name, figures in by_team.items() if figures.comeback >= LEAST_COMEBACK},
            lambda r: r.comeback,
            lambda r: f"won from {r.comeback} behind, against {isolated(r.comeback_against)}",
        ),
        _best(
            "Most blinds made",
            {name: figures for name, figures in by_team.items() if figures.blinds},
            lambda r: r.blinds,
            lambda r: f"made {count(r.blinds, 'blind bid')}",
        ),
        _best(
            "Most ten-bids made",
            {name: figures for name, figures in by_team.items() if figures.ten_bids},
            lambda r: r.ten_bids,
            lambda r: f"made {count(r.ten_bids, 'bid')} of ten or more",
        ),
    ]
    return [award for award in given if award.winners]


def _best(
    title: str,
    by_team: Mapping[str, TeamFigures],
    merit: Callable[[TeamFigures], Fraction | int],
    say: Callable[[TeamFigures], str],
) -> Award:
    best = max(map(merit, by_team.values()), default=None)
    winners: dict[str, list[str]] = {}
    for name, figures in by_team.items():
        if merit(figures) == best:
            winners.setdefault(say(figures), []).append(name)
    return Award(title, winners)


def _figures_by_team(snapshot: EventSnapshot) -> dict[str, TeamFigures]:
    by_team = {team.name: TeamFigures() for team in snapshot.teams.values()}
    for sheet in _counted_sheets(snapshot):
        names = {"a": snapshot.name(sheet.game.a_id), "b": snapshot.name(sheet.game.b_id)}
        for side in SIDES:
            figures = by_team[names[side]]
            add_hands(figures, sheet, side)
            if (comeback := _comeback(sheet, side)) > figures.comeback:
                figures.comeback, figures.comeback_against = comeback, names[other(side)]
    return {team.name: by_team[team.name] for team in snapshot.teams.values() if not team.disqualified_at}


def _counted_sheets(snapshot: EventSnapshot) -> Iterator[GameSheet]:
    """The sheets of the games that the standings count."""
    counted = {credit.game for view in snapshot.started for row in view.standings for credit in row.credits}
    rows = defaultdict(list)
    for row in Entry.objects.filter(game__event=snapshot.event, current=True).only("game", "data"):
        rows[row.game_id].append(row)
    for game in snapshot.games.values():
        if game.pk in counted:
            yield load_sheet(game, rows[game.pk])


def add_hands(figures: TeamFigures, sheet: GameSheet, side: Side) -> None:
    # With no limit the count is never wound back, so it rises by the hand's own bags.
    no_limit = replace(sheet.rules, bag_limit=None)
    for line in sheet.lines:
        if not isinstance(line.entry, Hand) or line.step is None or line.step.scored is None:
            continue
        play, scored = line.entry[side], line.step.scored[side]
        if play.bid is None:
            continue
        kinds = [each.kind for each in scored.lines]
        figures.hands += 1
        made = not {"set", "failed_nil"} & set(kinds)
        figures.made += made
        figures.exact += made and play.books == play.bid
        figures.bags += score_hand(no_limit, line.before, line.entry)[side].bags - line.before[side].bags
        figures.blinds += play.blind and "made" in kinds
        figures.blinds += sum(nil.blind and not nil.books for nil in play.nils)
        figures.ten_bids += play.bid >= 10 and "made" in kinds


def _comeback(sheet: GameSheet, side: Side) -> int:
    """The most that the winners were behind, in a game that they went on to win on points."""
    end = sheet.state
    if end.winner != side or end.leader != side or end.ended_by == "forfeit":
        return 0
    return max(line.before[other(side)].score - line.before[side].score for line in sheet.counted)
