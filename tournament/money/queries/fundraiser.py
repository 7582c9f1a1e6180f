"""A fundraiser's total, for the room."""

from collections.abc import Collection
from dataclasses import dataclass

from tournament.money.queries.fees import fee_settings_of
from tournament.money.queries.payouts import money_summary
from tournament.published.snapshot import EventSnapshot
from tournament.web.live.pieces import Fragment, Pieces


@dataclass(frozen=True)
class Raised:
    cause: str
    cents: int
    """What the cause would get if no more were collected."""
    goal_cents: int


def raised(snapshot: EventSnapshot) -> Raised | None:
    """None without a goal, which is how a host makes the total public."""

    def read() -> Raised | None:
        terms = fee_settings_of(snapshot.event)
        if not (terms.cause and terms.goal_cents):
            return None
        return Raised(terms.cause, max(0, money_summary(snapshot).left_for_the_house), terms.goal_cents)

    return snapshot.memoize("raised", read)


def projector_pieces(snapshot: EventSnapshot, wanted: Collection[str], site_version: str) -> Pieces:
    return {"raised": Fragment("money/_raised.html", total)} if (total := raised(snapshot)) else {}
