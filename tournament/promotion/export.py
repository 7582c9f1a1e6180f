from base64 import b64decode, b64encode
from typing import Annotated, Any

from pydantic import Field

from tournament.models import Event
from tournament.promotion import models
from tournament.promotion.rules import MOST_LOGOS
from tournament.promotion.uploads import as_artwork, as_logo
from tournament.transfer import document as doc
from tournament.transfer.loading.contents import Contents
from tournament.transfer.loading.faults import Fault, blaming
from tournament.transfer.parts import Many, RowPart, Uuid, at_most


class Logo(RowPart[models.Logo]):
    name: Annotated[str, Field(min_length=1)]
    image: str
    """A PNG, in base64."""


class Artwork(RowPart[models.Artwork]):
    kind: str
    winners: Uuid | None = None
    image: str
    """A JPEG, in base64."""


class PictureKeys(doc.Document):
    logos: Annotated[Many[Logo], at_most(MOST_LOGOS)] = []
    artwork: Annotated[Many[Artwork], at_most(2)] = []


def write(event: Event) -> dict[str, Any]:
    return {
        "logos": [Logo.of(row, image=b64encode(row.png).decode()) for row in event.logos.all()],
        "artwork": [Artwork.of(row, image=b64encode(row.large).decode()) for row in event.artwork.all()],
    }


def read(document: PictureKeys, contents: Contents) -> None:
    """Load the pictures, checking each like an upload, since anyone may have edited the file."""
    logos, artwork = [], {}
    for logo in document.logos:
        with blaming(logo, "image"):
            png = as_logo(_decoded(logo))
        logos.append(logo.row(event=contents.event, png=png, digest=models.Logo.digest_of(png)))
    for part in document.artwork:
        of_champions = part.kind == models.Artwork.Kind.CHAMPIONS
        if of_champions in artwork:
            raise Fault(part, "is one too many: an event has one logo or cover, and one photo", "kind")
        if of_champions != bool(part.winners):
            raise Fault(part, "must be given for a photo of the champions, and for no other", "winners")
        with blaming(part, "image"):
            large, small = as_artwork(_decoded(part))
        digest = models.Logo.digest_of(large)
        artwork[of_champions] = part.row(event=contents.event, large=large, small=small, digest=digest)
    contents.feature_rows += [logos, list(artwork.values())]


def _decoded(part: Logo | Artwork) -> bytes:
    try:
        return b64decode(part.image, validate=True)
    except ValueError:
        raise Fault(part, "must be a picture in base64", "image") from None
