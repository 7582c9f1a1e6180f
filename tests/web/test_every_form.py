"""Walks every form on every staff page, so that a new one is held to the guard without anyone listing it."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.urls import get_resolver, resolve

from scoring import Penalty
from tests.harness.events import hand
from tests.harness.money import charge, offer, tap
from tests.harness.people import set_members
from tests.harness.routes import address, walk
from tests.harness.seasons import season_with
from tests.harness.tablets import bids_of
from tests.harness.tabs import MOVED, Tab
from tests.harness.typed_text import HONEST, all_text
from tournament.models import Event, Staff
from tournament.services.draw import draws
from tournament.services.event import screens, staff
from tournament.services.games import results
from tournament.services.teams import attendance, disqualifying
from tournament.web.access import Audience

STAFF = (Audience.SIGNED_IN, Audience.ORGANIZER, Audience.HOST, Audience.JUDGE, Audience.DIRECTOR)
BEFORE_SIGN_IN = re.compile(r"host/accounts/|host/repair|teams/invitation")
"""These forms use up a link or start a session. They change nothing that a second sending could undo."""

RESTS_ON_NOTHING = {
    "it only adds": {
        *("new_event", "copy_event", "load_event", "casual", "teams", "roster", "invite", "add_screen"),
        *("backups", "bonus_wins", "money", "sign_up", "new_season", "load_season", "add_season_nights"),
    },
    "it names the row, and what to make of it": {
        *("match_players", "alternates", "erase_name", "take_key_back"),
        *("team_marks", "open_sign_up", "game_on_paper", "game_dispute", "end_stage", "choose_address"),
        *("event_on_paper", "cards_printed", "set_break", "disqualify", "undo_disqualification"),
        *("reinstate_team", "remove_staff", "cancel_invitation", "forget_rules", "solos"),
        *("change_account", "waiting_list", "remove_logo", "sponsors", "remove_season_night"),
        *("weigh_season_night", "go_offline", "run_it_for_me", "phone", "regulars", "make_alternate"),
        *("add_artwork", "remove_artwork", "stop_inviting"),
    },
    "its service refuses a page that is out of date": {
        *("draw_make", "draw_take_back", "admit", "extra_game", "game_restore", "run_here"),
        *("settle_conflict", "undo_bonus", "bring_in_sign_ups", "settle_money", "strike_money"),
    },
    "it saves nothing": {"load_rules"},
}

TYPED = {
    "name": "Late Arrivals", "why": "A reason", "side": "a", "place": "1", "announcement": "Pizza is here",
    "a_score": "360", "b_score": "200", "a_bid": "6", "b_bid": "6", "a_books": "7", "b_books": "6",
    "amount": "5", "note": "Raffle",
    "hands": "1", "stop": "23:59", "pasted": "Aces - Ann and Ben",
}  # fmt: skip
"""For fields that start empty, so that most forms get as far as acting."""


def before_play(night):
    tonight = night("jokers", 5)
    set_members(tonight.event.teams.filter(seed=5), checked_in=False)
    for name in ("Lone Player", "Other Player"):
        tonight.event.members.create(name=name)
    tonight.do(screens.add_screen)
    tonight.do(staff.invite, Staff.Role.JUDGE)
    return tonight, {"team_id": tonight.event.teams.first().pk, "solo_id": tonight.event.solos[0].pk}, ""


def with_a_draft(night):
    tonight = night("ace-high", 5)
    tonight.do(draws.draft)
    return tonight, {}, r"/draw/$|>/$"


def in_play(night):
    tonight = night("jokers", 7)
    game, _, gone = tonight.draw()
    tonight.enter(game, hand(None, 7, None), Penalty("b", 75))
    tonight.do(attendance.withdraw, gone.b)
    tonight.do(disqualifying.disqualify, gone.a, "Signaling")
    tonight.add_teams(1)
    with tonight.writing() as change:
        game = tonight.game(game)
        game.bids = {"hand": 2, **bids_of(hand(4, 0, 7))}
        change.save(game)
    tonight.do(results.dispute, game)
    return tonight, {"game_id": game.pk, "team_id": game.a_id}, r"games/|teams/<|standings|disqual|>/$"


def just_seated(night):
    tonight = night("jokers", 5)
    return tonight, {"game_id": tonight.draw()[0].pk}, r">/$"


def in_open_play(night):
    tonight = night("open-play", 5)
    tonight.draw()
    return tonight, {}, r">/$"


def with_buy_backs(night):
    tonight = night("ace-high", 4, options={"buy_back": True})
    game, _ = tonight.draw()
    tonight.finish_round()
    tonight.answer_buy_backs(most=1)
    return tonight, {"game_id": game.pk}, r">/(tables/)?$"


def in_a_season(night):
    tonight = night("league", 4)
    tonight.finish()
    season = season_with(tonight.event.staff.get().user, tonight)
    night("league", 2, name="In no season")
    return tonight, {"season_slug": season.slug}, r"season"


def with_money(night):
    tonight = night("seeded", 4)
    charge(tonight, "25")
    offer(tonight, "70%", "$5")
    team = tonight.event.teams.first()
    tap(tonight, team)
    tonight.finish()
    return tonight, {"entry": f"team-{team.pk}"}, r"/money/"


@pytest.fixture(
    params=[
        with_money,
        in_a_season,
        with_buy_backs,
        in_open_play,
        before_play,
        with_a_draft,
        in_play,
        just_seated,
    ]
)
def buttons(request, night, desk, settings, tmp_path):
    """Each different button of each page in a scene, with its tab and its form."""
    settings.DATA_DIR = tmp_path
    tonight, known, pages = request.param(night)
    found = {}
    for route, view in walk(get_resolver().url_patterns):
        if view.audience not in STAFF or not re.search(pages, route) or "/print/" in route:
            continue
        page = desk.get(address(route, {"slug": tonight.slug, **known}))
        if page.status_code == 200 and "text/html" in page["Content-Type"]:
            tab = Tab(desk, page)
            for form, button in [(each, one) for each in tab.forms for one in each.buttons]:
                target = resolve(urlsplit(tab.address(form, button)).path)
                if target.func.audience in STAFF:
                    key = (target.url_name, *button.sends, button.sends.get("do"))
                    found.setdefault(key, (target, tab, form, button))
    assert len(found) > 5
    return found.values()


@contextmanager
def undone(client):
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies.pop("messages", None)


def everything():
    rows = [model.objects.count() for model in apps.get_app_config("tournament").get_models()]
    return rows, list(Event.objects.values_list("pk", "revision"))


def test_every_form_in_every_template_carries_the_guard():
    faults, names = [], {pattern.name: pattern.callback for pattern in named_routes()}
    for path in (settings.ROOT / "templates").rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text("utf-8"), re.DOTALL):
            targets = re.findall(r"""action="{% url '(\w+)'""", form)
            if BEFORE_SIGN_IN.search(path.as_posix()) or targets == ["sign_out"]:
                continue
            carries = "{% form_guard %}" in form or "guards/_again.html" in form
            if not carries or not all(hasattr(names[target], "readers") for target in targets):
                faults.append((path.name, form[:100]))
        tagged = re.findall(r'{% post_(?:form|button (?:"[^"]*"|\S+)) "(\w+)"', path.read_text("utf-8"))
        faults += [(path.name, target) for target in tagged if not hasattr(names[target], "readers")]
    assert faults == [], "Use {% form_guard %}, and @action, @form_page or @form_post."


def named_routes(patterns=None):
    for pattern in patterns or get_resolver().url_patterns:
        if not getattr(pattern, "namespace", None):
            yield from named_routes(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [pattern]


def test_every_form_says_what_it_shows_or_why_it_need_not():
    bare = {route.name for route in named_routes() if getattr(route.callback, "readers", None) == ()}
    assert bare == set().union(*RESTS_ON_NOTHING.values())


def test_a_fresh_form_is_not_called_stale_and_acts_once_however_often_it_is_sent(buttons):
    faults, acted = [], 0
    for target, tab, form, button in buttons:
        assert hasattr(target.func, "readers"), f"{target.url_name} needs @guarded."
        typed = {
            name: TYPED[name] for name, values in form.data().items() if name in TYPED and not any(values)
        }
        with undone(tab.client):
            before, answer = everything(), tab.send(form, button, typed, follow=False)
            if answer.status_code == 200 and 'name="agreed"' in answer.text:
                assert everything() == before
                tab, typed = Tab(tab.client, answer), {}
                form, button = tab.forms[-1], tab.forms[-1].buttons[0]
                answer = tab.send(form, button, follow=False)
            once = everything()
            acted += once != before
            tab.send(form, button, typed, follow=False)
            # A mark sent again sets what is already so, which still raises the revision.
            same = everything() == once or (target.url_name == "team_marks" and everything()[0] == once[0])
            if MOVED in answer.text or not same:
                faults.append((target.url_name, button.text, "stale" if same else "acted twice"))
    assert faults == []
    assert acted > len(buttons) / 2


@pytest.mark.full
def test_every_text_field_is_cleaned_and_keeps_other_scripts_and_emoji(buttons):
    """Each field gets a direction override, one field at a time, and then the whole database is read."""
    faults, stored = [], 0
    for target, tab, form, button in buttons:
        for control in (each for each in form.controls if each.type in ("text", "textarea")):
            if button is not form.buttons[0]:
                continue
            typed = {
                name: TYPED[name] for name, values in form.data().items() if name in TYPED and not any(values)
            }
            with undone(tab.client):
                tab.send(form, button, typed | {control.name: f"\u202e{HONEST}\u2067"}, follow=False)
                text = all_text()
            stored += HONEST in text
            if "\u202e" in text or "\u2067" in text or (HONEST[:3] in text and HONEST not in text):
                faults.append((target.url_name, control.name))
    assert faults == []
    assert stored


def another_value(control):
    [value] = control.values or [""]
    if control.type in ("checkbox", "radio"):
        return [] if value else control.options
    if control.type == "select":
        return [option for option in control.options if option != value][-1:]
    return [{"number": str(int(value or 7) + 1) if value.isdigit() or not value else "", "time": "21:45"}
            .get(control.type, f"{value}2")]  # fmt: skip


def test_a_form_left_open_puts_back_no_old_value(buttons):
    """One field of each type in each form is changed from a second tab. Then the first is sent untouched."""
    faults = []
    for target, tab, form, button in buttons:
        if button is not form.buttons[0]:
            continue

        def showing(name, tab=tab):
            return [each.data().get(name) for each in Tab(tab.client, tab.client.get(tab.url)).forms]

        editable = [c for c in form.controls if c.type != "hidden" and not (c.type == "radio" and c.values)]
        for control in {control.type: control for control in reversed(editable)}.values():
            with undone(tab.client):
                old = [each.data().get(control.name) for each in tab.forms]
                tab.send(form, button, {control.name: another_value(control)}, follow=False)
                if (saved := showing(control.name)) != old:
                    tab.send(form, button, follow=False)
                    if showing(control.name) != saved:
                        faults.append((target.url_name, control.name))
    assert faults == []
