import re
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.harness import browsers
from tests.harness.events import hand
from tests.harness.logos import add_artwork
from tests.harness.room_scenes import long_names
from tournament.services.event import screens

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_player_picks_a_team_once_and_follows_it_by_keyboard(open_page, night):
    tonight = night("jokers", 4)
    page = open_page("/", size=browsers.PHONE)
    page.get_by_role("link", name="Follow your team").press("Enter")
    page.get_by_label("Find a team or a player").fill("book c")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="You are checked in")).to_be_visible()

    game = next(game for game in tonight.draw() if "Book Club" in (game.a.name, game.b.name))
    expect(page.get_by_role("heading", name=f"Table {game.table.number}")).to_be_visible()
    page.get_by_role("link", name="See the score sheet").focus()
    tonight.enter(game, hand(None, 7, None))
    expect(page.locator(".matchup b")).to_have_text(["70", "60"])
    page.keyboard.press("Enter")
    expect(page.get_by_text("First hand, took 7: +70.")).to_be_visible()
    tonight.enter(game, hand(8, 5, 8))
    expect(page.get_by_text(re.compile("Bid 8, took 5, set"))).to_be_visible()

    page.goto(f"/e/{tonight.slug}/")
    expect(page.get_by_role("heading", name="Book Club")).to_be_visible()
    page.get_by_role("link", name="Change team").click()
    expect(page.get_by_role("heading", name="Pick your team")).to_be_visible()


def test_a_hidden_page_closes_its_stream_and_catches_up_when_it_is_back(open_page, night):
    tonight = night("ace-high", 2)
    page = open_page(size=browsers.PHONE)
    page.add_init_script(
        "window.sources = []; EventSource = class extends EventSource "
        "{ constructor(url) { super(url); sources.push(this); } };"
    )
    page.goto(f"/e/{tonight.slug}/team/{tonight.event.teams.first().pk}/")
    page.evaluate(HIDE, True)
    assert page.evaluate("sources.map((source) => source.readyState)") == [2]
    tonight.do(screens.announce, "Supper is served")
    page.evaluate(HIDE, False)
    expect(page.get_by_text("Supper is served")).to_be_visible()


def test_a_phones_first_load_is_under_100_kb_with_a_cover(open_page, night):
    tonight = night("jokers", 256, date=date(2099, 1, 1))
    add_artwork(tonight, "cover", (1600, 1200))
    page = open_page(f"/e/{tonight.slug}/", size=browsers.PHONE)
    sent = """async () => {
      await document.fonts.ready;
      return performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
    }"""
    assert page.locator(".banner img").evaluate("cover => cover.naturalWidth")
    picking = page.evaluate(sent)
    page.get_by_role("link", name="Book Club").click()
    page.wait_for_url("**/team/*/")
    assert 48_000 < picking + page.evaluate(sent) < 100_000


def test_the_saved_results_open_with_no_server(open_page, server, night, tmp_path):
    tonight = night("seeded", 2)
    tonight.play_out(tonight.draw()[0])
    page = open_page(f"/e/{tonight.slug}/results/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save these results as one file").click()
    download.value.save_as(tmp_path / "results.html")
    server.stop()
    page.goto((tmp_path / "results.html").as_uri())
    expect(page.get_by_role("heading", name="Cut Throats")).to_have_css("color", "rgb(242, 193, 78)")
    expect(page.get_by_role("img", name="Both scores")).to_be_visible()


def test_the_desks_bracket_follows_play(desk_page, night):
    tonight = night("seeded", 4)
    game = tonight.draw()[0]
    desk_page.goto(f"/desk/{tonight.slug}/bracket/")
    tonight.enter(game, hand(8, 8, 5))
    expect(desk_page.locator(f'[data-game="{game.pk}"] .score')).to_have_text(["80", "50"])


def test_each_printed_thing_takes_the_pages_that_it_should(desk_page, night):
    tonight = night(
        "seeded", long_names(16), name="The Thirty-Second Annual Mount Moriah Winter Spades Night"
    )
    tonight.event.tables.update(name="By the kitchen, near the door")
    tonight.draw()
    wanted = {"cards": 2, "poster": 1, "sheets": 8, "bracket": 1, "rules": 1}
    printed = {}
    for name in wanted:
        desk_page.goto(f"/desk/{tonight.slug}/print/{name}/")
        pdfs = [desk_page.pdf(format=paper, landscape=name == "bracket") for paper in ("Letter", "A4")]
        printed[name] = [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs]
    assert printed == {name: [pages, pages] for name, pages in wanted.items()}


@pytest.mark.full
def test_a_large_double_elimination_prints_on_few_pages(desk_page, night):
    tonight = night("double", 40)
    tonight.draw()
    desk_page.goto(f"/desk/{tonight.slug}/print/bracket/")
    pdf = desk_page.pdf(format="Letter", landscape=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == desk_page.locator(".leaf").count() == 6


@pytest.mark.full
def test_a_twelve_team_double_elimination_fits_a_laptop_and_leaves_paper_for_a_pencil(desk_page, night):
    tonight = night("double", 12)
    tonight.enter(tonight.draw()[0], hand(8, 8, 5))
    desk_page.set_viewport_size({"width": 1280, "height": 720})
    desk_page.goto(f"/desk/{tonight.slug}/bracket/")
    assert desk_page.locator(".scroll").evaluate("each => each.scrollWidth - each.clientWidth") == 0
    desk_page.goto(f"/desk/{tonight.slug}/print/bracket/")
    expect(desk_page.get_by_text("80", exact=True)).to_be_hidden()
    expect(desk_page.get_by_text("Second final, if")).to_have_count(1)


def test_an_open_page_follows_a_teams_new_name(open_page, night):
    tonight = night("seeded", 2)
    team = tonight.event.teams.first()
    page = open_page(f"/e/{tonight.slug}/team/{team.pk}/")
    with tonight.writing() as change:
        change.event.teams.filter(pk=team.pk).update(name="New Deal")
        team.members.filter(seat=1).update(name="Zoe Example")
    expect(page.locator(".whose")).to_contain_text("New Deal Zoe Example")
    expect(page).to_have_title("New Deal · Winter Spades Night")
