"""What an event gives a season, worked out once for each revision of that event."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from tournament.domain.stages.values import Credit
from tournament.infra.cache import cached
from tournament.models import Event, Game, Member
from tournament.published import snapshot_cache
from tournament.published.results import can_win, placings
from tournament.published.snapshot import EventSnapshot
from tournament.seasons.rules import wording
from tournament.seasons.rules.values import Night, Person, Stint, TeamNight


@dataclass(frozen=True)
class Fixture:
    """One of a season's events."""

    event: int
    name: str
    slug: str | None
    """None for an unlisted event, whose slug would reveal its name."""
    day: date
    created_at: datetime
    state: Literal["coming", "playing", "over"]
    champion: str | None
    number: int | None = None
    """From 1, by date. None for a championship."""
    weight: Decimal = Decimal(1)

    @property
    def counts(self) -> str:
        """As in "counts double". Empty for a usual night."""
        return f"counts {wording.weight(self.weight)}" if self.weight != 1 else ""

    @property
    def route(self) -> str:
        return "public_results" if self.state == "over" else "public_event"


def outcome_of_event(event_id: int, cache_token: int) -> tuple[Fixture, Night] | None:
    """None if the event has just been deleted."""

    def read() -> tuple[Fixture, Night] | None:
        event = Event.objects.filter(pk=event_id).first()
        return outcome_of(snapshot_cache.current_or_past(event)) if event else None

    return cached(f"outcome:{event_id}", cache_token, read)


def outcome_of(snapshot: EventSnapshot) -> tuple[Fixture, Night]:
    event, over = snapshot.event, snapshot.event.finished_at is not None
    fixture = Fixture(
        event.pk,
        event.name,
        None if event.unlisted else event.slug,
        event.day,
        event.created_at,
        state="over" if over else "playing" if snapshot.games else "coming",
        champion=snapshot.name(event.champion_id) if event.champion_id else None,
    )
    return fixture, Night(tuple(_teams(snapshot)), over)


def _teams(snapshot: EventSnapshot) -> Iterator[TeamNight]:
    placed = placings(snapshot)
    earning = [each for each in placed.values() if can_win(snapshot, each.team)]
    sharing = Counter(each.place for each in earning)
    for placing in earning:
        team = placing.team
        games = [game for game in snapshot.games_of(team) if game.status == Game.Status.FINISHED]
        stints = _stints(snapshot, team, games)
        if not stints and snapshot.event.finished_at:
            stints = (Stint(_people(snapshot.teams[team].sat_in(None)), 0, 0, 0),)
        if stints:
            first = _people(snapshot.teams[team].sat_in(games[0] if games else None))
            yield TeamNight(
                team, placing.name, first, placing.place, sharing[placing.place], placing.earns, stints
            )


def _stints(snapshot: EventSnapshot, team: int, games: Sequence[Game]) -> tuple[Stint, ...]:
    """Each win and loss of the standings, with those who sat for it."""
    tallies: dict[tuple[Person, ...], Counter[str]] = defaultdict(Counter)

    def tally(game: Game | None) -> Counter[str]:
        return tallies[_people(snapshot.teams[team].sat_in(game))]

    for view in snapshot.started:
        if row := view.standing_of.get(team):
            own = [game for game in games if game.stage_id == view.stage.pk]
            for credit in row.credits:
                tally(_game_for(snapshot, credit, own)).update(
                    wins=credit.won, losses=not credit.won, games=credit.game is not None
                )
            if row.bonus_wins:
                tally(own[-1] if own else None).update(wins=row.bonus_wins)
    return tuple(
        Stint(players, int(sums["wins"]), int(sums["losses"]), int(sums["games"]))
        for players, sums in tallies.items()
    )


def _game_for(snapshot: EventSnapshot, credit: Credit, own: Sequence[Game]) -> Game | None:
    """The game whose lineup gets a credit. A bye goes with the team's next game, or else its last."""
    if credit.game is not None:
        return snapshot.games.get(credit.game)
    rounds, bye = snapshot.rounds, credit.bye
    later = (game for game in own if bye and rounds[game.round_id].number > bye.round)
    return next(later, own[-1] if own else None)


def _people(members: Sequence[Member]) -> tuple[Person, ...]:
    return tuple(Person(member.player.hex, member.name) for member in members)
