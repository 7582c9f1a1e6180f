"""Whether a leap of the computer's clock still awaits the desk's answer."""

from tournament.models import ClockJump, Game


def open_jump(event_id: int) -> ClockJump | None:
    """Unanswered, it lapses once every game that was at a table at the time has ended."""
    jump = ClockJump.objects.filter(event=event_id).first()
    if jump is None or not (jump.span or jump.given):
        return None
    caught = Game.objects.filter(event=event_id, status__in=Game.OPEN, seated_at__lte=jump.at)
    return jump if caught.exists() else None
