import pytest
from django.urls import reverse

from scoring import Refusal
from tests.harness.busy_event import as_file, saved
from tests.harness.tabs import open_tab
from tournament.queries.house_rules import plans_of
from tournament.transfer.loading.event import load_event

USE = "Use these stages"


def test_a_list_is_saved_or_refused_with_what_was_typed(desk, night):
    tonight = night("round-robin")
    asked = {"cut1": 4, "kind2": "winners-play-winners", "cut2": 8, "kind3": "double-knockout"}
    refused = open_tab(desk, "stages", tonight).press(USE, asked)
    assert "cannot advance 8 teams, because stage 1 gives it only 4" in refused.text
    assert "Stage 3: Double elimination" in refused.press(USE, cut1=12).text
    assert [plan.options.cut for plan in plans_of(tonight.event)] == [12, 8, None]
    title = "Round robin, then winners play winners, then double elimination"
    assert title in open_tab(desk, "events").text
    forecast = open_tab(desk, "forecast", tonight)
    assert title in forecast.text
    forecast.press("Use this", format="round-robin")
    assert len(plans_of(tonight.event)) == 2


def test_settings_from_before_the_list_changed_are_not_applied_to_other_stages(desk, night):
    tonight = night("jokers")
    old = open_tab(desk, "stages", tonight)
    old.press(USE, kind2="double-knockout")
    old.press("Save the format and clock", {"stage2-minutes": 20})
    assert plans_of(tonight.event)[1].timing.minutes is None


def test_an_earlier_stage_keeps_its_bracket(desk, night):
    tonight = night("seeded", 6, stages="knockout:4 knockout:2 round-robin")
    first = tonight.draw()[0]
    out = max(first.a, first.b, key=lambda team: team.seed).name
    tonight.finish()
    for page in ("public_bracket", "desk_bracket", "print_bracket"):
        url = reverse(page, args=[tonight.slug])
        assert out in desk.get(f"{url}?stage=1").text
        latest = desk.get(url).text
        assert out not in latest
        assert tonight.event.champion.name in latest
        assert ("?stage=1" in latest) == (page != "print_bracket")


def test_a_host_is_told_what_a_stage_loses_with_its_final(desk, night):
    tonight = night("seeded", options={"buy_back": True, "buy_back_price": 25})
    page = open_tab(desk, "stages", tonight).press(USE, cut1=2, kind2="round-robin")
    assert "“Sell buy-backs” is now off" in page.text


def test_total_points_can_be_added_to_the_tie_breaks(desk, night):
    tonight = night("league")
    order = ["wins", "total-points", "losses", "forfeits"]
    open_tab(desk, "stages", tonight).press("Save the format and clock", {"stage1-tie_breaks": order})
    assert "most wins; total points; fewest losses" in open_tab(desk, "settings", tonight).text


def test_an_export_with_a_list_that_makes_no_sense_is_refused(director, night):
    document = saved(night("round-robin"))
    document["stages"].pop()
    with pytest.raises(Refusal, match=r"stages is wrong\. Stage 1 \(Round robin\) is the last"):
        load_event(director, as_file(document))


def test_bonus_wins_reach_the_room_the_api_and_the_export(desk, director, night):
    tonight = night("league")
    tonight.draw()
    team = tonight.event.teams.last()
    page = open_tab(desk, "desk_standings", tonight).press("Give", to=team.pk, wins=2, why="Bar <b>tab</b>")
    assert "2 bonus wins: Bar <b>tab</b>." in page.text
    page = page.press("Take away", to=team.pk, wins=1, why="Late")
    row = desk.get(f"/api/v1/events/{tonight.slug}/standings").json()[0]["rows"][0]
    assert (row["team"]["id"], row["wins"], row["bonus_wins"]) == (team.pk, 1, 1)
    copy = load_event(director, as_file(saved(tonight))).event
    assert "1 win taken away: Late." in desk.get(reverse("print_standings", args=[copy.slug])).text
    assert "1 win taken away" not in page.press("Undo").text


@pytest.mark.parametrize(
    "stages", ["knockout:8 double-knockout:2 round-robin", "random-knockout:3 round-robin"]
)
def test_every_page_opens_all_through_a_list(desk, night, stages):
    tonight = night("seeded", 5, stages=stages)
    pages = [
        "desk",
        "desk_standings",
        "desk_bracket",
        "print_bracket",
        "print_standings",
        "forecast",
        "stages",
    ]
    urls = [reverse(name, args=[tonight.slug]) for name in pages]
    urls += [f"/e/{tonight.slug}/{page}" for page in ("bracket/?stage=1", "standings/?stage=1", "results/")]
    for stage in range(1, len(stages.split()) + 1):
        while not (tonight.stage.started_at and tonight.stage.number >= stage):
            tonight.finish_round()
            tonight.draw()
        assert {desk.get(url, follow=True).status_code for url in urls} == {200}
    tonight.finish()
    assert "Ahead of" in desk.get(urls[-1]).text
