"""The clock's buttons: all tables' for a director, and one table's for any judge."""

from datetime import time

from django.http import HttpRequest

from scoring import Refusal
from tournament.domain.words import count, time_of_day
from tournament.models import Game
from tournament.queries.games import load_game
from tournament.queries.stages import current_stage
from tournament.services.change import Change
from tournament.services.games import clock, clock_jumps
from tournament.web.access import Audience, action
from tournament.web.desk import form_state
from tournament.web.desk.forms import posted
from tournament.web.guards.questions import intends


@action(Audience.DIRECTOR, form_state.room_clock)
def room(request: HttpRequest, change: Change) -> None:
    _press(request, change, None)


@action(Audience.JUDGE, form_state.table_clock)
def table(request: HttpRequest, change: Change, game_id: int) -> None:
    _press(request, change, load_game(change.event, game_id))


@action(Audience.DIRECTOR, form_state.room_clock)
def answer_jump(request: HttpRequest, change: Change) -> None:
    if request.POST.get("time") not in ("kept", "passed"):
        raise Refusal("bad_input", "Say whether the games keep their time.")
    clock_jumps.answer(change, time_passed=request.POST["time"] == "passed")


@action(Audience.DIRECTOR, form_state.room_clock)
def move_stop(request: HttpRequest, change: Change) -> None:
    stop = _stop_wanted(request, change)
    stage = change.event.stages.filter(number=posted.number(request, "stage")).first()
    if stage is None or stage.number < current_stage(change.event).number:
        raise Refusal("stage_over", "That stage is over, so its stop cannot move.")
    clock.move_stop(change, stage, stop)


def _stop_wanted(request: HttpRequest, change: Change) -> time | None:
    """The posted stop. Any confirmation shows the current time, so that am typed for pm stands out."""
    if stop := posted.stop(request):
        now = change.event.time_of_day(change.now)
        intends(request, f"Move the stop to {time_of_day(stop)}", note=f"It is {now} now.")
    return stop


def _press(request: HttpRequest, change: Change, game: Game | None) -> None:
    match request.POST.get("do"):
        case "start":
            clock.start(change, game)
        case "pause":
            clock.pause(change, game)
        case "resume":
            clock.resume(change, game)
        case "add":
            minutes = posted.number(request, "minutes")
            intends(request, f"Take {count(-minutes, 'minute')} off the clock" if minutes < 0 else "")
            clock.add_time(change, minutes, game, posted.reason(request))
        case "stop" if game:
            clock.move_stop(change, game.stage, _stop_wanted(request, change), game)
        case _:
            raise Refusal("bad_input", "The clock has no such button.")
