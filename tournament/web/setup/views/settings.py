from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring import summarize
from tournament.domain.house_rules import scopes
from tournament.domain.stages.stage_lists import switched_off
from tournament.domain.stages.table_rules import TABLE_RULES, table_rules_of
from tournament.models import Event
from tournament.published.rules_sheet import rules_sheet
from tournament.queries.house_rules import PRESET_TITLES, plans_of
from tournament.queries.teams import play_has_begun
from tournament.services.event import setup
from tournament.services.event.stage_list import set_stages
from tournament.web.access import Audience, form_data, form_page, read_only
from tournament.web.guards.guard import also_shows
from tournament.web.outcomes import Problem, done, saving
from tournament.web.setup import form_state
from tournament.web.setup.forms.house_rules import BiddingForm, TableRuleForms
from tournament.web.setup.forms.readings import ReadingsForm
from tournament.web.setup.forms.stage_list import StageListForm
from tournament.web.setup.forms.stages import StageForm


@read_only(Audience.JUDGE)
def overview(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"sheet": rules_sheet(event), "summary": summarize(plans_of(event)[0].rules)}
    return render(request, "setup/overview.html", context)


@form_page(Audience.DIRECTOR, form_state.readings)
def readings(request: HttpRequest, event: Event) -> HttpResponse:
    form = ReadingsForm(form_data(request), plans_of(event))
    if form.is_valid():
        with saving(request, event, form) as change:
            reach = setup.confirm_readings(change, form.cleaned_data)
            messages.success(request, f"The rules are confirmed. {reach}".strip())
            for warning in scopes.warnings(plans_of(change.event)):
                messages.warning(request, warning)
            if event.readings_confirmed:
                return redirect("settings", event.slug)
            return redirect("desk" if event.teams.exists() else "teams", event.slug)
    return render(request, "setup/readings.html", {"form": form})


@form_page(Audience.DIRECTOR, form_state.event_format, form_state.stage_list, form_state.stages)
def stages(request: HttpRequest, event: Event) -> HttpResponse:
    """The page has two forms: the list of stages, and their settings."""
    arranging = "arrange" in request.POST
    stage_list = StageListForm(request.POST if arranging else None, list(event.stages.all()))
    settings = None if arranging else form_data(request)
    forms = [StageForm(settings, plan, number) for number, plan in enumerate(plans_of(event), 1)]
    refused = Problem()
    if stage_list.is_valid():
        with saving(request, event, stage_list) as change:
            before = plans_of(change.event)
            set_stages(change, stage_list.steps())
            for warning in switched_off(before, plans_of(change.event)):
                messages.warning(request, warning)
            return done(request, "The stages are saved. Their settings are below.", "stages", event.slug)
    elif all(form.is_valid() for form in forms):
        with saving(request, event, refused) as change:
            plans = plans_of(change.event)
            setup.set_plans(change, [form.applied_to(plan) for form, plan in zip(forms, plans, strict=True)])
            running = " A clock that is already running keeps its time." if play_has_begun(event) else ""
            return done(request, f"The format and clock are saved.{running}", "stages", event.slug)
    elif settings is not None:
        refused.message = "Nothing was saved. Fix what is marked."
    if request.method == "POST":
        also_shows(request, form_state.stages if arranging else form_state.stage_list, event=event)
    context = {"forms": forms, "stage_list": stage_list, "refused": refused.message}
    return render(request, "setup/stages.html", context)


@form_page(Audience.DIRECTOR, form_state.table_rules)
def table_rules(request: HttpRequest, event: Event) -> HttpResponse:
    preset = request.GET.get("start", "")
    present = {"table_rules": event.table_rules, "bidding_order": event.bidding_order}
    start = table_rules_of(preset) if preset in TABLE_RULES else present
    bidding = BiddingForm(form_data(request), initial=start)
    rows = TableRuleForms(
        form_data(request), initial=[{"topic": topic, "text": text} for topic, text in start["table_rules"]]
    )
    if rows.is_valid() and bidding.is_valid():
        written = [
            [row["topic"], " ".join(row["text"].split())] for row in rows.cleaned_data if row.get("text")
        ]
        with saving(request, event) as change:
            setup.set_table_rules(change, table_rules=written, **bidding.cleaned_data)
            return done(request, "The table rules are saved.", "table_rules", event.slug)
    context = {"bidding": bidding, "rows": rows, "presets": PRESET_TITLES, "from": PRESET_TITLES.get(preset)}
    return render(request, "setup/table_rules.html", context)
