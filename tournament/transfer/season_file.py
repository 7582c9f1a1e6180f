"""A season's file: its settings, and the export of each of its events.

pydantic is slow to import, so nothing that the server loads at its start may import this module.
"""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from scoring import Refusal
from tournament import models
from tournament.domain.seasons.settings import check_points
from tournament.domain.seasons.values import MOST_NIGHTS
from tournament.domain.text_files import decode
from tournament.transfer.export_file import export_file
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.event import check_export
from tournament.transfer.loading.faults import Fault, refusal_for
from tournament.transfer.loading.file_kinds import SEASON, top_level
from tournament.transfer.parts import Many, Part, RowPart, Small, Uuid, at_most

SEASON_VERSION = 1


class Season(RowPart[models.Season]):
    row_class = models.Season

    uuid: Uuid
    name: str
    slug: str
    ranks: Literal["players", "teams"] = "players"
    by: Literal["wins", "places"] = "wins"
    points: Many[Small] = []
    other_points: Small = 0
    best_nights: Annotated[int, Field(ge=1, le=MOST_NIGHTS)] | None = None


class Night(RowPart[models.SeasonNight]):
    row_class = models.SeasonNight

    championship: bool = False
    export: dict[str, Any]


class Document(Part):
    season_version: int
    season: Season
    nights: Annotated[Many[Night], at_most(MOST_NIGHTS)]


@dataclass(frozen=True)
class SeasonFile:
    """Checked, and not yet saved."""

    season: models.Season
    nights: list[tuple[Contents, bool]]
    """Each event, and whether it is a championship."""
    guessed_encoding: str


def write(season: models.Season, *, codes: bool = False, contacts: bool = False) -> bytes:
    nights = [
        Night.of(night, export=json.loads(export_file(night.event, codes=codes, contacts=contacts)))
        for night in season.nights.select_related("event").order_by("event__created_at", "event")
    ]
    document = Document.model_construct(
        season_version=SEASON_VERSION, season=Season.of(season), nights=nights
    )
    return json.dumps(document.model_dump(mode="json")).encode()


def read(content: bytes) -> SeasonFile:
    text, guess = decode(content)
    document = _document(text)
    if not document.season.name.strip():
        raise Fault(document.season, "is empty", "name").refusal(document)
    if document.season.by == "places":
        check_points(document.season.points, document.season.other_points)
    nights = []
    for at, night in enumerate(document.nights):
        try:
            nights.append((check_export(json.dumps(night.export).encode()), night.championship))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"In nights[{at}].export: {refusal.message}") from None
    return SeasonFile(document.season.row(), nights, guess)


def _document(text: str) -> Document:
    try:
        return Document.model_validate(top_level(text, SEASON, SEASON_VERSION))
    except ValidationError as error:
        raise refusal_for(error) from None
