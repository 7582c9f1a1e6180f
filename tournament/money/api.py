"""What version 1 says of an event's fee and prizes. It never says who has paid, or who has been paid."""

from datetime import date
from typing import Literal

from django.http import HttpRequest
from ninja import Router

from tournament.money.models import FeeSettings
from tournament.money.queries.fees import fee_settings_of
from tournament.money.queries.fundraiser import Raised, raised
from tournament.money.queries.prizes import prize_list
from tournament.money.rules.amounts import CURRENCY, decimal
from tournament.web.api.answers import snapshot_of
from tournament.web.api.schemas import Answer, Problem, TeamName

router = Router()


class Fee(Answer):
    """What it costs to enter."""

    amount: str
    """An exact decimal, like "25.00"."""
    per: Literal["team", "player"]
    words: str
    early_amount: str | None
    """The price for those who pay all of it by `early_until`."""
    early_until: date | None
    """The early price's last day, in the event's time zone."""
    methods: list[str]
    """The ways to pay besides cash."""


class Fundraiser(Answer):
    """The cause that gets what is left after the prizes."""

    cause: str
    goal: str | None
    raised: str | None
    """An exact decimal. Null unless there is a goal."""


class PrizeOffered(Answer):
    """A prize, as the host has announced it."""

    place: int | None
    """Null for the qualifying leader."""
    title: str
    amount: str | None
    """A fixed sum, as an exact decimal like "100.00"."""
    percent: str | None
    """A share of the pot, as an exact decimal like "62.50"."""
    thing: str | None
    words: str
    """All of it, as the pages say it."""


class PrizeWon(Answer):
    """What one team has won for a place, or for leading the qualifying."""

    team: TeamName
    place: int | None
    """Null for the qualifying leader."""
    shared_by: int
    """How many teams have that place."""
    title: str
    amount: str
    """This team's part, as an exact decimal like "33.34"."""
    things: list[str]
    """Each team that shares the place lists them all."""
    words: str


class Prizes(Answer):
    """An event's entry fee and prizes."""

    currency: str
    fee: Fee | None
    fundraiser: Fundraiser | None
    offered: list[PrizeOffered]
    won: list[PrizeWon]
    """Places are here once there is a champion, and the qualifying leader once the cut is made."""


def _fee(terms: FeeSettings) -> Fee:
    return Fee(
        amount=str(decimal(terms.fee_cents)),
        per="team" if terms.fee_per == terms.Per.TEAM else "player",
        words=str(terms),
        early_amount=_exact(terms.early_cents) if terms.early_ends else None,
        early_until=terms.early_until if terms.early_ends else None,
        methods=list(terms.methods),
    )


def _fundraiser(terms: FeeSettings, total: Raised | None) -> Fundraiser:
    so_far = str(decimal(total.cents)) if total else None
    return Fundraiser(cause=terms.cause, goal=_exact(terms.goal_cents), raised=so_far)


@router.get(
    "/events/{slug:slug}/prizes",
    response={200: Prizes, 404: Problem},
    operation_id="tournament_web_api_v1_event_prizes",
)
def event_prizes(request: HttpRequest, slug: str) -> Prizes:
    """The entry fee, the prizes on offer, and who has won them."""
    snapshot = snapshot_of(slug)
    found = prize_list(snapshot)
    offered = [
        PrizeOffered(
            place=each.prize.place or None,
            title=str(each.prize),
            amount=_exact(each.prize.cents),
            percent=_exact(each.prize.share),
            thing=each.prize.thing or None,
            words=each.words,
        )
        for each in found.prizes
    ]
    won = [
        PrizeWon(
            team=TeamName(id=each.team, name=each.name),
            place=each.place or None,
            shared_by=each.sharing,
            title=each.title,
            amount=str(decimal(each.cents)),
            things=list(each.things),
            words=each.words,
        )
        for each in found.won
    ]
    terms = snapshot.memoize("fee settings", lambda: fee_settings_of(snapshot.event))
    fee = _fee(terms) if terms.fee_cents else None
    fundraiser = _fundraiser(terms, raised(snapshot)) if terms.cause else None
    return Prizes(currency=CURRENCY, fee=fee, fundraiser=fundraiser, offered=offered, won=won)


def _exact(hundredths: int) -> str | None:
    return str(decimal(hundredths)) if hundredths else None
