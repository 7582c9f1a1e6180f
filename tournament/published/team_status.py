"""A team's situation in words, for its phones and for the tablet at the table that it has just left."""

from dataclasses import dataclass
from datetime import timedelta

from scoring import SIDES
from tournament.domain.stages.buy_backs import price_of
from tournament.domain.stages.situations import Awaits, Meeting, Situation, State
from tournament.domain.words import count, ordinal, place_name
from tournament.models import Game
from tournament.published.final_summary import how_the_title_passed
from tournament.published.snapshot import EventSnapshot, isolated
from tournament.published.stage_view import StageView
from tournament.queries.plans import timing_of

THANKS = "Thank you for playing"
WATCH_HERE = "Your table will show here as soon as it is drawn."
NEXT_DRAW = "Wait for the next draw"
ON_BUY_BACKS, FOR_BUY_BACKS = "Waiting on buy-backs", "Wait to see who buys back"
OUTCOMES = {
    Awaits.BUY_BACK: ", you can buy back",
    Awaits.TITLE_UNLESS_BOUGHT_BACK: ", you play again only if a team buys back",
    Awaits.THIRD_UNLESS_BOUGHT_BACK: ", you play for third place unless a team buys back",
    Awaits.CHALLENGER: ", you keep the table",
    Awaits.NEXT_STAGE: ", you are in the next stage",
    Awaits.MARGINS: " by one of the two widest margins, you play the final",
}
"""Each completes "If you win" or "If you lose"."""


@dataclass(frozen=True)
class Status:
    headline: str
    next: str
    brief: str = THANKS
    """The tablet's one line."""
    opponent: str = ""
    table_name: str = ""
    results: str = ""
    """The event's slug, once there are results to link to."""


WAITING = {
    Awaits.GAME: Status("Waiting for your next game", WATCH_HERE, NEXT_DRAW),
    Awaits.GAME_OR_BYE: Status(
        "Waiting for the next round", "Your table, or a bye, will show here once it is drawn.", NEXT_DRAW
    ),
    Awaits.WALKOVER: Status("You have no opponent next", "Watch here for what follows.", "No opponent next"),
    Awaits.MARGINS: Status(
        "Waiting on the margins",
        "The two teams that win by the widest margins play the final.",
        "Wait: the two widest margins play the final",
    ),
    Awaits.BUY_BACK: Status(
        "You can buy back",
        "Tell the desk before the next draw whether you play on.",
        "Buy back? Tell the desk",
    ),
    Awaits.GAME_IF_BOUGHT_BACK: Status(
        ON_BUY_BACKS, "If nobody buys back to meet you, you advance without playing.", FOR_BUY_BACKS
    ),
    Awaits.TITLE_UNLESS_BOUGHT_BACK: Status(
        ON_BUY_BACKS, "If a team buys back, you play again. If not, you have won.", FOR_BUY_BACKS
    ),
    Awaits.THIRD_UNLESS_BOUGHT_BACK: Status(
        ON_BUY_BACKS, "If nobody buys back, you play for third place.", FOR_BUY_BACKS
    ),
    Awaits.CUT: Status("Waiting for the cut", "", "Wait for the cut"),
    Awaits.NEXT_STAGE: Status(
        "You are in the next stage", "Its first draw will show here.", "You advance to the next stage"
    ),
    Awaits.STANDINGS: Status(
        "You have played your last game",
        "The standings decide it when the others finish.",
        "Wait for the final standings",
    ),
    Awaits.TURN: Status("In line", "Watch here for your table.", "Wait for a table"),
    Awaits.OPPONENT: Status(
        "In line", "You are waiting for a new opponent to come free.", "Wait for a new opponent"
    ),
    Awaits.CHALLENGER: Status(
        "Stay at your table", "Your next opponent is the next team to come free.", "Stay at this table"
    ),
    Awaits.END_OF_BREAK: Status(
        "On a break", "Tell the desk when you are back, to join the line.", "On a break"
    ),
}


def game_in_play(snapshot: EventSnapshot, team: int) -> Game | None:
    """The team's game at a table, or else its game that is waiting for one."""
    games = [game for game in snapshot.games_of(team) if game.status in Game.OPEN]
    return min(games, key=lambda game: game.status == Game.Status.QUEUED, default=None)


def status_of(snapshot: EventSnapshot, team: int) -> Status:
    signed_up, stage = snapshot.teams.get(team), snapshot.last_stage_of(team)
    situation, game = stage.situations[team] if stage else None, game_in_play(snapshot, team)
    results = snapshot.event.slug if snapshot.event.finished_at else ""
    if signed_up is None:
        return Status("This team is no longer on the list", "Pick another, or ask at the desk.")
    if signed_up.disqualified_at:
        return Status("You are disqualified", "The desk can tell you why.", "Disqualified", results=results)
    if stage and not game and (waiting := _conflict_status(snapshot, stage, team)):
        return waiting
    if situation and situation.state == State.CHAMPION:
        passed = how_the_title_passed(snapshot)
        then = _sentences(passed and f"You {passed}.", f"{THANKS}.")
        return Status("You are the champions", then, "Champions!", results=results)
    if situation and situation.state == State.PLACED and situation.place:
        place = place_name(situation.place)
        return Status(f"You take {place.lower()}", f"{THANKS}.", f"{place}. {THANKS}", results=results)
    if results:
        return Status("The event is over", f"{THANKS}.", results=results)
    if stage and game:
        return _in_play(snapshot, stage, team, game)
    if signed_up.withdrawn:
        note = stage.standing_of[team].note if stage and not stage.stage.eliminates else ""
        then = f"{note or 'Your results stand.'} Ask at the desk if you want to come back."
        return Status("You have withdrawn", then)
    if stage:
        return _between_games(snapshot, stage, team)
    if not signed_up.checked_in:
        return Status("Check in at the desk", "Only teams that have checked in are drawn.")
    if snapshot.games:
        return Status("You are not in the draw", "Play began without you. Ask at the desk for a place.")
    return Status("You are checked in", WATCH_HERE)


def onward(snapshot: EventSnapshot, game: Game) -> dict[str, dict[str, str]]:
    """Where a finished game's teams go next: `text`, and `against` once their game is drawn."""
    statuses = (status_of(snapshot, game.a_id), status_of(snapshot, game.b_id))
    return {
        side: {"text": status.brief} | ({"against": status.opponent} if status.opponent else {})
        for side, status in zip(SIDES, statuses, strict=True)
    }


def _conflict_status(snapshot: EventSnapshot, stage: StageView, team: int) -> Status | None:
    """The status while a closed game's contested score holds up the team's place or next step."""
    if not snapshot.title_waits or snapshot.event.finished_at:
        return None
    games, state = snapshot.in_question, stage.situations[team].state
    own = [game for game in games if team in game.team_ids]
    # Open play goes on seating its teams.
    if state == State.WAITING and stage.stage.traits.queue and not stage.so_far.stopped:
        return None
    playing_on = not snapshot.teams[team].withdrawn and (own or state == State.WAITING)
    if not (playing_on or state in (State.CHAMPION, State.PLACED)):
        return None
    game = (own or games)[0]
    teams = f"{isolated(game.a.name)} and {isolated(game.b.name)}"
    then = f"It has two versions of the score between {teams}, and must settle them first."
    return Status("Waiting for the desk", then, "Wait: a score is in question")


def _in_play(snapshot: EventSnapshot, stage: StageView, team: int, game: Game) -> Status:
    opponent, table = snapshot.name(game.b_id if team == game.a_id else game.a_id), snapshot.table_of(game)
    if game.held_by_conflict:
        then = "The desk has two versions of this game's score. Stay at the table until it settles them."
    elif game.disputed:
        then = "A judge is looking at this game. Stay at the table."
    elif table is None:
        ahead = [each.pk for each in snapshot.open_games if each.status == Game.Status.QUEUED].index(game.pk)
        then = f"{count(ahead, 'game')} ahead of you in line." if ahead else "You are first in line."
    else:
        then = _at_stake(snapshot, stage, stage.situations[team])
    if table is None:
        return Status("Waiting for a table", then, "Waiting for a table", opponent)
    return Status(f"Table {table.number}", then, str(table), opponent, table.name)


def _at_stake(snapshot: EventSnapshot, stage: StageView, situation: Situation) -> str:
    series = " the series" if situation.series else ""
    last_game = f"This is your last game{' before the cut' if situation.awaits == Awaits.CUT else ''}."
    return _sentences(
        _series(situation),
        f"If you win{series}{_outcome(snapshot, situation.if_won)}." if situation.if_won else "",
        f"If you lose{series}{_outcome(snapshot, situation.if_lost)}." if situation.if_lost else "",
        last_game if situation.games_left == 0 else "",
        "Your break starts after this game." if situation.awaits == Awaits.END_OF_BREAK else "",
        _games_left(snapshot, stage, situation, " after this one"),
        _cut(stage),
    )


def _outcome(snapshot: EventSnapshot, then: Situation) -> str:
    if then.awaits in OUTCOMES:
        return OUTCOMES[then.awaits]
    if then.meeting:
        return f": {_meeting(snapshot, then.meeting)}"
    if then.state == State.CHAMPION:
        return ", you are the champions"
    if then.place:
        return f", you take {place_name(then.place).lower()}"
    return ", you are out" if then.finished else ", you go into the next draw"


def _between_games(snapshot: EventSnapshot, stage: StageView, team: int) -> Status:
    situation, out = stage.situations[team], f"Out. {THANKS}"
    if situation.state == State.MISSED_CUT:
        return Status("You missed the cut", f"The reason for your place is below. {THANKS}.", out)
    if situation.awaits is None:
        reached = stage.standing_of[team].reached
        why = _sentences(
            reached and f"You reached: {reached}.",
            "You won, but two teams won by wider margins." if situation.above_the_line is False else "",
            "The director ruled on who advanced after a correction." if situation.by_ruling else "",
        )
        return Status("You are out", _sentences(why, f"{THANKS}."), out)
    words, above = WAITING[situation.awaits], situation.above_the_line
    told_the_line = above is not None and not situation.games_left
    reopened = [game for game in snapshot.open_games if game.resumed]
    resumed = reopened[0] if reopened and not stage.stage.traits.queue else None
    then = _sentences(
        _being_finished(snapshot, resumed) if resumed else "",
        f"Next: {_meeting(snapshot, situation.meeting)}." if situation.meeting else "",
        _series(situation),
        _games_left(snapshot, stage, situation, lead="You still have "),
        words.next,
        _last_start(snapshot, stage) if stage.stage.traits.queue and not stage.so_far.stopped else "",
        _cut(stage),
        f"As things stand you are {'above' if above else 'below'} the line." if told_the_line else "",
    )
    if situation.awaits == Awaits.BUY_BACK and (price := price_of(stage.so_far.options)):
        return Status(f"{words.headline} for {price}", then, words.brief)
    if situation.bye:
        return Status(f"You {situation.bye.verb}", then, situation.bye.label)
    if situation.place_in_line:
        place = f"{ordinal(situation.place_in_line)} in line"
        return Status(f"You are {place}", then, f"{place}. {words.brief}")
    brief = "Wait: a corrected game is being finished" if resumed else words.brief
    return Status(words.headline, then, brief)


def _being_finished(snapshot: EventSnapshot, game: Game) -> str:
    teams = " and ".join(isolated(snapshot.name(team)) for team in (game.a_id, game.b_id))
    table = snapshot.table_of(game)
    where = f"at table {table.number}" if table else "once they have a table"
    return (
        f"A correction reopened an earlier game, which {teams} finish {where}. Later games may wait for it."
    )


def _meeting(snapshot: EventSnapshot, meeting: Meeting) -> str:
    slot = meeting.opponent
    if slot is None:
        return f"{meeting.round_name}, where you have no opponent"
    if slot.asked:
        return f"{meeting.round_name}, against {isolated(snapshot.name(slot.asked))} if they buy back"
    if slot.team:
        return f"{meeting.round_name}, against {isolated(snapshot.name(slot.team))}"
    return f"{meeting.round_name}, against the {slot.label[0].lower()}{slot.label[1:]}"


def _series(situation: Situation) -> str:
    won, lost = situation.series or (0, 0)
    if not won + lost:
        return "Best of 3." if situation.series else ""
    return f"Best of 3: you {'lead' if won > lost else 'trail' if won < lost else 'are tied'} {won}–{lost}."


def _games_left(
    snapshot: EventSnapshot, stage: StageView, situation: Situation, after: str = "", lead: str = ""
) -> str:
    if not situation.games_left:
        return ""
    more = "more round" if situation.awaits == Awaits.GAME_OR_BYE else "more game"
    stop = stage.stage.stop_at
    in_time = f", if there is time before the {snapshot.event.time_of_day(stop)} stop" if stop else ""
    return f"{lead}{count(situation.games_left, more)}{after}{in_time}."


def _last_start(snapshot: EventSnapshot, stage: StageView) -> str:
    stop, margin = stage.stage.stop_at, timedelta(minutes=timing_of(stage.stage).last_start_minutes)
    return f"No game starts after {snapshot.event.time_of_day(stop - margin)}." if stop else ""


def _cut(stage: StageView) -> str:
    return f"The top {stage.cut} advance." if stage.cut and stage.cut < len(stage.teams) else ""


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
