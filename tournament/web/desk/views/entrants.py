"""Buttons that take a team into the draw or out of it: a late arrival, a break and a buy-back."""

from django.contrib import messages
from django.http import HttpRequest

from scoring import Refusal
from tournament.services.change import Change
from tournament.services.draw import buy_backs, line
from tournament.services.teams import attendance
from tournament.web.access import Audience, action
from tournament.web.desk import form_state
from tournament.web.desk.forms import posted
from tournament.web.guards.questions import intends


@action(Audience.DIRECTOR)
def admit(request: HttpRequest, change: Change) -> None:
    attendance.admit(change, posted.team(request, change.event))
    messages.success(request, change.told)


@action(Audience.JUDGE)
def set_break(request: HttpRequest, change: Change) -> None:
    team = posted.team(request, change.event)
    match request.POST.get("do"):
        case "start":
            line.start_break(change, team)
        case "give-up-seat":
            note = "Check that they have not begun. The other team keeps its place in line."
            intends(request, "Start the break now", note=note)
            line.start_break(change, team, gives_up_seat=True)
        case "end":
            line.end_break(change, team)
        case _:
            raise Refusal("bad_input", "Say whether the break starts or ends.")
    messages.success(request, change.told)


@action(Audience.DIRECTOR, form_state.buy_back)
def buy_back(request: HttpRequest, change: Change) -> None:
    team, said = posted.team(request, change.event), request.POST.get("answer")
    if said == "take-back":
        buy_backs.take_back(change, team)
        messages.success(request, change.told)
    elif method := request.POST.get("method"):
        buy_backs.answer(change, team, True, method)
    elif said in ("yes", "no"):
        buy_backs.answer(change, team, said == "yes")
    else:
        raise Refusal("bad_input", f"Say whether {team} buy back.")
