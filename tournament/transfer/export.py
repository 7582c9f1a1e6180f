"""Writes an event as one document, which scripts read and `loading` loads back."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import starmap
from typing import IO

from django.db.models import Model

from tournament import hooks
from tournament.models import Bye, Device, Draw, Entry, Event, Game, Round, Stage, Table, Team, TeamKey
from tournament.queries.game_batches import with_entries
from tournament.queries.games import load_sheet
from tournament.queries.lineups import earlier_lineups
from tournament.queries.stages import standings
from tournament.transfer import document as doc
from tournament.transfer.json_writing import json_pieces
from tournament.transfer.parts import Ids, Part

ROWS = 200
"""Fetched at a time."""
_OF_ITS_PEOPLE = ("players", "checked_in", "signed_up_from", "agreed_at", "agreed_terms", "contact")


def export(event: Event, now: datetime, *, codes: bool = False, contacts: bool = False) -> doc.Document:
    """Build the document. Its long lists are lazy iterators over the database, usable once.

    While play goes on, use it inside `export_file.snapshot`, so that its parts are consistent.
    """
    return _Writer(event, now).document(codes=codes, contacts=contacts)


def as_json(document: doc.Document) -> str:
    return "".join(json_pieces(document))


def write_json(document: Part, file: IO[bytes]) -> None:
    for piece in json_pieces(document):
        file.write(piece.encode())


def local_ids(rows: Iterable[Model]) -> dict[int | None, int]:
    """Map primary keys to the document's ids: from 1, in order of creation."""
    return {pk: number for number, pk in enumerate(sorted(row.pk for row in rows), 1)}


def _lineup(team: Team, numbers: list[int], games: list[str]) -> doc.Lineup:
    names = {one.number: one.name for one in team.people}
    return {"games": games, "players": [{"number": number, "name": names[number]} for number in numbers]}


class _Writer:
    def __init__(self, event: Event, now: datetime) -> None:
        self.event, self.now = event, now
        self.teams = event.teams.with_members().order_by("pk").in_bulk()
        draws = Draw.objects.filter(stage__event=event)
        self.drafts = {draw.pk for draw in draws if draw.published_at is None}
        numbered = event.teams.all(), event.accounts.all(), event.games.only("event"), draws
        self.ids: Ids = {rows.model: local_ids(rows.iterator()) for rows in numbered}
        self.ids[Table] = dict(event.tables.values_list("pk", "number"))
        self.byes: dict[int, list[Bye]] = defaultdict(list)
        for bye in Bye.objects.filter(draw__stage__event=event):
            self.byes[bye.round_id].append(bye)

    def document(self, *, codes: bool, contacts: bool) -> doc.Document:
        event, ids = self.event, self.ids
        devices = list(Device.objects.filter(table__event=event).order_by("pk")) if codes else []
        keys = list(TeamKey.objects.filter(team__event=event)) if codes else []
        ids[Device], ids[TeamKey] = local_ids(devices), local_ids(keys)
        lineups, charges = earlier_lineups(event), hooks.fees.charges(event)
        no_contact = {} if contacts else {"contact": None}
        bought = set(event.stages.filter(entrants__bought_back=True).values_list("entrants__team", flat=True))
        return doc.with_features().model_construct(
            format_version=doc.FORMAT_VERSION,
            champion=ids[Team].get(event.champion_id),
            exported_at=self.now,
            event=doc.Event.of(event),
            teams=[
                doc.Team.of(
                    row,
                    ids,
                    **{name: getattr(row, name) for name in _OF_ITS_PEOPLE} | no_contact,
                    members=[doc.Member.of(one, ids, **no_contact) for one in row.people if one.name],
                    earlier_lineups=[_lineup(row, *each) for each in lineups[row.pk]],
                    paid=charges.of(row).paid,
                    paid_player=charges.of(row).paid_player,
                    bought_back=row.pk in bought,
                )
                for row in self.teams.values()
            ],
            solo_players=[
                doc.Solo.of(row, ids, paid=charges.of(row).paid, **no_contact) for row in event.solos.all()
            ],
            seen_sign_ups=[doc.SeenSignUp.of(row, ids, **no_contact) for row in event.seen_sign_ups.all()],
            tables=[doc.Table.of(row, ids, code=row.code if codes else None) for row in event.tables.all()],
            screens=[doc.Screen.of(row) for row in event.screens.all()],
            stages=map(self._stage, event.stages.all()),
            **{key: value for each in hooks.export_sections for key, value in each.write(event).items()},
            team_keys=[doc.TeamKey.of(row, ids) for row in keys],
            devices=[doc.Device.of(row, ids) for row in devices],
            operations=(doc.Operation.of(row, ids) for row in event.operations.iterator(ROWS)),
            log=(doc.LogLine.of(line, ids) for line in event.log.iterator(ROWS)),
        )

    def _stage(self, stage: Stage) -> doc.Stage:
        places = [
            doc.Place.model_validate(vars(row) | {"team": self.ids[Team][row.team], "why": row.reasons})
            for row in standings(stage, self.now)
        ]
        return doc.Stage.of(
            stage,
            standings=[place.team for place in places],
            places=places,
            entrants=[doc.Entrant.of(row, self.ids) for row in stage.entrants.all()],
            bonuses=[doc.BonusWins.of(row, self.ids) for row in stage.bonuses.all()],
            draws=[doc.Draw.of(row, self.ids) for row in stage.draws.all()],
            rounds=map(self._round, stage.rounds.all()),
        )

    def _round(self, round_: Round) -> doc.Round:
        games, byes = round_.games, self.byes[round_.pk]
        return doc.Round.of(
            round_,
            byes=[self.ids[Team][bye.team_id] for bye in byes if bye.draw_id not in self.drafts],
            games=starmap(self._game, with_entries(games.exclude(status=Game.Status.DRAFT))),
            draft_games=starmap(self._game, with_entries(games.filter(status=Game.Status.DRAFT))),
            bye_details=[doc.Bye.of(bye, self.ids) for bye in byes],
        )

    def _game(self, game: Game, versions: list[Entry]) -> doc.Game:
        sheet = load_sheet(game, [version for version in versions if version.current])
        state, counted = sheet.as_exported
        a, b = self.teams[game.a_id], self.teams[game.b_id]
        return doc.Game.of(
            game,
            self.ids,
            players={"a": a.players_in(game), "b": b.players_in(game)},
            entries=[line.row.data for line in counted],
            uncounted=[line.row.data for line in sheet.lines[len(counted) :]],
            score=doc.Score(a=state.a.score, b=state.b.score),
            winner=state.winner,
            ended_by=state.ended_by,
            versions=[doc.Version.of(version) for version in versions],
        )
