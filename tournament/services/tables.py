"""The hall's tables."""

import secrets

from scoring import Refusal
from tournament.models import Game, Table
from tournament.queries.sentences import count
from tournament.services import seating
from tournament.services.lock import Change

# No 0, O, 1, I or L: a code is read off a card in poor light.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
MOST_TABLES = 512


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not Table.objects.filter(code=code).exists():
            return code


def top_up(change: Change) -> None:
    """Add tables until there is the number that the director gave, or else one for every two teams."""
    event = change.event
    have = event.tables.count()
    if event.table_limit is not None:
        short = event.table_limit - have
    else:
        short = event.teams.filter(withdrawn=False).count() // 2 - event.tables.filter(in_use=True).count()
    for number in range(have + 1, min(have + short, MOST_TABLES) + 1):
        event.tables.create(number=number, code=new_code())


def set_limit(change: Change, limit: int | None) -> None:
    """Say how many tables the hall has. Any past that number go out of use, and keep their codes."""
    if limit is not None and not 1 <= limit <= MOST_TABLES:
        raise Refusal("bad_input", f"The number of tables must be from 1 to {MOST_TABLES}.")
    event = change.event
    if event.table_limit is not None:
        event.tables.filter(number__gt=event.table_limit).update(in_use=True)
    event.table_limit = limit
    event.save(update_fields=["table_limit"])
    if limit is not None:
        event.tables.filter(number__gt=limit).update(in_use=False)
    change.log("tables", f"The hall has {count(limit, 'table')}." if limit else "Tables are added as needed.")
    _reseat(change)


def update(change: Change, table_id: int, *, name: str, in_use: bool, kept_for: int | None) -> None:
    """A table taken out of use keeps the game that is on it, and gets no other."""
    table = _table(change, table_id)
    team = change.event.teams.filter(pk=kept_for).first() if kept_for else None
    if (name, in_use, team) == (table.name, table.in_use, table.kept_for):
        return
    if team:
        change.event.tables.filter(kept_for=team).update(kept_for=None)
    table.name, table.in_use, table.kept_for = name, in_use, team
    table.save()
    kept = f", and kept for {team}" if team else ""
    change.log("tables", f"{table} is {'in use' if in_use else 'out of use'}{kept}.", table=table, team=team)
    change.event.games.filter(table=table, status__in=Game.AT_TABLE).update(revision=change.revision)
    _reseat(change)


def move_game(change: Change, game: Game, table_id: int) -> None:
    """Move a published game, or seat a waiting one ahead of the queue."""
    table = _table(change, table_id)
    if game.status not in Game.OPEN:
        raise Refusal("not_open", "Only a game that is still to be finished can move.")
    if table not in seating.free_tables(change.event):
        raise Refusal("table_taken", f"{table} is not free.")
    game.table = table
    if game.status == Game.Status.QUEUED:
        if game.team_ids & seating.busy_teams(change.event):
            raise Refusal("team_busy", "One of these teams is still at another table.")
        seating.seat(change, game, waited=True)
    change.save(game)
    change.log("seated", f"{game} move to {table}.", game=game)
    seating.seat_queue(change)


def _table(change: Change, table_id: int) -> Table:
    table = change.event.tables.filter(pk=table_id).first()
    if table is None:
        raise Refusal("no_such_table", "This event has no such table.")
    return table


def _reseat(change: Change) -> None:
    top_up(change)
    if not change.event.tables.filter(in_use=True).exists() and change.event.tables.exists():
        raise Refusal("no_tables", "At least one table must stay in use.")
    seating.seat_queue(change)
    seating.reseat_draft(change)
