"""One team's place and record over the whole event."""

from dataclasses import dataclass

from tournament.domain.stages.situations import Situation
from tournament.published.results import Placing, placings
from tournament.published.room import Room
from tournament.published.room_stages import Standing


@dataclass(frozen=True)
class StageRecord:
    name: str
    row: Standing
    of: int
    cut: int | None


@dataclass(frozen=True)
class Place:
    placing: Placing
    of: int
    situation: Situation
    stages: tuple[StageRecord, ...]
    """Each stage that it has been in, the latest last."""
    ranked: bool
    """It has a place to show: a team in a knockout has none until that is certain."""
    provisional: bool


def place_of(room: Room, team: int) -> Place | None:
    """None until there is a result to go by."""
    views = [view for view in room.layout.started if team in view.standing_of]
    if not any(view.has_results for view in views):
        return None
    placed, last = placings(room), views[-1]
    stages = tuple(
        StageRecord(view.stage.name, view.standing_of[team], len(view.standings), view.cut) for view in views
    )
    ranked = placed[team].certain or not last.stage.eliminates
    return Place(placed[team], len(placed), last.situations[team], stages, ranked, last.provisional)
