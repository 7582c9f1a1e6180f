"""Plays a stage with no database: it records what a format draws, and makes up the results."""

from dataclasses import replace
from itertools import count
from random import Random

from tournament.domain.stages.buy_back_offers import lapsed, offers, with_answer
from tournament.domain.stages.kinds import KINDS
from tournament.domain.stages.options import Options
from tournament.domain.stages.rounds import without
from tournament.domain.stages.values import BuyBack, Entrant, Played, StageSoFar


def team(number, pool=None):
    return Entrant(number, f"Team {number}", seed=number, lot=number, pool=pool)


class Hall:
    """Team N has seed N."""

    def __init__(self, kind, teams, seed=0, **options):
        self.kind = kind
        self.format = KINDS[kind]
        self.rng = Random(seed)
        options = Options(**options)
        entrants = self.format.enter([team(number) for number in range(1, teams + 1)], options)
        self.stage = StageSoFar(options, tuple(entrants))
        self.names = {}
        self.uptake = 0.5
        self._ids = count(1)

    @property
    def games(self):
        return self.stage.games

    @property
    def unfinished(self):
        return [game for game in self.games if not game.finished]

    @property
    def standings(self):
        return self.format.standings(self.stage)

    @property
    def champions(self):
        return [row.team for row in self.standings if row.goes_on]

    @property
    def offers(self):
        return {offer.entrant.team: offer for offer in offers(self.format, self.stage)}

    @property
    def asked(self):
        return [team for team, offer in self.offers.items() if offer.taken is None]

    def answer(self, number, taken):
        self.stage = with_answer(self.stage, number, BuyBack(self.offers[number].loss.round, taken))

    def answer_all(self):
        """Each team that is asked buys back with a chance of `uptake`."""
        for number, offer in self.offers.items():
            if offer.taken is None:
                answer = BuyBack(offer.loss.round, self.rng.random() < self.uptake)
                self.stage = with_answer(self.stage, number, answer)

    def round(self, number):
        return [game for game in self.games if game.round == number]

    def pairs(self, number):
        return [(game.a, game.b) for game in self.round(number)]

    def game_of(self, number):
        return next(game for game in reversed(self.games) if number in (game.a, game.b))

    def draft(self):
        return self.format.draw(self.stage, self.rng)

    def publish(self, draw=None):
        draw = self.draft() if draw is None else draw
        games = [
            Played(next(self._ids), new.round, new.a, new.b, new.bracket, new.pool, new.series, new.number)
            for new in draw.pairings
        ]
        self.names.update({new.round: new.round_name for new in (*draw.pairings, *draw.byes)})
        self.stage = replace(self.stage, games=(*self.games, *games), byes=self.stage.byes + draw.byes)
        return draw

    def change(self, game, **fields):
        games = tuple(replace(other, **fields) if other.id == game.id else other for other in self.games)
        self.stage = replace(self.stage, games=games)

    def change_team(self, number, **fields):
        entrants = (replace(each, **fields) if each.team == number else each for each in self.stage.entrants)
        self.stage = replace(self.stage, entrants=tuple(entrants))

    def finish(self, game, winner=None, score=None):
        """`winner` is a team, and `score` has the winner's points first."""
        side = self.rng.choice("ab") if winner is None else "ab"[(game.a, game.b).index(winner)]
        score = score or (self.rng.randrange(350, 450), self.rng.randrange(-50, 350))
        score = score if side == "a" else score[::-1]
        self.change(game, finished=True, winner=side, score=score, hands=6, forfeited=None)

    def finish_all(self):
        games = [game if game.finished else replace(game, finished=True, winner="a") for game in self.games]
        self.stage = replace(self.stage, games=tuple(games))

    def forfeit(self, game, side):
        winner = {"a": "b", "b": "a", "both": None}[side]
        self.change(game, finished=True, winner=winner, forfeited=side)

    def play_round(self, pick=None):
        self.publish()
        for game in self.unfinished:
            self.finish(game, pick and pick(game.a, game.b))

    def play_out(self, pick=None):
        for turn in range(500):
            if self.format.traits.queue and turn == 3:
                self.stage = replace(self.stage, stopped=True)
            self.answer_all()
            if self.format.is_over(self.stage):
                return self
            assert self.unfinished or self.draft(), "the stage is stuck"
            self.play_round(pick)
        raise AssertionError("the stage never ends")

    def withdraw(self, number):
        for game in self.unfinished:
            if number in (game.a, game.b):
                self.forfeit(game, "a" if game.a == number else "b")
        entrants = [
            replace(each, withdrawn=True) if each.team == number else each for each in self.stage.entrants
        ]
        self.stage = replace(self.stage, entrants=tuple(entrants))

    def admit(self, number):
        """A late team, or one that comes back."""
        before = self.stage
        entrant = self.format.admit(before, team(number))
        if entrant:
            others = [each for each in before.entrants if each.team != number]
            self.stage = replace(before, entrants=(*others, entrant))
            assert not self.clear_stale(before).games
        return entrant

    def clear_stale(self, before):
        stale = self.format.stale(before, self.stage)
        self.stage = without(self.stage, stale)
        for number in lapsed(self.format, self.stage):
            self.stage = with_answer(self.stage, number, None)
        return stale

    def overturn(self, game):
        before = self.stage
        self.finish(game, game.b if game.winner == "a" else game.a)
        return self.clear_stale(before)
