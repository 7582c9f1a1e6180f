import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scoring import Hand, Play
from tests.harness import browsers
from tests.harness.events import hand
from tests.harness.logos import add_logo
from tests.harness.projector import MEASURE, SMALL, holds_at_every_size, open_projector, pin, shows
from tests.harness.room_checks import faults_of
from tests.harness.room_scenes import AWKWARD, decide, long_names, play
from tests.harness.seasons import season_with
from tests.harness.waiting import until
from tournament.models import Screen
from tournament.services.draw import rulings
from tournament.services.event import screens
from tournament.services.games import clock, results


@pytest.mark.full
def test_four_long_names_fit_every_view_of_a_whole_night(open_page, night):
    names = [f"{n}{'W' * 39}" for n in (1, 2)] + long_names(2)
    tonight = night("jokers", names, name="W" * 80, options={"rounds": 1, "cut": 3}, timing={"minutes": 90})
    tonight.do(screens.announce, "Supper is served in the back room. " * 5)
    add_logo(tonight, "Elm St. Hardware")
    page = open_projector(open_page, tonight)
    holds_at_every_size(page, names)
    tonight.draw()
    shows(page, "seats")
    holds_at_every_size(page, names)
    tonight.do(rulings.overrule, tonight.event.teams.first(), 1, "Their sheet was lost, and then found. " * 5)
    play(tonight, 1)
    shows(page, "standings")
    holds_at_every_size(page, names)
    tonight.finish_round()
    tonight.draw()
    play(tonight, 1)
    shows(page, "bracket")
    holds_at_every_size(page, [entrant.team.name for entrant in tonight.stage.entrants.all()])
    tonight.finish_round()
    (final,) = tonight.draw()
    play(tonight, 5)
    shows(page, "final")
    holds_at_every_size(page, [final.a.name, final.b.name])
    champion = tonight.finish()
    shows(page, "champion")
    holds_at_every_size(page, [champion.name])


@pytest.mark.full
def test_long_names_fit_the_line_of_open_play_and_its_calls(open_page, night, screenshot):
    names = long_names(14)
    tonight = night("open-play", names, table_limit=3)
    games = tonight.draw()
    page = open_projector(open_page, tonight, {"width": 1024, "height": 768})
    for game in games:
        tonight.win(game)
    expect(page.locator(".playing")).to_have_count(6)
    expect(page.locator("#calls")).to_be_visible()
    screenshot(page, "open-play-long-names")
    view, banner = (page.locator(part).bounding_box() for part in ("#view", "#calls"))
    assert view["y"] + view["height"] <= banner["y"] + 1, "the banner covers nothing"
    holds_at_every_size(page, names)


@pytest.mark.parametrize(
    ("format", "teams", "views"),
    [
        ("seeded", 256, ["welcome", "seats", "standings", "scores", "bracket"]),
        ("ace-high", 19, ["bracket"]),
        pytest.param("double", 256, ["bracket"], marks=pytest.mark.full),
        pytest.param("ace-high", 256, ["bracket"], marks=pytest.mark.full),
        pytest.param("jokers", 256, ["standings"], marks=pytest.mark.full),
    ],
)
@pytest.mark.full
def test_a_long_list_turns_pages_and_leaves_nobody_out(open_page, night, format, teams, views):
    names = long_names(teams)
    tonight = night(format, names)
    tonight.draw()
    page = open_projector(open_page, tonight)
    for view in views:
        pin(page, tonight, view)
        holds_at_every_size(page, names)


def test_every_view_meets_wcag_in_both_themes_and_keeps_names_as_text(open_page, night, director):
    tonight = night("double", AWKWARD[:3], timing={"minutes": 4})
    tonight.do(screens.announce, AWKWARD[0])
    while tonight.draw()[0].depth != "final":
        tonight.finish_round()
    play(tonight, 3)
    season_with(director, tonight, name=AWKWARD[1], ranks="teams")
    page = open_projector(open_page, tonight)
    for view in Screen.View.values[1:]:
        if view == "champion":
            tonight.finish()
        for theme in Screen.Theme.values:
            pin(page, tonight, view, theme)
            assert faults_of(page) == [], (view, theme)
    expect(page.locator("#announcement")).to_have_text(AWKWARD[0])
    assert set(page.locator(".team").all_inner_texts()) == set(AWKWARD[:3])


def test_it_says_when_it_is_out_of_touch_and_comes_back_to_the_next_game(open_page, server, night, watch):
    watch.allow("net::ERR_", "status of 503")
    tonight = night("round-robin", 4)
    first = tonight.draw()[0]
    page = open_projector(open_page, tonight)
    pin(page, tonight, "scores")
    table_one = page.locator(".match").first.locator(".score")
    tonight.enter(first, hand(4, 3, 9))
    expect(table_one).to_have_text(["−40", "91"])

    tonight.do(screens.announce, "Supper is served.")
    expect(page.locator("#announcement")).to_be_visible()
    server.stop()
    expect(page.locator(".lost")).to_be_visible()
    above, below = (page.locator(part).bounding_box() for part in (".lost", "#announcement"))
    assert above["y"] + above["height"] <= below["y"]
    tonight.finish_round()
    second = tonight.draw()[0]
    server.start()
    expect(page.locator(".lost")).to_be_hidden()
    expect(page.locator(".match").first.locator(".team")).to_have_text([second.a.name, second.b.name])
    expect(table_one).to_have_text(["", ""])


def test_a_connection_that_only_goes_silent_is_noticed(open_page, night):
    page = open_page(size=SMALL)
    page.clock.install(time=0)
    page.goto(f"/e/{night('jokers', 4).slug}/projector/")
    shows(page, "welcome")
    page.clock.pause_at(3600)
    # A heartbeat may have come meanwhile, and the page's own retry needs its clock to run.
    until(lambda: page.locator(".lost").is_visible() or page.clock.fast_forward(25_000))
    page.clock.resume()
    expect(page.locator(".lost")).to_be_hidden()


def test_the_clock_follows_the_server_changes_colour_and_sounds_the_horn_once_allowed(open_page, night):
    tonight = night("ace-high", 4)
    tonight.draw()
    page = open_page(size=SMALL)
    page.add_init_script(
        """const now = Date.now; Date.now = () => now() + 3600_000;
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };"""
    )
    page.goto(f"/e/{tonight.slug}/projector/")
    face = page.get_by_role("timer")
    expect(face).to_have_text(re.compile(r"^(45:00|44:\d\d)$"))
    color = face.evaluate("(face) => getComputedStyle(face).color")
    tonight.do(clock.add_time, -41)
    expect(face).to_have_attribute("data-phase", "near")
    expect(face).not_to_have_css("color", color)

    def run_out(seconds):
        with tonight.writing() as change:
            for game in change.event.games.all():
                game.deadline = timezone.now() + timedelta(seconds=seconds)
                change.save(game)

    run_out(-1)
    expect(face).to_have_text("0:00")
    page.get_by_role("button", name="Turn on the horn").click()
    until(lambda: page.evaluate("tones") == 3)
    run_out(50)
    expect(face).to_have_attribute("data-phase", "last")
    # Any word from the server sets the page's clock right again, so it is pushed on until the horn.
    push_on = "() => { const now = Date.now; Date.now = () => now() + 60_000; return tones; }"
    until(lambda: page.evaluate(push_on) == 6)


def test_pages_turn_by_themselves_and_the_keyboard_works_the_controls(open_page, night):
    tonight = night("jokers", 70)
    page = open_page(size=SMALL)
    page.clock.install()
    page.goto(f"/e/{tonight.slug}/projector/")
    label = page.locator("#page")
    expect(label).to_contain_text("of 3")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Hold this page")).to_have_attribute("aria-pressed", "true")
    held = label.inner_text()
    page.clock.run_for(9500)
    expect(label).to_have_text(held)
    page.keyboard.press("Enter")
    page.clock.run_for(9500)
    expect(label).not_to_have_text(held)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator("body")).to_have_attribute("data-theme", "light")


@pytest.mark.full
def test_the_desk_pins_one_screen_and_announces_on_all(open_page, desk_page, night):
    tonight = night("jokers", 4)
    tonight.draw()
    first, second = open_projector(open_page, tonight), open_projector(open_page, tonight, screen="2/")
    desk_page.goto(f"/desk/{tonight.slug}/screens/")
    desk_page.get_by_role("button", name="Add a screen").click()
    form = desk_page.get_by_role("region", name="Screen 2")
    form.get_by_label("Shows").select_option(label="Standings and live scores")
    form.get_by_role("button", name="Show it").click()
    shows(second, "standings")
    desk_page.get_by_label("Announcement").fill("Supper is served")
    desk_page.keyboard.press("Enter")
    for page in (first, second):
        expect(page.get_by_text("Supper is served")).to_be_visible()
    shows(first, "seats")


@pytest.mark.full
def test_it_does_not_grow_over_a_night(open_page, night, rounds=18):
    tonight = night("round-robin", 24 if rounds > 2 else 8)
    page = open_projector(open_page, tonight, browsers.TABLET)
    tools = page.context.new_cdp_session(page)

    def play_a_round():
        games = tonight.draw()
        shows(page, "seats")
        play(tonight, 2)
        shows(page, "standings")
        for game in games:
            decide(tonight, [game])
            expect(page.locator(f'[data-game="{game.pk}"]')).to_have_count(0)
        page.evaluate("() => { for (let n = 0; n < 50; n++) dispatchEvent(new Event('resize')); }")
        for _ in range(3):
            tools.send("HeapProfiler.collectGarbage")
        return {**tools.send("Memory.getDOMCounters"), **tools.send("Runtime.getHeapUsage")}

    first = play_a_round()
    last = [play_a_round() for _ in range(rounds)][-1]
    assert last["nodes"] <= first["nodes"] + 100
    assert last["jsEventListeners"] <= first["jsEventListeners"]
    assert last["usedSize"] < first["usedSize"] + 1_000_000


def test_the_final_shows_a_renege_a_dispute_and_the_third_place_game(open_page, night, screenshot):
    tonight = night("seeded", 4, options={"third_place": True})
    tonight.draw()
    tonight.finish_round()
    third, final = sorted(tonight.draw(), key=lambda game: game.bracket != "third-place")
    tonight.enter(final, Hand(Play(6, 5, reneges=1), Play(7, 7)))
    page = open_projector(open_page, tonight)
    pin(page, tonight, "final")
    expect(page.locator(".half.a")).to_contain_text("bid 5, took 6, reneged, set")
    tonight.enter(third, hand(8, 8, 5))
    expect(page.locator(".news")).to_contain_text(f"{third.a} 80 · {third.b} 50")
    tonight.do(results.dispute, final)
    expect(page.get_by_text("A judge is looking at this game.")).to_be_visible()
    screenshot(page, "projector-final-disputed")
    holds_at_every_size(page, [final.a.name, final.b.name])


@pytest.mark.parametrize("teams", [4, 64])
def test_the_draw_and_the_standings_at_the_cut_fill_one_page(open_page, night, teams):
    names = [f"Team {number}" for number in range(teams)]
    tonight = night("jokers", names, options={"rounds": 1, "cut": teams // 2})
    games = tonight.draw()
    page = open_projector(open_page, tonight)

    def fills_the_wall():
        for size in ({"width": 1920, "height": 1080}, {"width": 1024, "height": 768}):
            page.set_viewport_size(size)
            assert page.evaluate(MEASURE)["faults"] == []
            assert sorted(page.locator("#view .team:visible").all_inner_texts()) == sorted(names)
            wall, used = (page.locator(part).bounding_box() for part in ("#view", "[data-pages]"))
            assert used["width"] == wall["width"]
            assert used["height"] > 0.85 * wall["height"]

    fills_the_wall()
    decide(tonight, games)
    expect(page.locator("#line")).to_contain_text("all games played")
    fills_the_wall()


@pytest.mark.full
def test_each_moment_is_shown_once_and_is_still_for_less_motion(open_page, night):
    tonight = night("jokers", 6, options={"rounds": 1, "cut": 4})
    page = open_page(size=SMALL)
    page.clock.install()
    page.goto(f"/e/{tonight.slug}/projector/")
    shows(page, "welcome")
    moment, moving = page.locator(".moment"), "document.getAnimations().length"
    games = tonight.draw()
    expect(moment).to_contain_text("Round 1")
    assert page.evaluate(moving) > 0
    page.clock.run_for(4000)
    page.evaluate("dispatchEvent(new Event('online'))")
    tonight.do(screens.announce, "Supper is served.")
    expect(page.locator("#announcement")).to_be_visible()
    assert moment.count() == 0
    page.reload()
    shows(page, "seats")
    assert moment.count() == 0

    page.emulate_media(reduced_motion="reduce")
    decide(tonight, games)
    semifinals = tonight.draw()
    expect(moment).to_contain_text("4 teams advance")
    assert page.evaluate(moving) == 0
    assert set(moment.locator("li").all_inner_texts()) == {t.name for g in semifinals for t in (g.a, g.b)}
    play(tonight, 1)
    shows(page, "bracket")
    expect(page.locator(".box .seed")).to_have_text(["Seed 1", "Seed 4", "Seed 2", "Seed 3"])
    expect(page.locator(".box .table")).to_have_text(["Table 1", "Table 2"])
    champion = tonight.finish()
    expect(moment).to_contain_text(f"Your champions {champion.name}")


@pytest.mark.full
def test_the_rules_card_prints_on_one_page(desk_page, night):
    for format in ("ace-high", "jokers", "seeded"):
        desk_page.goto(f"/desk/{night(format, 2).slug}/print/rule-card/")
        expect(desk_page.locator(".rule-card:not(.wordy) li")).to_have_count(10)
        assert len(re.findall(rb"/Type\s*/Page\b", desk_page.pdf(format="Letter"))) == 1, format
