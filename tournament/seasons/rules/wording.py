"""A season's values in English, for every page, the projector, paper and the API."""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal

from tournament.domain.words import count, listed, ordinal
from tournament.seasons.rules.values import Measure, Ranks, Scheme, Score, SeasonStanding, Step, Why


def figure(value: Decimal) -> str:
    """As in "12" and "6.5"."""
    return f"{value.normalize():,f}".replace("-", "−")


def unit(scheme: Scheme) -> str:
    return "wins" if scheme.by is Measure.WINS else "points"


def summary(scheme: Scheme) -> str:
    """As in "Players by wins, best 8 nights"."""
    best = {None: "", 1: ", best night"}.get(scheme.best_nights, f", best {scheme.best_nights} nights")
    return f"{scheme.ranks.capitalize()} by {unit(scheme)}{best}"


def standing(scheme: Scheme, line: SeasonStanding, named: Callable[[str], str] = str) -> str:
    """Why a line stands where it does. `named` sets a name off from the words around it."""
    told = []
    if line.tied_with:
        others = f" and {count(line.sharing - 2, 'other')}" if line.sharing > 2 else ""
        told.append(f"Tied with {named(line.tied_with)}{others}")
    if why := line.why:
        told.append(f"{'Ahead of' if why.ahead else 'Behind'} {named(why.rival)}: {_reason(scheme, why)}")
    return ". ".join(told)


def _reason(scheme: Scheme, why: Why) -> str:
    figures = f"{figure(why.own)} to {figure(why.theirs)}"
    every_night = " on all nights" if scheme.best_nights else ""
    # With every night counting, only weights can part two who are tied on wins.
    by_weight = scheme.by is Measure.WINS and not scheme.best_nights
    tied = f"tied on {unit(scheme)}; {'wins before weighting,' if by_weight else 'wins'}{every_night}"
    return f"{unit(scheme) if why.step is Step.TOTAL else tied} {figures}"


def night_by_night(line: SeasonStanding) -> list[str]:
    """Each night's score, in parentheses if it does not count."""
    values = defaultdict[tuple[int, bool], Decimal](Decimal)
    for score in line.scores:
        values[score.night, score.counted] += score.value
    return [figure(value) if counted else f"({figure(value)})" for (_, counted), value in values.items()]


def weight(value: Decimal) -> str:
    """As in "double" and "1.5 times"."""
    return {"0.5": "half", "2": "double", "3": "triple"}.get(figure(value), f"{figure(value)} times")


def outcome(score: Score) -> str:
    """As in "Tied for 3rd, won 2, lost 1, played 1 of the team's 3 games"."""
    place = "In play" if score.place is None else ordinal(score.place)
    parts = [f"Tied for {place}" if score.sharing > 1 else place, f"won {score.wins}, lost {score.losses}"]
    if score.games != score.team_games:
        parts.append(f"played {score.games} of the team’s {count(score.team_games, 'game')}")
    if score.limited:
        parts.append("limited to what the winners got")
    return ", ".join(parts)


def rules(scheme: Scheme, *, weighted: bool = False) -> list[str]:
    """How the table is worked out, for those who are in it."""
    one = "player" if scheme.ranks is Ranks.PLAYERS else "team"
    if scheme.by is Measure.WINS:
        told = ["Wins are as each night’s standings count them, with byes, forfeits and bonus wins."]
        substitute = "A substitute has the games that they played, and a bye goes with the next game."
    else:
        places = [f"{points} for {ordinal(place)}" for place, points in enumerate(scheme.points, 1)]
        places += [f"{scheme.other_points} for any other place"] * bool(scheme.other_points)
        told = [
            f"Points, once a night is over: {listed(places)}.",
            "Tied teams split the points of the places that they fill, rounded down to a tenth.",
        ]
        substitute = "A substitute and the player replaced split their points by the games that each played."
    if scheme.ranks is Ranks.PLAYERS:
        told.append(f"Both partners get the team’s {unit(scheme)}. {substitute}")
    else:
        told.append("A team is the same if it has the same two players, or the same name and one of them.")
    if scheme.best_nights:
        best = "night counts" if scheme.best_nights == 1 else f"{scheme.best_nights} nights count"
        told.append(f"Each {one}’s best {best}. The others are in parentheses.")
    if scheme.by is Measure.PLACES or scheme.best_nights or weighted:
        plain = ", before weighting" * weighted
        return [*told, f"A tie goes to more wins on all nights{plain}. After that, it is shared."]
    return [*told, "A tie is shared."]
