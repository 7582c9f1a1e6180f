"""Everything that goes wrong in a night, thrown at every kind of stage in a seeded random order."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.harness.stage_hall import Hall
from tournament.domain.stages import rounds
from tournament.domain.stages.buy_back_offers import with_answer
from tournament.domain.stages.values import ByeKind, Draw, Kind, Stale


class NothingToDo(Exception):
    pass


class RoughNight(Hall):
    """Each step is something that the services do. A step with nothing to act on raises NothingToDo."""

    def __init__(self, kind, seed, cut=None, buy_back=False):
        rng = Random(seed)
        super().__init__(
            kind,
            rng.randint(2, 13),
            seed,
            rounds=rng.randint(1, 4),
            pools=rng.randint(1, 3),
            rolling=rng.random() < 0.5,
            best_of_three=tuple(
                rng.sample(["early", "quarter-finals", "semi-finals", "final"], rng.randint(0, 2))
            ),
            winner_stays=seed % 4,
            third_place=rng.random() < 0.5,
            four_game_semis=rng.random() < 0.3 and not (cut or buy_back),
            cut=cut,
            buy_back=buy_back,
            buy_back_rounds=(None, 1, 2)[seed % 3] if buy_back else None,
        )
        self.kept_as_played = False

    def draft(self):
        draw = super().draft()
        drawn = [team for new in draw.pairings for team in (new.a, new.b)] + [bye.team for bye in draw.byes]
        assert len(drawn) == len(set(drawn))
        assert set(drawn) <= set(rounds.present(self.stage)) - rounds.busy(self.stage)
        situations = self.format.situations(self.stage)
        assert not any(situations[team].finished for team in drawn), "a team that is out is drawn"
        assert {team for team, each in situations.items() if each.state == "playing"} == rounds.busy(
            self.stage
        )
        return draw

    def pick(self, things):
        if not things:
            raise NothingToDo
        return self.rng.choice(things)

    def a_finished_game(self):
        return self.pick([game for game in self.games if game.finished])

    def step_publish(self):
        self.publish()

    def step_finish(self):
        for game in self.rng.sample(self.unfinished, (len(self.unfinished) + 1) // 2):
            self.finish(game)

    def step_publish_automatic_games(self):
        self.publish(Draw(tuple(new for new in self.draft().pairings if new.automatic)))

    def step_swap_in_the_draft(self):
        draw = self.draft()
        number = self.pick(draw.pairings).round
        teams = [
            team
            for new in draw.pairings
            if new.round == number and new.number == 1
            for team in (new.a, new.b)
        ]
        teams += [bye.team for bye in draw.byes if bye.round == number and bye.kind == ByeKind.BYE]
        one, another = self.pick(teams), self.pick(teams)
        swap = {one: another, another: one}
        pairings = [replace(new, a=swap.get(new.a, new.a), b=swap.get(new.b, new.b)) for new in draw.pairings]
        self.publish(
            Draw(tuple(pairings), tuple(replace(bye, team=swap.get(bye.team, bye.team)) for bye in draw.byes))
        )

    def step_forfeit(self):
        self.forfeit(self.pick(self.unfinished), self.pick(["a", "b", "both"]))

    def step_void(self):
        before = self.stage
        self.stage = rounds.without(before, Stale(frozenset({self.pick(self.games).id})))
        self.clear_stale(before)

    def step_withdraw(self):
        self.withdraw(self.pick(rounds.present(self.stage)))

    def step_reinstate(self):
        team = self.pick([entrant.team for entrant in self.stage.entrants if entrant.withdrawn])
        self.admit(team)

    def step_admit(self):
        self.admit(len(self.stage.entrants) + 1)

    def step_replace_a_no_show(self):
        bye = self.pick(rounds.open_byes(self.stage))
        game = self.pick([game for game in self.unfinished if game.round == bye.round and game.number == 1])
        only_game = not game.series or sum(other.series == game.series for other in self.games) == 1
        if only_game and bye.team not in rounds.busy(self.stage):
            self.change(game, b=bye.team)
            self.stage = rounds.without(self.stage, Stale(byes=frozenset({bye})))
            self.withdraw(game.b)

    def step_take_back_a_round(self):
        self.stage = rounds.up_to(self.stage, rounds.latest_round(self.stage))

    def step_take_or_end_a_break(self):
        if self.format.traits.queue:
            entrant = self.pick(self.stage.entrants)
            self.change_team(entrant.team, on_break=not entrant.on_break)

    def step_correct(self):
        game, before = self.a_finished_game(), self.stage
        self.change(game, went_on=None)
        if self.rng.random() < 0.2:
            self.forfeit(game, "both")
        else:
            self.finish(game)
        self.clear_stale(before)

    def step_correct_and_keep_later_games(self):
        game, before = self.a_finished_game(), self.stage
        self.finish(game)
        if self.format.stale(before, self.stage) and self.format.traits.eliminates:
            self.change(game, went_on=game.went_on or game.winner)
            self.kept_as_played = True

    def step_reopen(self):
        game, before = self.a_finished_game(), self.stage
        self.change(game, finished=False, winner=None, forfeited=None, went_on=None)
        self.clear_stale(before)
        at_two_tables = any(
            other.id != game.id and {other.a, other.b} & {game.a, game.b} for other in self.unfinished
        )
        if at_two_tables or not {game.a, game.b} <= set(rounds.present(self.stage)):
            self.stage = before

    def answer_or_take_back(self):
        offer = self.pick([offer for offer in self.offers.values() if offer.open])
        team, before = offer.entrant.team, self.stage
        if offer.taken is None:
            self.answer(team, self.rng.random() < 0.6)
        elif self.rng.random() < 0.3:
            self.stage = with_answer(before, team, None)
            if self.clear_stale(before).games:
                self.stage = before
            else:
                assert team in self.asked

    def check(self):
        seated = [team for game in self.unfinished for team in (game.a, game.b)]
        assert len(seated) == len(set(seated))
        assert all(game.a != game.b for game in self.games)
        places = [(game.round, game.series, game.number) for game in self.games if game.series]
        assert len(places) == len(set(places))
        ties = {
            (game.round, game.series or game.id, team) for game in self.games for team in (game.a, game.b)
        }
        ties |= {(bye.round, bye.series, bye.team) for bye in self.stage.byes}
        assert self.format.traits.queue or set(
            Counter((number, team) for number, _, team in ties).values()
        ) <= {1}

        given = Counter(getattr(game, game.winner) for game in self.games if game.winner)
        given.update(bye.team for bye in self.stage.byes if bye.kind != ByeKind.SITS_OUT)
        for row in self.standings:
            assert sum(credit.won for credit in row.credits) == row.wins
            assert row.wins == given[row.team] or (row.note and not self.format.traits.eliminates)
        shown = [game for box in self.format.bracket(self.stage) for game in box.games]
        assert sorted(shown) == [game.id for game in self.games if self.format.traits.eliminates]
        assert {game.round for game in self.games} <= {
            plan.number for plan in self.format.outline(self.stage)
        }

    def check_nobody_plays_on_after_going_out(self):
        lives = self.format.traits.lives
        lost = Counter(
            {each.team: -1 for each in self.stage.entrants if each.buy_back and each.buy_back.taken}
        )
        for box in self.format.bracket(self.stage):
            for side, slot in (("a", box.a), ("b", box.b)):
                if slot.team and box.games and box.key != "third":
                    assert lost[slot.team] < lives
                    lost[slot.team] += box.winner != side


STEPS = [name for name in vars(RoughNight) if name.startswith("step_")] + ["step_publish", "step_finish"] * 7


def survive_the_steps(night):
    for _ in range(night.rng.randint(5, 45)):
        with suppress(NothingToDo):
            getattr(night, night.rng.choice(STEPS))()
        for _ in range(2 * night.stage.options.buy_back):
            with suppress(NothingToDo):
                night.answer_or_take_back()
        night.check()
    for entrant in night.stage.entrants:
        night.change_team(entrant.team, on_break=False)
    night.play_out().check()
    assert not night.draft()
    assert not night.format.stale(night.stage, night.stage)
    return night


def survive(kind, seed, buy_back=False):
    night = survive_the_steps(RoughNight(kind, seed, buy_back=buy_back))
    assert len(night.champions) <= 1
    situations = night.format.situations(night.stage)
    assert all(each.finished and each.place for each in situations.values())
    assert [team for team, each in situations.items() if each.state == "champion"] == night.champions
    if night.format.traits.eliminates and not night.kept_as_played:
        night.check_nobody_plays_on_after_going_out()
    nobody_left = len(rounds.present(night.stage)) == len(night.stage.entrants)
    if nobody_left and not any(game.forfeited for game in night.games):
        assert len(night.champions) == 1


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("nights", [30, pytest.param(1000, marks=pytest.mark.full)])
def test_the_stage_can_always_be_finished(kind, nights):
    for seed in range(nights):
        survive(kind, seed)


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("nights", [20, pytest.param(1000, marks=pytest.mark.full)])
def test_a_stage_with_a_cut_sends_on_no_more_than_its_cut(kind, nights):
    for seed in range(nights):
        cut = (2, 4, 8)[seed % 3]
        night = survive_the_steps(RoughNight(kind, seed, cut))
        situations = night.format.situations(night.stage)
        assert len(night.champions) <= cut
        assert set(night.champions) <= set(rounds.present(night.stage))
        assert not any(each.state in ("champion", "placed") for each in situations.values())
        if night.format.traits.eliminates:
            assert {team for team, each in situations.items() if not each.finished} == set(night.champions)
        field = len(night.stage.entrants)
        if len(rounds.present(night.stage)) == field and not any(game.forfeited for game in night.games):
            assert len(night.champions) == min(cut, field) or any(
                b.kind == "walkover" for b in night.stage.byes
            )


@pytest.mark.parametrize("kind", [Kind.RANDOM_KNOCKOUT, Kind.KNOCKOUT])
@pytest.mark.parametrize("nights", [8, pytest.param(200, marks=pytest.mark.full)])
def test_a_stage_with_buy_backs_can_always_be_finished(kind, nights):
    for seed in range(nights):
        survive(kind, seed, buy_back=True)
