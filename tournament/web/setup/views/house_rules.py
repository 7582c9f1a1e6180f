from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from scoring import PRESETS, Rules
from tournament.domain.forecast.lengths import MOST_HANDS, trials
from tournament.domain.house_rules import rules_file, scopes
from tournament.domain.house_rules.checks import oddities
from tournament.domain.house_rules.scopes import WHOLE_EVENT, Plans, Scope
from tournament.domain.text_files import about_guess
from tournament.models import Event, SavedRules
from tournament.queries.house_rules import named_rules, plans_of
from tournament.queries.teams import play_has_begun
from tournament.services.change import Change
from tournament.services.event import setup
from tournament.web.access import Audience, action, audience, form_page, form_post, signed_in
from tournament.web.guards.guard import also_shows
from tournament.web.outcomes import done, refusals_to, saving
from tournament.web.setup import form_state
from tournament.web.setup.forms.house_rules import RulesFileForm, RulesForm


@form_page(Audience.DIRECTOR, form_state.house_rules)
def editor(request: HttpRequest, event: Event) -> HttpResponse:
    plans = plans_of(event)
    scope = form_state.scope_asked(request, plans)
    if request.method != "POST":
        key = request.GET.get("start", "")
        if start := named_rules().get(key):
            return _page(request, event, RulesForm(rules=start.rules, started_from=key), loaded=start.title)
        if key == "usual":
            usual = RulesForm(rules=scope.usual_rules(plans), started_from=key)
            return _page(request, event, usual, loaded="earlier games")
        return _page(request, event, RulesForm(rules=scope.rules(plans)))
    form = RulesForm(request.POST)
    if form.is_valid() and form.rules:
        if "download" in request.POST:
            return _download(rules_file.RulesFile(form.cleaned_data["save_as"] or event.name, form.rules))
        with saving(request, event, form) as change:
            messages.success(request, _save(request, change, scope, form.rules, form))
            for warning in scopes.warnings(plans_of(change.event)):
                messages.warning(request, warning)
            return redirect(f"{reverse('house_rules', args=[event.slug])}?for={scope.key}")
    return _page(request, event, form)


@audience(Audience.DIRECTOR)
@require_POST
def preview(request: HttpRequest, event: Event) -> HttpResponse:
    """The worked examples and the verdict for the rules as they are being typed. Nothing is saved."""
    plans = plans_of(event)
    scope = form_state.scope_asked(request, plans)
    form = RulesForm(request.POST)
    if form.is_valid() and form.rules:
        with refusals_to(form):
            scopes.check(scopes.with_rules(plans, scope, form.rules))
    return render(request, "setup/_preview.html", _verdict(form, scope, plans))


@form_post(Audience.DIRECTOR, repeatable=True)
def load_file(request: HttpRequest, event: Event) -> HttpResponse:
    """Put a shared file's rules in the editor, to be looked over before they are saved."""
    also_shows(request, form_state.house_rules, event=event)
    upload = RulesFileForm(request.POST, request.FILES)
    if not upload.is_valid():
        plans = plans_of(event)
        saved = RulesForm(rules=form_state.scope_asked(request, plans).rules(plans))
        return _page(request, event, saved, upload=upload)
    file = upload.cleaned_data["file"]
    if file.guessed_encoding:
        messages.warning(request, about_guess(file.guessed_encoding))
    return _page(request, event, RulesForm(rules=file.rules), loaded=file.name or "the file")


@action(Audience.DIRECTOR)
def forget(request: HttpRequest, change: Change, saved_id: int) -> HttpResponse:
    saved = get_object_or_404(SavedRules, pk=saved_id)
    setup.forget_rules(signed_in(request), saved)
    change.quiet = True
    return done(request, f"{saved} is removed from the saved rules.", "house_rules", change.event.slug)


def _save(request: HttpRequest, change: Change, scope: Scope, rules: Rules, form: RulesForm) -> str:
    preset = form.cleaned_data["started_from"]
    plans = scopes.with_rules(plans_of(change.event), scope, rules, follows=preset == "usual")
    said = ["The house rules are saved.", setup.set_plans(change, plans)]
    if scope == WHOLE_EVENT and preset in PRESETS and setup.follow_preset(change, preset):
        said.append("The table rules have changed to match.")
    if name := form.cleaned_data["save_as"]:
        replaced = setup.save_rules(signed_in(request), name, rules)
        said.append(f"They {'replace those' if replaced else 'are also'} kept as {name}.")
    return " ".join(filter(None, said))


def _download(file: rules_file.RulesFile) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(file.name) or 'house'}.rules.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(rules_file.write(file), "application/json; charset=utf-8", headers=headers)


def _verdict(form: RulesForm, scope: Scope, plans: Plans) -> dict[str, object]:
    hands = trials(form.rules).usual if form.rules and not form.errors else 0
    minutes = scope.plan(plans).timing.minutes
    odd = list(oddities(form.rules)) if form.rules else []
    return {"form": form, "odd": odd, "hands": hands, "very_long": hands >= MOST_HANDS, "minutes": minutes}


def _page(request: HttpRequest, event: Event, form: RulesForm, **context: object) -> HttpResponse:
    plans = plans_of(event)
    scope = form_state.scope_asked(request, plans)
    context.setdefault("upload", RulesFileForm())
    context |= _verdict(form, scope, plans) | {
        "scope": scope,
        "scopes": [(each, each.own_settings(plans)) for each in scopes.scopes(plans)],
        "named": named_rules(),
        "saved": [saved for saved in SavedRules.objects.all() if setup.may_change(signed_in(request), saved)],
        "begun": play_has_begun(event),
    }
    return render(request, "setup/house_rules.html", context)
