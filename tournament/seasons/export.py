"""A season's file: its settings, and the export of each of its events."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import IO, Annotated, Any, Literal

from django.utils import timezone
from pydantic import Field, PlainSerializer

from tournament.seasons import models
from tournament.seasons.rules.settings import check_points
from tournament.seasons.rules.values import LEAST_WEIGHT, MOST_NIGHTS, MOST_WEIGHT
from tournament.transfer.document import FORMAT_VERSION
from tournament.transfer.export import export, write_json
from tournament.transfer.export_file import begin_writing, snapshot
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import placing_faults, refusal_at, validated
from tournament.transfer.loading.file_kinds import EXPORT, FileKind, check_version, read_file
from tournament.transfer.loading.json_reading import EXPORT_LAYOUT, ROOM_FOR_AN_EVENT, ROOM_FOR_AN_ITEM, Long
from tournament.transfer.loading.reading import read_document
from tournament.transfer.parts import Many, Part, RowPart, Small, Uuid
from tournament.transfer.spool import Spool, spooled

SEASON_VERSION = 1
_LAYOUT = {"nights": Long("events", MOST_NIGHTS, ROOM_FOR_AN_EVENT, {"export": EXPORT_LAYOUT})}
SEASON = FileKind(
    "season", "a season's file", "file", "season_version",
    "This is a season's file. Load it from Your events, then Seasons.",
    _LAYOUT, ROOM_FOR_AN_ITEM,
)  # fmt: skip
Weight = Annotated[
    Decimal, Field(ge=LEAST_WEIGHT, le=MOST_WEIGHT, decimal_places=2, strict=False), PlainSerializer(float)
]


class Season(RowPart[models.Season]):
    uuid: Uuid
    name: str
    slug: str
    ranks: Literal["players", "teams"] = "players"
    by: Literal["wins", "places"] = "wins"
    points: Many[Small] = []
    other_points: Small = 0
    best_nights: Annotated[int, Field(ge=1, le=MOST_NIGHTS)] | None = None


class Night(RowPart[models.SeasonNight]):
    championship: bool = False
    weight: Weight = Decimal(1)
    export: dict[str, Any]


class Document(Part):
    season_version: int
    season: Season
    nights: Annotated[Iterable[Night], spooled(Night)]


@dataclass(frozen=True)
class SeasonFile:
    """Its settings are checked, and not yet saved."""

    season: models.Season
    nights: Iterator[tuple[Callable[[], Contents], models.SeasonNight]]
    """For each event, what reads it, and how the season counts it."""
    guessed_encoding: str


def write(season: models.Season, file: IO[bytes], *, codes: bool = False, contacts: bool = False) -> None:
    with snapshot():
        begin_writing([night.event_id for night in season.nights.all()])
        nights = (
            Night.of(night, export=export(night.event, timezone.now(), codes=codes, contacts=contacts))
            for night in season.nights.select_related("event").order_by("event__created_at", "event")
        )
        settings = Season.of(season)
        write_json(
            Document.model_construct(season_version=SEASON_VERSION, season=settings, nights=nights), file
        )


def read(file: IO[bytes]) -> SeasonFile:
    spool = Spool()
    data, guess = read_file(file, SEASON, SEASON_VERSION, spool)
    document = validated(Document, data, spool)
    if not document.season.name.strip():
        raise refusal_at(("season", "name"), "is empty")
    if document.season.by == "places":
        check_points(document.season.points, document.season.other_points)
    return SeasonFile(document.season.row(), _nights(document, spool), guess)


def _nights(document: Document, spool: Spool) -> Iterator[tuple[Callable[[], Contents], models.SeasonNight]]:
    with placing_faults(document, spool):
        for night in document.nights:
            yield partial(_contents, night, spool), night.row()


def _contents(night: Night, spool: Spool) -> Contents:
    check_version(night.export, EXPORT, FORMAT_VERSION)
    return read_document(night.export, spool)
