"""An export's rows, linked to each other and not yet saved."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Model

from tournament import hooks
from tournament.models import Device, Draw, Event, Member, SeenSignUp, Stage, Table, Team, TeamKey
from tournament.transfer import document as doc
from tournament.transfer.loading.faults import optional_link
from tournament.transfer.loading.history import History
from tournament.transfer.parts import Row, RowPart


@dataclass
class Contents:
    """The dicts are keyed by the document's ids, which are in order of creation."""

    event: Event
    guessed_encoding: str = ""
    exported_at: datetime | None = None
    contacts_left_out: bool = False
    champion: Team | None = None
    teams: dict[int, Team] = field(default_factory=dict)
    members: list[Member] = field(default_factory=list)
    """Those on teams."""
    solos: list[Member] = field(default_factory=list)
    registrations: list[tuple[doc.Team | doc.Member | doc.Solo, Team | Member]] = field(default_factory=list)
    """Each team and person that the file names, with its row."""
    lineups: dict[tuple[int, str], list[int]] = field(default_factory=dict)
    """The numbers of the members who sat, by the team's id and the game's uuid."""
    seen_sign_ups: list[SeenSignUp] = field(default_factory=list)
    tables: dict[int, Table] = field(default_factory=dict)
    stages: list[Stage] = field(default_factory=list)
    reranked: list[Stage] = field(default_factory=list)
    """The stages that the file ranked as release 1.0.0 did."""
    draws: dict[int, Draw] = field(default_factory=dict)
    other_rows: list[Sequence[Model]] = field(default_factory=list)
    """The screens and the stages' own rows, a model at a time. They are saved after the draws."""
    feature_rows: list[Sequence[Model]] = field(default_factory=list)
    """The optional features' rows, a model at a time. They are saved before the teams."""
    charges: hooks.Charges = field(default_factory=hooks.Charges)
    team_keys: dict[int, TeamKey] = field(default_factory=dict)
    devices: dict[int, Device] = field(default_factory=dict)
    loaded_at: datetime | None = None
    """When the copy that wrote the file was itself loaded from one."""
    log: Iterable[doc.LogLine] = ()
    history: History = field(default_factory=History)
    play: Callable[["Contents"], Iterable[Sequence[Model]]] | None = None
    """Reads the games, entries, operations and log from the disk, in batches of one model.

    Call it once all else is saved, and save each batch before asking for the next.
    """

    def row(self, part: RowPart[Row], **others: object) -> Row:
        """The part's row, with its links to teams, tables, keys and devices, except those in `others`."""
        known: dict[Any, Mapping[int, Model]]
        known = {Team: self.teams, Table: self.tables, TeamKey: self.team_keys, Device: self.devices}
        for name, link in part.columns(links=True).items():
            if link.related_model in known and name not in others:
                others[name] = optional_link(part, name, known[link.related_model])
        return part.row(**others)

    def core_rows(self) -> Iterator[Sequence[Model]]:
        """Each model's rows, after those that they point to."""
        yield from (by_id(self.teams), self.members, self.solos, self.seen_sign_ups)
        yield from (by_id(self.tables), self.stages, by_id(self.draws))
        yield from self.other_rows
        yield from (by_id(self.team_keys), by_id(self.devices))

    def forget_rows(self) -> None:
        """Free all but what `open_event` needs, since a season's events are all opened together."""
        self.play, self.log, self.charges = None, (), hooks.Charges()
        for name, rows in vars(self).items():
            if isinstance(rows, list | dict) and name not in ("tables", "devices"):
                rows.clear()


def by_id(rows: Mapping[int, Row]) -> list[Row]:
    return [rows[number] for number in sorted(rows)]
