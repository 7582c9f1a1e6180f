"""The one thing that the director should do next."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from tournament.agenda.event_progress import EventProgress
from tournament.domain.stages.situations import State
from tournament.domain.stages.values import Pairing, RoundPlan
from tournament.domain.words import count, listed, time_of_day
from tournament.models import Game, Stage
from tournament.published.final_summary import how_the_title_passed
from tournament.queries.draws import rounds_named, stop_problem
from tournament.queries.plans import timing_of
from tournament.queries.stages import draft_of, kind_of, next_stage

ON_PAPER = "As each sheet comes in, press its table and type the final score."


@dataclass(frozen=True)
class NextStep:
    do: Literal["readings", "teams", "draw", "publish", "start", "wait", "cut", "settle", "results"]
    title: str
    detail: str = ""
    button: str = ""


def next_step(progress: EventProgress) -> NextStep:
    event = progress.event
    if event.finished_at:
        return _results(progress)
    if step := _score_to_settle(progress):
        return step
    if draft := progress.memoize("draft", lambda: draft_of(event)):
        title = f"{rounds_named([draft])}: the draw is ready"
        return NextStep("publish", title, "It is a draft. The room cannot see it yet.", "Check and publish")
    if not progress.stage.started_at:
        return _before_play(progress)
    if progress.stage.traits.queue and not kind_of(progress.stage).is_over(progress.played):
        return _clock_to_start(progress, str(progress.stage)) or _with_a_line(progress)
    return _during_a_round(progress) if progress.open_games else _between_rounds(progress)


def _score_to_settle(progress: EventProgress) -> NextStep | None:
    """Once a conflict is what play is waiting for."""
    games = progress.snapshot.in_question
    if not games and all(game.held_by_conflict for game in progress.open_games):
        games = progress.open_games
    if not games:
        return None
    detail = "A device sent another version. Nothing is drawn, named or paid on it until you choose."
    return NextStep("settle", f"The score of {games[0]} is in question", detail, "Settle it")


def _results(progress: EventProgress) -> NextStep:
    title, said = "The event is over, with no champion", []
    if champion := progress.event.champion:
        title = f"{champion} are the champions"
        if passed := how_the_title_passed(progress.snapshot):
            said.append(f"They {passed}.")
        # With no playoff the standings decide, and the runners-up will ask how.
        if not progress.stage.eliminates and (first := progress.view.standings[0]).ahead_of:
            said.append(f"Ahead of {first.ahead_of}: {first.why.rstrip('.')}.")
    detail = " ".join([*said, "The projector is showing the result."])
    return NextStep("results", title, detail, "See the results")


def _before_play(progress: EventProgress) -> NextStep:
    if not progress.event.readings_confirmed:
        detail = "Points to win, the time limit, nil and the rest. The usual answers are filled in."
        return NextStep("readings", "Check the rules", detail, "Check the rules")
    away = progress.event.teams.checked_in(False).filter(withdrawn=False, waiting_since=None).count()
    missing = f"{count(away, 'more team is', 'more teams are')} entered but not checked in, so not drawn."
    if progress.checked_in < 2:
        detail = missing if away else "Type them, paste a list, or let them sign up on their phones."
        title = "Check the teams in" if away else "Add the teams"
        return NextStep("teams", title, f"A draw needs at least two. {detail}", title)
    if progress.stage.traits.queue:
        opens = timing_of(progress.stage).opens
        due = f"The rules say that play starts at {time_of_day(opens)}. " if opens else ""
        detail = f"{due}Teams get their tables at once. One that checks in later joins the line."
        return NextStep("draw", f"{progress.checked_in} teams are checked in", detail, _start(progress.stage))
    detail = (
        missing if away else "You see the draw as a draft before the room does." * (progress.checked_in > 2)
    )
    first = [*progress.rounds, *progress.later_rounds][0]
    return NextStep("draw", f"{progress.checked_in} teams are checked in", detail, _draw(first.name))


def _clock_to_start(progress: EventProgress, rounds: str) -> NextStep | None:
    seated = [game for game in progress.open_games if game.status in Game.AT_TABLE]
    if all(game.started_at is not None or game.waited for game in seated):
        return None
    minutes = count(timing_of(progress.stage).minutes or 0, "minute")
    detail = f"Start the clock when they have sat down. They have {minutes}."
    return NextStep("start", f"{rounds}: teams are finding their tables", detail, "Start the clock")


def _with_a_line(progress: EventProgress) -> NextStep:
    finished = sum(game.finished for game in progress.played.games)
    title = f"{progress.stage}: {count(finished, 'game')} finished, {len(progress.open_games)} in play"
    if progress.played.stopped:
        return NextStep("wait", title, "No more games will start.")
    return NextStep("wait", title, f"{ON_PAPER} The next teams are then seated." * progress.event.on_paper)


def _during_a_round(progress: EventProgress) -> NextStep:
    names = list(dict.fromkeys(game.round.name for game in progress.games))
    rounds = listed(names) if len(names) <= 3 else str(progress.stage)
    if step := _clock_to_start(progress, rounds):
        return step
    finished = len(progress.games) - len(progress.open_games)
    own_tables = len({game.table_id for game in progress.games} - {None}) == len(progress.games)
    things = "table" if own_tables else "game"
    title = f"{rounds}: {finished} of {count(len(progress.games), things)} finished"
    ready = [pairing for pairing in _playable(progress) if not pairing.automatic]
    if ready:
        detail = f"{count(len(ready), 'more game')} can be played now."
        return NextStep("draw", title, detail, _draw(ready[0].round_name))
    coming = [] if progress.played.options.rolling else _to_draw(progress)
    upcoming = next(iter([*coming, *progress.later_rounds]), None)
    paper = ON_PAPER * progress.event.on_paper
    return NextStep("wait", title, _left_waiting(progress) or paper, _draw(upcoming.name) if upcoming else "")


def _playable(progress: EventProgress) -> tuple[Pairing, ...]:
    return progress.memoize("draw", lambda: kind_of(progress.stage).draw(progress.played, Random(0)).pairings)


def _left_waiting(progress: EventProgress) -> str:
    """The games that a correction has reopened, and who is without a game meanwhile."""
    resumed = [str(game) for game in progress.open_games if game.resumed]
    if not resumed:
        return ""
    situations = progress.view.situations
    idle = {team for team, each in situations.items() if each.state == State.WAITING}
    names = [entrant.name for entrant in progress.played.entrants if entrant.team in idle]
    who = listed(names) if len(names) <= 6 else count(len(names), "team")
    return f"A correction reopened {listed(resumed)}." + (f" {who} are waiting." if names else "")


def _to_draw(progress: EventProgress) -> list[RoundPlan]:
    """A third-place game is drawn with the final, which names the draw."""
    return [plan for plan in progress.rounds if progress.games_to_draw(plan) > 0 and not plan.for_third]


def _asking(progress: EventProgress, asked: list[str]) -> NextStep:
    """In a bracket, the games that rest on no answer can be drawn meanwhile."""
    title = f"Ask {listed(asked) if len(asked) <= 2 else count(len(asked), 'team')} whether they buy back"
    if ready := _playable(progress):
        detail = f"{count(len(ready), 'game')} can be played whatever they say."
        return NextStep("draw", title, detail, _draw(ready[0].round_name))
    return NextStep("wait", title, "What is played next depends on it.")


def _between_rounds(progress: EventProgress) -> NextStep:
    if asked := progress.asked_to_buy_back:
        return _asking(progress, asked)
    last = progress.games[-1].round.name if progress.games else ""
    if not kind_of(progress.stage).is_over(progress.played):
        upcoming = next((plan.name for plan in _to_draw(progress)), "")
        title = f"{last}: every table has finished" if last else "The next games can be drawn"
        return NextStep("draw", title, button=_draw(upcoming) if upcoming else "Draw the next game")
    title, stopped = f"{progress.stage} is over", stop_problem(progress.event, progress.stage, progress.now)
    if not progress.played.options.cut:
        detail = f"{stopped} There are no playoffs, so the team at the top of the standings wins.".strip()
        return NextStep("cut", title, detail, "Name the champions")
    detail = (
        f"{stopped} The room sees the standings as provisional. Let the teams check them, then make the cut."
        if not progress.stage.eliminates
        else "The teams that are left advance to the next stage."
    )
    if (following := next_stage(progress.stage)) and following.traits.queue:
        return NextStep("cut", title, detail.strip(), _start(following))
    first = progress.later_rounds[0].name if progress.later_rounds else ""
    return NextStep("cut", title, detail.strip(), _draw(first) if first else "Make the cut")


def _start(stage: Stage) -> str:
    return f"Start {stage.name[0].lower()}{stage.name[1:]}"


def _draw(round_name: str) -> str:
    name = round_name[0].lower() + round_name[1:]
    return f"Draw {name}" if name[-1].isdigit() else f"Draw the {name}"
