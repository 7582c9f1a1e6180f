"""Who plays in a stage: the field, and the cut."""

from dataclasses import replace

from django.db.models import QuerySet

from scoring import Refusal
from tournament import hooks
from tournament.domain.stages import game_limit, values
from tournament.domain.stages.buy_back_offers import lapsed
from tournament.models import Bye, Entrant, Game, Stage, Team
from tournament.queries.attendance import LatePlace, late_place, plans_to_come
from tournament.queries.games import games_of
from tournament.queries.plans import options_of
from tournament.queries.stages import current_stage, kind_of, so_far, standings
from tournament.services.change import Change
from tournament.services.draw import pairings


def field_of(change: Change, stage: Stage) -> list[values.Entrant]:
    """The teams that a stage would start with now: those checked in, or those above the cut."""
    if stage.number == 1:
        here = change.event.teams.checked_in().filter(withdrawn=False)
        pools = dict.fromkeys(here.values_list("pk", flat=True))
        if len(pools) < 2:
            raise Refusal("too_few_teams", "A draw needs at least two teams that are checked in.")
    else:
        earlier = change.event.stages.get(number=stage.number - 1)
        pools = {row.team: row.pool for row in standings(earlier, change.now) if row.goes_on}
    names = dict(change.event.teams.values_list("pk", "name"))
    teams = [
        values.Entrant(team, names[team], seed, lot=change.rng.randrange(2**31), pool=pool)
        for seed, (team, pool) in enumerate(pools.items(), 1)
    ]
    return kind_of(stage).enter(teams, options_of(stage)) if teams else []


def enter(stage: Stage, teams: list[values.Entrant]) -> None:
    there = stage.entrants.count()
    game_limit.check(plans_to_come(stage), there + len(teams), begun=bool(there))
    Entrant.objects.bulk_create(
        Entrant(stage=stage, team_id=t.team, seed=t.seed, lot=t.lot, pool=t.pool, joins_round=t.joins_round)
        for t in teams
    )


def mark_leavers(stage: Stage, *, after_play: bool = False) -> None:
    """Mark who has left the stage in play. In earlier ones, those who made the cut keep their places."""
    stage.entrants.filter(team__withdrawn=True, left=False).update(left=True, left_after_play=after_play)
    entrants = Entrant.objects.filter(stage__event=stage.event_id)
    for number in range(1, stage.number):
        went_on = entrants.filter(stage__number=number + 1).values("team")
        gone_home = entrants.filter(stage__number=number, team__withdrawn=True, left=False)
        gone_home.exclude(team__in=went_on).update(left=True, left_after_play=True)


def unmark_after_the_cut(change: Change, team: Team) -> None:
    """Clear a returning team's `left` mark in past stages, unless its leaving changed a cut."""
    over = team.entrants.filter(left=True, left_after_play=True).exclude(stage=current_stage(change.event))
    for entrant in over.select_related("stage"):
        played = so_far(entrant.stage, change.now)
        back = (replace(each, withdrawn=False) if each.team == team.pk else each for each in played.entrants)
        rows = kind_of(entrant.stage).standings(replace(played, entrants=tuple(back)))
        if not any(row.goes_on for row in rows if row.team == team.pk):
            over.filter(pk=entrant.pk).update(left=False, left_after_play=False)


def take_back_in(stage: Stage, place: LatePlace) -> None:
    stage.entrants.filter(team=place.entrant.team).update(left=False, joins_round=place.entrant.joins_round)


def cancel_lapsed_buy_backs(change: Change, stage: Stage) -> None:
    """Cancel buy-backs whose loss was undone, so that a team which loses later is asked again."""
    if options_of(stage).buy_back and stage.entrants.exclude(buy_back_round=None).exists():
        teams = lapsed(kind_of(stage), so_far(stage, change.now))
        _cancel_buy_backs(change, stage.entrants.filter(team__in=teams))


def _cancel_buy_backs(change: Change, entrants: QuerySet[Entrant]) -> None:
    for paid in entrants.filter(bought_back=True).select_related("team"):
        refund = hooks.fees.undo_buy_back(paid.team)
        sentence = f"{paid.team} no longer have the loss that they bought back. {refund}"
        change.log("buy-back-canceled", sentence, team=paid.team)
    entrants.update(bought_back=False, buy_back_round=None)


def enter_again(change: Change, stage: Stage, teams: list[values.Entrant]) -> None:
    """Give a stage in play a new field. Teams that stay keep their buy-backs, breaks and places in line."""
    _cancel_buy_backs(change, stage.entrants.exclude(team__in=[team.team for team in teams]))
    kept = list(stage.entrants.values("team", "bought_back", "buy_back_round", "on_break", "joined_line_at"))
    stage.entrants.all().delete()
    enter(stage, teams)
    for fields in kept:
        stage.entrants.filter(team=fields["team"]).update(**fields)


def reset(change: Change, stage: Stage, because: str) -> None:
    """Return a stage to how it was before its first draw."""
    games = games_of(change.event).filter(stage=stage).exclude(status=Game.Status.VOID)
    pairings.remove(change, games, Bye.objects.filter(draw__stage=stage), because)
    _cancel_buy_backs(change, stage.entrants.filter(bought_back=True))
    stage.entrants.all().delete()
    change.update(stage, started_at=None, stop_at=None, ended_early=False)
    for earlier in change.event.stages.filter(number=stage.number - 1):
        mark_leavers(earlier, after_play=True)
        for back in earlier.entrants.filter(left=True, team__withdrawn=False).select_related("team"):
            if place := late_place(earlier, back.team, change.now):
                take_back_in(earlier, place)
