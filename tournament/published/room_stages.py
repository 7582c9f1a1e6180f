"""A stage as the room sees it: its standings, its rounds and its bracket."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import zip_longest

from tournament.domain.stages.buy_back_offers import Offer, offers
from tournament.domain.stages.situations import Situation, after_the_cut
from tournament.domain.stages.values import RoundPlan, Row, Series, StageSoFar, TeamId
from tournament.models import Stage
from tournament.queries.plans import options_of
from tournament.queries.stages import kind_of, so_far


@dataclass(frozen=True)
class Standing(Row):
    name: str = ""
    ahead_of: str = ""
    """The next team, which `why` compares it with."""
    behind: str = ""
    why_behind: str = ""
    last_in: bool = False
    """The cut line is drawn under this row."""


class StageView:
    """Each part is worked out when it is first wanted, and once."""

    def __init__(self, stage: Stage, then: Stage | None, now: datetime) -> None:
        self.stage = stage
        self.then = then
        """The stage that follows."""
        self._now = now

    @cached_property
    def so_far(self) -> StageSoFar:
        return so_far(self.stage, self._now)

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        if not self.so_far.entrants:
            return ()
        rows = kind_of(self.stage).standings(self.so_far)
        names = {entrant.team: entrant.name for entrant in self.so_far.entrants}
        going_on = [row for row in rows if row.goes_on]
        has_cut = self.cut and going_on and going_on[-1] is not rows[-1]
        last_in = going_on[-1] if has_cut else None
        lines = [Standing(**vars(row), name=names[row.team], last_in=row is last_in) for row in rows]
        return tuple(lines if self.stage.eliminates else _compared(lines))

    @cached_property
    def standing_of(self) -> dict[TeamId, Standing]:
        return {row.team: row for row in self.standings}

    @cached_property
    def outline(self) -> list[RoundPlan]:
        return kind_of(self.stage).outline(self.so_far)

    @cached_property
    def bracket(self) -> list[Series]:
        return kind_of(self.stage).bracket(self.so_far)

    @cached_property
    def offers(self) -> dict[TeamId, Offer]:
        return {offer.entrant.team: offer for offer in offers(kind_of(self.stage), self.so_far)}

    @cached_property
    def situations(self) -> dict[TeamId, Situation]:
        if self.then and self.then.started_at:
            went_on = set(self.then.entrants.values_list("team", flat=True))
            return after_the_cut(self.standings, went_on, eliminates=self.stage.eliminates)
        return kind_of(self.stage).situations(self.so_far) if self.so_far.entrants else {}

    @cached_property
    def cut(self) -> int | None:
        """How many go on to the next stage, if that is decided by the standings."""
        return options_of(self.stage).cut if self.then and not self.stage.eliminates else None

    @property
    def provisional(self) -> bool:
        return self.cut is not None and self.then is not None and self.then.started_at is None

    @property
    def has_pools(self) -> bool:
        return len({row.pool for row in self.standings}) > 1

    @cached_property
    def has_results(self) -> bool:
        """Until then the order is only the random one."""
        return any(game.finished for game in self.so_far.games) or bool(self.so_far.bonuses)


def _compared(rows: Sequence[Standing]) -> Iterator[Standing]:
    """Each row with its neighbors, so that a reason can name the team that it is about."""
    above = None
    for row, below in zip_longest(rows, rows[1:]):
        row = replace(row, ahead_of=below.name if below else "")
        yield replace(row, behind=above.name, why_behind=above.why) if above else row
        above = row
