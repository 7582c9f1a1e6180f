"""No step takes a silent table for an idle one, and any step that ends, voids or deletes play asks first."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scoring import Hand, Penalty, Play, read_start
from tests.harness.events import SIX_PM, hand
from tests.harness.tabs import UNCHANGED_YET, open_tab
from tournament.infra import addresses
from tournament.models import PrintedCards
from tournament.queries.games import load_sheet
from tournament.services.draw import draws, rulings
from tournament.services.games import clock, entries
from tournament.services.tablet import devices


@pytest.fixture
def at(monkeypatch):
    """Call it with a simulated `Night`, and the pages go by its clock."""

    def follow(night):
        monkeypatch.setattr(timezone, "now", lambda: night.now)
        return night

    return follow


def final_score(desk, night, game, a="", b="", **more):
    return open_tab(desk, "game_result", night, game).press("Record the result", a_score=a, b_score=b, **more)


@pytest.mark.parametrize("format", ["seeded", "ace-high", "jokers"])
@pytest.mark.parametrize("choice", ["Keep them as played", "Correct and redraw"])
def test_correcting_round_1_offers_to_keep_the_games_at_the_tables(desk, night, format, choice):
    tonight = night(format, 4)
    first = tonight.draw()
    for game in first:
        tonight.win(game)
    second = tonight.draw()
    asked = final_score(desk, tonight, first[0], 200, 510)
    assert "Not begun" not in asked.text
    assert "may have begun" in asked.text
    asked.press(choice)
    assert tonight.game(first[0]).winner == "b"
    assert tonight.open_games() == (second if choice.startswith("Keep") else [])


@pytest.mark.parametrize("hands", [0, 1])
def test_a_result_that_stands_after_its_score_is_removed_has_no_score(desk, night, hands):
    seeded = night("seeded", 4)
    game, other = seeded.draw()
    seeded.enter(game, *[hand(4, 4, 9)] * hands)
    seeded.win(game)
    seeded.win(other)
    seeded.draw()
    line = seeded.sheet(game).lines[-1].row.uuid
    asked = open_tab(desk, "game_remove", seeded, game, query=f"?line={line}").press("Remove it")
    asked.press("Let the result stand")
    game = seeded.game(game)
    assert (game.winner, game.has_scores) == ("a", False)


STEPS = {
    "the stop": ("desk", "Move the stop", {"stop": "08:30"}, "Move the stop to 8:30 am? " + UNCHANGED_YET),
    "the settings": ("stages", "Save", {"stage1-stop": "08:30"}, "Time is up at once Table 1"),
    "the time zone": ("event_details", "Save", {"time_zone": "Europe/Moscow"}, "Time is up at once Table 1"),
    "minutes off": ("desk", "Add time", {"minutes": -200}, "Take 200 minutes off the clock?"),
    "taking back": ("desk", "Take back this draw", {}, "Nothing is entered, but it may have begun."),
    "ending the stage": ("desk", "Draw no more games", {}, "It is waiting for a table."),
}


@pytest.mark.parametrize("step", STEPS)
def test_a_step_that_cuts_play_short_names_the_games_and_waits_for_a_yes(desk, simulated, at, step):
    route, button, typed, says = STEPS[step]
    jokers = at(simulated("jokers", 6, table_limit=2))
    jokers.draw()
    revision = jokers.event.revision
    asked = open_tab(desk, route, jokers).press(button, typed)
    assert says in asked.text
    assert jokers.event.revision == revision
    assert "are saved" not in asked.text
    done = asked.press(asked.forms[-1].buttons[0].text)
    assert UNCHANGED_YET not in done.text
    assert jokers.event.revision > revision


def test_a_later_stop_is_not_asked_about(desk, simulated, at):
    jokers = at(simulated("jokers"))
    game = jokers.draw()[0]
    open_tab(desk, "desk", jokers).press("Move the stop", stop="20:30")
    assert jokers.game(game).stop_at == SIX_PM + timedelta(minutes=150)


def test_a_yes_does_not_cover_other_games_than_it_was_given_for(desk, simulated, at):
    jokers = at(simulated("jokers", 6, table_limit=1))
    game = jokers.draw()[0]
    asked = open_tab(desk, "desk", jokers).press("Draw no more games")
    jokers.win(game)
    assert UNCHANGED_YET in asked.press("Draw no more games").text
    assert not jokers.stage.ended_early


def test_keying_a_sheet_that_the_stop_would_void_says_so_first(desk, simulated, at):
    jokers = at(simulated("jokers"))
    game = jokers.draw()[0]
    jokers.wait(hours=2, minutes=1)
    asked = open_tab(desk, "game_paper", jokers, game).press("Save the hands", {"0-1": "7", "time": "on"})
    assert "Void, and counts for nothing" in asked.text
    assert "It had fewer than 2 hands at the stop." in asked.text
    assert jokers.game(game).status == "ready"
    asked.press("Save the hands")
    assert (jokers.game(game).status, jokers.game(game).hands) == ("void", 1)


def test_a_penalty_that_ends_the_game_says_so_first(desk, night):
    tonight = night(rules={"floor": -200})
    game = tonight.draw()[0]
    asked = open_tab(desk, "game_penalty", tonight, game).press("Take the points", side="a", points=500)
    assert f"Ends now Table 1: {game} {game.b} beat {game.a}" in asked.text
    assert not tonight.game(game).ended_by


def test_giving_a_seat_away_asks_and_withdrawing_says_what_is_forfeited(desk, night):
    tonight = night("ace-high", 5)
    game, other = tonight.draw()
    asked = open_tab(desk, "desk_game", tonight, game).press(game.a.name)
    assert f"Give away the seat of {game.a}?" in asked.text
    assert "may have begun" in asked.text
    tab = open_tab(desk, "edit_team", tonight, other.a)
    assert "Nothing is entered, but it may have begun. If it is over, enter its result first." in tab.text
    tab.press("Withdraw this team")
    assert tonight.game(other).ended_by == "forfeit"


def test_withdrawing_does_not_forfeit_a_game_that_its_page_did_not_show(desk, night):
    seeded = night("seeded", 4)
    game, _ = seeded.draw()
    seeded.finish_round()
    tab = open_tab(desk, "edit_team", seeded, game.a)
    [final] = seeded.draw()
    assert f"It is now {final} at Table 1" in tab.press("Withdraw this team").text
    assert not seeded.game(final).ended_by


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"a": 200, "b": 360, "winner": "a"}, "would win with fewer points: 200 to 360."),
        ({"a": 35, "b": 200}, "Neither team has reached 350, and time is not up."),
        ({"winner": "a"}, "Without them, this counts as an average win."),
    ],
)
def test_an_unlikely_final_score_is_asked_about(desk, night, typed, says):
    jokers = night("jokers")
    game = jokers.draw()[0]
    asked = final_score(desk, jokers, game, **typed)
    assert says in asked.text
    assert not jokers.game(game).ended_by
    asked.press("Record the result", sure="on")
    assert jokers.game(game).ended_by == "result"


def test_a_low_score_is_taken_at_once_when_time_is_up(desk, simulated, at):
    tonight = at(simulated())
    game = tonight.draw()[0]
    tonight.wait(minutes=46)
    final_score(desk, tonight, game, 135, 200)
    assert tonight.game(game).winner == "b"


def test_a_winner_without_scores_is_not_passed_over_in_silence(desk, night):
    tonight = night("ace-high", 5)
    game, other = tonight.draw()
    asked = final_score(desk, tonight, game, winner="a")
    assert f"Without scores, {game.a} cannot be the top scorer" in asked.text
    asked.press("Record the result", sure="on")
    tonight.win(other)
    tonight.do(draws.draft)
    assert f"{game.a} won with no scores entered" in open_tab(desk, "draft", tonight).text


@pytest.mark.parametrize(("teams", "asks"), [(8, True), (4, False)])
def test_a_semi_final_that_goes_by_margins_asks_for_its_scores(desk, night, teams, asks):
    tonight = night("seeded", teams, options={"four_game_semis": True})
    game = tonight.draw()[0]
    answer = final_score(desk, tonight, game, winner="a")
    assert ("this game needs its scores" in answer.text) == asks
    assert bool(tonight.game(game).winner) != asks


def test_a_blind_that_stands_does_not_let_the_other_team_bid_blind(desk, night):
    tonight = night(rules={"blind_min_bid": 6, "blind_deficit": 100})
    game = tonight.draw()[0]
    tonight.enter(game, hand(4, 4, 9), Hand(Play(7, 6, blind=True), Play(6, 6), stands=True))
    query = f"?line={tonight.sheet(game).lines[1].row.uuid}"
    tab = open_tab(desk, "game_fix", tonight, game, query=query)
    assert f"{game.b} are not far enough behind" in tab.press("Save the hand", b_blind="on").text
    tab.press("Save the hand", a_books=6, b_books=7)
    assert tonight.sheet(game).entries[1] == Hand(Play(6, 6, blind=True), Play(7, 6), stands=True)


def carried_in(desk, night, game):
    start = read_start({"hands": 3, "a": {"score": 200}, "b": {"score": 100}})
    night.do(lambda change, game: entries.carry_in(change, load_sheet(game), start), game)


def entered_at_the_desk(desk, night, game):
    open_tab(desk, "game_hand", night, game).press("Save the hand", a_bid=5, a_books=7, b_bid=6, b_books=6)


def code_replaced(desk, night, game):
    devices.join(game.table, night.now, phone=False)
    night.enter(game, hand(5, 7, 6))
    night.do(devices.replace_code, game.table)


def penalized(desk, night, game):
    night.enter(game, Penalty("a", 50))


def event_on_paper(desk, night, game):
    night.enter(game, hand(5, 7, 6))
    open_tab(desk, "tables", night).press("Run the night on paper")


@pytest.mark.parametrize("lead", [carried_in, entered_at_the_desk, code_replaced, penalized, event_on_paper])
def test_the_clock_gives_no_game_to_a_leader_whose_table_has_no_device(desk, simulated, at, lead):
    tonight = at(simulated())
    game = tonight.draw()[0]
    lead(desk, tonight, game)
    tonight.wait(hours=2)
    game = tonight.game(game)
    assert game.score_a != game.score_b
    assert game.status == "playing"


def test_a_game_voided_in_the_queue_can_be_brought_back_from_paper(simulated):
    jokers = simulated("jokers", 4, table_limit=1)
    seated, waiting = jokers.draw()
    jokers.wait(hours=2, minutes=1)
    jokers.win(seated)
    assert jokers.game(waiting).status == "void"
    jokers.do(rulings.restore, waiting)
    assert jokers.win(waiting).status == "finished"


def test_silent_tables_lead_to_one_offer_and_then_to_a_quiet_desk(desk, simulated, at):
    tonight = at(simulated("ace-high", 6))
    game = tonight.draw()[0]
    tonight.wait(minutes=11)
    page = open_tab(desk, "desk", tonight).press("Run the night on paper")
    assert "has entered nothing" not in page.text
    assert f"/games/{game.pk}/result/" in page.response.text
    tonight.wait(hours=1)
    assert "Needs attention" not in open_tab(desk, "desk", tonight).response.text
    page = final_score(desk, tonight, game, 320, 200)
    assert page.url == f"/desk/{tonight.slug}/"
    assert f"{game.a} beat {game.b}, 320 to 200" in page.text


def test_on_paper_a_game_keeps_its_rules_once_its_clock_has_started(desk, night):
    tonight = night(on_paper=True)
    game = tonight.draw(start=False)[0]
    open_tab(desk, "house_rules", tonight).press("Save", target=400)
    tonight.do(clock.start)
    page = open_tab(desk, "house_rules", tonight).press("Save", target=300)
    assert "2 games under way will finish under the old rules" in page.text
    assert tonight.game(game).rules["target"] == 400


def test_looking_at_the_cards_is_not_printing_them(desk, event, settings):
    settings.PUBLIC_URL = "http://192.0.2.77:8000"
    desk.get(addresses.link_here("/events/"))
    open_tab(desk, "print_cards", event)
    assert not PrintedCards.objects.exists()
    PrintedCards.objects.create(event=event.event, url="http://192.0.2.5:8000")
    cards = open_tab(desk, "print_cards", event)
    assert "Print them again" in open_tab(desk, "desk", event).text
    cards.press("The new cards are on the tables")
    assert "Print them again" not in open_tab(desk, "desk", event).text
