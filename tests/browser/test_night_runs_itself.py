"""A `jokers` night, half on phones and half on paper, whose host is holding cards."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from playwright.sync_api import Error, expect

from tests.harness.browsers import PROJECTOR, TABLET, screenshot
from tests.harness.events import SIX_PM, hand
from tests.harness.tablet_driver import Tablet
from tournament.domain.sheet_codes import sheet_code
from tournament.domain.stages.formats import FORMATS
from tournament.models import Game
from tournament.services.draw import automatic
from tournament.services.games.sweep import sweep
from tournament.web.desk.presenters.needs import read_needs
from tournament.web.live import channels

PHONE = {"width": 390, "height": 844}
COUNT_BUZZES = """navigator.vibrate = (pattern) => {
  if (pattern[0] === 300) sessionStorage.buzzes = Number(sessionStorage.buzzes ?? 0) + 1;
}"""
ONE_HAND = 80
"""A target that the first hand, which bids itself, reaches with eight books."""


class Hall:
    """The phones by their team's id, the kiosk, and a clock that the test moves."""

    def __init__(self, night, open_page, director, monkeypatch):
        self.night, self.open_page, self.phones = night, open_page, {}
        self.ahead = SIX_PM - datetime.now(UTC)
        monkeypatch.setattr(timezone, "now", lambda: datetime.now(UTC) + self.ahead)
        monkeypatch.setattr(channels, "time", SimpleNamespace(time=lambda: timezone.now().timestamp()))
        night.now = None
        self.kiosk = Tablet(open_page("/table/#kiosk", size=TABLET), quick=True)
        self.host, self.own = self.new_phone(user=director), night.event.teams.first()
        self.host.page.add_init_script(COUNT_BUZZES)
        self.host.page.goto(f"/desk/{night.slug}/my-table/")
        self.host.page.get_by_label("Your team").select_option(label=self.own.name)
        self.host.page.get_by_role("button", name="Save").click()
        expect(self.host.page.locator(".automatic")).to_be_visible()
        self.presses = []
        self.host.page.on("request", self._note_press)

    def _note_press(self, request):
        if request.method == "POST" and "/desk/" in request.url:
            self.presses.append(request.url)

    def new_phone(self, **options):
        return Tablet(self.open_page(size=PHONE, screen=PHONE, **options), quick=True)

    def wait(self, **time):
        self.ahead += timedelta(**time)
        sweep()
        assert read_needs(self.night.event, timezone.now(), director=True) == []

    def scan(self, code, team):
        """Only a phone that has never been out scans anything."""
        assert team.pk not in self.phones
        self.phones[team.pk] = self.new_phone().open(code)
        return self.phones[team.pk]

    def pick(self, phone, team):
        phone.tap(phone.page.locator(".whose").get_by_role("button", name=team.name))
        expect(phone.page.get_by_text("Which team are you?")).to_be_hidden()

    def sit(self, game):
        """The phone that keeps this game's score, and its side."""
        side = min(
            "ab", key=lambda side: (game.team(side) != self.own, game.team(side).pk not in self.phones)
        )
        team = game.team(side)
        if phone := self.phones.get(team.pk):
            phone.page.get_by_role("button", name="Got it").dispatch_event("click")
            phone.page.get_by_role("link", name="Keep score").dispatch_event("click")
        elif team == self.own:
            phone = self.phones[team.pk] = self.host
            phone.page.get_by_role("link", name="My table").click()
            self.pick(phone, team)
        else:
            self.pick(phone := self.scan(game.table.code, team), team)
        return phone.at_game(game), side

    def play(self, game, phone, side, books):
        """The scorer's team wins. Returns the other team's phone: with none, it lets the result stand."""
        phone.play(hand(None, books if side == "a" else 13 - books, None)).confirm(side)
        return self.phones.get((game.b if side == "a" else game.a).pk)

    def report(self, game, totals, *, by_phone):
        code = sheet_code(game.table.code, game.uuid)
        if by_phone:
            phone = self.scan(code, game.a).report(*totals).confirm()
            self.pick(phone, game.a)
        else:
            self.kiosk.page.get_by_label("Sheet code").fill(code)
            self.kiosk.page.keyboard.press("Enter")
            self.kiosk.report(*totals).confirm().tap("Done")
        assert self.night.game(game).score == totals

    def host_answers(self, need, button, picture):
        page = self.host.page
        page.locator("h1, h2").first.click()
        expect(page.locator("#desk-needs")).to_contain_text(need)
        screenshot(page, f"itself-{picture}")
        page.locator("#desk-needs").click()
        screenshot(page, f"itself-{picture}-desk")
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator(".automatic")).to_be_visible()
        screenshot(page, f"itself-{picture}-answered")
        page.get_by_role("link", name="My table").click()

    def one_round(self, number):
        games = self.night.open_games()
        games.sort(key=lambda game: (self.own not in (game.a, game.b), -self._phones_at(game)))
        on_phones, on_paper = games[: (len(games) + 1) // 2], games[(len(games) + 1) // 2 :]
        self.wait(minutes=6)
        seats = [self.sit(game) for game in on_phones]
        if number == 1:
            other = on_phones[1].team("b" if seats[1][1] == "a" else "a")
            doubter = self.scan(on_phones[1].table.code, other)
            self.pick(doubter, other)
            doubter.page.goto(f"/e/{self.night.slug}/team/{other.pk}/")
            seats[1][0].tap("Call a judge")
            seats[1][0].tap("Call the judge")
            self.host_answers(f"{on_phones[1].table} is calling a judge", "Done", "call")
        for place, (game, (phone, side)) in enumerate(zip(on_phones, seats, strict=True)):
            opponent = self.play(game, phone, side, 8 + (place + number) % 5)
            if (number, place) == (1, 1):
                self.dispute(game, opponent.page, phone.page)
            elif opponent:
                opponent.page.get_by_role("button", name="Confirm").click()
                expect(opponent.page.locator("[data-game]")).to_be_hidden()
        self.wait(minutes=6)
        for place, game in enumerate(on_paper):
            self.report(game, (90 + 10 * place, 40 - number), by_phone=(number, place) == (1, 0))
        assert self.night.open_games() == []
        self.wait(seconds=1)
        return len(on_phones), len(on_paper)

    def _phones_at(self, game):
        return sum(team.pk in self.phones for team in (game.a, game.b))

    def dispute(self, game, doubter, scorer):
        doubter.get_by_text("Something is wrong").click()
        doubter.get_by_role("button", name="Dispute it").click()
        expect(scorer.get_by_text("The result is disputed")).to_be_visible()
        expect(doubter.get_by_text("Stay at the table")).to_be_visible()
        expect(doubter.get_by_role("link", name="Keep score")).to_be_hidden()
        screenshot(doubter, "itself-disputed-team")
        screenshot(scorer, "itself-disputed-table")
        self.host_answers(f"{game.table} has a dispute", "The sheet stands", "dispute")

    def all_go_home(self):
        for team, phone in self.phones.items():
            # It would go by itself in a few seconds.
            phone.page.locator("a", has_text="My team").wait_for()
            with suppress(Error):
                phone.page.evaluate("document.querySelector('#app a.primary')?.click()")
            phone.page.wait_for_url(f"**/team/{team}/")


@pytest.mark.parametrize(("teams", "cut"), [(6, 2), (22, 8)])
@pytest.mark.full
def test_the_host_answers_one_dispute_and_one_call(simulated, open_page, director, monkeypatch, teams, cut):
    jokers = FORMATS["jokers"]
    short = tuple(replace(stage, rules=replace(stage.rules, target=ONE_HAND)) for stage in jokers.stages)
    monkeypatch.setitem(FORMATS, "jokers", replace(jokers, stages=short))
    night = simulated("jokers", teams, runs_itself=True, options={"cut": cut})
    hall = Hall(night, open_page, director, monkeypatch)
    wall = open_page(f"/e/{night.slug}/projector/", size=PROJECTOR)
    night.draw(start=False)

    rounds = [hall.one_round(1)]
    while not night.event.finished_at:
        hall.all_go_home()
        at_the_cut = len(rounds) == 3
        caption = "The cut is made in" if at_the_cut else "Next games in"
        for name, page in {"wall": wall, "host": hall.host.page}.items():
            expect(page.get_by_text(caption)).to_be_visible()
            screenshot(page, f"itself-{name}-after-{len(rounds)}")
        hall.wait(minutes=3 if at_the_cut else 1)
        rounds.append(hall.one_round(len(rounds) + 1))

    assert rounds == {6: [(2, 1)] * 3 + [(1, 0)], 22: [(6, 5)] * 3 + [(2, 2), (1, 1), (1, 0)]}[teams]
    assert night.event.champion == hall.own
    assert not Game.objects.filter(settled_at=None).exists()
    expect(wall.get_by_text("Champions").first).to_be_visible()
    hall.all_go_home()
    expect(hall.host.page.get_by_role("link", name="Nothing needs you at the desk")).to_be_visible()
    screenshot(wall, "itself-wall-champions")
    screenshot(hall.host.page, "itself-host-champions")
    buzzes, heard = hall.host.page.evaluate("[sessionStorage.buzzes, sessionStorage['needs heard']]")
    assert (len(hall.presses), buzzes) == (2, "2"), heard
    assert night.event.log.filter(kind="published", who=automatic.WHO).count() == len(rounds) - 1
