"""Open play: its pairing rule by example, and its laws on nights of every size."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest

from tests.harness.events import SIX_PM
from tests.harness.stage_hall import Hall
from tournament.domain.stages import rounds
from tournament.domain.stages.values import Kind


class OpenHall(Hall):
    """Team N is Nth in line at the start. Each result and each return comes a minute after the last."""

    def __init__(self, teams, tables, seed=0, **options):
        super().__init__(Kind.OPEN_PLAY, teams, seed, **options)
        self.tables, self.now = tables, SIX_PM

    def tick(self):
        self.now += timedelta(minutes=1)
        return self.now

    def seat(self):
        self.stage = replace(self.stage, free_tables=self.tables - len(self.unfinished))
        return [(new.a, new.b) for new in self.publish().pairings]

    def win(self, team):
        game = self.game_of(team)
        self.finish(game, team)
        self.change(game, finished_at=self.tick())
        return self.seat()

    def come_back(self, team):
        self.change_team(team, on_break=False, joined_line_at=self.tick())

    def situation(self, team):
        return self.format.situations(self.stage)[team]


def test_the_longest_wait_meets_the_longest_wait_that_it_has_met_least():
    hall = OpenHall(4, tables=1)
    assert hall.seat() == [(1, 2)]
    assert [hall.situation(team).place_in_line for team in (1, 3, 4)] == [None, 1, 2]
    assert [hall.win(team) for team in (1, 3, 1, 2, 1, 2)] == [
        [pair] for pair in [(3, 4), (1, 3), (2, 4), (1, 4), (3, 2), (1, 2)]
    ]


def test_two_teams_that_have_just_met_wait_for_another_table():
    hall = OpenHall(4, tables=2)
    hall.seat()
    assert hall.win(1) == []
    assert hall.situation(1).awaits == "opponent"
    assert hall.win(3) == [(1, 3), (2, 4)]


@pytest.mark.parametrize("winner_stays", [0, 3])
def test_they_replay_when_nobody_else_can_play(winner_stays):
    hall = OpenHall(3, tables=1, winner_stays=winner_stays)
    hall.seat()
    hall.change_team(3, on_break=True)
    assert hall.win(1) == [(1, 2)]


def test_a_team_back_from_a_break_goes_to_the_end_of_the_line():
    hall = OpenHall(5, tables=1)
    hall.seat()
    hall.change_team(3, on_break=True)
    assert hall.situation(3).awaits == "end-of-break"
    assert hall.win(1) == [(4, 5)]
    hall.come_back(3)
    assert [hall.situation(team).place_in_line for team in (1, 2, 3)] == [1, 2, 3]


def test_a_winner_stays_up_to_the_limit():
    hall = OpenHall(5, tables=1, winner_stays=3)
    hall.seat()
    assert hall.situation(1).if_won.awaits == "challenger"
    assert [hall.win(1), hall.win(1)] == [[(1, 3)], [(1, 4)]]
    assert hall.situation(1).if_won is None
    assert hall.win(1) == [(5, 2)]


def test_a_winner_that_takes_a_break_gives_up_its_table():
    hall = OpenHall(5, tables=1, winner_stays=3)
    hall.seat()
    hall.change_team(1, on_break=True)
    assert hall.win(1) == [(3, 4)]
    hall.come_back(1)
    assert hall.situation(1).place_in_line == 3


def test_two_winners_with_no_challengers_meet():
    hall = OpenHall(4, tables=2, winner_stays=3)
    hall.seat()
    for loser in (2, 4):
        hall.change_team(loser, on_break=True)
    assert [hall.win(1), hall.win(3)] == [[], [(1, 3)]]


def test_most_wins_leads_whatever_the_losses():
    hall = OpenHall(3, tables=1, winner_stays=9)
    hall.seat()
    for winner in (1, 1, 2, 3, 1):
        hall.win(winner)
    assert (hall.standings[0].team, hall.standings[0].wins) == (1, 3)


def rough_night(teams, seed, results):
    """Yields the hall after each seating, with the games just seated and each team's opponent before them."""
    hall = OpenHall(teams, 1, seed, winner_stays=seed % 4)
    hall.tables = hall.rng.choice([teams // 2, hall.rng.randint(1, teams // 2)])
    last = {}
    for _ in range(results):
        seated = hall.seat()
        yield hall, seated, dict(last)
        last |= {one: other for pair in seated for one, other in (pair, pair[::-1])}
        entrant, luck = hall.rng.choice(hall.stage.entrants), hall.rng.random()
        if luck < 0.06:
            hall.change_team(entrant.team, on_break=True)
        elif luck < 0.08:
            hall.withdraw(entrant.team)
        elif luck < 0.3 and (entrant.on_break or entrant.withdrawn):
            hall.admit(entrant.team)
            hall.come_back(entrant.team)
        elif luck < 0.1:
            hall.come_back(hall.admit(len(hall.stage.entrants) + 1).team)
        elif hall.unfinished:
            game = hall.rng.choice(hall.unfinished)
            hall.finish(game)
            hall.change(game, finished_at=hall.tick())


@pytest.mark.parametrize("seeds", [1, pytest.param(8, marks=pytest.mark.full)])
def test_no_table_stands_free_while_two_teams_that_may_meet_are_waiting(seeds):
    for teams, seed in ((teams, teams + more) for teams in range(2, 65) for more in range(seeds)):
        for hall, seated, last in rough_night(teams, seed, 40 + teams):
            here = {each.team for each in hall.stage.entrants if not (each.withdrawn or each.on_break)}
            assert len(hall.unfinished) <= hall.tables
            assert len(rounds.busy(hall.stage)) == 2 * len(hall.unfinished)
            for a, b in seated:
                assert {a, b} <= here
                assert last.get(a) != b or len(here) == 2, "a replay with a third team there"
            if len(hall.unfinished) < hall.tables:
                for a, b in combinations(here - rounds.busy(hall.stage), 2):
                    assert len(here) > 2 and (last.get(a) == b or last.get(b) == a), (teams, seed)


@pytest.mark.parametrize("seeds", [1, pytest.param(8, marks=pytest.mark.full)])
def test_no_team_is_passed_over_for_ever(seeds):
    """While a team waits, no more games are seated than the field has teams, and one winner's run."""
    for teams, seed in ((teams, teams + more) for teams in range(2, 65) for more in range(seeds)):
        passed = Counter()
        for hall, seated, _ in rough_night(teams, seed, 30 + 2 * teams):
            busy = rounds.busy(hall.stage)
            for each in hall.stage.entrants:
                waits = not (each.withdrawn or each.on_break or each.team in busy)
                passed[each.team] = passed[each.team] + len(seated) if waits else 0
            assert max(passed.values()) <= len(passed) + hall.stage.options.winner_stays, (teams, seed)
