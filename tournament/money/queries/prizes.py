"""Who has won which prize. It is worked out from the results as they stand, so it follows corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournament.domain.words import dollars, listed, ordinal, place_name
from tournament.money.models import Prize
from tournament.money.queries.fees import prizes_of
from tournament.money.queries.ledger import ledger_of
from tournament.money.queries.stakes import prize_words
from tournament.money.rules.amounts import amount_or_share
from tournament.money.rules.prizes import split, worth
from tournament.published.results import can_win, placings
from tournament.published.snapshot import EventSnapshot


@dataclass(frozen=True)
class Won:
    team: int
    name: str
    place: int
    """0 for the qualifying leader."""
    sharing: int
    """How many teams have this place."""
    cents: int
    things: tuple[str, ...]
    """Teams that share a place settle these among themselves."""

    @property
    def title(self) -> str:
        if self.place == Prize.LEADER:
            return "Qualifying leader"
        return f"Tied for {ordinal(self.place)}" if self.sharing > 1 else place_name(self.place)

    @property
    def thing_words(self) -> str:
        return listed(self.things) + " (shared)" * (self.sharing > 1) if self.things else ""

    @property
    def words(self) -> str:
        return " + ".join(filter(None, [amount_or_share(self.cents), self.thing_words])) or dollars(0)


@dataclass(frozen=True)
class PrizeNow:
    prize: Prize
    words: str
    """The prize as it was offered."""
    cents: int
    """The prize's worth with the current pot. For a share, the public sees only what has been won."""
    awarded: bool


@dataclass(frozen=True)
class PrizeList:
    prizes: tuple[PrizeNow, ...] = ()
    won: tuple[Won, ...] = ()
    final: bool = False
    """The event is over, so a prize that has not been awarded has no winner."""

    @property
    def unawarded(self) -> list[PrizeNow]:
        return [each for each in self.prizes if not each.awarded]

    @property
    def shared(self) -> bool:
        return any(each.sharing > 1 for each in self.won)

    @property
    def cents(self) -> int:
        """All that has been won, or still can be."""
        return sum(each.cents for each in self.prizes if each.awarded or not self.final)


def prize_list(snapshot: EventSnapshot) -> PrizeList:
    return snapshot.memoize("prizes", lambda: _prize_list(snapshot))


def _prize_list(snapshot: EventSnapshot) -> PrizeList:
    prizes, final = prizes_of(snapshot.event), snapshot.event.finished_at is not None
    if not prizes:
        return PrizeList(final=final)
    ledger = ledger_of(snapshot.event, snapshot.now)
    offered = {prize.place: (prize.cents, prize.share) for prize in prizes}
    cents = worth(offered, ledger.pot.cents, amounts_first=ledger.fee_settings.amounts_first)
    won: list[Won] = []
    awarded: list[Prize] = []
    for place, teams, places in (*_places(snapshot), *_leaders(snapshot)):
        if covered := [prize for prize in prizes if prize.place in places]:
            awarded += covered
            things = tuple(prize.thing for prize in covered if prize.thing)
            parts = split(sum(cents[prize.place] for prize in covered), teams)
            won += (Won(team, snapshot.name(team), place, len(teams), parts[team], things) for team in teams)
    now = (
        PrizeNow(prize, prize_words(prize, ledger.fee_settings, prizes), cents[prize.place], prize in awarded)
        for prize in prizes
    )
    return PrizeList(tuple(now), tuple(won), final)


Group = tuple[int, list[int], Sequence[int]]
"""A place, the teams that have it by their seeds in that stage, and the places whose prizes they divide."""


def _places(snapshot: EventSnapshot) -> Iterator[Group]:
    """The groups that win prizes. None before there is a champion, since ties are not yet known."""
    event = snapshot.event
    if not (event.finished_at or event.champion_id):
        return
    # A team that quit while qualifying keeps its place, and not the prize for it.
    qualifying = (view for view in snapshot.started if view.cut)
    gone = {entrant.team for view in qualifying for entrant in view.so_far.entrants if entrant.quit}
    earning = (each for each in placings(snapshot).values() if each.earns and each.team not in gone)
    for earns, group in groupby(earning, key=lambda placing: placing.earns):
        tied = list(group)
        if event.finished_at or all(placing.certain for placing in tied):
            yield tied[0].place, [placing.team for placing in tied], earns


def _leaders(snapshot: EventSnapshot) -> Iterator[Group]:
    """The best team that finished the first ranked stage, once that stage is over."""
    view = next((view for view in snapshot.started if not view.stage.eliminates), None)
    if view and snapshot.title_waits and any(game.stage == view.stage for game in snapshot.in_question):
        return
    if view and view.has_results and (view is not snapshot.current or snapshot.event.finished_at):
        gone = {entrant.team for entrant in view.so_far.entrants if entrant.quit}
        stayed = (row.team for row in view.standings if row.team not in gone and can_win(snapshot, row.team))
        if (leader := next(stayed, None)) is not None:
            yield Prize.LEADER, [leader], [Prize.LEADER]
