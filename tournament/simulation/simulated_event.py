"""Plays one event on a simulated clock: a director who draws, and tables that enter hands."""

import heapq
from collections.abc import Generator
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from random import Random
from uuid import UUID

import scoring
from scoring import SIDES, Result, Time
from tournament.domain.house_rules.scopes import Plans
from tournament.domain.simulated_players import hand_minutes, next_hand
from tournament.domain.stages.buy_back_offers import offers
from tournament.domain.stages.buy_backs import UPTAKE
from tournament.domain.stages.formats import FORMATS
from tournament.models import Event, Game
from tournament.queries.clock import clock_of
from tournament.queries.draws import stop_problem
from tournament.queries.games import GameSheet, games_of, load_game, load_sheet
from tournament.queries.plans import timing_of
from tournament.queries.stages import current_stage, kind_of, so_far
from tournament.services.change import Change
from tournament.services.draw import buy_backs, draws
from tournament.services.event import events
from tournament.services.games import clock, entries, results
from tournament.services.games.sweep import sweep
from tournament.services.lock import writing
from tournament.simulation.made_up_teams import enter_made_up_teams

BETWEEN_ROUNDS = timedelta(minutes=3)
MOST_HANDS = 100
"""Some rules let a game go on forever. After this many hands the director gives it to the leader."""

Steps = Generator[datetime, None, None]
"""A game as a generator, which yields the time of its next action."""


class SimulatedEvent:
    def __init__(
        self, format: str, stages: Plans, teams: int, tables: int | None, start: datetime, seed: int
    ) -> None:
        self.now = start
        self.notes: list[str] = []
        self._rng = Random(f"{seed} {teams}")
        self._playing: list[tuple[datetime, int, Steps]] = []
        name = f"{FORMATS[format].name}, {teams} teams"
        self.event = events.create_event(
            None, name, format, "UTC", stages=stages, now=start, readings_confirmed=True, table_limit=tables
        )
        with self._writing() as change:
            enter_made_up_teams(change.event, teams)
            draws.field_changed(change)

    def play(self) -> Event:
        while self.event.finished_at is None:
            self._draw()
            self._sit_down()
            while self._playing:
                self.now, game_id, steps = heapq.heappop(self._playing)
                if instant := next(steps, None):
                    heapq.heappush(self._playing, (instant, game_id, steps))
                else:
                    self._sit_down()
            self._ask_about_buy_backs()
            self.now += BETWEEN_ROUNDS
            sweep(self.now)
            self.event.refresh_from_db()
        # The same seed must give the same export, down to the ids.
        games = list(self.event.games.all())
        for game in games:
            game.uuid = self._uuid()
        Game.objects.bulk_update(games, ["uuid"])
        return self.event

    def _writing(self, who: str = "The director") -> AbstractContextManager[Change]:
        return writing(self.event, who, now=self.now, rng=self._rng)

    def _uuid(self) -> UUID:
        return UUID(int=self._rng.getrandbits(128), version=4)

    def _draw(self) -> None:
        with self._writing() as change:
            draft = draws.draft(change)
            if draft is None:
                return
            if problem := stop_problem(change.event, draft.stage, self.now):
                self.notes.append(f"{problem} {draft.stage} is played with no stop.")
                clock.move_stop(change, draft.stage, None)
            draws.publish(change, draft.pk)
            clock.start(change)

    def _ask_about_buy_backs(self) -> None:
        stage = current_stage(self.event)
        for offer in offers(kind_of(stage), so_far(stage, self.now)):
            if offer.taken is None:
                with self._writing() as change:
                    team = change.event.teams.get(pk=offer.entrant.team)
                    buy_backs.answer(change, team, self._rng.random() < UPTAKE)

    def _sit_down(self) -> None:
        playing = [game_id for _, game_id, _ in self._playing]
        for game in games_of(self.event).filter(status__in=Game.AT_TABLE).exclude(pk__in=playing):
            if game.started_at is None:
                with self._writing(str(game.table)) as change:
                    clock.start(change, game)
            heapq.heappush(self._playing, (self.now, game.pk, self._play_game(game)))

    def _play_game(self, game: Game) -> Steps:
        sheet, timing = load_sheet(game), timing_of(game.stage)
        horn = clock_of(game, self.now).ends
        while sheet.game.status in Game.AT_TABLE:
            last_book = self.now + timedelta(seconds=round(60 * hand_minutes(self._rng)))
            time_is_up = horn is not None and horn < last_book and not sheet.state.time_called
            if horn and time_is_up:
                yield max(horn, self.now)
                sweep(self.now)
            if timing.dealt_hand_counts or not time_is_up:
                yield last_book
                sheet = self._enter(sheet, self._next_entry(sheet), afresh=time_is_up)
            if time_is_up:
                sheet = self._enter(sheet, Time(), afresh=True)
        if sheet.game.status == Game.Status.FINISHED:
            with self._writing(str(game.table)) as change:
                for side in SIDES:
                    results.confirm(change, sheet.game, side)

    def _next_entry(self, sheet: GameSheet) -> scoring.Entry:
        state = sheet.state
        if state.hands >= MOST_HANDS:
            return Result(state.leader or "a", (state.a.score, state.b.score))
        return next_hand(sheet.rules, state, self._rng)

    def _enter(self, sheet: GameSheet, entry: scoring.Entry, *, afresh: bool) -> GameSheet:
        """`afresh` reloads the sheet, since after the horn the sweep may have closed the game."""
        with self._writing(str(sheet.game.table)) as change:
            if afresh:
                sheet = load_sheet(load_game(change.event, sheet.game.pk))
            if sheet.game.status not in Game.AT_TABLE or (sheet.state.time_called and entry == Time()):
                return sheet
            return entries.add(change, sheet, entry, uuid=self._uuid())
