"""Where one team is, and what happens to it next, in sentences for its players."""

from dataclasses import dataclass

from tournament.domain.stages.values import Bracket, ByeKind, Kind, Series
from tournament.domain.words import count
from tournament.models import Game
from tournament.published.room import Room, isolated
from tournament.published.room_stages import StageView, Standing

RESTING = {
    ByeKind.BYE: "You have a bye",
    ByeKind.SITS_OUT: "You sit this one out",
    ByeKind.WALKOVER: "You walk over",
}
WATCH_HERE = "Your table will show here as soon as it is drawn."


@dataclass(frozen=True)
class Prospect:
    headline: str
    next: str
    opponent: str = ""
    table_name: str = ""
    results: str = ""
    """The event's slug, once there are results to link to."""


@dataclass(frozen=True)
class Place:
    stage: str
    row: Standing
    of: int
    cut: int | None
    provisional: bool
    knockout: bool


def prospect(room: Room, team: int, game: Game | None) -> Prospect:
    """`game` is the one that it is playing, or waiting to play."""
    stage, signed_up = room.layout.current, room.layout.teams.get(team)
    if signed_up is None:
        return Prospect("This team is no longer on the list", "Pick another, or ask at the desk.")
    if room.event.finished_at:
        won = room.event.champion_id == team
        return Prospect(
            "You are the champions" if won else "The event is over",
            "Thank you for playing.",
            results=room.event.slug,
        )
    if game and stage:
        return _in_play(room, stage, team, game)
    if signed_up.withdrawn:
        return Prospect("You have withdrawn", "Your results stand. Ask at the desk if you want to come back.")
    if stage and team in stage.standing_of:
        return _between_games(room, stage, team)
    if any(team in earlier.standing_of for earlier in room.layout.started):
        return Prospect("You missed the cut", "The reason for your place is below. Thank you for playing.")
    if not signed_up.checked_in:
        return Prospect("Check in at the desk", "Only teams that have checked in are drawn.")
    if stage and room.games:
        return Prospect("You are not in the draw", "Play began without you. Ask at the desk for a place.")
    return Prospect("You are checked in", WATCH_HERE)


def place_of(room: Room, team: int) -> Place | None:
    """In the last stage that the team reached."""
    view = next((view for view in reversed(room.layout.started) if team in view.standing_of), None)
    if view is None or not view.has_results:
        return None
    row, knockout = view.standing_of[team], view.stage.eliminates
    return Place(view.stage.name, row, len(view.standings), view.cut, view.provisional, knockout)


def _in_play(room: Room, stage: StageView, team: int, game: Game) -> Prospect:
    opponent, table = room.name(game.b_id if team == game.a_id else game.a_id), room.table_of(game)
    if game.status == Game.Status.PENDING:
        then = "A judge is looking at this game. Stay at the table."
    elif table is None:
        queue = [each for each in room.open_games if each.status == Game.Status.QUEUED]
        ahead = queue.index(game)
        then = (
            f"{count(ahead, 'game')} ahead of you in the queue." if ahead else "You are first in the queue."
        )
    else:
        then = _at_stake(room, stage, team, game)
    if table is None:
        return Prospect("Waiting for a table", then, opponent)
    return Prospect(f"Table {table.number}", then, opponent, table.name)


def _at_stake(room: Room, stage: StageView, team: int, game: Game) -> str:
    if not stage.stage.eliminates:
        left = _rounds_left(stage, room.layout.rounds[game.round_id].number)
        rounds = f"{count(left, 'more round')} after this one." if left else "This is the last round."
        return f"{rounds} {_cut(stage)}".strip()
    series = stage.series_of.get(game.series)
    best_of = "Best of three. " if series and series.best_of > 1 else ""
    if series and series.key == "final" and stage.stage.kind == Kind.DOUBLE_KNOCKOUT:
        # The bracket keeps the unbeaten team on the first line of the final.
        if team == series.a.team:
            return f"{best_of}This is the final. You are unbeaten, so if you lose it is played again."
        return f"{best_of}This is the final. You have lost once, so you must win it and then a second final."
    return best_of + _in_a_knockout(room, stage, game)


def _in_a_knockout(room: Room, stage: StageView, game: Game) -> str:
    if game.bracket == Bracket.THIRD_PLACE:
        return "The winners take third place."
    if game.depth == "final":
        return "This is the final."
    if stage.stage.kind == Kind.RANDOM_KNOCKOUT:
        return "The winners go into the draw for the next round."
    won, lost = (stage.fed_by.get(f"{outcome}:{game.series}") for outcome in ("winner", "loser"))
    if won is None:
        return "The two teams that win by the widest margins play the final."
    if_lost = f"If you lose: {_meeting(room, lost, game.series)}." if lost else "If you lose, you are out."
    return f"If you win: {_meeting(room, won, game.series)}. {if_lost}"


def _between_games(room: Room, stage: StageView, team: int) -> Prospect:
    row, rest = stage.standing_of[team], stage.resting.get(team)
    if stage.stage.eliminates:
        due = next((box for box in stage.bracket if box.winner is None and _awaits(box, team)), None)
        if due is None and not row.goes_on:
            return Prospect("You are out", f"You reached: {row.reached}. Thank you for playing.")
        then = f"Next: {_meeting(room, due, team=team)}. " if due else ""
        return Prospect(RESTING[rest.kind] if rest else "You play again", then + WATCH_HERE)
    if _rounds_left(stage, stage.latest_round.get(team, 0)):
        return Prospect(RESTING[rest.kind] if rest else "Waiting for the next round", WATCH_HERE)
    if stage.cut is None:
        return Prospect("You have played your last game", "The standings decide it when the others finish.")
    side = "above" if row.goes_on else "below"
    return Prospect("Waiting for the cut", f"{_cut(stage)} As things stand you are {side} the line.".strip())


def _awaits(box: Series, team: int) -> bool:
    return team in (box.a.team, box.b.team) and not box.games


def _meeting(room: Room, box: Series, series: str = "", team: int | None = None) -> str:
    """A box's round and the other side of it, for the team that is in it or comes to it from `series`."""
    others = [slot for slot in (box.a, box.b) if slot.source.partition(":")[2] != series or not series]
    others = [slot for slot in others if team is None or slot.team != team]
    if len(others) != 1 or box.bye:
        return box.round_name
    slot = others[0]
    against = isolated(room.name(slot.team)) if slot.team else f"the {slot.label[0].lower()}{slot.label[1:]}"
    return f"{box.round_name}, against {against}"


def _rounds_left(stage: StageView, after: int) -> int:
    return 0 if stage.so_far.stopped else sum(plan.number > after for plan in stage.outline)


def _cut(stage: StageView) -> str:
    return f"The top {stage.cut} go on." if stage.cut and stage.cut < len(stage.standings) else ""
