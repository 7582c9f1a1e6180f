"""Two tabs, or two staff: what the later one saves, and what it is told."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scoring import Penalty
from tests.harness.events import hand
from tests.harness.money import is_paid
from tests.harness.tablets import bids_of
from tests.harness.tabs import MOVED, open_tab
from tournament.infra.clock_watch import Leap
from tournament.models import Event, Site
from tournament.queries.house_rules import plans_of
from tournament.services.draw import drafts, draws
from tournament.services.games import clock, clock_jumps, results
from tournament.services.host import site
from tournament.services.teams import check_in, seeds


def two_tabs(*where, **more):
    return open_tab(*where, **more), open_tab(*where, **more)


def lock_bids(night, game, a, b):
    with night.writing() as change:
        game = night.game(game)
        game.bids = {"hand": game.hands + 1, **bids_of(hand(a, 0, b))}
        change.save(game)


def test_two_directors_changes_to_the_stages_are_both_kept(desk, night):
    jokers = night("jokers")
    first, second = two_tabs(desk, "stages", jokers)
    first.press(
        "Save", {"stage1-rounds": 5, "stage2-best_of_three": ["final"], "stage1-bye_counts_as_win": []}
    )
    page = second.press("Save", {"stage2-minutes": 40})
    qualifying, knockout = plans_of(jokers.event)
    assert (qualifying.options.rounds, qualifying.options.bye_counts_as_win) == (5, False)
    assert (knockout.options.best_of_three, knockout.timing.minutes) == (("final",), 40)
    assert "Changed since you opened the page, and kept: Qualifying: Games for each team" in page.text


@pytest.mark.parametrize(("button", "target"), [("Use mine", 400), ("Keep what it is now", 300)])
def test_a_rule_that_both_changed_is_asked_about_and_nothing_typed_is_lost(desk, event, button, target):
    first, second = two_tabs(desk, "house_rules", event)
    first.press("Save", target=300, bag_limit=7)
    asked = second.press("Save", target=400, min_bid=3)
    assert "Points to win It is now 300 Yours 400" in asked.text
    assert plans_of(event.event)[0].rules.min_bid != 3
    asked.press(button)
    rules = plans_of(event.event)[0].rules
    assert (rules.target, rules.bag_limit, rules.min_bid) == (target, 7, 3)


def test_the_same_change_made_twice_is_no_conflict(desk, event):
    first, second = two_tabs(desk, "house_rules", event)
    first.press("Save", target=300)
    assert "The house rules are saved." in second.press("Save", target=300).text


def test_a_form_that_comes_back_with_an_error_still_undoes_nothing(desk, event):
    first, second = two_tabs(desk, "house_rules", event)
    first.press("Save", bag_limit=7)
    refused = second.press("Save", target="many")
    open_tab(desk, "house_rules", event).press("Save", min_bid=3)
    refused.press("Save", target=400)
    rules = plans_of(event.event)[0].rules
    assert (rules.target, rules.bag_limit, rules.min_bid) == (400, 7, 3)


def test_table_rules_that_both_changed_are_shown_side_by_side(desk, event):
    first, second = two_tabs(desk, "table_rules", event)
    first.press("Save", {"form-0-text": ""})
    left = event.event.table_rules
    asked = second.press("Save", {"form-1-text": "No drinks on the table."})
    assert MOVED in asked.text
    assert "No drinks on the table." in asked.text
    asked.press("Keep what it is now")
    assert event.event.table_rules == left


def test_renaming_a_team_leaves_the_paid_mark_that_the_door_has_set(desk, event):
    team = event.event.teams.first()
    tab = open_tab(desk, "edit_team", event, team)
    event.do(check_in.set_paid, team, True)
    tab.press("Save", name="Renamed")
    team.refresh_from_db()
    assert (team.name, is_paid(team)) == ("Renamed", True)


def test_naming_one_table_leaves_another_out_of_use(desk, event):
    one, two = event.event.tables.all()
    first, second = two_tabs(desk, "tables", event)
    first.press("Save the tables", {f"in-use-{two.pk}": []})
    second.press("Save the tables", {f"name-{one.pk}": "Stage"})
    tables = list(event.event.tables.values_list("name", "in_use"))
    assert tables == [("Stage", True), ("", False), ("", True)]


def test_seeds_are_not_mixed_with_somebody_elses_but_a_new_team_is_no_bar(desk, event):
    first, second, *_ = event.event.teams.all()
    swapped = {f"seed_{first.pk}": 2, f"seed_{second.pk}": 1}
    tab = open_tab(desk, "seeds", event)
    event.add_teams(1)
    assert "The seeds are saved." in tab.press("Save", swapped).text
    tab = open_tab(desk, "seeds", event)
    event.do(seeds.place, {first.pk: 5})
    assert f"{first}: seed 5" in tab.press("Save", {f"seed_{first.pk}": 1, f"seed_{second.pk}": 2}).text


def test_answering_a_call_does_not_dismiss_a_dispute_that_came_after_it(desk, event, game):
    event.do(results.call_judge, game)
    tab = open_tab(desk, "desk_game", event, game)
    event.do(results.dispute, game, "b")
    asked = tab.press("Done", why="Showed them the rule")
    assert f"{game.b} dispute a hand" in asked.text
    assert event.game(game).status == "pending"
    page = asked.press("Go ahead anyway")
    assert page.url == f"/desk/{event.slug}/"
    assert event.event.log.filter(kind="ruled").get().why == "Showed them the rule"


def test_clearing_bids_does_not_clear_newer_ones(desk, event, game):
    lock_bids(event, game, 4, 7)
    tab = open_tab(desk, "desk_game", event, game)
    event.enter(game, hand(4, 5, 7))
    lock_bids(event, game, 4, 7)
    assert "It is now Hand 2" in tab.press("Clear the bids").text
    assert event.game(game).bids["hand"] == 2


@pytest.mark.parametrize("route", ["game_hand", "game_paper"])
def test_a_hand_from_the_desk_does_not_replace_bids_that_its_page_did_not_show(desk, event, game, route):
    tab = open_tab(desk, route, event, game)
    lock_bids(event, game, 4, 7)
    typed = {"a_bid": 5, "a_books": 7, "b_bid": 6, "b_books": 6, "0-0": 5, "0-1": 7, "0-2": 6}
    asked = tab.press("Save the hand", typed)
    assert f"It is now Hand 1: {game.a} bid 4" in asked.text
    asked.press("Go ahead anyway")
    assert event.game(game).score_a == 52


def test_a_table_with_a_later_stop_shows_its_own(desk, simulated):
    jokers = simulated("jokers")
    game = jokers.draw()[0]
    jokers.do(clock.add_time, 10, game)
    stops = [form.data().get("stop") for form in open_tab(desk, "desk_game", jokers, game).forms]
    assert ["20:10"] in stops


def test_a_penalty_that_another_judge_has_entered_is_pointed_out(desk, event, game):
    tab = open_tab(desk, "game_penalty", event, game)
    event.enter(game, hand(5, 7, 6), Penalty("a", 50))
    asked = tab.press("Take the points", side="a", points=50)
    assert f"{game.a} lose 50 points as a penalty" in asked.text
    assert event.game(game).score_a == 2


def test_a_new_hand_is_no_bar_to_a_penalty(desk, event, game):
    tab = open_tab(desk, "game_penalty", event, game)
    event.enter(game, hand(5, 7, 6))
    tab.press("Take the points", side="a", points=50)
    assert event.game(game).score_a == 2


def test_an_answer_about_a_short_sleep_is_not_applied_to_a_longer_one(desk, event, game):
    woke = timezone.now()
    clock_jumps.note(Leap(timedelta(minutes=2), timedelta()), woke)
    tab = open_tab(desk, "desk", event)
    clock_jumps.note(Leap(timedelta(hours=1), timedelta()), woke + timedelta(hours=1))
    asked = tab.press("No, give the time back")
    assert MOVED in asked.text
    assert event.game(game).deadline == game.deadline
    asked.press("Go ahead anyway")
    assert event.game(game).deadline == game.deadline + timedelta(minutes=62)


def test_five_minutes_are_added_once_by_one_page_or_by_two(desk, event, game):
    first, second = two_tabs(desk, "desk", event)
    first.press("+5 min")
    assert "sent twice, and done once" in first.press("+5 min").text
    assert "The clock gains 5 minutes. (director" in second.press("+5 min").text
    assert (event.game(game).deadline - game.deadline).total_seconds() == 300


def test_a_refused_form_can_be_sent_again(desk, event):
    game = event.draw()[0]
    tab = open_tab(desk, "desk", event)
    event.event.games.update(deadline=None)
    assert "No clock is running." in tab.press("+5 min").text
    event.event.games.update(deadline=game.deadline)
    tab.press("+5 min")
    assert (event.game(game).deadline - game.deadline).total_seconds() == 300


def test_a_draft_is_not_published_with_a_swap_that_the_page_did_not_show(desk, event):
    draw = event.do(draws.draft)
    tab = open_tab(desk, "draft", event)
    event.do(drafts.swap, draw.pk, *(game.a for game in draw.games.all()))
    assert "change places in the draft" in tab.press("Publish").text
    assert event.open_games() == []


def test_removing_every_team_spares_one_that_has_just_signed_up(desk, event):
    tab = open_tab(desk, "teams", event)
    event.add_teams(1)
    assert "You saw 4 teams It is now 5 teams" in tab.press("Remove every team").text
    assert event.event.teams.count() == 5


def test_a_question_keeps_the_bar_of_its_forms_page(desk, event, game):
    of_event, of_site = open_tab(desk, "desk_game", event, game), open_tab(desk, "site_settings")
    site.update(restores=Site.current().restores + 1)
    asked = [of_event.press("Mark disputed").text, of_site.press("Save").text]
    assert [(MOVED in text, "Door Desk Standings" in text) for text in asked] == [(True, True), (True, False)]


def test_a_page_from_before_a_restore_asks(desk, event, game):
    tab = open_tab(desk, "desk_game", event, game)
    site.update(restores=Site.current().restores + 1)
    assert "Backups restored" in tab.press("Mark disputed").text
    assert event.game(game).status == "ready"


@pytest.mark.parametrize("page", ["games/{game}/fix/?line=gone", "teams/solos/0/", "money/of/team-0/"])
def test_a_refresh_of_what_is_gone_leaves_no_warning_for_a_later_page(desk, event, game, page):
    url = f"/desk/{event.slug}/{page.format(game=game.pk)}"
    refresh = desk.get(url, headers={"HX-Request": "true"})
    assert (refresh.status_code, list(desk.get(refresh.url).context["messages"])) == (302, [])
    assert len(desk.get(url, follow=True).context["messages"]) == 1


def test_a_games_page_says_that_it_was_redrawn(desk, event, game):
    tab, penalty = open_tab(desk, "desk_game", event, game), open_tab(desk, "game_penalty", event, game)
    event.do(draws.take_back, game.draw_id)
    refresh = desk.get(tab.url, headers={"HX-Request": "true"})
    assert (refresh.status_code, desk.get(tab.url).status_code) == (200, 404)
    assert "This game is no longer in the draw" in refresh.text
    assert "no longer in the draw" in tab.press("Mark disputed").text
    assert "no longer in the draw" in penalty.press("Take the points", side="a").text


def test_a_post_with_no_token_is_refused(desk, event, game):
    answer = desk.post(f"/desk/{event.slug}/clock/", {"do": "add", "minutes": 5, "guard": []})
    assert (answer.status_code, event.game(game).deadline) == (403, game.deadline)
    assert "Nothing was changed" in answer.text


def test_a_token_that_has_been_cut_short_changes_nothing_and_says_so(desk, event):
    page = open_tab(desk, "event_details", event).press("Save", name="Other", guard="abc")
    assert "That page was out of date" in page.text
    assert Event.objects.get().name != "Other"
