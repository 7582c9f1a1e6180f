"""A judge's changes to a game, and what they mean for the games drawn since.

No team ever inherits a game: what rested on the old result is kept as played, or taken out and drawn again.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import UUID

from scoring import SIDES, Bonus, Entry, Forfeit, Hand, Penalty, Refusal, Result, apply
from tournament.domain.stages.standings import with_nobody_last
from tournament.domain.stages.values import StageSoFar, Stale
from tournament.models import Game, Stage
from tournament.queries.clock import is_stopped
from tournament.queries.games import GameSheet, later_games, load_sheet
from tournament.queries.impact import (
    Choice,
    Impact,
    impact_of,
    places_in,
    reseeded_rows,
    stale_rows,
    whole_stage,
)
from tournament.queries.sentences import describe, outcome, where
from tournament.queries.stages import kind_of, so_far, standings, started_after
from tournament.services.change import Change
from tournament.services.draw import draws, pairings, progress, stages
from tournament.services.games import entries, summary

Edit = Callable[[GameSheet], GameSheet]


class NeedsChoice(Refusal):
    """The correction affects later games. Nothing has changed: retry with the director's choice."""

    def __init__(self, impact: Impact) -> None:
        super().__init__(
            "needs_choice", "This changes games that were drawn later, so the director must choose."
        )
        self.impact = impact


@dataclass(frozen=True)
class _Before:
    played: StageSoFar
    winner: str
    advanced: str
    ended_by: str
    cut_into: Stage | None
    """The stage that follows the game's, if it has started."""


def correct(
    change: Change, game: Game, edit: Edit, *, choice: str = "", seen: str | None = None, why: str = ""
) -> None:
    """Apply `edit`, one of `entries`' functions, as a judge.

    `choice` is one of the `Impact.choices` that `NeedsChoice` offered, and `seen` that impact's token.
    """
    was, result, before = outcome(game), summary.result_of(game), None
    if game.status == Game.Status.FINISHED:
        played, cut_into = so_far(game.stage, change.now), next(iter(started_after(game.stage)), None)
        before = _Before(played, game.winner, game.went_on or game.winner, game.ended_by, cut_into)
    change.correcting = True
    sheet = edit(load_sheet(game))
    if before and result != summary.result_of(game):
        if game.went_on and game.went_on == game.winner:
            game.went_on = ""
            change.save(game, "went_on")
        impact = _impact(change, game, before)
        impact.was, impact.becomes, impact.reopened = was, outcome(game), game.status in Game.OPEN
        impact.choices = _choices(game, before, impact)
        if impact.choices:
            if choice not in impact.choices or seen not in (None, impact.token):
                if "keep" in impact.choices and game.stage.eliminates:
                    _try_keeping(change, game, before, impact)
                raise NeedsChoice(impact)
            _resolve(change, sheet, before, impact, choice, why)
            game.resumed = game.status in Game.OPEN
            change.save(game, "resumed")
    change.correcting = False
    progress.advance(change)


def add_ruling(
    change: Change, sheet: GameSheet, entry: Entry, *, uuid: UUID | None = None, why: str = ""
) -> GameSheet:
    """Add a penalty, bonus, forfeit or result. In a game that is over, it goes in ahead of what ended it."""
    if not sheet.state.over:
        return entries.add(change, sheet, entry, uuid=uuid, why=why)
    last = len(sheet.counted) - 1
    ending = sheet.lines[last].entry
    if isinstance(entry, Forfeit | Result) and isinstance(ending, Forfeit | Result):
        return entries.replace(change, sheet, last, entry, uuid=uuid, why=why)
    if isinstance(entry, Penalty | Bonus):
        _check_points_fit(sheet, entry)
    elif isinstance(ending, Hand):
        why = f"{why} The last hand ({describe(sheet.game, ending)}) no longer counts.".strip()
    return entries.add(change, sheet, entry, index=last, uuid=uuid, why=why)


def _check_points_fit(sheet: GameSheet, ruling: Penalty | Bonus) -> None:
    """Refuse points that a final score would override, or that would undo a tie-break hand."""
    ending = sheet.counted[-1]
    ends_sooner = isinstance(ending.entry, Hand) and apply(sheet.rules, ending.before, ruling).state.over
    if ends_sooner or isinstance(ending.entry, Result):
        what, points = ("bonus", ruling.points) if isinstance(ruling, Bonus) else ("penalty", -ruling.points)
        a, b = (sheet.state[side].score + points * (side == ruling.side) for side in SIDES)
        cause = (
            "would have ended the game before its last hand" if ends_sooner else "cannot change a final score"
        )
        makes = f" With it, the score is {a} to {b}." if sheet.game.has_scores else ""
        raise Refusal("use_result", f"That {what} {cause}. Record it with “Final score only” instead.{makes}")


def _impact(change: Change, game: Game, before: _Before) -> Impact:
    if before.cut_into:
        return _cut_impact(change, game, before, before.cut_into)
    stale = kind_of(game.stage).stale(before.played, so_far(game.stage, change.now))
    return impact_of(change.event, *stale_rows(game.stage, stale), change.now)


def _cut_impact(change: Change, game: Game, before: _Before, following: Stage) -> Impact:
    """A correction's impact on later stages. A ranked stage's games stand; only its cut is rechecked.

    Whatever affects one later stage affects all the stages after that.
    """
    kind, played = kind_of(game.stage), so_far(game.stage, change.now)
    stale = kind.stale(before.played, played) if game.stage.eliminates else Stale()
    undone = game.status in Game.OPEN or stale or (game.stage.eliminates and not kind.is_over(played))
    if not undone and _cut(game.stage, before.played) == _cut(game.stage, played):
        return Impact()
    field = [] if undone else stages.field_of(change, following)
    in_following = whole_stage(following) if undone else reseeded_rows(following, field)
    parts = [stale_rows(game.stage, stale), in_following, *map(whole_stage, started_after(following))]
    games, byes = [each for part in parts for each in part[0]], [each for part in parts for each in part[1]]
    impact = impact_of(change.event, games, byes, change.now)
    if undone:
        impact.cut_undone = True
        return impact
    old, new = places_in(following, field)
    impact.cut_changed = old != new
    impact.comes_in = list(change.event.teams.filter(pk__in=new.keys() - old.keys()))
    impact.drops_out = list(change.event.teams.filter(pk__in=old.keys() - new.keys()))
    # With no game left, the stage would start again, and its clock with it.
    stays = following.games.filter(status__in=Game.LIVE).count() > len(in_following[0])
    if impact.comes_in and stays and is_stopped(following, change.now):
        impact.too_late_for = following
    return impact if impact.cut_changed else Impact()


def _cut(stage: Stage, played: StageSoFar) -> list[int]:
    return [row.team for row in kind_of(stage).standings(played) if row.goes_on]


def _choices(game: Game, before: _Before, impact: Impact) -> tuple[Choice, ...]:
    affected = bool(impact.games or impact.byes or impact.cut_changed or impact.cut_undone)
    if not impact.reopened:
        again: Choice = "redraw" if impact.nothing_entered else "replay"
        return ("keep", again) if impact.begun else (again,) if affected else ()
    if not (affected or before.cut_into or later_games(game).exists()):
        return ()
    choices: list[Choice] = ["stand"] if before.winner else []
    if not before.cut_into and not game.stage.eliminates and (impact.begun or not affected):
        choices.append("keep")
    if affected or "keep" not in choices:
        choices.append("replay")
    return tuple(choices)


def _resolve(
    change: Change, sheet: GameSheet, before: _Before, impact: Impact, choice: str, why: str
) -> None:
    game, cut_into = sheet.game, before.cut_into
    because = f"The result of {game} ({game.round}) was corrected."
    draws.discard(change, because)
    if choice == "stand":
        # Where the final score came from paper, the hands on the sheet are not the whole game.
        scored = sheet.state.hands > 0 and before.ended_by != "result"
        score = (sheet.state.a.score, sheet.state.b.score) if scored else None
        result = Result("a" if before.winner == "a" else "b", score)
        game.went_on = before.advanced if before.advanced != before.winner else ""
        # Its teams have left, so no conflict can keep it at a table.
        game.status, game.finished_at = Game.Status.FINISHED, change.now
        entries.add(change, sheet, result, why=f"The teams had moved on. {why}".strip())
        return
    if choice == "keep":
        kept = ", ".join(str(other) for other in impact.begun) or "The later games"
        change.log("kept", f"{where(game)}: kept as played after the correction: {kept}.", game=game, why=why)
        if cut_into:
            if game.stage.eliminates:
                _pin_winner(change, game, before)
            else:
                _keep_cut(change, game.stage, before, impact)
            return
        impact = _keep(change, game, before, impact)
    for other in (other for other in impact.games if not other.begun):
        change.log("redrawn", f"{other} ({other.round}) is to be drawn again.", game=other, why=because)
    pairings.remove(change, impact.games, impact.byes, because)
    if cut_into:
        _cut_again(change, cut_into, because, undone=impact.cut_undone)
    if (impact.games or impact.cut_changed) and not impact.reopened:
        progress.advance(change)
        with suppress(Refusal):
            draws.draft(change)


def _keep(change: Change, game: Game, before: _Before, impact: Impact) -> Impact:
    """Keep what has begun. Returns what can still be drawn again without disturbing it."""
    if not game.stage.eliminates:
        return Impact(not_begun=impact.not_begun) if len(impact.not_begun) > 1 else Impact()
    _pin_winner(change, game, before)
    rest = _impact(change, game, before)
    return Impact() if rest.begun else rest


def _pin_winner(change: Change, game: Game, before: _Before) -> None:
    if before.advanced and before.advanced != game.winner:
        game.went_on = before.advanced
        change.save(game, "went_on")
        counts = f"The draw still counts {game} for {game.team(game.went_on)}"
        change.log("kept", f"{counts}: later games were kept when it was corrected.", game=game)


def _try_keeping(change: Change, game: Game, before: _Before, impact: Impact) -> None:
    """Record in `impact` what keeping the games would do. The refusal that follows rolls it back."""
    _pin_winner(change, game, before)
    impact.counts_for = game.team(game.went_on) if game.went_on else None
    if game.winner and game.winner != before.advanced:
        impact.real_winner = game.team(game.winner)
        situations = kind_of(game.stage).situations(so_far(game.stage, change.now))
        impact.real_winners_fate = situations[impact.real_winner.pk]


def _keep_cut(change: Change, stage: Stage, before: _Before, impact: Impact) -> None:
    """Keep the cut as made, with rulings on the teams that would now cross it.

    Those that stay in keep their places. Those that stay out come first below the line, as they now rank.
    """
    rows = kind_of(stage).standings(with_nobody_last(before.played))
    stay_out = {team.pk for team in impact.comes_in}
    stay_in = {team.pk for team in impact.drops_out}
    line = max((row.place for row in rows if row.goes_on), default=0)
    free = (row.place for row in rows if row.team in stay_out or (row.place > line and not row.ruling))
    ranked = (row.team for row in standings(stage, change.now) if row.team in stay_out)
    places = {row.team: row.place for row in rows if row.team in stay_in}
    for team, place in (*places.items(), *zip(ranked, free, strict=False)):
        stage.entrants.filter(team=team).update(
            ruled_place=place, ruled_because="The cut was kept as played after a later correction."
        )


def _cut_again(change: Change, stage: Stage, because: str, *, undone: bool) -> None:
    for later in reversed(started_after(stage)):
        stages.reset(change, later, because)
    if undone or not stage.games.filter(status__in=Game.LIVE).exists():
        stages.reset(change, stage, because)
        return
    field = stages.field_of(change, stage)
    lots = dict(stage.entrants.values_list("team", "lot"))
    stages.enter_again(change, stage, [replace(team, lot=lots.get(team.team, team.lot)) for team in field])
    stages.mark_leavers(stage)
    names = ", ".join(team.name for team in field)
    change.log("cut", f"The cut is now, in seed order: {names}.", why=because)
