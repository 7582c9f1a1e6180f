"""`Change`, which `lock.writing` yields and services take as their first argument."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Protocol

from django.db.models import Model

from tournament.models import Event, Game, LogLine, Table, Team

_WHOLE_GAME = tuple(each.name for each in Game._meta.concrete_fields if not each.primary_key)


class Rows(Protocol):
    """How a change reaches the database. A table's operation uses `queries.compiled` for speed."""

    def lock_event(self, event_id: int) -> Event | None: ...
    def insert(self, rows: Sequence[Model]) -> None: ...
    def save(self, row: Model, names: Iterable[str]) -> None: ...


class OrmRows:
    def lock_event(self, event_id: int) -> Event | None:
        return Event.objects.locked(event_id).first()

    def insert(self, rows: Sequence[Model]) -> None:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows)

    def save(self, row: Model, names: Iterable[str]) -> None:
        row.save(update_fields=names)


ORM = OrmRows()


@dataclass
class Change:
    """One transaction on one event. Rows that a service acts on must be read after it has begun."""

    event: Event
    who: str
    now: datetime
    rng: Random
    quiet: bool = False
    """If set, the revision is raised only if something is logged."""
    correcting: bool = False
    """Set by `corrections`, which deals with the games drawn on the old result."""
    from_table: bool = False
    """Set for a table's operation, whose result's follow-up may be deferred."""
    advances_later: bool = False
    """Set while several games are ended together: the caller calls `progress.advance` after the last."""
    minor: bool = False
    """Set for a hand or a device's status, which change no result, seat, clock or name."""
    rows: Rows = ORM
    lines: list[LogLine] = field(default_factory=list)

    @property
    def revision(self) -> int:
        """What the event's revision will be once this is committed."""
        return self.event.revision + 1

    @property
    def told(self) -> str:
        """The sentences logged so far, as a message for the user."""
        return " ".join(line.sentence for line in self.lines)

    def save(self, game: Game, *fields: str) -> None:
        """Write those fields of a game, or all of them, marking it as changed for the screens."""
        game.revision = self.revision
        self.rows.save(game, (*fields, "revision") if fields else _WHOLE_GAME)
        self.quiet = False

    def update(self, row: Model, **fields: object) -> None:
        """Set those fields of a row, and write only them. A published game goes through `save`."""
        for name, value in fields.items():
            setattr(row, name, value)
        row.save(update_fields=fields)

    def log(
        self,
        kind: str,
        sentence: str,
        *,
        game: Game | None = None,
        team: Team | None = None,
        table: Table | None = None,
        before: object = None,
        after: object = None,
        why: str = "",
    ) -> None:
        line = LogLine(event=self.event, at=self.now, who=self.who, kind=kind, sentence=sentence, why=why)
        line.before, line.after, line.table, line.team_a = before, after, table, team
        if game is not None:
            line.game_id, line.table_id = game.pk, game.table_id
            line.team_a_id, line.team_b_id = game.a_id, game.b_id
        self.lines.append(line)

    def forget(self, game_ids: set[int]) -> None:
        """Unlink deleted games from the lines that are still to be written."""
        for line in self.lines:
            if line.game_id in game_ids:
                line.game_id = None
