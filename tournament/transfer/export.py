"""An event as one JSON document, which scripts read and `services.loading` loads back."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Model

from tournament.models import Bye, Device, Draw, Entry, Event, Game, Round, Stage
from tournament.queries.games import load_sheet
from tournament.queries.stages import standings
from tournament.transfer.export_keys import FORMAT_VERSION, plain

Document = dict[str, Any]


def export(event: Event, now: datetime, *, codes: bool = False, contacts: bool = False) -> Document:
    """While play goes on, call it through `exports.export_file`, so that all its parts are of one moment."""
    return _Writer(event, now).document(codes=codes, contacts=contacts)


def _local_ids(rows: Iterable[Model]) -> dict[int | None, int]:
    """From 1, in the order in which the rows were made."""
    return {pk: number for number, pk in enumerate(sorted(row.pk for row in rows), 1)}


class _Writer:
    def __init__(self, event: Event, now: datetime) -> None:
        self.event, self.now = event, now
        self.teams = list(event.teams.order_by("pk"))
        self.tables = list(event.tables.all())
        games = list(event.games.all())
        draws = list(Draw.objects.filter(stage__event=event))
        self.team_ids = _local_ids(self.teams)
        self.game_ids = _local_ids(games)
        self.draw_ids = _local_ids(draws)
        self.table_numbers: dict[int | None, int] = {table.pk: table.number for table in self.tables}
        self.drafts = {draw.pk for draw in draws if draw.published_at is None}

        self.games: dict[int, list[Game]] = defaultdict(list)
        self.byes: dict[int, list[Bye]] = defaultdict(list)
        self.versions: dict[int, list[Entry]] = defaultdict(list)
        for game in games:
            self.games[game.round_id].append(game)
        for bye in Bye.objects.filter(draw__stage__event=event):
            self.byes[bye.round_id].append(bye)
        for version in Entry.objects.filter(game__event=event):
            self.versions[version.game_id].append(version)

    def document(self, *, codes: bool, contacts: bool) -> Document:
        event = self.event
        devices = list(Device.objects.filter(table__event=event).order_by("pk")) if codes else []
        device_ids = _local_ids(devices)
        return {
            "format_version": FORMAT_VERSION,
            "champion": self.team_ids.get(event.champion_id),
            "exported_at": self.now.isoformat(),
            "event": plain(event),
            "teams": [
                {"id": self.team_ids[team.pk], **plain(team), "players": team.players}
                | ({"contact": team.contact} if contacts else {})
                for team in self.teams
            ],
            "solo_players": [
                plain(solo) | ({"contact": solo.contact} if contacts else {}) for solo in event.solos.all()
            ],
            "tables": [
                {**plain(table), "kept_for": self.team_ids.get(table.kept_for_id)}
                | ({"code": table.code} if codes else {})
                for table in self.tables
            ],
            "screens": [plain(screen) for screen in event.screens.all()],
            "stages": [self._stage(stage) for stage in event.stages.all()],
            "devices": [
                {"id": device_ids[device.pk], "table": self.table_numbers[device.table_id], **plain(device)}
                for device in devices
            ],
            "operations": [
                {**plain(operation), "device": device_ids.get(operation.device_id)}
                for operation in event.operations.all()
            ],
            "log": [
                {
                    **plain(line),
                    "game": self.game_ids.get(line.game_id),
                    "table": self.table_numbers.get(line.table_id),
                    "team_a": self.team_ids.get(line.team_a_id),
                    "team_b": self.team_ids.get(line.team_b_id),
                }
                for line in event.log.all()
            ],
        }

    def _stage(self, stage: Stage) -> Document:
        rows = standings(stage, self.now)
        return {
            **plain(stage),
            "standings": [self.team_ids[row.team] for row in rows],
            "places": [
                {
                    "team": self.team_ids[row.team],
                    "place": row.place,
                    "pool": row.pool,
                    "pool_place": row.pool_place,
                }
                | {"wins": row.wins, "losses": row.losses, "goes_on": row.goes_on, "why": row.why}
                for row in rows
            ],
            "entrants": [
                {"team": self.team_ids[each.team_id], **plain(each)} for each in stage.entrants.all()
            ],
            "draws": [{"id": self.draw_ids[draw.pk], **plain(draw)} for draw in stage.draws.all()],
            "rounds": [self._round(round_) for round_ in stage.rounds.all()],
        }

    def _round(self, round_: Round) -> Document:
        games, byes = self.games[round_.pk], self.byes[round_.pk]
        return {
            **plain(round_),
            "byes": [self.team_ids[bye.team_id] for bye in byes if bye.draw_id not in self.drafts],
            "games": [self._game(game) for game in games if game.status != Game.Status.DRAFT],
            "draft_games": [self._game(game) for game in games if game.status == Game.Status.DRAFT],
            "bye_details": [
                {"team": self.team_ids[bye.team_id], "draw": self.draw_ids[bye.draw_id], **plain(bye)}
                for bye in byes
            ],
        }

    def _game(self, game: Game) -> Document:
        versions = self.versions[game.pk]
        sheet = load_sheet(game, [version for version in versions if version.current])
        state, counted = sheet.as_exported
        return {
            "id": self.game_ids[game.pk],
            "a": self.team_ids[game.a_id],
            "b": self.team_ids[game.b_id],
            "table": self.table_numbers.get(game.table_id),
            "entries": [line.row.data for line in counted],
            "uncounted": [line.row.data for line in sheet.lines[len(counted) :]],
            "score": {"a": state.a.score, "b": state.b.score},
            "winner": state.winner,
            "ended_by": state.ended_by,
            "draw": self.draw_ids[game.draw_id],
            **plain(game),
            "versions": [plain(version) for version in versions],
        }
