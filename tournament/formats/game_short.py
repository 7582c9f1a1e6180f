"""Who was left a game short of the cut, by the stop, a void game or arriving late."""

from tournament.formats import rounds
from tournament.formats.standings import by_record
from tournament.formats.values import Row, StageSoFar


def could_have_qualified(stage: StageSoFar) -> list[Row]:
    """Teams below the cut, with fewer games than others in their pool, that winning those would save.

    Drawing level on wins is enough, since the margin of a game not played could be anything.
    """
    rows = [row for row in by_record(stage, over=False) if not row.withdrawn]
    playing = rounds.busy(stage)
    short = []
    for row in rows:
        if row.goes_on or row.team in playing:
            continue
        missed = max(other.games for other in rows if other.pool == row.pool) - row.games
        if missed and row.wins + missed >= min(other.wins for other in rows if other.goes_on):
            short.append(row)
    return short
