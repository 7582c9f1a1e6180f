import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from tests.harness.stage_hall import Hall, team
from tournament.domain.stages.game_short import could_have_qualified
from tournament.domain.stages.options import Options
from tournament.domain.stages.standings import by_record
from tournament.domain.stages.values import Bye, ByeKind, Kind, Played, Ruling, StageSoFar
from tournament.domain.stages.winners_play_winners import WinnersPlayWinners

RING = "tied on wins; Team 1, Team 2 and Team 3 beat each other in a ring, so it comes down to"


def won(a, b, score=(350, 250), **fields):
    return replace(Played(0, 1, a, b, finished=True, winner="a", score=score, hands=5), **fields)


def stage(teams, *games, byes=(), **options):
    return StageSoFar(Options(**options), tuple(team(number) for number in range(1, teams + 1)), games, byes)


def table(so_far):
    return {row.team: row for row in by_record(so_far, over=False)}


def whys(so_far):
    return [(row.team, row.why) for row in table(so_far).values()]


def figures(row):
    return row.wins, row.losses, row.margin, row.points


def test_three_teams_at_two_and_one_in_a_ring_have_a_winner():
    ring = [won(1, 2, (350, 300)), won(2, 3, (350, 50)), won(3, 1, (350, 250))]
    assert whys(stage(4, *ring, won(1, 4), won(2, 4), won(3, 4))) == [
        (2, f"{RING} average margin, +117 to +17"),
        (1, f"{RING} average margin, +17 to −33"),
        (3, "more wins, 2 to 0"),
        (4, ""),
    ]


def test_head_to_head_counts_only_when_all_the_tied_teams_have_met():
    two_tied = stage(4, won(2, 1, (350, 340)), won(1, 4, (350, 0)), won(3, 2))
    assert whys(two_tied)[:2] == [
        (3, "tied on wins; fewer losses, 0 to 1"),
        (2, "tied on wins; won head to head"),
    ]
    three_tied = stage(5, won(2, 1, (350, 340)), won(1, 4, (350, 0)), won(3, 2), won(5, 3))
    assert list(table(three_tied)) == [5, 1, 3, 2, 4]


def test_a_team_below_one_that_it_beat_is_told_why_that_win_does_not_count():
    so_far = stage(5, won(2, 1, (350, 340)), won(1, 4, (350, 0)), won(3, 2, (350, 0)), won(5, 3, (400, -300)))
    not_met = "tied on wins; the 3 tied teams have not all met, so it comes down to average margin"
    assert whys(so_far)[1:3] == [(1, f"{not_met}, +170 to −170"), (2, f"{not_met}, −170 to −175")]


def test_two_teams_that_met_without_settling_it():
    split = stage(2, won(1, 2, (350, 50)), won(2, 1))
    assert whys(split)[0][1] == (
        "tied on wins; they split their games, so it comes down to average margin, +100 to −100"
    )
    neither = stage(2, won(1, 2, (0, 0), winner=None, forfeited="both"), tie_breaks=("wins", "head-to-head"))
    assert whys(neither)[0][1] == "tied on wins; neither beat the other, so it comes down to the random order"


def test_the_director_can_reorder_the_tie_breaks():
    games = won(1, 3, (350, 0)), won(2, 4, (500, 490))
    assert list(table(stage(4, *games)))[:2] == [1, 2]
    points_first = stage(4, *games, tie_breaks=("wins", "points"))
    assert whys(points_first)[0] == (2, "tied on wins; average points 500 to 350")


def test_opponents_wins_and_then_the_lot_settle_what_is_left():
    so_far = stage(7, won(1, 4), won(2, 5), won(3, 6), won(6, 7))
    assert whys(so_far)[:2] == [
        (3, "tied on wins, average margin and average points; opponents' wins 1 to 0"),
        (1, "tied on wins, average margin, average points and opponents' wins; ahead in the random order"),
    ]


def test_a_reason_shows_the_decimals_that_decide():
    games = [won(1, 3, (351, 250)), won(1, 3), won(1, 3), won(2, 3), won(2, 3), won(2, 3)]
    assert whys(stage(3, *games))[0] == (1, "tied on wins; average margin +100.3 to +100.0")


def test_a_game_in_progress_counts_for_nothing():
    assert table(stage(2, won(1, 2, finished=False, winner=None)))[1].games == 0


def test_a_bye_a_no_show_and_a_bare_result_are_average_wins():
    no_show = won(5, 6, (0, 0), forfeited="b", hands=0)
    rows = table(
        stage(9, won(1, 2, (400, 100)), won(3, 4, (360, 260)), no_show, won(7, 8, None), byes=(Bye(9, 1),))
    )
    assert [figures(rows[number]) for number in (5, 7, 9)] == [(1, 0, 200, 380)] * 3
    assert figures(rows[6]) == (0, 1, -100, 0)
    assert figures(rows[8]) == (0, 1, -200, 180)


def test_quitting_does_not_pay():
    ahead, behind = won(1, 2, (20, 300), forfeited="b"), won(3, 4, (300, 20), forfeited="b")
    both = won(5, 6, (200, 50), forfeited="both", winner=None)
    rows = table(stage(6, ahead, behind, both))
    assert [rows[number].margin for number in range(1, 7)] == [100, -100, 280, -280, -100, -150]
    assert rows[5].losses == rows[6].losses == 1


def test_byes_that_are_not_wins():
    assert table(stage(3, won(1, 2), byes=(Bye(3, 1, ByeKind.SITS_OUT),)))[3].games == 0
    assert table(stage(3, won(1, 2), byes=(Bye(3, 1),), bye_counts_as_win=False))[3].games == 0
    stopped = table(replace(stage(3, won(1, 2), byes=(Bye(3, 1), Bye(2, 2))), stopped=True))
    assert (stopped[3].wins, stopped[2].wins) == (1, 0)


def test_the_next_team_moves_up_when_one_above_the_cut_leaves():
    so_far = stage(4, won(1, 4, (400, 0)), won(2, 3), cut=2)
    so_far = replace(so_far, entrants=(replace(team(1), withdrawn=True), *so_far.entrants[1:]))
    assert [(row.team, row.goes_on) for row in table(so_far).values()] == [
        (1, False),
        (2, True),
        (3, True),
        (4, False),
    ]


def test_a_ruling_moves_a_team_and_gives_its_reason():
    rows = table(
        replace(stage(4, won(1, 4, (400, 0)), won(2, 3), cut=2), rulings=(Ruling(3, 2, "Won a play-off"),))
    )
    assert list(rows) == [1, 3, 2, 4]
    assert (rows[3].goes_on, rows[2].goes_on, rows[3].ruling) == (True, False, "Won a play-off")
    assert [row.why for row in rows.values()] == [
        "more wins, 1 to 0",
        "the director's ruling: Won a play-off",
        "more wins, 1 to 0",
        "",
    ]


def test_teams_left_a_game_short_who_could_have_qualified():
    first = won(1, 4), won(2, 5), won(3, 6)
    second = won(1, 5, round=2), won(2, 4, round=2)
    assert [
        row.team for row in could_have_qualified(WinnersPlayWinners(), stage(6, *first, *second, cut=2))
    ] == [3]


def test_an_extra_game_leaves_nobody_else_short():
    so_far = stage(5, won(1, 2), won(3, 4), won(5, 2, round=2), rounds=1, cut=2)
    assert could_have_qualified(WinnersPlayWinners(), so_far) == []


def test_conceding_ranks_below_playing_on_to_a_heavy_loss():
    games = won(1, 3, (350, -50)), won(2, 4, (0, 0), forfeited="b", hands=0)
    assert whys(stage(4, *games))[2:] == [(3, "tied on wins; fewer forfeits, 0 to 1"), (4, "")]


def test_a_team_set_out_while_ahead_gains_no_margin_and_costs_its_opponent_none():
    so_far = stage(5, won(1, 2, (50, 300)), won(3, 4, (400, 200)), byes=(Bye(5, 1),))
    assert [table(so_far)[number].margin for number in (1, 2, 5)] == [0, 0, 100]


def test_head_to_head_is_tried_again_in_a_smaller_group():
    """In the ring, margin places 1. That leaves 2 and 3, and 3 has more points but lost to 2."""
    ring = won(1, 2, (350, 250)), won(2, 3, (350, 250)), won(3, 1, (550, 450))
    games = *ring, won(1, 4, (350, 50)), won(2, 4), won(3, 4)
    assert whys(stage(4, *games))[:2] == [
        (1, f"{RING} average margin, +100 to +33"),
        (2, "tied on wins and average margin; won head to head"),
    ]


def test_head_to_head_is_tried_again_among_the_teams_that_it_leaves_tied():
    tied = won(2, 1, (350, 340)), won(1, 3), won(1, 4), won(2, 3), won(4, 2), won(3, 4)
    evened = won(5, 1), won(6, 2)
    so_far = stage(6, *tied, *evened, tie_breaks=("losses", "head-to-head", "margin"))
    assert [number for number in table(so_far) if number < 5] == [2, 1, 3, 4]


def test_a_rows_credits_add_up_to_its_record():
    rows = table(stage(3, won(1, 2, id=7), won(3, 1, (350, 50), id=8), byes=(Bye(1, 3),)))
    assert [(each.game, each.won, each.margin) for each in rows[1].credits] == [
        (7, True, 100),
        (8, False, -300),
        (None, True, 200),
    ]
    assert figures(rows[1])[:3] == (2, 1, 0)


def concede_each_loss(kind, seed):
    """Returns how many pairs of teams with the same record it compared."""
    rng = Random(seed)
    night = Hall(kind, rng.randint(4, 9), seed, pools=rng.randint(1, 2), cut=2)
    while night.publish():
        for game in night.unfinished:
            night.finish(game, score=(rng.randrange(0, 500, 50), rng.randrange(-300, 400, 50)))
            if rng.random() < 0.1:
                night.forfeit(game, rng.choice("ab"))
    played, before, compared = night.stage, [row.team for row in night.standings], 0
    for game in (game for game in played.games if not game.forfeited):
        side = "b" if game.winner == "a" else "a"
        night.stage = played
        night.forfeit(game, side)
        if rng.random() < 0.5:
            night.change(game, hands=0, score=(0, 0))
        rows = {row.team: row for row in night.standings}
        quitter = rows[getattr(game, side)]
        forfeited = {getattr(each, each.forfeited) for each in night.games if each.forfeited}
        for other in (row for row in rows.values() if row.team not in forfeited):
            if (other.wins, other.losses) == (quitter.wins, quitter.losses):
                compared += 1
                was_below = before.index(quitter.team) > before.index(other.team)
                # Across pools, the place in the pool comes first, and may already have put it above.
                if was_below or other.pool == quitter.pool:
                    assert quitter.place > other.place, (seed, game)
    return compared


@pytest.mark.parametrize("kind", [Kind.WINNERS_PLAY_WINNERS, Kind.ROUND_ROBIN])
@pytest.mark.parametrize("nights", [60, pytest.param(2000, marks=pytest.mark.full)])
def test_a_forfeit_never_lifts_a_team_above_one_with_its_record_that_did_not_forfeit(kind, nights):
    assert sum(concede_each_loss(kind, seed) for seed in range(nights)) > 3 * nights


def check_reason(why, upper, lower, beat):
    """Holds each claim in a reason to the figures in the two rows, and to who beat whom."""
    if why.startswith("the director's ruling"):
        assert upper.ruling or lower.ruling
        assert upper.pool or upper.wins <= lower.wins or lower.note or upper.note
    elif why == "placed higher in its pool":
        assert upper.pool_place < lower.pool_place
    elif why.endswith("won head to head"):
        assert (upper.team, lower.team) in beat
    elif (lower.team, upper.team) in beat and re.search("average|random|opponents", why):
        assert re.search("in a ring|not all met|split their games", why)
    if ring := re.search(r"([^;]+) beat each other in a ring", why):
        teams = set(map(int, re.findall(r"\d+", ring[1])))
        assert {upper.team, lower.team} < teams
        assert all(any((one, other) in beat for other in teams) for one in teams)
    tied_on = why.partition(";")[0] if why.startswith("tied on") else ""
    figures = {"(?<!of )(?<!' )wins": "wins", "average margin": "margin", "average points": "points"}
    for words, name in figures.items():
        ours, theirs = getattr(upper, name), getattr(lower, name)
        if re.search(words, tied_on):
            assert ours == theirs
        if "among" not in why and (said := re.search(rf"{words},? (\S+) to (\S+)$", why.replace("−", "-"))):
            assert ours > theirs
            assert [float(said[1]), float(said[2])] == pytest.approx([ours, theirs], abs=0.5)


@pytest.mark.parametrize("kind", [Kind.WINNERS_PLAY_WINNERS, Kind.ROUND_ROBIN])
@pytest.mark.parametrize("nights", [100, pytest.param(3000, marks=pytest.mark.full)])
def test_every_reason_is_true_of_the_two_rows_that_it_is_between(kind, nights):
    for seed in range(nights):
        rng = Random(seed)
        teams = rng.randint(3, 10)
        night = Hall(kind, teams, seed, pools=rng.randint(1, 2), cut=rng.choice([None, 2]))
        while night.publish():
            for game in night.unfinished:
                night.finish(game, score=rng.sample(range(300, 600, 100), 2))
        entrants = [replace(each, withdrawn=rng.random() < 0.1) for each in night.stage.entrants]
        ruled = zip(rng.sample(entrants, rng.randint(0, 2)), rng.sample(range(1, teams + 1), 2), strict=False)
        rulings = tuple(Ruling(each.team, place, "Kept") for each, place in ruled)
        night.stage = replace(night.stage, entrants=tuple(entrants), rulings=rulings)
        beat = {(game.a, game.b) if game.winner == "a" else (game.b, game.a) for game in night.games}
        rows = night.standings
        for upper, lower in pairwise(rows):
            check_reason(upper.why, upper, lower, beat)
        for pool in {row.pool for row in rows} - {None}:
            for upper, lower in pairwise(row for row in rows if row.pool == pool):
                check_reason(upper.why_in_pool, upper, lower, beat)
