from datetime import UTC, datetime, time

import pytest
from django.urls import reverse

from scoring import PRESETS
from tests.harness.events import Night
from tests.harness.page_forms import shown, submit
from tournament.domain.stages.formats import FORMATS
from tournament.models import Event, Game, SavedRules, Team
from tournament.queries.house_rules import dealing_of, plans_of
from tournament.services.event import setup


def test_a_director_sees_only_their_own_events(client, night, stranger):
    Night(stranger, name="<b>Mine</b>").draw()
    Night(stranger, name="Casual", hidden=True)
    night(name="Theirs")
    client.force_login(stranger)
    page = client.get("/events/").text
    assert "&lt;b&gt;Mine&lt;/b&gt;" in page
    assert "4 teams" in page
    assert "In play" in page
    assert not any(name in page for name in ("Theirs", "Casual", "<b>Mine"))


@pytest.mark.parametrize("format", FORMATS)
def test_a_new_event_has_its_formats_plan_and_one_click_accepts_the_readings(desk, format):
    page = submit(desk, "new_event", name="Spring  Open", format=format, time_zone="Asia/Tokyo")
    event = Event.objects.get()
    assert page.redirect_chain == [("/desk/spring-open/readings/", 302)]
    assert (event.name, event.time_zone, event.readings_confirmed) == ("Spring Open", "Asia/Tokyo", False)
    assert submit(desk, "readings", event).redirect_chain == [("/desk/spring-open/", 302)]
    event.refresh_from_db()
    assert event.readings_confirmed
    assert plans_of(event) == list(FORMATS[format].stages)


def test_another_sheet_brings_its_table_rules_and_its_horn(desk):
    submit(desk, "new_event", name="Mixed", format="ace-high", rules="jokers")
    event = Event.objects.get()
    (plan,) = plans_of(event)
    assert (plan.rules, plan.timing.minutes, plan.timing.dealt_hand_counts) == (PRESETS["jokers"], 45, False)
    assert "first diamond" in dealing_of(event).first_dealer


def test_a_refused_event_keeps_what_was_typed(desk):
    timed = SavedRules.objects.create(name="Timed", rules={**PRESETS["ace-high"].as_dict(), "target": None})
    for wrong, says in [
        ({"time_zone": "Mars"}, "valid choice"),
        ({"rules": f"saved-{timed.pk}"}, "for ever"),
    ]:
        page = submit(desk, "new_event", name="Spring Open", format="double", **wrong)
        assert says in page.text
        assert (shown(page)["name"], shown(page)["format"]) == (["Spring Open"], ["double"])
    assert not Event.objects.exists()


def test_a_changed_reading_reaches_every_stage_that_it_concerns(desk, night):
    jokers = night("jokers")
    submit(desk, "readings", jokers, overbook_points="1", ten_bid_set_points="200", four_game_semis="True")
    first, second = plans_of(jokers.event)
    assert [(plan.rules.overbook_points, plan.rules.target) for plan in (first, second)] == [
        (1, 350),
        (1, 500),
    ]
    assert (first.options.four_game_semis, second.options.four_game_semis) == (False, True)
    submit(desk, "readings", jokers, ten_bid_set_points="None")
    assert plans_of(jokers.event)[1].rules.ten_bid_set_points is None


def test_accepting_the_readings_again_keeps_a_value_that_is_not_on_offer(desk, night):
    odd = night(rules={"ten_bid_extra": 25})
    assert "The rules are confirmed" in submit(desk, "readings", odd).text
    assert plans_of(odd.event)[0].rules.ten_bid_extra == 25


def test_details_change_but_the_address_does_not(desk, night):
    old = night()
    submit(desk, "event_details", old, name="Renamed", time_zone="Europe/Paris", confirm_results=[])
    event = old.event
    assert (event.name, event.time_zone, event.confirm_results) == ("Renamed", "Europe/Paris", False)
    assert event.slug == old.slug
    assert event.log.last().before["name"] == "Winter Spades Night"


def test_mending_the_time_zone_keeps_the_stop_at_its_time_of_day(simulated):
    jokers = simulated("jokers")
    (game, _) = jokers.draw()
    jokers.do(setup.set_details, name="Night", time_zone="Atlantic/Cape_Verde", confirm_results=True)
    assert jokers.game(game).stop_at == datetime(2026, 3, 14, 21, tzinfo=UTC)


@pytest.mark.parametrize("with_teams", [True, False])
def test_a_copy_has_the_set_up_and_none_of_the_play(desk, night, with_teams):
    last_year = night(
        "jokers", rules={"target": 300}, hall_closes=time(23), table_rules=[["Snacks", "None."]]
    )
    last_year.finish()
    submit(desk, "copy_event", last_year, name="Next year", with_teams="on" if with_teams else [])
    copy = Event.objects.get(name="Next year")
    assert plans_of(copy) == plans_of(last_year.event)
    assert (copy.hall_closes, copy.table_rules, copy.champion) == (time(23), [["Snacks", "None."]], None)
    assert (copy.games.count(), copy.teams.filter(checked_in=False).count()) == (0, 4 * with_teams)


def test_deleting_says_what_goes_first_and_spares_other_events(desk, night):
    doomed, spared = night(teams=5), night()
    doomed.play_out(doomed.draw()[0])
    url = reverse("delete_event", args=[doomed.slug])
    page = desk.get(url).text
    assert all(words in page for words in ("5 teams", "2 games and 7 hands", "1 game is still being played"))
    desk.post(url)
    assert Event.objects.count() == 2
    assert "is deleted" in desk.post(url, {"delete": ""}, follow=True).text
    assert (Event.objects.get().pk, Team.objects.count(), Game.objects.count()) == (spared.id, 4, 0)
