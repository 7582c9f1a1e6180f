"""Standings, games and hands as CSV for spreadsheets."""

import codecs
import csv
import re
from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import IO

from django.db.models import QuerySet

from scoring import SIDES, Bonus, Forfeit, Hand, Penalty, Result, Side, Step
from tournament import hooks
from tournament.models import Event, Game
from tournament.queries.game_batches import BATCH, with_entries
from tournament.queries.games import games_of, load_sheet
from tournament.queries.lineups import earlier_lineups
from tournament.queries.stages import standings

Cell = str | int | float | Decimal | datetime | None
Rows = Iterator[Sequence[Cell]]

# Also after a separator inside the text, since a spreadsheet set to the other separator splits there.
_FORMULA = re.compile(r"(^|[;,\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NUMBER_OR_DATE = re.compile(
    rf"[\d\s.,:/%$€£()+-]*\d[\d\s.,:/%$€£()+-]*(?:e[+-]?\d+|[ap]m)?"
    rf"|true|false|{_MONTH}[ -]?\d+|\d+[ -]?{_MONTH}",
    re.IGNORECASE,
)


def write_csv(rows: Rows, file: IO[bytes], *, semicolons: bool = False) -> None:
    """Write CSV with a byte order mark, for Excel's accents. `semicolons` also gives decimal commas."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), delimiter=";" if semicolons else ",")
    writer.writerows([_written(cell, semicolons) for cell in row] for row in rows)


def as_text(text: str) -> str:
    """An apostrophe before whatever a spreadsheet would take for a formula, a number or a date."""
    guarded = _FORMULA.sub(r"\1'", text)
    return f"'{text}" if guarded == text and _NUMBER_OR_DATE.fullmatch(text) else guarded


def standings_rows(event: Event, now: datetime) -> Rows:
    substituted = bool(earlier_lineups(event))
    yield (
        *("Stage", "Place", "Pool", "Place in pool", "Team", "Player 1", "Player 2", "Wins", "Losses"),
        *("Average margin", "Average points", "Opponents' wins", "Reached", "Goes on", "Withdrawn", "Why"),
        *["Everyone who played"] * substituted,
    )
    teams, games = event.teams.with_members().in_bulk(), defaultdict(list)
    for game in event.games.filter(status__in=Game.LIVE).only("event", "a", "b", "lineup_a", "lineup_b"):
        for team_id in game.team_ids:
            games[team_id].append(game)
    for stage in event.stages.filter(started_at__isnull=False):
        for row in standings(stage, now):
            team = teams[row.team]
            yield (
                *(stage.name, row.place, row.pool, row.pool_place, team.name),
                *(one.name for one in team.seated),
                *(row.wins, row.losses, row.margin, row.points, row.opponents_wins, row.reached),
                *(_yes(row.goes_on), _yes(row.withdrawn), row.reasons),
                *[" & ".join(team.players_over(games[team.pk]))] * substituted,
            )


def game_rows(event: Event, now: datetime) -> Rows:
    named = SIDES if earlier_lineups(event) else ()
    teams = event.teams.with_members().in_bulk() if named else {}
    lineups = (f"Players {side.upper()}" for side in named)
    yield (*_GAME_HEADINGS, "Score A", "Score B", "Winner", "Ended by", "Hands", "Status", *lineups)
    for number, game in enumerate(_published_games(event).iterator(BATCH), 1):
        counts = game.status != Game.Status.VOID
        scores = game.score or (None, None)
        winner = game.team(game.winner).name if game.winner and counts else ""
        players = (" & ".join(teams[game.team(side).pk].players_in(game)) for side in named)
        ended_by = game.ended_by if counts else ""
        yield (*_game_cells(number, game), *scores, winner, ended_by, game.hands, game.status, *players)


def hand_rows(event: Event, now: datetime) -> Rows:
    """Every entry that counts, so that each game's totals can be followed to its final score."""
    parts = ("Bid", "Blind", "Nils", "Books", "Reneges", "Points", "Set", "Bags", "Total", "Explanation")
    headings = (f"{part} {side.upper()}" for side in SIDES for part in parts)
    yield (*_GAME_HEADINGS, "Hand", "Entry", *headings, "Foul books A", "Foul books B")
    for number, (game, versions) in enumerate(with_entries(_published_games(event)), 1):
        if game.status == Game.Status.VOID:
            continue
        for line in load_sheet(game, [version for version in versions if version.current]).lines:
            if step := line.step:
                hand = step.entry if isinstance(step.entry, Hand) else None
                entry = line.row.hand if hand else None, line.row.data["kind"]
                fouls = (hand.a.foul_books, hand.b.foul_books) if hand else (None, None)
                yield (*_game_cells(number, game), *entry, *_half(step, "a"), *_half(step, "b"), *fouls)


SHEETS = ChainMap[str, Callable[[Event, datetime], Rows]](
    hooks.spreadsheets, {"standings": standings_rows, "games": game_rows, "hands": hand_rows}
)

_GAME_HEADINGS = ("Game", "Stage", "Round", "Table", "Team A", "Team B")


def _published_games(event: Event) -> QuerySet[Game]:
    return games_of(event).exclude(status=Game.Status.DRAFT)


def _game_cells(number: int, game: Game) -> Sequence[Cell]:
    table = game.table.number if game.table else None
    return number, game.stage.name, game.round.name, table, game.a.name, game.b.name


def _half(step: Step, side: Side) -> Sequence[Cell]:
    entry, tally = step.entry, step.state[side]
    if isinstance(entry, Hand) and step.scored:
        play, scored = entry[side], step.scored[side]
        return (
            *(play.bid, _yes(play.blind), len(play.nils), play.books, play.reneges),
            *(scored.points, _yes(scored.was_set), tally.bags, tally.score, scored.explanation),
        )
    points, explanation = None, ""
    if isinstance(entry, Penalty) and entry.side == side:
        points, explanation = -entry.points, "Penalty."
    elif isinstance(entry, Bonus) and entry.side == side:
        points, explanation = entry.points, "Bonus."
    elif isinstance(entry, Forfeit) and entry.side in (side, "both"):
        explanation = "Forfeit."
    elif isinstance(entry, Result) and entry.winner == side:
        explanation = "Won: result entered at the desk."
    return None, None, None, None, None, points, None, tally.bags, tally.score, explanation


def _yes(flag: bool) -> str:
    return "yes" if flag else ""


def _written(cell: Cell, decimal_comma: bool) -> Cell:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    if isinstance(cell, float | Decimal):
        return f"{cell:z.2f}".replace(".", "," if decimal_comma else ".")
    return as_text(cell) if isinstance(cell, str) else cell
