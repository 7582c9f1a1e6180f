"""The season's table on the projector. It also moves when another of the season's events is corrected."""

from tournament.models import Screen
from tournament.published.room import Room
from tournament.published.seasons import season_of, versions, view_of
from tournament.web.live.pieces import Fragment, Pieces

VIEW = Screen.View.SEASON
MOST_ROWS = 72


def pieces(room: Room, *, wanted: bool) -> Pieces:
    """While no game is open, `between` names it as the view to take turns with the one that suits."""
    season, between = season_of(room), _between_rounds(room)
    if season is None or not (wanted or between):
        return {}

    def make() -> Pieces:
        view = view_of(season)
        rows = [
            (row.line.place, row.line.name, row.line.wins, row.line.losses, row.total)
            for row in view.ranking.rows
        ]
        shown = {
            "name": view.name,
            "about": f"{view.summary} · {view.progress}",
            "rows": rows[:MOST_ROWS],
            "more": len(rows[MOST_ROWS:]),
        }
        return {f"view:{VIEW.value}": Fragment("public/projector/_season.html", shown)} if rows else {}

    found = room.layout.once(f"season {_other_nights(room)}", make)
    return found | {"between": VIEW.value} if found and between else found


def mark(room: Room) -> str:
    """It changes with the season's other events. While no screen shows the table, it costs no query."""
    on_show = _between_rounds(room) or any(screen.view == VIEW for screen in room.layout.screens)
    return _other_nights(room) if on_show else ""


def _between_rounds(room: Room) -> bool:
    return bool(room.games) and not room.open_games


def _other_nights(room: Room) -> str:
    season = season_of(room)
    others = (
        [(event, revision) for event, revision, _ in versions(season) if event != room.event.pk]
        if season
        else []
    )
    return str(sorted(others))
