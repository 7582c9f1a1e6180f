"""Erasing a person's name and contact details, for good. Their results stay, under a stand-in."""

from collections.abc import Collection, Sequence
from itertools import count
from secrets import token_hex
from time import sleep
from uuid import UUID

from django.contrib.auth.models import User
from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.utils import timezone

from scoring import Refusal
from tournament import hooks
from tournament.domain.rosters.names import key
from tournament.domain.scrubbing import STAND_IN, is_full, needle
from tournament.infra import erasures, jobs
from tournament.infra.erasures import Erasure, instant
from tournament.models import ErasureDone, Event, LogLine, Member
from tournament.published import snapshot_cache
from tournament.queries.people import directed_by, known_beyond, spellings_of
from tournament.services.event import unfinished
from tournament.services.lock import atomic, empty_the_log, writing
from tournament.services.players.event_erasure import EventErasure, called, contacts_of, everyone_in
from tournament.services.players.stored_text import EVENT_COLUMNS, holding


def erase(
    user: User,
    player: UUID,
    *,
    also: Sequence[str] = (),
    solo_ids: Collection[int] = (),
    photos: Collection[str] = (),
) -> str:
    """In every event that the account directs. Returns the stand-in.

    `also` are other names that they went by, and `solo_ids` their places among the solo players.
    `photos` are the digests of the photos to remove.
    """
    events = directed_by(user)
    theirs = list(Member.objects.filter(player=player, event__in=events))
    if not theirs:
        raise Refusal("no_such_player", "That player has since been merged or removed. Nothing was changed.")
    spellings = {*spellings_of(theirs), *filter(None, also)}
    chosen = Member.objects.filter(pk__in=solo_ids, team=None, event__in=events)
    solos = [one for one in chosen if key(one.name) in map(key, spellings)]
    stand_in = next((one.name for one in theirs if one.erased), None) or _free_stand_in()
    hooks.remove_photos.send(events, photos, user.get_username())
    _erase(user, stand_in, spellings, list({*theirs, *solos}))
    return stand_in


def erase_name(user: User, name: str, photos: Collection[str] = ()) -> int:
    """For someone on no team: a solo player, or a team that was removed. Returns how many events had it."""
    theirs = named(directed_by(user), [name])
    if any(one.team_id for one in theirs):
        raise Refusal("on_a_team", f"{name} is on a team. Find them under Players, and erase them there.")
    if not (touched := _erase(user, _free_stand_in(), {name, *spellings_of(theirs)}, theirs)):
        raise Refusal("no_such_player", "None of your events has that name. Check its spelling.")
    hooks.remove_photos.send(directed_by(user), photos, user.get_username())
    return touched


def named(events: QuerySet[Event], names: Collection[str]) -> list[Member]:
    """Whoever has one of these names, on a team or not."""
    likely = Member.objects.filter(holding(set(map(needle, names)), "name"), event__in=events)
    return [one for one in likely.select_related("event", "team") if key(one.name) in map(key, names)]


def _erase(user: User, stand_in: str, spellings: set[str], theirs: list[Member]) -> int:
    """Each event has a transaction of its own, so that no hand waits for all of them."""
    contacts, full = contacts_of(theirs), set(filter(is_full, spellings))
    own_events, touched = {one.event_id for one in theirs}, 0
    found = directed_by(user).filter(pk__in=own_events | _events_that_mention(full)).only("created_at")
    # Their own events come last, so that an erasure that was cut short still has a name to start again from.
    if not (events := sorted(found, key=lambda event: (event.pk in own_events, event.pk))):
        return 0
    erasures.add(erasure := _record(user, stand_in, spellings, theirs, events))
    # A file that is being loaded was read before this erasure.
    unfinished.give_up(Event.with_unfinished.all())
    for event in events:
        with writing(event, user.get_username(), quiet=True) as change:
            teams, members = everyone_in(change.event)
            own = [one for one in members if one in theirs]
            if not own and called(members, full):
                continue
            work = EventErasure(stand_in, spellings if own else full, contacts, own, teams, members)
            if work.save(change.event):
                touched += 1
                event.games.update(revision=change.revision)
                change.log("erased", f"A player's name and contact details are erased. They are {stand_in}.")
        sleep(unfinished.GIVE_WAY)
    with atomic():
        ErasureDone.objects.get_or_create(pk=erasure.salt)
    jobs.remove_old(kept_seconds=0)
    cache.clear()
    snapshot_cache.clear()
    empty_the_log()
    return touched


def _record(
    user: User,
    stand_in: str,
    spellings: set[str],
    theirs: list[Member],
    events: list[Event],
) -> Erasure:
    erasure = Erasure(stand_in, salt=token_hex(16), at=instant(timezone.now()))
    erasure.by = "" if user.is_superuser else erasure.fingerprint(user.get_username())
    erasure.fingerprints = sorted(map(erasure.fingerprint, spellings | contacts_of(theirs)))
    erasure.events = [instant(event.created_at) for event in events]
    players = {one.player for one in theirs}
    erasure.ids = [player.hex for player in players - known_beyond(user, players)]
    alike = holding(set(map(needle, spellings)), "name", "former_names")
    likely = Member.objects.filter(alike | Q(player__in=players))
    staying = [one for one in likely if one.player in players or called([one], spellings)]
    erasure.kept = sorted(_ids(staying) - _ids(theirs))
    return erasure


def _ids(members: list[Member]) -> set[str]:
    return {each.hex for one in members for each in (one.uuid, one.player)}


def _events_that_mention(names: set[str]) -> set[int]:
    """Most of a log is hands, whose sentences only repeat teams' names. Two indexes lead past those."""
    lines = LogLine.objects.order_by().values_list("event", flat=True)
    events = Event.objects.order_by().values_list("pk", flat=True)
    return {
        *lines.filter(holding(names, "sentence"), game=None),
        *lines.filter(holding(names, "why"), why__gt=""),
        *events.filter(holding(names, *EVENT_COLUMNS)),
    }


def _free_stand_in() -> str:
    used = set(Member.objects.filter(erased=True).values_list("name", flat=True))
    used |= {each.stand_in for each in erasures.read()}
    return next(name for number in count(1) if (name := f"{STAND_IN} {number}") not in used)
