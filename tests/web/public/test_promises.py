"""Seeded nights in every format: after each result, what the phones and tablets said must come true."""

import re
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from scoring import Forfeit, Refusal, Result
from tests.harness.crowds import win_in_a_crowd
from tests.harness.room_scenes import snapshot_of, text_of
from tests.harness.scorekeeper import Scorekeeper
from tests.harness.seeds import seeded
from tournament.models import Game
from tournament.published.results import placings
from tournament.queries.games import games_of
from tournament.services.draw import catch_up, rulings
from tournament.services.games import corrections
from tournament.services.teams import attendance
from tournament.web.live.phone import team_pieces

SERIES = ("semi-finals", "final")
SET_UPS = {
    "random knockout": ("ace-high", (3, 7), {}),
    "random knockout, best of 3": ("ace-high", (3, 5), {"best_of_three": SERIES}),
    "winners play winners": ("jokers", (4, 7), {"cut": 3, "rounds": 2}),
    "rolling play": ("jokers", (8, 9), {"rolling": True, "cut": 2, "rounds": 2}),
    "round robin": ("round-robin", (3, 5), {"cut": 2}),
    "pools": ("round-robin", (5, 7), {"pools": 2}),
    "open play": ("open-play", (3, 7), {"cut": 3}),
    "winner stays": ("open-play", (4, 7), {"cut": 2, "winner_stays": 2}),
    "third place": ("seeded", (3, 8), {"third_place": True}),
    "best of 3": ("seeded", (3, 5), {"best_of_three": SERIES, "third_place": True}),
    "four-game semi-finals": ("seeded", (8, 9), {"four_game_semis": True}),
    "four-game semi-finals, third place": ("seeded", (8, 9), {"four_game_semis": True, "third_place": True}),
    "random knockout, buy-backs": ("ace-high", (2, 6), {"buy_back": True, "buy_back_price": 25}),
    "buy-backs, third place": ("seeded", (4, 6), {"buy_back": True, "third_place": True}),
    "early buy-backs, best of 3": (
        "seeded",
        (3, 5),
        {"buy_back": True, "buy_back_rounds": 1, "best_of_three": ("final",)},
    ),
    "double": ("double", (2, 6), {}),
    "double, best of 3": ("double", (2, 4), {"best_of_three": ("final",)}),
    "league": ("league", (3, 5), {"rounds": 2}),
    "brackets with cuts": ("double", (5, 6), {}),
    "random draws with a cut": ("ace-high", (5, 7), {}),
}
LISTS = {
    "brackets with cuts": "double-knockout:4 knockout:2 round-robin",
    "random draws with a cut": "random-knockout:4 winners-play-winners:2 knockout",
}
TABLET_FOR = {
    r"You are the champions": r"Champions!",
    r"You take (\w+) place": r"\1 place. Thank you for playing",
    r"You are out|You missed the cut": r"Out. Thank you for playing",
    r"The event is over|You have withdrawn": r"Thank you for playing",
    r"Table (\d+)": r"Table \1",
    r"Waiting for a table": r"Waiting for a table",
    r"Waiting for your next game|Waiting for the next round": r"Wait for the next draw",
    r"Waiting for the cut": r"Wait for the cut",
    r"You are in the next stage": r"You advance to the next stage",
    r"You have played your last game": r"Wait for the final standings",
    r"Waiting on the margins": r"Wait: the two widest margins play the final",
    r"You have no opponent next": r"No opponent next",
    r"You can buy back": r"Buy back? Tell the desk",
    r"Waiting on buy-backs": r"Wait to see who buys back",
    r"You are (\w+) in line Watch": r"\1 in line. Wait for a table",
    r"You are (\w+) in line You are waiting": r"\1 in line. Wait for a new opponent",
    r"Stay at your table": r"Stay at this table",
    r"You have a bye": r"Bye",
    r"You sit out": r"Sits out",
    r"You advance without playing": r"No opponent",
}
"""Each headline that a phone can have, and what the tablet must say beside it."""
DONE = r"You are the champions|You take|You are out|You missed the cut|The event is over"


class Audience:
    """Reads every phone and tablet, remembers what they said, and holds the night to it."""

    def __init__(self, night):
        self.night = night
        self.tablets, self.told = {}, {}
        self.done, self.places = {}, {}
        self.forget_promises()

    def forget_promises(self):
        """What was promised before a team left or a result changed."""
        self.tables, self.counts, self.stakes = {}, {}, {}

    def listen(self):
        snapshot = self.snapshot = snapshot_of(self.night)
        self.told = {}
        for team in snapshot.teams:
            pieces = team_pieces(snapshot, team)
            now, place, games = (text_of(pieces[name]) for name in ("now", "place", "games"))
            self.told[team] = now
            self.hold_to_what_was_said(team, now, place)
            check_the_record_adds_up(place, games)
        self.check_the_tablets_agree()
        self.check_nobody_is_level_with_a_team_it_put_out()

    def hold_to_what_was_said(self, team, now, place):
        games = self.snapshot.games_of(team)
        if team in self.done or re.match(DONE, now):
            assert self.done.setdefault(team, len(games)) == len(games), "a team that was out plays again"
            assert re.match(f"{DONE}|You have withdrawn", now)
            assert len(games) >= self.tables.get(team, 0), "a team that was promised a table got none"
            if shown := re.match(r"(\d+)\w\w of", place):
                assert self.places.setdefault(team, int(shown[1])) == int(shown[1]), "a place has moved"
        if "Your table will show here" in now:
            self.tables[team] = len(games) + 1
        if left := re.search(r"(\d+) more games?", now):
            assert self.counts.setdefault(team, len(games) + int(left[1])) == len(games) + int(left[1])
        if now.startswith("Waiting for the cut"):
            assert len(games) == self.counts.get(team, len(games)), "its games left were miscounted"
        self.check_the_stakes(team, games, now)

    def check_the_stakes(self, team, games, now):
        if team in self.stakes:
            game, said = self.stakes[team]
            view = self.snapshot.current
            box = next(box for box in view.bracket if game in box.games)
            if box.winner:
                del self.stakes[team]
                outcome = "win" if getattr(box, box.winner).team == team else "lose"
                then = re.search(rf"If you {outcome}(?: the series)?(.*?)\.", said)[1]
                if then.startswith((", you are", ", you take")):
                    assert now.lower().startswith((then[2:], "the event is over" if "out" in then else then))
                elif then == ", you can buy back":
                    assert now.startswith("You can buy back")
                elif then.startswith(":") and not re.search("walkover|no opponent|buys? back", then):
                    assert not re.match(DONE, now)
                    self.tables[team] = max(
                        self.tables.get(team, 0), games.index(self.snapshot.games[game]) + 2
                    )
        if "If you win" in now and "you keep the table" not in now:
            self.stakes[team] = games[-1].pk, now

    def check_the_tablets_agree(self):
        last_at = {game.table_id: game for game in self.snapshot.games.values() if game.settled_at}
        for table, game in last_at.items():
            if table is None:
                continue
            game = self.night.game(game)
            tablet = self.tablets[table] = self.tablets.get(table) or Scorekeeper(game)
            tablet.game = game
            shown = next(each for each in tablet.sync()["view"]["games"] if each["id"] == str(game.uuid))
            if game.revision == self.snapshot.event.follow_up_from:
                assert shown["onward"] is None, "a table is told where to go before that has been drawn"
                continue
            for side, onward in shown["onward"].items():
                now = self.told[game.team(side).pk]
                (wanted,) = (
                    m.expand(then) for said, then in TABLET_FOR.items() if (m := re.match(said, now))
                )
                assert onward["text"].lower() == wanted.lower()
                assert ("against" in onward) == bool(
                    re.match(r"(Table \d+|Waiting for a table) against", now)
                )
                assert "against" not in onward or f"against {onward['against']} " in f"{now} "

    def check_nobody_is_level_with_a_team_it_put_out(self):
        view, placed = self.snapshot.current, placings(self.snapshot)
        last_box = {}
        for box in view.bracket:
            if box.games and box.bracket != "third-place":
                last_box[box.a.team] = last_box[box.b.team] = box
        for team, box in last_box.items():
            winner = box.winner and getattr(box, box.winner).team
            # A loss in a double elimination's winners' bracket puts nobody out.
            dropped = box.round_name.startswith("Winners'")
            put_out = not dropped or (view.stage.traits.lives == 1 and team not in self.snapshot.bought_back)
            loss_bought_back = team in self.snapshot.bought_back and placed[team].losses < 2
            if (
                put_out
                and not loss_bought_back
                and winner not in (None, team)
                and re.match(DONE, self.told[team])
            ):
                assert placed[winner].place < placed[team].place


def check_the_record_adds_up(place, games):
    if not place:
        return
    wins, losses = map(int, re.search(r"Won (\d+)(?: \(counting [^)]+\))?, lost (\d+)", place).groups())
    lines = re.findall(r"(Won|Lost) · margin (\S+)", games)
    bonus = sum(map(number, re.findall(r"(\S+) on your wins", games)))
    assert [sum(result == each for result, _ in lines) for each in ("Won", "Lost")] == [wins - bonus, losses]
    if "on your wins" in games:
        return
    stages = re.findall(r"on (\d+)(?: \(counting [^)]+\))?, lost (\d+) · average margin (\S+)", place)
    total = sum((int(won) + int(lost)) * number(margin) for won, lost, margin in stages)
    assert abs(total - sum(number(margin) for _, margin in lines)) <= len(lines), "more than rounding"


def number(text):
    return int(text.replace("−", "-"))


def correct_and_keep(night, audience, rng):
    """Overturn a result, and keep what has begun since. Where that is not on offer, change nothing."""
    game = rng.choice(list(games_of(night.event).filter(status=Game.Status.FINISHED)))

    def correct(change, game, choice=""):
        other = Result("b" if game.winner == "a" else "a")
        corrections.correct(change, game, partial(corrections.add_ruling, change, entry=other), choice=choice)

    try:
        night.do(correct, game)
        # Nothing rested on the result, so the other team simply goes on.
        audience.done.clear()
    except corrections.NeedsChoice:
        night.do(correct, game, "keep")
    audience.places.clear()


def play(night, rng, *, rough):
    audience = Audience(night)
    while not night.event.finished_at:
        seated = [game for game in night.open_games() if game.table]
        asked = any(now.startswith("You can buy back") for now in audience.told.values())
        if asked and rng.random() < 0.6:
            assert night.answer_buy_backs(0.6, most=1), (
                "the desk is not asking a team that was told to answer"
            )
        elif (stage := night.stage).traits.queue and not stage.ended_early and stage.games.count() >= 8:
            night.do(rulings.end_stage, True)
        elif not seated or rng.random() < 0.2:
            with suppress(Refusal):
                night.draw()
        elif rough and rng.random() < 0.25:
            mishap = rng.choice(["withdraw", "withdraw", "correct", "correct", "correct", "no-shows"])
            with suppress(Refusal):
                night.do(rulings.give_wins, seated[0].a, 1, "Bar")
            if mishap == "withdraw":
                night.do(attendance.withdraw, rng.choice(list(night.event.teams.all())))
            elif mishap == "no-shows":
                night.enter(rng.choice(seated), Forfeit("both"))
            elif night.event.games.filter(status=Game.Status.FINISHED).exists():
                with suppress(corrections.NeedsChoice):
                    correct_and_keep(night, audience, rng)
            audience.forget_promises()
        else:
            score = rng.choice([None, *[(500 + rng.randrange(60), rng.randrange(490))] * 5])
            game, side = rng.choice(seated), rng.choice("ab")
            if night.event.games.filter(status=Game.Status.FINISHED).count() % 3 == 1:
                win_in_a_crowd(night, game, side, score)
                audience.listen()
                catch_up.finish(night.id)
            else:
                night.win(game, side, score)
        if night.event.games.filter(status__in=Game.LIVE).exists():
            audience.listen()
    assert all(re.match(DONE, now) for now in audience.told.values())
    assert {team: placings(audience.snapshot)[team].place for team in audience.places} == audience.places


@pytest.mark.parametrize(("set_up", "seed"), seeded(SET_UPS, 9, usual=list(SET_UPS)[::2]))
def test_what_each_team_is_told_comes_true(night, set_up, seed):
    rng = Random(f"{set_up} {seed}")
    format, teams, options = SET_UPS[set_up]
    tables = rng.choice([2, None])
    tonight = night(
        format,
        rng.randint(*teams),
        seed=seed,
        options=options,
        stages=LISTS.get(set_up, ""),
        table_limit=tables,
    )
    play(tonight, rng, rough=seed % 4 != 1)
