"""Changing a game's sheet, by a form or by settling a conflict, and the preview of what that reaches."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import chain

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring import Hand
from tournament import hooks
from tournament.models import Event
from tournament.queries.conflicts import conflicts_of
from tournament.queries.games import load_game, load_sheet
from tournament.queries.harm import DestructiveEffect
from tournament.queries.stages import draft_of
from tournament.services.change import Change
from tournament.services.games import corrections
from tournament.services.lock import writing
from tournament.services.tablet import conflicts
from tournament.web.access import Audience, audience, form_data, form_page, form_post, is_director, name_of
from tournament.web.desk import form_state
from tournament.web.desk.forms import posted, score_sheet
from tournament.web.desk.forms.hand import HandForm, MissedHandForm
from tournament.web.desk.forms.result import ResultForm
from tournament.web.desk.presenters.conflict_versions import compare
from tournament.web.desk.views.game import after_entry, gone, published_game
from tournament.web.guards.questions import intends, sent_again
from tournament.web.outcomes import refusals_to, sent_away

FORMS: dict[str, type[score_sheet.SheetForm]] = {
    "hand": HandForm,
    "fix": HandForm,
    "insert": MissedHandForm,
    "remove": score_sheet.RemoveForm,
    "penalty": score_sheet.PenaltyForm,
    "bonus": score_sheet.BonusForm,
    "foul": score_sheet.FoulForm,
    "clear-fouls": score_sheet.ClearFoulsForm,
    "forfeit": score_sheet.ForfeitForm,
    "result": ResultForm,
    "time": score_sheet.TimeForm,
    "carry-in": score_sheet.CarryInForm,
    "swap": score_sheet.SwapForm,
}
_OF_A_LINE = ("fix", "insert", "remove")


def corrected(
    request: HttpRequest,
    event: Event,
    work: Callable[[Change, str, str], None],
    step: str = "",
    told: Collection[DestructiveEffect] = (DestructiveEffect.ENDED,),
) -> HttpResponse | None:
    """Run `work(change, choice, seen)`. None once it is done, or else the page that asks for the choice.

    That page posts the same form again, with the answer. Any other refusal is the caller's to show.
    `step` and `told` are as for `intends`.
    """

    def warnings(choice: str, seen: str) -> list[str]:
        found = [*chain(*hooks.correction_warnings.send(event, lambda change: work(change, choice, seen)))]
        if found and not is_director(request):
            return ["Money has changed hands on this result, and a director will have to put it right."]
        return found

    choice = request.POST.get("choice", "") if is_director(request) else ""
    intends(request, step, told=set(DestructiveEffect) if choice else told)
    asks = not choice and "money_seen" not in request.POST
    if upset := asks and warnings("", ""):
        return render(request, "money/correction.html", {"upset": upset, "again": sent_again(request.POST)})
    try:
        with writing(event, name_of(request)) as change:
            work(change, choice, request.POST.get("seen", ""))
    except corrections.NeedsChoice as question:
        context = {
            "impact": question.impact,
            "choices": [(each, warnings(each, question.impact.token)) for each in question.impact.choices],
            "again": sent_again(request.POST, "choice", "seen", "why"),
            "why": posted.reason(request),
            "moved": bool(choice),
        }
        return render(request, "desk/impact.html", context)
    return None


@form_page(Audience.JUDGE, form_state.score_sheet)
def edit(request: HttpRequest, event: Event, game_id: int, what: str) -> HttpResponse:
    published = published_game(event, game_id)
    if published is None:
        return gone(request)
    sheet = load_sheet(published)
    line = next((line for line in sheet.lines if str(line.row.uuid) == request.GET.get("line")), None)
    before_the_bids = what == "insert" and "line" not in request.GET and published.bids
    if what in _OF_A_LINE and line is None and not before_the_bids:
        why = "That line has been changed. This is the sheet as it is now."
        return sent_away(request, why, "desk_game", event.slug, game_id)
    if what in ("fix", "insert") and line and not isinstance(line.entry, Hand):
        raise Http404
    form = FORMS[what](form_data(request), sheet, line if what in _OF_A_LINE else None)
    if form.is_valid():
        with refusals_to(form):
            preview = corrected(request, event, partial(_save, form), form.button, form.told)
            if preview is None and request.POST.get("choice") in ("redraw", "replay") and draft_of(event):
                messages.success(
                    request, "The game is corrected. Here is the new draw for the teams it affects."
                )
                return redirect("draft", event.slug)
            return preview or after_entry(request, event, sheet.game)
    template = "desk/result.html" if what == "result" else "desk/edit.html"
    return render(request, template, {"form": form, "game": sheet.game, "what": what})


def _save(form: score_sheet.SheetForm, change: Change, choice: str, seen: str) -> None:
    game, data = load_game(change.event, form.game.pk), form.cleaned_data
    if not game.entries.filter(uuid=data["once"]).exists():
        corrections.correct(
            change, game, lambda sheet: form.apply(change, sheet), choice=choice, seen=seen, why=data["why"]
        )


@audience(Audience.JUDGE)
def conflict_list(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "desk/conflicts.html", {"cases": [compare(each) for each in conflicts_of(event)]})


@form_post(Audience.JUDGE)
def settle(request: HttpRequest, event: Event, conflict_id: int) -> HttpResponse:
    def work(change: Change, choice: str, seen: str) -> None:
        verdict, token = request.POST.get("verdict", ""), request.POST.get("token", "")
        conflicts.settle(
            change, conflict_id, verdict, token, choice=choice, seen=seen, why=posted.reason(request)
        )

    with refusals_to(request):
        if question := corrected(request, event, work):
            return question
        messages.success(request, "The conflict is settled. Both versions are in the log.")
        if request.POST.get("choice") in ("redraw", "replay") and draft_of(event):
            return redirect("draft", event.slug)
        if not event.operations.filter(open=True).exists():
            return redirect("desk", event.slug)
    return redirect("conflicts", event.slug)
