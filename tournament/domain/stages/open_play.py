"""Open play: no rounds. Whenever a table is free, the teams that have waited longest sit down at it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from random import Random

from tournament.domain.stages import rounds
from tournament.domain.stages.interface import StageKind, Traits
from tournament.domain.stages.situations import Awaits, Situation, State, on_record
from tournament.domain.stages.values import (
    Bracket,
    Draw,
    Entrant,
    Pairing,
    RoundPlan,
    StageSoFar,
    Stale,
    TeamId,
)
from tournament.domain.stages.waiting_line import WaitingLine

NAME = "Open play"
"""Every game is stored under one round, which has this name."""
ARRIVAL_RULE = "A team can arrive at any time, and joins the end of the line."
"""Left out of the rules sheet for a stage that follows a cut."""


class OpenPlay(StageKind):
    traits = Traits(
        lives=None,
        queue=True,
        options=("cut", "winner_stays", "tie_breaks"),
        shape=lambda options: "open play with winner stays" if options.winner_stays > 1 else "open play",
        rules=(
            "There are no rounds: play as many games as there is time for.",
            "When a table is free, the team that has waited longest sits down with the longest-waiting team "
            "that it has met least often.",
            "Two teams do not play each other twice in a row, unless no other team is waiting or playing.",
            "A team can take a break at the desk. It then joins the end of the line.",
            ARRIVAL_RULE,
        ),
    )

    def admit(self, stage: StageSoFar, team: Entrant) -> Entrant | None:
        return None if stage.stopped and not rounds.find(stage, team.team) else rounds.newcomer(stage, team)

    def draw(self, stage: StageSoFar, rng: Random) -> Draw:
        if stage.stopped:
            return Draw()
        line = WaitingLine(stage)
        tables = {team: line.last_game[team].id for team in line.staying}
        return Draw(
            tuple(
                Pairing(a, b, 1, NAME, Bracket.POOL, automatic=True, at_table_of=tables.get(a))
                for a, b in islice(line.pairs(), stage.free_tables)
            )
        )

    def is_over(self, stage: StageSoFar) -> bool:
        return not rounds.busy(stage) and (stage.stopped or len(rounds.present(stage)) < 2)

    def situations(self, stage: StageSoFar) -> Mapping[TeamId, Situation]:
        found = on_record(stage, self.standings(stage), {}, over=self.is_over(stage))
        if stage.stopped or self.is_over(stage):
            return found
        line = WaitingLine(stage)
        places = {team: place for place, team in enumerate(line.waiting, 1)}
        free = [*line.staying, *line.waiting]

        def in_line(entrant: Entrant) -> Situation:
            team = entrant.team
            playing, if_won = found[team].state == State.PLAYING, None
            if entrant.on_break:
                awaits = Awaits.END_OF_BREAK
            elif team in line.staying:
                awaits = Awaits.CHALLENGER
            elif playing or any(line.may_meet(team, other) for other in free):
                awaits = Awaits.TURN
            else:
                awaits = Awaits.OPPONENT
            if playing and not entrant.on_break and line.would_stay(team):
                if_won = Situation(State.WAITING, Awaits.CHALLENGER)
            return replace(
                found[team],
                awaits=awaits,
                games_left=None,
                above_the_line=None,
                place_in_line=places.get(team),
                if_won=if_won,
            )

        return {**found, **{each.team: in_line(each) for each in stage.entrants if not each.withdrawn}}

    def outline(self, stage: StageSoFar) -> list[RoundPlan]:
        """One round, whose size assumes one more game for each team until the stop."""
        coming = 0 if stage.stopped else len(rounds.present(stage)) // 2
        return [RoundPlan(1, NAME, len(stage.games) + coming)]

    def stale(self, before: StageSoFar, after: StageSoFar) -> Stale:
        """Nothing: no pairing depends on a record, and a game seated on a corrected result is played out."""
        return Stale()
