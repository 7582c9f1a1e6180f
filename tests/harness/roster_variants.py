"""The same four teams, written out in any way that a test describes."""

from tournament.domain.rosters.reading import read_roster

TEAMS = [
    ("Cut Throats", "Ann Example", "Ben Sample"),
    ("Café Crew", "Zoë Muster", "José Ejemplo"),
    ("Bid, Set, Match", "D'Arcy O'Test", "Mary-Jo Doe"),
    ("007", "Lee Roe", "Kim Poe"),
]


def written(each, top="", bottom=""):
    """`each` is one team's lines: {n} number, {t} team, {a} {b} players, {af} {al} {bf} {bl} parts."""
    lines = [top] if top else []
    for n, (team, a, b) in enumerate(TEAMS, 1):
        parts = dict(zip(("af", "al", "bf", "bl"), f"{a} {b}".split(), strict=True))
        lines.append(each.format(n=n, t=team, a=a, b=b, **parts))
    return "\n".join([*lines, bottom])


def read(source, sheet=None):
    return read_roster(source.encode() if isinstance(source, str) else source, sheet)


def teams(source, sheet=None):
    return [(team.name, *team.players) for team in read(source, sheet).teams]
