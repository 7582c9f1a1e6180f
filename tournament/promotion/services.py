from collections.abc import Collection, Sequence
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet

from scoring import Refusal
from tournament.models import Event, Member
from tournament.promotion.models import Artwork, Logo
from tournament.promotion.rules import MOST_LOGOS
from tournament.queries.people import directed_by
from tournament.services.change import Change
from tournament.services.lock import writing


def add(change: Change, name: str, png: bytes) -> None:
    """Add a logo made by `uploads.as_logo`. Adding the same picture again only renames it."""
    logos, digest = change.event.logos, Logo.digest_of(png)
    if logos.filter(digest=digest).update(name=name):
        change.log("settings", f"That logo is here already, and is now named {name}.")
    elif logos.count() >= MOST_LOGOS:
        raise Refusal("too_many_logos", f"An event can have {MOST_LOGOS} logos at most. Remove one first.")
    else:
        logos.create(name=name, png=png, digest=digest)
        change.log("settings", f"The logo of {name} is added.")


def remove(change: Change, digest: str) -> None:
    logo = change.event.logos.defer("png").filter(digest=digest).first()
    if logo is None:
        raise Refusal("no_such_logo", "That logo has already been removed.")
    change.log("settings", f"The logo of {logo} is removed.")
    logo.delete()


def set_artwork(change: Change, kind: str, large: bytes, small: bytes) -> None:
    """Store what `uploads.as_artwork` made. A logo takes the place of a cover, and a cover that of a logo."""
    event, winners, replaced = change.event, None, [Artwork.Kind.LOGO, Artwork.Kind.COVER]
    if kind == Artwork.Kind.CHAMPIONS:
        if event.champion is None:
            raise Refusal("no_champion", "There are no champions yet. Add their photo after the final.")
        winners, replaced = event.champion.uuid, [Artwork.Kind.CHAMPIONS]
    event.artwork.filter(kind__in=replaced).delete()
    digest = Logo.digest_of(large)
    added = event.artwork.create(kind=kind, winners=winners, large=large, small=small, digest=digest)
    change.log("settings", f"The {added} is added.")


def remove_artwork(change: Change, **which: object) -> None:
    found = list(change.event.artwork.filter(**which).defer("large", "small"))
    if not found:
        raise Refusal("no_such_picture", "That picture has already been removed.")
    for each in found:
        change.log("settings", f"The {each} is removed.")
        each.delete()


def remove_photos(events: QuerySet[Event], digests: Collection[str], who: str) -> None:
    for event in events.filter(artwork__digest__in=digests).distinct():
        with writing(event, who) as change:
            remove_artwork(change, digest__in=digests)


def forget_photos(erased: Sequence[Member]) -> None:
    """Nothing records whether the host removed the photo of their team, so it does not come back."""
    for team in filter(None, (one.team for one in erased)):
        Artwork.objects.filter(event=team.event, winners=team.uuid).delete()


def stop_inviting(user: User, player: UUID) -> None:
    """On all of their nights, so that no list has them."""
    for event in directed_by(user).filter(members__player=player).distinct():
        with writing(event, user.get_username()) as change:
            for one in change.event.members.filter(player=player).exclude(may_write=False):
                change.update(one, may_write=False)
                change.log("player", f"{one} wants no invitations.", team=one.team)


def copy(model: Event, event: Event) -> None:
    for logo in model.logos.values("name", "png", "digest"):
        event.logos.create(**logo)
    for look in model.artwork.filter(winners=None).values("kind", "large", "small", "digest"):
        event.artwork.create(**look)
