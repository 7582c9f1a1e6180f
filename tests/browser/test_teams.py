"""The Teams, sign-up, Staff and Log pages, as a director and the players use them."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scoring import Penalty
from tests.harness import browsers
from tests.harness.events import PASSWORD, hand
from tests.harness.people import set_members
from tournament.domain.rosters.values import Listed
from tournament.services.event import staff
from tournament.services.games import entries
from tournament.services.teams import entering

ROSTERS = Path(__file__).parent.parent / "cases" / "rosters"


@pytest.fixture
def look(screenshot):
    """Check that a page fits its screen, and keep its picture."""

    def look(page, name):
        screenshot(page, name, full_page=page.viewport_size == browsers.PHONE)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return look


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def row(page, team):
    return page.locator("#team-list li").filter(has_text=team)


def names(event):
    return [team.name for team in event.teams.all()]


@pytest.mark.full
def test_typing_and_pasting_teams_leads_on_to_the_draw(night, desk_page, look):
    spades, page = night(teams=0), desk_page
    page.goto(f"/desk/{spades.slug}/teams/")
    look(page, "teams-empty")
    page.get_by_label("Team name").fill("<b>Aces</b> 🂡")
    page.keyboard.type("\tAnn Example\tBen Sample\n")
    expect(row(page, "<b>Aces</b> 🂡")).to_contain_text("Checked in")
    expect(page.get_by_label("Team name")).to_be_focused()
    expect(page.get_by_role("button", name="Make the first draw")).to_have_count(0)

    page.get_by_label("Paste a list").fill(
        "1. Book Club - Cleo & Dev\n2. Misdeal - Eva\n3. الآسات - Gia & Hal"
    )
    press(page, "Preview")
    expect(page.get_by_text("Row 2: Misdeal has only one player.")).to_be_visible()
    look(page, "teams-paste")
    press(page, "Add 3 teams")
    expect(page.get_by_role("heading", name="4 of 4 teams checked in")).to_be_visible()
    expect(page.get_by_role("link", name="Set the seeds")).to_have_count(0)
    press(page, "Make the first draw")
    expect(page.get_by_text("The room cannot see this yet.")).to_be_visible()


def test_an_upload_is_previewed_and_its_columns_reassigned(night, desk_page, look):
    spades, page = night(teams=["Cut Throats"]), desk_page
    page.goto(f"/desk/{spades.slug}/teams/")
    page.get_by_label("Or choose a file").set_input_files(ROSTERS / "form-responses.csv")
    expect(page.get_by_role("heading", name="3 teams to add")).to_be_visible()
    look(page, "teams-upload")

    page.get_by_label("Column C").select_option(label="Leave out")
    expect(page.get_by_text("is already entered as Cut Throats")).to_be_visible()
    page.get_by_label("Use row 3").uncheck()
    press(page, "Add 2 teams")
    expect(page.get_by_text("2 would be left out")).to_be_visible()
    assert names(spades.event)[1:] == [
        "D'Arcy O'Test & Mary-Jo Doe",
        "Lee Roe & Kim Poe",
    ]


def test_check_in_by_search_and_keyboard(night, desk_page, look):
    spades, page = night(teams=12), desk_page
    set_members(spades.event.teams.filter(seed__gt=3), checked_in=False)
    spades.event.members.filter(team__name="The Aunties", seat=1).update(name="José Ejemplo")
    page.goto(f"/desk/{spades.slug}/teams/")

    row(page, "Book Club").get_by_role("button", name="Paid").press("Enter")
    expect(row(page, "Book Club").get_by_role("button", name="Paid", pressed=True)).to_be_focused()
    row(page, "Deuces Wild").get_by_role("button", name="Check in").dblclick(delay=80)
    expect(page.get_by_role("heading", name="4 of 12 teams checked in")).to_be_visible()
    look(page, "teams")

    page.get_by_label("Find a team or player").fill("jose")
    expect(page.locator("#team-list li:visible")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(row(page, "The Aunties")).to_contain_text("Checked in")
    assert spades.event.teams.checked_in().count() == 5
    press(page, "Check in everyone")
    expect(page.get_by_role("heading", name="12 of 12 teams checked in")).to_be_visible()


def test_a_mark_that_did_not_reach_the_laptop_says_so(night, desk_page, watch):
    watch.allow("net::ERR_")
    spades, page = night(teams=2), desk_page
    page.goto(f"/desk/{spades.slug}/teams/")
    page.route("**/marks/", lambda route: route.abort())
    row(page, "Book Club").get_by_role("button", name="Paid").click()
    expect(page.get_by_text("That was not saved")).to_be_visible()
    expect(row(page, "Book Club").get_by_role("button", name="Paid", pressed=False)).to_be_visible()


@pytest.mark.full
def test_seeds_are_dragged_typed_and_moved_by_keyboard(night, desk_page, look):
    spades, page = night("seeded", ["A", "B", "C", "D", "E"]), desk_page
    page.goto(f"/desk/{spades.slug}/teams/seeds/")
    order = page.locator("#seeds bdi")
    page.locator(".handle").nth(4).drag_to(page.locator("#seeds li").first, target_position={"x": 20, "y": 2})
    expect(order).to_have_text(list("EABCD"))
    page.get_by_label("Seed of D").fill("2")
    page.keyboard.press("Enter")
    expect(order).to_have_text(list("EDABC"))
    page.keyboard.press("ArrowUp")
    press(page, "Move A down")
    expect(order).to_have_text(list("DEBAC"))
    look(page, "teams-seeds")
    press(page, "Save the seeds")
    expect(page.get_by_text("The seeds are saved.")).to_be_visible()
    assert names(spades.event) == list("DEBAC")

    page.get_by_role("link", name="Set the seeds").click()
    for team, seed in [("D", "3"), ("E", "5"), ("C", "1")]:
        page.get_by_label(f"Seed of {team}").click()
        expect(page.get_by_label(f"Seed of {team}")).to_be_focused()
        page.keyboard.press("Control+a")
        page.keyboard.type(seed)
    press(page, "Save the seeds")
    expect(page.get_by_text("The seeds are saved.")).to_be_visible()
    assert names(spades.event) == list("CBDAE")


def test_players_sign_up_by_phone_and_solos_are_paired(night, desk_page, open_page, look):
    spades, page = night(teams=2, team_cap=8), desk_page
    page.goto(f"/desk/{spades.slug}/teams/")
    press(page, "Open sign-up")
    phone = open_page(page.locator("#sign-up .link").inner_text(), size=browsers.PHONE)
    look(phone, "sign-up")
    for mine, partner, team in [("Ola", "Pat", "Night Owls"), ("Quinn", "", ""), ("Rae", "", "")]:
        phone.get_by_label("Your name").fill(mine)
        phone.get_by_label("Your partner's name").fill(partner)
        phone.get_by_label("Team name").fill(team)
        press(phone, "Sign up")
        expect(phone.get_by_role("heading", name="You're signed up")).to_be_visible()
        look(phone, "sign-up-done")
        phone.get_by_role("link", name="Sign up someone else").click()

    expect(row(page, "Night Owls").get_by_role("button", name="Check in")).to_be_visible()
    page.get_by_role("checkbox", name="Quinn").check()
    page.get_by_role("checkbox", name="Rae").check()
    look(page, "teams-solos")
    press(page, "Pair the two chosen")
    expect(row(page, "Quinn & Rae")).to_contain_text("Checked in")


@pytest.mark.full
def test_withdrawing_says_first_what_it_will_do(night, desk_page, look):
    spades, page = night("jokers", 6), desk_page
    game = spades.draw()[0]
    page.goto(f"/desk/{spades.slug}/teams/")
    row(page, game.a.name).get_by_role("link", name="Withdraw").click()
    expect(page.get_by_text(f"They forfeit {game.a} vs. {game.b}")).to_be_visible()
    look(page, "teams-withdraw")
    page.get_by_label("Why").fill("Called home")
    press(page, "Withdraw this team")
    expect(row(page, game.a.name)).to_contain_text("Withdrawn")
    assert spades.game(game).winner == "b"
    look(page, "teams-in-play")
    row(page, game.a.name).get_by_role("link", name="Reinstate").click()
    press(page, "Reinstate this team")
    expect(page.get_by_text(f"{game.a} are reinstated.")).to_be_visible()


@pytest.mark.full
def test_a_judge_joins_by_link_and_reads_the_log(night, desk_page, open_page, look):
    spades, page = night("jokers", 4, rules={"first_hand_bids_itself": False}), desk_page
    game, other = spades.draw()
    spades.enter(game, hand(6, 7, 5))
    with spades.writing() as change:
        entries.add(change, spades.sheet(game), Penalty("a", 50), why="Talking across the table")
    with spades.writing() as change:
        entries.replace(change, spades.sheet(game), 0, hand(6, 8, 5), why="Miscounted")
    page.goto(f"/desk/{spades.slug}/staff/")
    press(page, "Invite a judge")
    link = page.locator(".invitation code").inner_text()
    look(page, "staff")

    phone = open_page(link, size=browsers.PHONE)
    look(phone, "invitation")
    phone.get_by_label("Your name").fill("Jo")
    for password in phone.locator("[type=password]").all():
        password.fill(PASSWORD)
    press(phone, "Make my account and join")
    expect(phone.get_by_text("You are on the staff of")).to_be_visible()

    phone.goto(f"/desk/{spades.slug}/log/")
    phone.get_by_label("Team").select_option(label=game.a.name)
    press(phone, "Show")
    expect(phone.locator("table")).not_to_contain_text(other.a.name)
    expect(phone.locator("table")).to_contain_text("Why: Miscounted")
    look(phone, "log-phone")
    page.goto(f"/desk/{spades.slug}/log/")
    look(page, "log")


@pytest.mark.full
def test_the_pages_fit_a_phone_and_pass_axe(night, director, open_page, look):
    spades = night(teams=["W" * 60, "Book Club", "Misdeal"], sign_up_open=True)
    set_members(spades.event.teams.filter(seed=3), checked_in=False)
    spades.event.members.create(name="Quinn")
    page = open_page(f"/desk/{spades.slug}/teams/seeds/", user=director, size=browsers.PHONE)

    def check(name):
        look(page, name)
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []

    check("teams-seeds-phone")
    page.goto(f"/desk/{spades.slug}/teams/")
    check("teams-phone")
    page.get_by_label("Or choose a file").set_input_files(ROSTERS / "excel-semicolons.csv")
    expect(page.get_by_role("heading", name="3 teams to add")).to_be_visible()
    check("teams-upload-phone")
    spades.do(staff.invite, "judge")
    for path in ("staff", "log", f"teams/{spades.event.teams.first().pk}"):
        page.goto(f"/desk/{spades.slug}/{path}/")
        check(f"{path[:4]}-long-name-phone")
    page.goto(f"/e/{spades.slug}/sign-up/")
    check("sign-up")


@pytest.mark.full
def test_the_preview_asks_about_a_column_and_an_encoding(night, desk_page, look, tmp_path):
    spades, page = night(teams=0), desk_page
    text = (ROSTERS.parent / "services" / "wix-guests.csv").read_text().replace("Rosa", "Zoë")
    (tmp_path / "guests.csv").write_bytes(text.encode("cp850"))
    page.goto(f"/desk/{spades.slug}/teams/")
    page.set_input_files("#file", tmp_path / "guests.csv")
    expect(page.get_by_text("What is in column N")).to_be_visible()
    look(page, "roster-question")
    page.get_by_role("radio", name="Zoë").check()
    expect(page.locator(".read")).to_contain_text("Zoë Vega")
    page.get_by_label("Your plus one").select_option("player")
    press(page, "Add 3 teams")
    expect(row(page, "Zoë Vega & Tom Ibe")).to_be_visible()


def test_namesakes_and_a_flood_at_the_door(night, desk_page, open_page, look):
    spades, page = night(teams=2, sign_up_open=True, team_cap=12), desk_page
    spades.event.members.create(name="Mike", contact="555-0100")
    phone = open_page(f"/e/{spades.slug}/sign-up/", size=browsers.PHONE)
    phone.get_by_label("Your name").fill("Mike")
    press(phone, "Sign up")
    expect(phone.get_by_label("No, a different Mike")).to_be_visible()
    look(phone, "sign-up-namesake")
    phone.get_by_label("No, a different Mike").check()
    press(phone, "Sign up")
    expect(phone.get_by_text("is waiting for a partner")).to_be_visible()
    phone.reload()
    assert spades.event.solos.count() == 2

    page.goto(f"/desk/{spades.slug}/teams/")
    for n in range(8):
        spades.do(entering.sign_up, Listed(f"Junk {n}", (f"A{n}", f"B{n}")), {}, "one-phone")
    expect(page.get_by_text("8 sign-ups came from one phone")).to_be_visible()
    paid = row(page, "555-0100").get_by_role("button", name="Paid")
    paid.click()
    expect(paid).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Player 1").fill("Mike")
    page.get_by_label("Player 2").fill("Di")
    press(page, "Add team")
    page.get_by_label("number 1 to sign up").check()
    look(page, "teams-crowd")
    assert Axe().run(page).violations_count == 0
    press(page, "Add team")
    expect(row(page, "Mike & Di")).to_contain_text("Mike (with Di) has paid")
