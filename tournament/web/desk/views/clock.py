"""The clock's buttons: the room's for a director, a table's for any judge."""

from django.http import HttpRequest

from scoring import Refusal
from tournament.models import Game
from tournament.queries.games import load_game
from tournament.services.games import clock, clock_jumps
from tournament.services.lock import Change
from tournament.web.access import Audience, action
from tournament.web.desk.forms import posted


@action(Audience.DIRECTOR)
def room(request: HttpRequest, change: Change) -> None:
    _press(request, change, None)


@action(Audience.JUDGE)
def table(request: HttpRequest, change: Change, game_id: int) -> None:
    _press(request, change, load_game(change.event, game_id))


@action(Audience.DIRECTOR)
def answer_jump(request: HttpRequest, change: Change) -> None:
    if request.POST.get("time") not in ("kept", "passed"):
        raise Refusal("bad_input", "Say whether the games keep their time.")
    clock_jumps.answer(change, time_passed=request.POST["time"] == "passed")


def _press(request: HttpRequest, change: Change, game: Game | None) -> None:
    match request.POST.get("do"):
        case "start":
            clock.start(change, game)
        case "pause":
            clock.pause(change, game)
        case "resume":
            clock.resume(change, game)
        case "add":
            clock.add_time(change, posted.number(request, "minutes"), game, posted.reason(request))
        case "stop" if game:
            clock.move_stop(change, game.stage, posted.stop(request), game)
        case _:
            raise Refusal("bad_input", "The clock has no such button.")
