"""What needs the staff now."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from tournament.agenda.event_progress import EventProgress
from tournament.domain.stages.game_short import could_have_qualified
from tournament.domain.words import count, listed
from tournament.models import Event, Game, Team
from tournament.queries.attendance import has_room, late_place, late_teams, too_late_to_join
from tournament.queries.clock import clock_of
from tournament.queries.conflicts import conflicts_of
from tournament.queries.devices import Contact, contact_at, open_conflicts
from tournament.queries.games import disputed_by
from tournament.queries.horn import why_left_open
from tournament.queries.plans import timing_of
from tournament.queries.sentences import where
from tournament.queries.stages import kind_of
from tournament.queries.teams import seats_left
from tournament.queries.waiting_list import due_a_place, waiting_list

NO_SHOW_AFTER = timedelta(minutes=10)
Remedy = Literal[
    "game",
    "paper",
    "no_show",
    "all_paper",
    "conflicts",
    "admit",
    "start",
    "extra",
    "teams",
    "waiting",
    "desk",
    "draft",
]


@dataclass(frozen=True)
class Alert:
    about: str
    text: str
    remedy: Remedy
    """With "desk", the desk asks this in a card of its own, and not in its list of alerts."""
    game: Game | None = None
    team: Team | None = None
    waits_for: str = ""
    """If set, nothing is drawn automatically meanwhile. It completes "It is waiting for"."""
    occasion: object = ""
    """Tells this alert from an earlier one about the same table or team."""

    @property
    def key(self) -> str:
        """The same for as long as the alert is about the same thing, so that it sounds only once."""
        return f"{self.remedy} {self.about} {self.occasion}"

    @property
    def for_judges(self) -> bool:
        return self.game is not None or self.remedy == "conflicts"


@dataclass(frozen=True)
class Attention:
    alerts: list[Alert]
    """Those that hold up play come first."""
    troubles: dict[int, str]
    """A few words for each game at a table that has something wrong, by its id."""
    devices: dict[int, Contact]
    """By the table's id."""


def attention(progress: EventProgress) -> Attention:
    event, now = progress.event, progress.now
    seated = [game for game in progress.snapshot.open_games if game.status in Game.AT_TABLE]
    devices = contact_at(event, progress.snapshot.tables, seated, now)
    at_tables = [game for game in progress.games if game.status in Game.AT_TABLE]
    left_open = why_left_open(event, [game for game in at_tables if clock_of(game, now).time_up], now)
    troubles, alerts = {}, []
    for game in at_tables:
        device = devices.get(game.table_id or 0, Contact())
        troubles[game.pk], alert = _trouble(progress, game, device, left_open.get(game.pk, ""))
        if not (alert or troubles[game.pk] or event.is_running_itself):
            alert = _free_table(game, device)
        alerts += [alert] if alert else []
    if _may_all_be_on_paper(progress, at_tables, devices):
        alerts.insert(0, Alert("No table has a device.", "Are they all keeping score on paper?", "all_paper"))
    # A call can come from a table whose game is over, or is of an earlier round.
    games = (*progress.snapshot.games.values(), *progress.snapshot.void_games)
    called = (game for game in games if game.is_calling_judge(now) and game.status not in Game.AT_TABLE)
    alerts += [_calling(progress.snapshot.with_rows(game), now) for game in called]
    about_teams = progress.memoize(
        "teams", lambda: [*_late(progress), *_places_free(progress), *_short(progress), *_buy_backs(progress)]
    )
    conflicts = _conflicts(event) if open_conflicts(event) else []
    alerts = [*clock_jump(progress), *conflicts, *alerts, *about_teams]
    return Attention(sorted(alerts, key=lambda alert: not alert.waits_for), troubles, devices)


def clock_jump(progress: EventProgress) -> list[Alert]:
    jump = progress.jump
    if jump is None:
        return []
    answer = "an answer about the lost time"
    return [Alert("The clock", f"needs {answer}", "desk", waits_for=answer, occasion=jump.at)]


def _buy_backs(progress: EventProgress) -> list[Alert]:
    question, answer = "must say whether they buy back", "an answer from {} about buying back"
    return [
        Alert(name, question, "desk", waits_for=answer.format(name)) for name in progress.asked_to_buy_back
    ]


def _conflicts(event: Event) -> list[Alert]:
    """An alert for each kept dispute, call or held result, and one for all other conflicts."""
    conflicts = conflicts_of(event)
    alert = partial(Alert, remedy="conflicts", waits_for="a conflict to be settled")
    alerts = [
        alert(f"{where(each.sheet.game) if each.sheet else each.rows[0].by}:", f"{call}.", occasion=each.id)
        for each in conflicts
        for call in each.calls
    ]
    holding = [
        each for each in conflicts if each.questions_the_score and each.sheet and each.sheet.state.over
    ]
    games = {each.sheet.game: each.id for each in holding if each.sheet}
    alerts += [
        alert(where(game), f"has two versions of the score of {game}. The result waits.", occasion=latest)
        for game, latest in games.items()
    ]
    if others := [each.id for each in conflicts if not each.calls and each not in holding]:
        text = f"{count(len(others), 'entry', 'entries')} could not be saved as sent. Nothing is lost."
        alerts.append(alert("From the tables:", text, occasion=max(others)))
    return alerts


def _trouble(
    progress: EventProgress, game: Game, device: Contact, left_open: str
) -> tuple[str, Alert | None]:
    """The most pressing thing wrong at a table: a few words for its tile, and its alert."""
    table, event, now = where(game), progress.event, progress.now
    if game.held_by_conflict and not game.judge_called_at:
        return "in question", None
    if game.disputed:
        whose = f" from {team}" if (team := disputed_by(game)) else ""
        text, ruling = f"has a dispute{whose} ({_ago(game.judge_called_at, now)})", f"a ruling at {table}"
        occasion = f"dispute {game.judge_called_at}"
        return "disputed", Alert(table, text, "game", game, waits_for=ruling, occasion=occasion)
    if game.judge_called_at:
        return "judge called", _calling(game, now)
    if event.on_paper:
        # Silence is expected, and at the horn every table is out of time together.
        return "", None
    if event.tables_report and device.state == "none" and game.last_entry_at is None:
        return _report_overdue(progress, game)
    if device.state == "out-of-touch" and not game.on_paper:
        return "disconnected", Alert(
            table, f"has been disconnected for {_ago(device.last_seen, now)}", "paper", game, occasion=game.pk
        )
    if left_open and not game.time_called:
        return "time up", Alert(table, f"is out of time, and {left_open}", "game", game, occasion=game.pk)
    # A device that has only just come may be there to report.
    just_came = device.active_at and now - device.active_at < NO_SHOW_AFTER
    if not just_came and (silence := _silence(game, now)):
        # It has no occasion, or a table that plays on paper would sound in every round.
        return "not begun", Alert(table, f"has entered nothing in {silence}", "no_show", game)
    return "", None


def _silence(game: Game, now: datetime) -> str:
    """How long a table has entered nothing, once that is long enough to ask about."""
    since = game.started_at or game.seated_at
    is_long = since and now - since >= NO_SHOW_AFTER
    return _ago(since, now) if is_long and not game.begun and not game.paused_at else ""


def _report_overdue(progress: EventProgress, game: Game) -> tuple[str, Alert | None]:
    """A table on paper says nothing until its game is over. The desk asks only if it holds the room up."""
    now, clock = progress.now, clock_of(game, progress.now)
    alert = partial(Alert, where(game), remedy="game", game=game, occasion=game.pk)
    if clock.time_up and clock.ends:
        if now - clock.ends >= timedelta(minutes=timing_of(game.stage).grace_minutes):
            return "time up", alert("is out of time, and has reported no score")
        return "", None
    since = game.seated_at or now
    ends = [other.finished_at for other in progress.games if other.finished_at and other.finished_at > since]
    if len(ends) > len(progress.open_games) and now - max(ends) >= NO_SHOW_AFTER and _silence(game, now):
        return "no score yet", alert(f"has reported no score, {_ago(max(ends), now)} after most tables")
    return "", None


def _may_all_be_on_paper(progress: EventProgress, games: list[Game], devices: dict[int, Contact]) -> bool:
    event = progress.event
    if event.on_paper or any(device.state != "none" for device in devices.values()):
        return False
    # Once scores are coming in, the answer would change nothing that matters.
    if event.tables_report and any(game.last_entry_at for game in progress.snapshot.games.values()):
        return False
    return sum(bool(_silence(game, progress.now)) for game in games) > 1


def _free_table(game: Game, device: Contact) -> Alert | None:
    """Prompt the desk to start a waiting game's clock, where no device can say that the teams sat down."""
    if game.waited and game.started_at is None and device.state in ("none", "out-of-touch"):
        return Alert(where(game), f"is free for {game}", "start", game, occasion=game.pk)
    return None


def _calling(game: Game, now: datetime) -> Alert:
    table, since = where(game), game.judge_called_at
    text = f"is calling a judge ({_ago(since, now)})"
    return Alert(table, text, "game", game, waits_for=f"a judge at {table}", occasion=since)


def _ago(instant: datetime | None, now: datetime) -> str:
    minutes = int((now - (instant or now)).total_seconds() // 60)
    return count(minutes, "minute") if minutes else "under a minute"


def _late(progress: EventProgress) -> list[Alert]:
    alerts = []
    late = list(late_teams(progress.stage)[:10])
    if not late or progress.event.finished_at:
        return []
    room_for_one = has_room(progress.stage)
    for team in late:
        alert = partial(Alert, team.name, team=team, waits_for=f"a decision on {team}, who arrived late")
        if room_for_one and (place := late_place(progress.stage, team, progress.now)):
            alerts.append(alert(f"arrived late, and can {place.how}", "admit"))
        else:
            alerts.append(alert("arrived late, and the draw has no room for them now", "teams"))
    return alerts


def _places_free(progress: EventProgress) -> list[Alert]:
    event, waiting = progress.event, waiting_list(progress.event)
    due = [each.row.name for each in due_a_place(waiting, seats_left(event))] if waiting else []
    if not due or too_late_to_join(event, progress.now):
        return []
    who = f"{due[0]} and {len(due) - 1} more" if due[1:] else due[0]
    text, decision = f"There is a place for {who}.", "a decision on the waiting list"
    return [Alert("Waiting list:", text, "waiting", waits_for=decision, occasion=due[0])]


def _short(progress: EventProgress) -> list[Alert]:
    if not progress.stage.traits.extra_games or progress.open_games or not progress.later_rounds:
        return []
    if not progress.stage.started_at or any(progress.games_to_draw(plan) > 0 for plan in progress.rounds):
        return []
    names = {entrant.team: entrant.name for entrant in progress.played.entrants}
    short = [names[row.team] for row in could_have_qualified(kind_of(progress.stage), progress.played)]
    text, decision = "are a game short, and could have made the cut", "a decision on an extra game"
    return [Alert(listed(short), text, "extra", waits_for=decision)] if short else []
