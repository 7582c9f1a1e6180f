import secrets
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from scoring import Refusal
from tournament.domain.words import count
from tournament.models import Game, Table, Team
from tournament.services.change import Change
from tournament.services.draw import line, seating

# No 0, O, 1, I or L: a code is read off a card in poor light.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
MOST_TABLES = 512


class Setting(NamedTuple):
    name: str = ""
    in_use: bool = True
    kept_for: Team | None = None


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
        teams = event.teams.filter(withdrawn=False, waiting_since=None).count()
        short = teams // 2 - event.tables.filter(in_use=True).count()
    for number in range(have + 1, min(have + short, MOST_TABLES) + 1):
        event.tables.create(number=number, code=new_code())


def set_limit(change: Change, limit: int | None) -> None:
    """Say how many tables the hall has. Any past that number go out of use, and keep their codes."""
    if limit is not None and not 1 <= limit <= MOST_TABLES:
        raise Refusal("bad_input", f"The number of tables must be from 1 to {MOST_TABLES}.")
    event = change.event
    if event.table_limit is not None:
        event.tables.filter(number__gt=event.table_limit).update(in_use=True)
    change.update(event, table_limit=limit)
    if limit is not None:
        event.tables.filter(number__gt=limit).update(in_use=False)
    change.log("tables", f"The hall has {count(limit, 'table')}." if limit else "Tables are added as needed.")
    _reseat(change)


def update(change: Change, wanted: Mapping[int, Setting]) -> None:
    """Change tables, by id. One taken out of use finishes the game that is on it, and gets no other."""
    tables = list(change.event.tables.select_related("kept_for"))
    old = {table.pk: Setting(table.name, table.in_use, table.kept_for) for table in tables}
    new = {pk: wanted.get(pk, setting) for pk, setting in old.items()}
    for team, kept in Counter(setting.kept_for for setting in new.values()).items():
        if team and kept > 1:
            raise Refusal("bad_input", f"Only one table can be reserved for {team}.")
    changed = [table for table in tables if new[table.pk] != old[table.pk]]
    # Clear the reservations first, so that a team can move to another table in the same save.
    change.event.tables.filter(pk__in=[table.pk for table in changed]).update(kept_for=None)
    for table in changed:
        table.name, table.in_use, table.kept_for = new[table.pk]
        table.save()
        use, kept_for = "in use" if table.in_use else "out of use", table.kept_for
        sentence = f"{table} is {use}, and reserved for {kept_for}." if kept_for else f"{table} is {use}."
        change.log("tables", sentence, table=table, team=kept_for)
    change.event.games.filter(table__in=changed).update(revision=change.revision)
    _reseat(change)


def move_game(change: Change, game: Game, table_id: int) -> None:
    """Move a published game, or seat a waiting one ahead of the queue."""
    table = table_of(change, table_id)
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
    line.fill_tables(change)


def table_of(change: Change, table_id: int) -> Table:
    table = change.event.tables.filter(pk=table_id).first()
    if table is None:
        raise Refusal("no_such_table", "This event has no such table.")
    return table


def _reseat(change: Change) -> None:
    top_up(change)
    if not change.event.tables.filter(in_use=True).exists() and change.event.tables.exists():
        raise Refusal("no_tables", "At least one table must stay in use.")
    line.fill_tables(change)
    seating.reseat_draft(change)
