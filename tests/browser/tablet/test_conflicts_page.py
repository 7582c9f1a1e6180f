"""What the desk sees of the tables' conflicts."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from scoring import GameState, Tally
from tests.harness.events import hand
from tests.harness.scorekeeper import Scorekeeper
from tournament.models import Game
from tournament.queries.games import load_sheet
from tournament.services.games import entries

FIRST, SECOND, OTHER = hand(5, 7, 6), hand(4, 4, 8), hand(5, 6, 6)


@pytest.mark.full
def test_a_late_dispute_carried_hands_other_bids_and_a_gap(night, desk_page, screenshot):
    event = night("ace-high", 8)
    disputed, carried, doubled, early = games = event.draw()
    one, two, three, four = (Scorekeeper(game) for game in games)
    event.play_out(disputed)
    Game.objects.filter(pk=disputed.pk).update(settled_at=timezone.now())
    one.send(one.operation("dispute", side="b"))
    start = GameState(Tally(90), Tally(141), hands=2)
    event.do(lambda change, game: entries.carry_in(change, load_sheet(game), start), carried)
    two.send(two.hand(1, FIRST), two.hand(2, SECOND, (52, 60)))
    spare = Scorekeeper(doubled)
    spare.send(spare.hand(1, FIRST), spare.hand(2, SECOND, (52, 60)), spare.bids(3, SECOND, (92, 141)))
    three.send(three.hand(2, OTHER, (52, 60)), three.bids(3, FIRST, (103, 121)))
    four.send(four.hand(1, FIRST), four.hand(3, OTHER, (92, 141)), four.hand(4, FIRST, (143, 202)))

    desk_page.goto(f"/desk/{event.slug}/")
    expect(desk_page.get_by_text(f"{disputed.b} dispute the result.")).to_be_visible()
    screenshot(desk_page, "desk-conflicts")
    desk_page.get_by_role("link", name="Settle").first.click()
    expect(desk_page.get_by_text("Hand 2 is missing from this version")).to_be_visible()
    screenshot(desk_page, "conflicts-of-each-kind", full_page=True)
    assert Axe().run(desk_page).response["violations"] == []
    card = desk_page.get_by_role("form").filter(has_text="hands from paper")
    card.get_by_role("button", name="Use the table’s version").click()
    expect(desk_page.get_by_text("The conflict is settled")).to_be_visible()
    assert (event.sheet(carried).entries, event.game(carried).score_a) == ([FIRST, SECOND], 92)
    assert event.game(early).hands == 1
