"""Settings that one step must not drop on its way to another."""

from dataclasses import replace
from datetime import time

import pytest

from tests.harness.tabs import open_tab
from tournament.models import Event
from tournament.queries.house_rules import plans_of
from tournament.services.draw import tables
from tournament.services.event import screens, setup


def set_rules(desk, night, scope, start="", **typed):
    return open_tab(desk, "house_rules", night, query=f"?for={scope}&start={start}").press("Save", typed)


@pytest.mark.parametrize(("format", "scope"), [("seeded", "final"), ("round-robin", "stage-2")])
def test_a_part_keeps_the_points_to_win_that_it_was_given_until_it_is_told_to_follow(
    desk, night, format, scope
):
    tonight = night(format)

    def final():
        rules = plans_of(tonight.event)[-1].rules_for("final")
        return rules.target, rules.min_bid

    set_rules(desk, tonight, scope, target=500)
    page = set_rules(desk, tonight, "all", target=300, min_bid=3)
    assert (plans_of(tonight.event)[0].rules.target, final()) == (300, (500, 3))
    assert "Points to win: 500. Changes below leave this alone." in page.text
    set_rules(desk, tonight, scope, start="usual")
    set_rules(desk, tonight, "all", target=250)
    assert final() == (250, 3)


def test_playoffs_keep_their_points_to_win_when_the_events_pass_through_the_same_number(desk, night):
    jokers = night("jokers")
    for target in (500, 300):
        set_rules(desk, jokers, "all", target=target)
    assert [plan.rules.target for plan in plans_of(jokers.event)] == [300, 500]


@pytest.fixture
def tuned(night):
    jokers = night("jokers", 8, timing={"stop": time(21, 30)})
    qualifying, knockout = plans_of(jokers.event)
    knockout = replace(
        knockout, options=replace(knockout.options, best_of_three=("final",), third_place=True)
    )
    jokers.do(setup.set_plans, [qualifying, knockout])
    return jokers


def change_format(desk, night, format):
    return open_tab(desk, "forecast", night).press("Use this", format=format, tables=2)


def test_another_format_keeps_each_stages_rules_stop_and_options(desk, tuned):
    page = change_format(desk, tuned, "round-robin")
    pools, knockout = plans_of(tuned.event)
    assert (pools.rules.target, pools.timing.stop) == (350, time(21, 30))
    assert (knockout.rules.target, knockout.options.best_of_three) == (500, ("final",))
    assert knockout.options.third_place
    assert "It keeps this event's house rules." in page.text


def test_what_a_format_has_no_place_for_is_named_before_and_after(desk, tuned):
    lost = "Points to win: 350 (Qualifying); The 9:30 pm stop (Qualifying); "
    lost += "Play a game for third place (Playoffs)"
    assert lost in open_tab(desk, "forecast", tuned).response.text
    assert lost in change_format(desk, tuned, "double").text
    [stage] = plans_of(tuned.event)
    assert (stage.rules.target, stage.options.best_of_three) == (500, ("final",))


def test_a_what_if_is_saved_only_by_its_own_button(desk, tuned):
    page = change_format(desk, tuned, "seeded")
    assert (tuned.event.table_limit, tuned.event.starts) == (None, None)
    page.press("Save tables and hours")
    assert (tuned.event.table_limit, tuned.event.starts) == (2, time(18))


def test_a_copy_has_the_same_tables_and_screens(desk, night):
    model = night(teams=6, on_paper=True)
    one, two, _ = model.event.tables.all()
    team = model.event.teams.last()
    model.do(
        tables.update, {one.pk: tables.Setting("By the door", True, team), two.pk: tables.Setting("", False)}
    )
    model.do(screens.add_screen)
    model.event.screens.update(view="bracket", theme="light")
    open_tab(desk, "copy_event", model).press("Create the copy", with_teams="on")
    copy = Event.objects.latest("pk")

    def hall(event):
        own = event.tables.values_list("number", "name", "in_use", "kept_for__name")
        return list(own), list(event.screens.values_list("number", "view", "theme")), event.on_paper

    assert copy.pk != model.id
    assert hall(copy) == hall(model.event)
    assert copy.tables.first().kept_for.event == copy
