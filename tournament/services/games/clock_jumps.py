"""What a leap of the computer's clock does to games in play, and the desk's answer to it.

A clock that was set took no real time, so the games keep the time that they had. After a sleep or a restart
only the desk knows whether play went on, and until it says, the sweep leaves the event alone.
"""

from datetime import datetime, timedelta

from django.db.models import F, Q

from scoring import Refusal
from tournament.domain.words import duration
from tournament.infra.clock_watch import LEAP, Leap
from tournament.models import ClockJump, Event, Game
from tournament.queries.clock import open_jump
from tournament.queries.games import games_of
from tournament.services.change import Change
from tournament.services.draw import line
from tournament.services.games import clock
from tournament.services.lock import exclusive, writing

_MAY_BE_AHEAD = ("deadline", "stop_at", "paused_at")
_NEVER_AHEAD = ("seated_at", "started_at", "last_entry_at", "judge_called_at", "finished_at")
_ON_THE_CLOCK = Q(status__in=Game.OPEN) & (Q(deadline__isnull=False) | Q(stop_at__isnull=False))


def note(leap: Leap, now: datetime) -> None:
    with exclusive():
        timed = Game.objects.filter(_ON_THE_CLOCK).values("event")
        asked = ClockJump.objects.exclude(span=timedelta()).values("event")
        if leap.set_by:
            # A stop that moved with the clock must move back with it, even between rounds.
            under_way = ClockJump.objects.filter(
                event__finished_at=None, event__stages__stop_at__isnull=False
            )
            asked |= under_way.values("event")
        for event in Event.objects.filter(Q(pk__in=timed) | Q(pk__in=asked)).order_by("pk"):
            with writing(event, "The clock", now=now) as change:
                _note(change, leap)


def note_load(change: Change, saved_at: datetime) -> None:
    """Treat the time between an event's export and its loading as a sleep, if a clock is running."""
    if change.now - saved_at >= LEAP and change.event.games.filter(_ON_THE_CLOCK).exists():
        _note(change, Leap(change.now - saved_at, set_by=timedelta()))


def answer(change: Change, *, time_passed: bool) -> None:
    """Record the desk's answer. With `time_passed`, the jump counts against the games' clocks."""
    jump = open_jump(change.event.pk)
    if jump is None:
        raise Refusal("no_jump", "That question about the clock has already been settled.")
    what = "counts as time played" if time_passed else "does not count against any game"
    change.log("clock", f"The jump of {duration(jump.span)} {what}.")
    _shift(change, -jump.given if time_passed else jump.span - jump.given, seated_by=jump.at)
    change.update(jump, span=timedelta(), given=timedelta(), answered_at=change.now)


def put_back(change: Change, today: ClockJump) -> bool:
    """After a restore, reapply the current clock jump, whether it is open or answered.

    Returns whether the clock has jumped, or the desk has answered, since the backup.
    """
    then, was_open = ClockJump.objects.filter(event=change.event).first(), open_jump(change.event.pk)
    if then and (then.at, then.answered_at) == (today.at, today.answered_at):
        return False
    # `answer` assumes that every game was given the same time, even one that has since ended.
    had = was_open.given if was_open and was_open.answered_at == today.answered_at else timedelta()
    _shift(change, today.given - had)
    line.follow_the_clock(change, today.given - had)
    fields = {name: getattr(today, name) for name in ("at", "span", "given", "answered_at")}
    ClockJump.objects.update_or_create(event=change.event, defaults=fields)
    return True


def _note(change: Change, leap: Leap) -> None:
    jump, is_first = ClockJump.objects.get_or_create(event=change.event, defaults={"at": change.now})
    if not is_first and abs(change.now - jump.at) < LEAP / 2:
        # Each of a server's processes sees the same leap.
        change.quiet = True
        return
    if open_jump(change.event.pk) is None:
        jump.span = jump.given = timedelta()
    jump.at, jump.span, jump.given = change.now, jump.span + leap.span, jump.given + leap.set_by
    if leap.set_by:
        way = "forward" if leap.set_by > timedelta() else "back"
        change.log("clock", f"This computer's clock was set {way} by {duration(leap.set_by)}.")
    if asleep := leap.span - leap.set_by:
        change.log("clock", f"Spadework was asleep or stopped for {duration(asleep)}.")
    _shift(change, leap.set_by)
    line.follow_the_clock(change, leap.set_by)
    if max(abs(jump.span), abs(jump.given)) < LEAP:
        jump.span = jump.given = timedelta()
    jump.save()


def _shift(change: Change, by: timedelta, seated_by: datetime | None = None) -> None:
    """Shift every countdown by `by`. For a game seated after `seated_by`, only the stop moves."""
    if not by:
        return
    event = change.event
    event.stages.exclude(stop_at=None).update(stop_at=F("stop_at") + by)
    confirming = event.games.filter(status=Game.Status.FINISHED, settled_at=None)
    for game in [*games_of(event).filter(status__in=Game.OPEN), *confirming]:
        later = seated_by and game.seated_at and game.seated_at > seated_by
        for name in ("stop_at",) if later else (*_MAY_BE_AHEAD, *_NEVER_AHEAD):
            if instant := getattr(game, name):
                setattr(game, name, min(instant + by, change.now) if name in _NEVER_AHEAD else instant + by)
        if game.status in Game.OPEN:
            clock.clock_moved(change, game)
        else:
            change.save(game)
